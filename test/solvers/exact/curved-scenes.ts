/** Seeded strict worlds in which a cone, cylinder or capsule meets any shape. */
import { quat, World } from '../../../src/3d.ts';
import { seeded } from '../../support/fixture.ts';

const v = (x = 0, y = 0, z = 0) => ({ x, y, z });

const SHAPES = [
  (range) => ({ type: 'cone', radius: range(0.15, 0.4), height: range(0.1, 0.9) }),
  (range) => ({ type: 'cylinder', radius: range(0.15, 0.4), height: range(0.1, 0.9) }),
  (range) => ({ type: 'capsule', radius: range(0.15, 0.3), height: range(0.65, 1) }),
  (range) => ({ type: 'capsule', radius: 0.3, topRadius: range(0.05, 0.25), height: range(0.7, 1) }),
  (range) => ({ type: 'box', width: range(0.2, 0.8), height: range(0.2, 0.8), depth: range(0.2, 0.8) }),
  (range) => ({ type: 'hull', points: Array.from({ length: 10 }, () => within(range, 0.4)) }),
  (range) => ({ type: 'sphere', radius: range(0.15, 0.4) }),
  (range) => ({
    type: 'mesh',
    vertices: [0, range(0, 0.3), 0, 1, -0.2, 1, 1, -0.2, -1, -1, -0.2, -1, -1, -0.2, 1],
    indices: [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1],
  }),
];
/** So many of those are curved, and the last is no solid. */
const CURVED = 4;

const within = (range, most) => v(range(-most, most), range(-most, most), range(-most, most));
const anyTurn = (range) => quat.fromAxisAngle(within(range, 1), range(0, 6));
const quarterTurns = (range) =>
  quat.fromAxisAngle(range(0, 1) < 0.5 ? v(1) : v(0, 0, 1), (Math.PI / 2) * Math.floor(range(0, 4)));

function begin(seed, options) {
  const random = seeded(7919 * (seed + 1));
  const range = (low, high) => low + (high - low) * random();
  const surface = { friction: Math.max(range(-0.2, 1), 0), restitution: Math.max(range(-0.9, 0.6), 0) };
  return { range, surface, world: new World({ solver: 'exact', strict: true, ...options }) };
}

/** Two bodies that tumble into each other, with no gravity. */
export function collision(seed) {
  const { range, surface, world } = begin(seed, { gravity: v() });
  const tumbling = (kind) => ({
    shape: SHAPES[kind](range),
    mass: range(0.1, 10),
    rotation: anyTurn(range),
    angularVelocity: within(range, 6),
    ...surface,
  });
  world.add(tumbling(seed % CURVED));
  const position = v(1.5, range(-0.2, 0.2), range(-0.2, 0.2));
  world.add({ ...tumbling(seed % (SHAPES.length - 1)), position, velocity: v(-range(2, 10)) });
  return world;
}

/** A body that falls on a fixed one, and then to a floor. One scene in three is square, so that lines are parallel and tips meet. */
export function drop(seed) {
  const { range, surface, world } = begin(seed);
  const turn = seed % 3 === 0 ? quarterTurns : anyTurn;
  const shape = SHAPES[seed % SHAPES.length](range);
  world.add({ type: 'static', shape: { type: 'plane', normal: v(0, 1) }, position: v(0, -0.5), ...surface });
  world.add({ type: 'static', shape, ...(shape.type !== 'mesh' && { rotation: turn(range) }), ...surface });
  const falling = SHAPES[Math.floor(seed / SHAPES.length) % CURVED](range);
  world.add({ shape: falling, position: v(Math.max(range(-0.1, 0.3), 0), 1.3), rotation: turn(range), ...surface });
  return world;
}

/** A cone that falls on an upright one, and most often slides down it on its tip. */
export function coneOnCone(seed) {
  const { range, world } = begin(seed);
  world.add({ type: 'static', shape: { type: 'cone', radius: 0.3, height: 0.6 } });
  const rotation = quat.fromAxisAngle(v(range(-1, 1), 0, range(-1, 1)), range(0, 6));
  world.add({ shape: { type: 'cone', radius: 0.2, height: 0.5 }, position: v(range(0, 0.4), 1), rotation });
  return world;
}
