import { describe, expect, test } from 'vitest';
import { degrees, radians, vec2 } from '../../src/2d.ts';
import { quat, vec3 } from '../../src/3d.ts';
import { kit } from '../support/fixture.ts';

const near = (value) =>
  typeof value === 'number'
    ? expect.closeTo(value, 12)
    : Object.fromEntries(Object.entries(value).map(([key, member]) => [key, near(member)]));

describe.each([
  [2, vec2],
  [3, vec3],
])('%i D', (dimensions, vec) => {
  const { v } = kit(dimensions);
  // The last number of each is dropped in 2D.
  const [a, b] = [Object.freeze(v(3, 4, 12)), Object.freeze(v(2, 0, 0))];
  const length = dimensions === 2 ? 5 : 13;

  test.each([
    ['add', [a, b], v(5, 4, 12)],
    ['subtract', [a, b], v(1, 4, 12)],
    ['scale', [a, 2], v(6, 8, 24)],
    ['addScaled', [b, a, -1], v(-1, -4, -12)],
    ['negate', [a], v(-3, -4, -12)],
    ['dot', [a, b], 6],
    ['cross', [b, a], dimensions === 2 ? 8 : v(0, -24, 8)],
    ['length', [a], length],
    ['lengthSquared', [a], length ** 2],
    ['distance', [v(5, 4, 12), b], length],
    ['distanceSquared', [v(5, 4, 12), b], length ** 2],
    ['normalize', [a], v(3 / length, 4 / length, 12 / length)],
    ['normalize', [v()], v()],
    ['project', [a, b], v(3)],
    ['project', [a, v()], v()],
    ['reflect', [a, b], v(-3, 4, 12)],
    ['lerp', [b, a, 0.25], v(2.25, 1, 3)],
    ['angleBetween', [a, b], Math.acos(3 / length)],
    ['angleBetween', [b, v(-1)], Math.PI],
  ])('%s of %j', (name, values, expected) => {
    expect(vec[name](...values)).toEqual(near(expected));
  });
});

test('a positive angle turns +x towards +y', () => {
  expect(vec2.perpendicular({ x: 1, y: 2 })).toEqual({ x: -2, y: 1 });
  expect(vec2.rotate({ x: 2, y: 0 }, 0.7)).toEqual(near({ x: 2 * Math.cos(0.7), y: 2 * Math.sin(0.7) }));
  expect(vec2.angle(vec2.fromAngle(-2.5))).toEqual(near(-2.5));
  expect([radians(90), degrees(Math.PI)]).toEqual([Math.PI / 2, 180]);
});

test('rotations are right-handed, and compose from the right', () => {
  const { v } = kit(3);
  const [aboutX, aboutZ] = [v(3), v(0, 0, 2)].map((axis) => quat.fromAxisAngle(axis, Math.PI / 2));
  expect(vec3.rotate(v(1), aboutZ)).toEqual(near(v(0, 1)));
  expect(quat.rotate(quat.multiply(aboutX, aboutZ), v(1))).toEqual(near(v(0, 0, 1)));
  expect(quat.multiply(aboutX, quat.invert(aboutX))).toEqual(near(quat.identity));
  expect(quat.toAxisAngle(aboutZ)).toEqual(near({ axis: v(0, 0, 1), angle: Math.PI / 2 }));
  expect(quat.between(v(5), v(0, 2))).toEqual(near(aboutZ));
  expect(quat.rotate(quat.between(v(1), v(-1)), v(1))).toEqual(near(v(-1)));
  expect(quat.normalize({ x: 0, y: 0, z: 3, w: 3 })).toEqual(near(aboutZ));
  expect(quat.angleBetween(aboutX, aboutZ)).toEqual(near((2 * Math.PI) / 3));
  expect(quat.slerp(quat.identity, aboutZ, 1 / 3)).toEqual(near(quat.fromAxisAngle(v(0, 0, 1), Math.PI / 6)));
});
