import { expect, test } from 'vitest';
import { kit, run } from '../support/fixture.ts';
import { expectNear } from '../support/near.ts';

const strip = ([x0, y0], [x1, y1], near = -3, far = 3) => [
  ...[x0, y0, near, x0, y0, far, x1, y1, near],
  ...[x0, y0, far, x1, y1, far, x1, y1, near],
];
const [left, middle, beside, right] = [
  [-5, 0],
  [0, 0],
  [-1e-6, 2e-6],
  [20, 0],
];
const mesh = (...strips) => ({ type: 'mesh', vertices: strips.flat() });

test.each([
  ['a T-junction', 3, mesh(strip(left, middle), strip(middle, right, -3, 1), strip(middle, right, 1, 3))],
  ['vertices that were not welded', 3, mesh(strip(left, middle), strip(beside, right))],
  ['a sliver', 3, mesh(strip(left, middle), strip(middle, beside), strip(beside, right))],
  ['a nearly repeated point', 2, { type: 'chain', points: [left, middle, beside, right].map(([x, y]) => ({ x, y })) }],
])('what slides without friction keeps its speed across %s', (_, dimensions, shape) => {
  const { World, v } = kit(dimensions);
  const ball = { type: dimensions === 2 ? 'circle' : 'sphere', radius: 0.5 };
  const box = { type: 'box', width: 1, height: 1, ...(dimensions === 3 && { depth: 1 }) };
  for (const slider of [ball, box]) {
    for (const speed of [3, 7, 11, 19]) {
      const world = new World();
      world.add({ type: 'static', shape });
      const body = world.add({ shape: slider, friction: 0, position: v(-2.1, 0.5), velocity: v(speed) });
      run(world, 1, () => expect(Math.abs(body.velocity.y)).toBeLessThan(0.05));
      expectNear(body.velocity.x, speed, 0.01);
    }
  }
});
