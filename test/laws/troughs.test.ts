/** A frictionless trough is the same all along, so what tumbles down its steps keeps its speed along it, wherever it is cut across. */
import { expect, test } from 'vitest';
import { kit, run } from '../support/fixture.ts';
import { times } from './algebra.ts';
import { Draft } from './draft.ts';

const { World, v, box } = kit(3);
const [COLUMNS, WALL, LAYERS] = [6, 6, 24];

/** Each is given the heights of the columns, in cells of this size. */
const CUTS = {
  'a grid': (heights, size) => ({
    type: 'grid',
    size,
    columns: COLUMNS,
    rows: WALL,
    layers: LAYERS,
    cells: times(COLUMNS * WALL * LAYERS, (i) => +(Math.floor(i / COLUMNS) % WALL < heights[i % COLUMNS])),
  }),
  boxes: (heights, size) =>
    heights.flatMap((height, column) =>
      times(LAYERS, (layer) => ({
        ...box(size, height * size, size),
        offset: v((column + 0.5) * size, (height * size) / 2, (layer + 0.5) * size),
      })),
    ),
};

const PROPS = {
  'a plank': (length) => box(length, 0.2 * length, 0.4 * length),
  'a crate': (length) => box(0.7 * length, 0.6 * length, 0.7 * length),
  'a barrel': (length) => ({ type: 'cylinder', radius: 0.3 * length, height: 0.8 * length }),
  'a table': (length) => [
    { ...box(length, 0.08 * length, 0.7 * length), offset: v(0, 0.29 * length) },
    ...times(4, (i) => ({
      ...box(0.08 * length, 0.5 * length, 0.08 * length),
      offset: v((i & 1 ? 0.44 : -0.44) * length, 0, (i & 2 ? 0.29 : -0.29) * length),
    })),
  ],
  'a hammer': (length) => [
    box(0.12 * length, length, 0.12 * length),
    { ...box(0.5 * length, 0.2 * length, 0.2 * length), offset: v(0, 0.6 * length) },
  ],
};

function catches(prop, cut, seed) {
  const { spread, within, pick } = new Draft(3, `trough ${seed}`);
  const [world, size] = [new World(), spread(0.3, 1)];
  const [length, speed] = [size * spread(1, 2), size * spread(2, 10)];
  const heights = times(COLUMNS, (i) => (i === 0 || i === COLUMNS - 1 ? WALL : pick(1, 2, 3)));
  world.add({ type: 'static', shape: CUTS[cut](heights, size), friction: 0 });
  const body = world.add({
    shape: PROPS[prop](length),
    position: v(3 * size, 3 * size + 0.8 * length, 3 * size),
    velocity: v(within(2), 0, speed),
    angularVelocity: v(within(4), within(4), within(4)),
    friction: 0,
  });
  run(world, 1.5);
  return Math.abs(body.velocity.z / speed - 1) < 0.05 ? [] : [{ prop, cut, seed, kept: body.velocity.z / speed }];
}

const throwsOf = (props, seeds) =>
  props.flatMap((prop) => Object.keys(CUTS).flatMap((cut) => seeds.flatMap((seed) => catches(prop, cut, seed))));
const SEEDS = times(40, (seed) => seed);

test.each(['a plank', 'a hammer'])('%s does not catch on the edges of steps', { timeout: 60_000 }, (prop) => {
  expect(throwsOf([prop], SEEDS)).toEqual([]);
});

test('of crates, barrels and tables, under one throw in a hundred catches', { timeout: 60_000 }, () => {
  expect(throwsOf(['a crate', 'a barrel', 'a table'], SEEDS).length).toBeLessThan(0.01 * 6 * SEEDS.length);
});

test('nothing catches that lands at the foot of a wall, or sinks into a seam of an edge', { timeout: 60_000 }, () => {
  expect(throwsOf(Object.keys(PROPS), [138, 136, 167])).toEqual([]);
});
