// Sweets in a turning drum, drawn by PixiJS. The world is in pixels, with y down and the drum's axle at the origin.
import { type Body, type Joint, type ShapeDefinition, vec2, World } from 'kuula/2d';
import { Application, Container, type FederatedPointerEvent, Graphics, GraphicsContext } from 'pixi.js';

const DRUM_RADIUS = 260;
const WALL = 24;
const SWEETS = 240;
const COLORS = ['#ff7a66', '#ffc145', '#3ecfb2', '#58a6ff', '#b48cff', '#ff8fc0'];
const DRUM_COLOR = '#66749a';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const status = document.querySelector('output') as HTMLOutputElement;

const world = new World({ unitsPerMeter: 100, gravity: { x: 0, y: 981 } });
const stage = new Container();

/** Adds a body and its picture, so that `world.bodies` and `stage.children` are in the same order. */
function show(body: Body, picture: Graphics): Body {
  stage.addChild(picture);
  return body;
}

const ring = (radius: number, corners: number) =>
  Array.from({ length: corners }, (_, i) => vec2.rotate({ x: radius, y: 0 }, (2 * Math.PI * i) / corners));

// The drum is a polygon with a hole, and four paddles.
const [outside, inside] = [ring(DRUM_RADIUS + WALL, 48), ring(DRUM_RADIUS, 48)];
const paddles = [0, 1, 2, 3].map((quarter) =>
  [
    { x: DRUM_RADIUS + 4, y: -14 },
    { x: DRUM_RADIUS + 4, y: 14 },
    { x: DRUM_RADIUS - 80, y: 5 },
    { x: DRUM_RADIUS - 80, y: -5 },
  ].map((point) => vec2.rotate(point, (quarter * Math.PI) / 2)),
);
const drumPicture = new Graphics().poly(outside).fill(DRUM_COLOR).poly(inside).fill('#232941');
for (const points of paddles) drumPicture.poly(points).fill(DRUM_COLOR);
const drumShapes: ShapeDefinition[] = [
  { type: 'polygon', points: outside, holes: [inside] },
  ...paddles.map((points) => ({ type: 'polygon', points }) as const),
];
const drum = show(world.add({ shape: drumShapes, mass: 20 }), drumPicture);
// A torque is in kg·px²/s² here, hence its size.
const axle = world.addJoint({ type: 'hinge', b: drum, anchor: { x: 0, y: 0 }, motor: { speed: 0.6, maxForce: 3e6 } });

const outlined = (context: GraphicsContext): GraphicsContext =>
  context.fill('white').stroke({ color: '#999', width: 1.5, alignment: 1 });
const KINDS: [ShapeDefinition, GraphicsContext][] = [
  [{ type: 'circle', radius: 10 }, outlined(new GraphicsContext().circle(0, 0, 10))],
  [{ type: 'box', width: 17, height: 17 }, outlined(new GraphicsContext().rect(-8.5, -8.5, 17, 17))],
  [{ type: 'capsule', radius: 6, height: 22 }, outlined(new GraphicsContext().roundRect(-6, -11, 12, 22, 6))],
  [{ type: 'polygon', points: ring(11, 5) }, outlined(new GraphicsContext().poly(ring(11, 5)))],
];
for (let i = 0; i < SWEETS; i++) {
  const [shape, context] = KINDS[i % KINDS.length];
  const position = vec2.rotate({ x: 14 * Math.sqrt(i + 0.5), y: 0 }, 2.4 * i);
  const tint = COLORS[Math.floor(i / KINDS.length) % COLORS.length];
  show(world.add({ shape, position, mass: 0.05, restitution: 0.2 }), new Graphics({ context, tint }));
}

const poses = new Float32Array(3 * world.bodies.length);
function followBodies(): void {
  world.readTransforms(poses);
  stage.children.forEach((picture, i) => {
    picture.position.set(poses[3 * i], poses[3 * i + 1]);
    picture.rotation = poses[3 * i + 2];
  });
}

let hand: Joint | undefined;
function grab({ global }: FederatedPointerEvent): void {
  letGo();
  const anchor = stage.toLocal(global);
  const body = world.overlap({ shape: { type: 'circle', radius: 4 }, position: anchor }).at(-1);
  if (body) hand = world.addJoint({ type: 'drag', b: body, anchor });
}
function pull({ global }: FederatedPointerEvent): void {
  if (hand) hand.target = stage.toLocal(global);
}
function letGo(): void {
  if (hand) world.remove(hand);
  hand = undefined;
}

const app = new Application();
await app.init({
  canvas,
  resizeTo: window,
  backgroundAlpha: 0,
  antialias: true,
  resolution: devicePixelRatio,
  autoDensity: true,
});
app.stage.addChild(stage);
app.stage.eventMode = 'static';
app.stage.hitArea = app.screen;
app.stage.on('pointerdown', grab).on('pointermove', pull).on('pointerup', letGo).on('pointerupoutside', letGo);
app.ticker.add(({ elapsedMS }) => {
  const { width, height } = app.screen;
  stage.position.set(width / 2, height / 2 + 20);
  stage.scale.set(Math.min(width, height - 60) / (2.1 * (DRUM_RADIUS + WALL)));
  world.advance(elapsedMS / 1000);
  followBodies();
  status.value = `Turns: ${(axle.angle / (2 * Math.PI)).toFixed(2)}`;
});
