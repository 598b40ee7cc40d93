/** The three integrators side by side, each with its distance from the true solution. */
import { INTEGRATORS } from '../../scenes/gallery/marbles.ts';
import { COLORS } from '../../scenes/gallery/pieces.ts';
import { choice } from '../../scenes/gallery/settings.ts';
import { times } from '../../scenes/parts.ts';
import { type Vector, vec2, World, type WorldOptions } from '../../src/2d.ts';
import { CanvasView } from '../../src/canvas/index.ts';
import { Chart } from '../page/chart.ts';
import { box, element } from '../page/dom.ts';
import { figure } from '../page/figures.ts';
import { bindSettings, createPanel } from '../page/panel.ts';
import { Readouts } from '../page/readouts.ts';
import { Transport } from '../page/transport.ts';
import { MOTIONS, type Motion, PERIOD } from './motions.ts';

export const INTEGRATOR_COLORS: Record<string, string> = {
  Euler: COLORS.coral,
  Midpoint: COLORS.amber,
  RK4: COLORS.teal,
};

const SETTINGS = {
  motion: choice('Motion', 'orbit', { Orbit: 'orbit', Spring: 'spring' }),
  rate: choice('Time step', 60, {
    '1/10 s': 10,
    '1/20 s': 20,
    '1/30 s': 30,
    '1/60 s': 60,
    '1/120 s': 120,
    '1/240 s': 240,
  }),
};
const DESCRIPTION =
  'One body under one force, integrated in three ways. The dashed line is the true path, and the ring the true place. ' +
  "Halving the step cuts Euler's error to a half, the midpoint method's to a quarter and RK4's to a sixteenth.";
const TRAIL_PERIODS = 6;
const PATH_POINTS = 120;
const RADIUS = 0.07;
/** In metres: a body that is this far from its true place has diverged, and is followed no further. */
const DIVERGED = 1000;

/** One integrator's world and picture. */
class Trial {
  readonly element: HTMLElement;
  readonly view: CanvasView;
  readonly errors: number[] = [];
  hasDiverged = false;
  readonly #motion: Motion;
  readonly #color: string;
  readonly #trail: Vector[];
  readonly #caption = element('p', {}, 'Error 0 m');

  constructor(label: string, motion: Motion, options: WorldOptions) {
    const world = new World({ ...options, solver: 'exact', gravity: { x: 0, y: 0 }, sleep: false });
    const body = world.add({
      shape: { type: 'circle', radius: RADIUS },
      mass: 1,
      position: motion.at(0),
      velocity: motion.velocity,
    });
    this.#motion = motion;
    this.#color = INTEGRATOR_COLORS[label];
    this.#trail = [body.position];
    world.addField(({ position }) => motion.force(position));
    world.on('afterStep', () => {
      if (this.hasDiverged) return;
      const error = vec2.distance(body.position, motion.at(world.time));
      this.errors.push(error);
      // The camera backs away from a body that strays.
      const { center, width } = this.view.camera;
      const size = Math.max(width, 2 * (vec2.distance(body.position, center) + 2 * RADIUS));
      this.view.camera = { center, width: size, height: size };
      this.hasDiverged = error > DIVERGED;
      this.#caption.textContent = this.hasDiverged
        ? `Diverged: ${figure(DIVERGED)} m off after ${Math.round(world.time)} s`
        : `Error ${figure(error)} m`;
      if (this.#trail.push(body.position) * world.timeStep > TRAIL_PERIODS * PERIOD) this.#trail.shift();
    });
    const canvas = element('canvas');
    this.view = new CanvasView(canvas, world, {
      camera: motion.camera,
      drag: false,
      color: () => this.#color,
      onDraw: (context) => this.#annotate(context),
    });
    this.element = element('section', {}, element('h2', {}, label), this.#caption, canvas);
  }

  #annotate(context: CanvasRenderingContext2D): void {
    const { world, scale } = this.view;
    const stroke = (color: string, points: readonly Vector[], dashes: number[] = []): void => {
      context.beginPath();
      for (const { x, y } of points) context.lineTo(x, y);
      context.setLineDash(dashes.map((length) => length / scale));
      context.strokeStyle = color;
      context.stroke();
    };
    const ring = (center: Vector, radius: number): Vector[] =>
      times(PATH_POINTS + 1, (index) =>
        vec2.addScaled(center, vec2.fromAngle((2 * Math.PI * index) / PATH_POINTS), radius),
      );
    const [body] = world.bodies;
    // The body is drawn between its last two steps, and so must its true place be.
    const lag = vec2.subtract(body.renderPosition, body.position);
    const share = vec2.length(lag) / (vec2.distance(this.#trail.at(-2) ?? body.position, body.position) || 1);
    context.lineWidth = 1.5 / scale;
    context.globalCompositeOperation = 'destination-over';
    stroke('#e8ecf5', ring(this.#motion.at(world.time - share * world.timeStep), 1.6 * RADIUS));
    stroke(
      '#e8ecf599',
      times(PATH_POINTS + 1, (index) => this.#motion.at((PERIOD * index) / PATH_POINTS)),
      [3, 6],
    );
    stroke(this.#color, [...this.#trail.slice(0, -1), body.renderPosition]);
    stroke('#e8ecf5', ring({ x: 0, y: 0 }, RADIUS / 2));
    context.fillStyle = '#e8ecf5';
    context.fill();
  }
}

export function integratorsScreen(signal: AbortSignal): HTMLElement {
  const [panel, pane] = createPanel('Integrators', DESCRIPTION);
  const { values } = bindSettings(pane, SETTINGS, reset);
  const chart = new Chart(
    { title: 'Distance from the true place (m)', lines: INTEGRATOR_COLORS, xUnit: ' s', logY: true },
    signal,
  );
  const [trio, readouts] = [box('trio'), new Readouts()];
  let trials: Trial[] = [];
  let steps = 0;

  function reset(): void {
    for (const { view } of trials) view.dispose();
    trials = Object.entries(INTEGRATORS).map(
      ([label, integrator]) => new Trial(label, MOTIONS[values.motion], { integrator, timeStep: 1 / values.rate }),
    );
    steps = 0;
    trio.replaceChildren(...trials.map((trial) => trial.element));
    chart.clear();
  }

  const running = (): Trial[] => trials.filter(({ hasDiverged }) => !hasDiverged);

  function tick(seconds: number): void {
    if (seconds > 0) for (const { view } of running()) view.world.advance(seconds);
    for (const { view } of trials) view.draw();
    // A logarithmic axis has no place for 0.
    while (trials.some(({ errors }) => errors.length > 0))
      chart.add(++steps / values.rate, ...trials.map(({ errors }) => errors.shift() || null));
    chart.draw();
    readouts.show({ Time: `${(steps / values.rate).toFixed(3)} s` });
  }

  function step(): void {
    for (const { view } of running()) view.world.step();
  }

  reset();
  const transport = new Transport({ tick, step, reset }, signal);
  transport.play(true);
  return box(
    'screen integrators',
    box('stage', readouts.element, trio, transport.element),
    box('charts', chart.element),
    panel,
  );
}
