// A game in pixels, drawn by kuula/canvas.
import { type Body, type Vector, vec2 } from 'kuula/2d';
import { CanvasView } from 'kuula/canvas';
import { buildLevel, GROUND, HEIGHT, WIDTH } from './level.ts';

const SLING = { x: 150, y: GROUND - 110 };
const STONES = 4;
const STONE_RADIUS = 14;
const LONGEST_PULL = 90;
/** In pixels a second, for each pixel of pull. */
const SPEED_PER_PULL = 9;
/** In pixels a second: a harder blow bursts a target. */
const BURSTING_SPEED = 110;
const BURST_SECONDS = 0.4;
/** How long the last stone is given to do its work. */
const SETTLING_SECONDS = 4;
const COLORS: Record<string, string> = { ground: '#6fae5a', plank: '#d9a05b', target: '#35c46a', stone: '#4a5568' };

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const status = document.querySelector('output') as HTMLOutputElement;

const { world, targets } = buildLevel();
const start = world.snapshot();
let stones = STONES;
let lastShot = 0;
let bursts: { position: Vector; time: number }[] = [];
let grip: Vector | undefined;
let pull: Vector = { x: 0, y: 0 };

const standing = (): Body[] => targets.filter(({ removed }) => !removed);
const isOver = (): boolean => standing().length === 0 || (stones === 0 && world.time > lastShot + SETTLING_SECONDS);

function burst(target: Body): void {
  bursts.push({ position: target.position, time: world.time });
  world.remove(target);
}

for (const target of targets) {
  target.on('impact', ({ speed }) => {
    if (speed > BURSTING_SPEED) burst(target);
  });
}

world.on('afterStep', () => {
  for (const target of standing()) {
    if (target.position.x < 0 || target.position.x > WIDTH) burst(target);
  }
  const left = standing().length;
  const ending = left === 0 ? 'You win!' : 'Out of stones.';
  status.value = isOver() ? `${ending} Click to play again.` : `Targets: ${left} · Stones: ${stones}`;
});

const launch = (): { position: Vector; velocity: Vector } => ({
  position: vec2.add(SLING, pull),
  velocity: vec2.scale(pull, -SPEED_PER_PULL),
});

function shoot(): void {
  const shape = { type: 'circle', radius: STONE_RADIUS } as const;
  world.add({ name: 'stone', shape, ...launch(), density: 4, restitution: 0.2, rollingResistance: 0.2, bullet: true });
  stones--;
  lastShot = world.time;
}

/** The snapshot brings the burst targets back, with their listeners. */
function restart(): void {
  world.restore(start);
  stones = STONES;
  bursts = [];
}

function draw(context: CanvasRenderingContext2D): void {
  function disc({ x, y }: Vector, radius: number, color: string): void {
    context.fillStyle = color;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
  function line(points: Vector[], width: number, color: string): void {
    context.lineWidth = width;
    context.strokeStyle = color;
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    context.stroke();
  }

  const { position, velocity } = launch();
  const [left, right] = [-20, 20].map((x) => vec2.add(SLING, { x, y: -6 }));
  const fork = vec2.add(SLING, { x: 0, y: 44 });
  line([left, fork, right, fork, { x: SLING.x, y: GROUND }], 9, '#8a5a33');
  line([left, position, right], 3, '#5b3a22');
  if (stones > 0) disc(position, STONE_RADIUS, COLORS.stone);
  for (let spare = 1; spare < stones; spare++) {
    disc({ x: SLING.x - 32 * spare, y: GROUND - STONE_RADIUS }, STONE_RADIUS, COLORS.stone);
  }
  for (let t = 0.06; grip && t < 0.6; t += 0.06) {
    disc(vec2.addScaled(vec2.addScaled(position, velocity, t), world.gravity, (t * t) / 2), 3, '#23324a66');
  }
  for (const { renderPosition } of standing()) {
    for (const [index, color] of [COLORS.target, 'white', COLORS.target].entries()) {
      disc(renderPosition, 15 - 5 * index, color);
    }
  }
  for (const { position, time } of bursts) {
    const age = Math.min(1, (world.time - time) / BURST_SECONDS);
    disc(position, 16 + 40 * age, `rgb(53 196 106 / ${1 - age})`);
  }
}

const view = new CanvasView(canvas, world, {
  camera: { center: { x: WIDTH / 2, y: HEIGHT / 2 }, width: WIDTH, height: HEIGHT },
  drag: false,
  color: ({ name }) => COLORS[name ?? ''],
  onDraw: draw,
}).start();

canvas.style.touchAction = 'none';
canvas.addEventListener('pointerdown', (event) => {
  if (isOver()) restart();
  else if (stones > 0) grip = view.toWorld(event);
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener('pointermove', (event) => {
  if (!grip) return;
  const drag = vec2.subtract(view.toWorld(event), grip);
  pull = vec2.scale(drag, Math.min(1, LONGEST_PULL / vec2.length(drag)));
});
canvas.addEventListener('pointerup', () => {
  if (vec2.length(pull) > STONE_RADIUS) shoot();
});
canvas.addEventListener('lostpointercapture', () => {
  grip = undefined;
  pull = { x: 0, y: 0 };
});
