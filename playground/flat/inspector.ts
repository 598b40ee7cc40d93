/** The chosen body: its mass, surface, motors and springs, a plot of its motion, and a button that deletes it. */
import { slider } from '../../scenes/gallery/settings.ts';
import { type Body, type Joint, vec2 } from '../../src/2d.ts';
import type { CanvasView } from '../../src/canvas/index.ts';
import { control, folder } from '../page/controls.ts';
import { box, button } from '../page/dom.ts';
import { isShortcut } from '../page/keys.ts';
import type { Host } from '../stage.ts';
import { MotionPlot } from './motion-plot.ts';

/** In CSS pixels, between a body and the frame that marks it. */
const FRAME_GAP = 5;

export class Inspector {
  readonly #view: () => CanvasView;
  readonly #host: Host;
  readonly #canUndo: boolean;
  #body: Body | null = null;
  #folder: HTMLElement | undefined;
  #plot: MotionPlot | undefined;
  #choice = new AbortController();

  constructor(view: () => CanvasView, host: Host, canUndo: boolean) {
    this.#view = view;
    this.#canUndo = canUndo;
    this.#host = host;
    const { signal } = host;

    const onKey = (event: KeyboardEvent): void => {
      if (isShortcut(event) && (event.key === 'Delete' || event.key === 'Backspace')) this.#delete();
    };
    addEventListener('keydown', onKey, { signal });
    signal.addEventListener('abort', () => this.#choice.abort());
  }

  get chosen(): Body | null {
    return this.#body;
  }

  choose(body: Body | null): void {
    // A field that is being typed in takes its value as it loses the focus, which it must do while it is in the page.
    if (this.#folder?.matches(':focus-within')) (document.activeElement as HTMLElement).blur();
    this.#folder?.remove();
    this.#folder = undefined;
    this.#choice.abort();
    this.#choice = new AbortController();
    this.#body = body;
    this.#plot =
      body && body.type !== 'static' ? new MotionPlot(this.#view().world, body, this.#choice.signal) : undefined;
    if (!body) return;
    const settings = {
      ...(body.type === 'dynamic' && { mass: { label: 'Mass (kg)', initial: body.mass } }),
      friction: slider('Friction', body.friction, 0, Math.max(2, body.friction), 0.01),
      restitution: slider('Restitution', body.restitution, 0, Math.max(1, body.restitution), 0.01),
    };
    const controls = Object.entries(settings).map(
      ([name, setting]) =>
        control(setting, setting.initial, (value) => this.#edit(() => Object.assign(body, { [name]: value }))).element,
    );
    const actions = this.#isDeletable(body)
      ? [
          box(
            'actions',
            button('Delete', () => this.#delete()),
          ),
        ]
      : [];
    this.#folder = folder(
      `Chosen: ${body.name ?? `${body.shapes[0]?.type ?? 'body'} ${body.id}`}`,
      ...controls,
      ...this.#view()
        .world.joints.filter(({ a, b }) => a === body || b === body)
        .flatMap((joint) => this.#controlsOf(joint)),
      ...actions,
      ...(this.#plot ? [this.#plot.element] : []),
    );
    this.#host.pane.prepend(this.#folder);
  }

  #controlsOf(joint: Joint): HTMLElement[] {
    const { type, motor, spring } = joint;
    const row = (
      label: string,
      initial: number,
      least: number,
      most: number,
      fields: (value: number) => object,
    ): HTMLElement =>
      control(slider(label, initial, Math.min(least, initial), Math.max(most, initial), 0.1), initial, (value) =>
        this.#edit(() => joint.removed || Object.assign(joint, fields(Number(value)))),
      ).element;
    if (type === 'hinge' && typeof motor?.speed === 'number')
      return [row('Motor (rad/s)', motor.speed, -20, 20, (speed) => ({ motor: { ...motor, speed } }))];
    if (type === 'distance' && spring && 'frequency' in spring)
      return [row('Spring (Hz)', spring.frequency, 0.1, 10, (frequency) => ({ spring: { ...spring, frequency } }))];
    return [];
  }

  draw(context: CanvasRenderingContext2D): void {
    if (this.#body?.removed) this.choose(null);
    this.#plot?.draw();
    const body = this.#body;
    if (!body || body.shapes.some(({ type }) => type === 'plane')) return;
    const { min, max } = body.bounds;
    const { x, y } = vec2.add(min, vec2.subtract(body.renderPosition, body.position));
    const gap = FRAME_GAP / this.#view().scale;
    context.strokeStyle = '#ffffffcc';
    context.beginPath();
    context.roundRect(x - gap, y - gap, max.x - min.x + 2 * gap, max.y - min.y + 2 * gap, gap);
    context.stroke();
  }

  /** The ground is too easily pressed by the way. Other static bodies may go where that can be undone. */
  #isDeletable({ type, shapes }: Body): boolean {
    return type !== 'static' || (this.#canUndo && shapes.every((shape) => shape.type !== 'plane'));
  }

  #delete(): void {
    const body = this.#body;
    if (body && !body.removed && this.#isDeletable(body)) this.#edit(() => this.#view().world.remove(body));
  }

  #edit(change: () => void): void {
    const done = this.#host.beginEdit();
    change();
    done();
  }
}
