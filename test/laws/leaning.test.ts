// A flat thing that lies nearly flat rocks far more quickly than a step is long. Nothing drives it, so it comes to rest.
import { expect, test } from 'vitest';
import { quat } from '../../src/3d.ts';
import { kit, run } from '../support/fixture.ts';
import { times } from './algebra.ts';
import { Draft } from './draft.ts';

const { grounded, v } = kit(3);
const SHAPES = {
  coins: (radius, height) => ({ type: 'cylinder', radius, height }),
  'twelve-sided chips': (radius, height) => ({
    type: 'hull',
    points: times(24, (i) => {
      const angle = ((i >> 1) * Math.PI) / 6;
      return v(radius * Math.cos(angle), ((i & 1) - 0.5) * height, radius * Math.sin(angle));
    }),
  }),
};

test.each(Object.keys(SHAPES))('of two %s, one that leans on the other comes to rest', (kind) => {
  const restless = times(40, (seed) => seed).filter((seed) => {
    const { range, within } = new Draft(3, `leaning ${seed}`);
    const radius = range(0.01, 0.02);
    const height = radius * range(0.08, 0.25);
    const shape = SHAPES[kind](radius, height);
    const world = grounded();
    world.add({ shape, position: v(0, height / 2, 0) });
    const rotation = quat.fromAxisAngle(v(1, 0, 0), within(0.05));
    const upper = world.add({ shape, position: v(radius * range(1.1, 1.7), 2 * height, 0), rotation });
    run(world, 4);
    return !upper.sleeping;
  });
  expect(restless).toEqual([]);
});

test.each(Object.keys(SHAPES))('%s that are dropped in an untidy stack lie flat on each other, and sleep', (kind) => {
  for (let seed = 0; seed < 4; seed++) {
    const { within } = new Draft(3, `untidy ${seed}`);
    const [radius, height] = [0.06, 0.004];
    const world = grounded();
    const stack = times(8, (i) =>
      world.add({
        shape: SHAPES[kind](radius, height),
        position: v(within(0.01), height * (1 + 2 * i), within(0.01)),
        rotation: quat.fromAxisAngle(v(1, 0, 0), within(0.02)),
      }),
    );
    run(world, 3);
    expect(stack.every(({ sleeping }) => sleeping)).toBe(true);
    expect(stack[7].position.y / (7.5 * height)).toBeCloseTo(1, 1);
  }
});
