import { expect, test } from 'vitest';
import { shapesFromPath } from '../../src/svg/index.ts';
import { kit, seeded } from '../support/fixture.ts';
import { expectNear } from '../support/near.ts';
import { SEEDS } from '../support/seeds.ts';

const { weightless, v } = kit(2);
const areaOf = (d, options) => weightless().add({ shape: shapesFromPath(d, options) }).volume;

test.each([
  ['M0 0H4V3H0z', 12],
  ['m1 1 4 0 0 3-4 0', 12],
  ['M0 0h4v4h-4zm1 1v2h2v-2z', 12],
  ['M0 0h4v4h-4zM2 2h4v4h-4z', 28],
  ['M0 0L2 2V0L0 2z', 2],
  ['M0 0h1v1h-1zl-1 0v-1h1z', 2],
  ['M-2 0a2 2 0 0 0 4 0a2 2 0 00-4 0', 4 * Math.PI],
  ['M0 0h2A2 2 0 1 0 0 2z', 3 * Math.PI],
  ['M0 0h2A2 2 0 0 1 0 2z', Math.PI],
  ['M0 0A1 1 0 0 1 6 0z', 4.5 * Math.PI],
  ['M0 -3A3 1 90 0 1 0 3A3 1 90 0 1 0 -3', 3 * Math.PI],
  ['M0 0Q3 6 6 0z', 12],
  ['M0 0Q3 6 6 0T12 0z', 24],
  ['M0 0C0 4 5 4 5 0S10 -4 10 0z', 24],
])('%s has the area of its geometry', (d, area) => {
  expectNear(areaOf(d, { tolerance: 1e-4 }), area, 3e-3);
});

test('a part that is smaller than the tolerance is kept', () => {
  expect(shapesFromPath('M0 0h1000v1H0zM0 9a1 1 0 0 0 2 0a1 1 0 0 0-2 0')).toHaveLength(2);
});

test('a circle stays within the tolerance, with no more sides than that needs', () => {
  const [{ points }] = shapesFromPath('M100 0A100 100 0 0 1-100 0A100 100 0 0 1 100 0', { tolerance: 0.5 });
  for (const { x, y } of points) expectNear(Math.hypot(x, y), 100, 1e-5);
  const sag = 100 * (1 - Math.cos(Math.PI / points.length));
  expect(sag).toBeLessThan(0.5);
  expect(sag).toBeGreaterThan(0.4);
});

test.each(SEEDS(60))('scribbles are filled by their winding numbers, seed %i', (seed) => {
  const random = seeded(7919 * seed + 3);
  const place = () => (seed % 2 ? Math.floor(6 * random()) : 6 * random());
  const rings = Array.from({ length: 3 }, () => Array.from({ length: 4 + (seed % 9) }, () => v(place(), place())));
  const fillRule = seed % 4 < 2 ? 'nonzero' : 'evenodd';
  const world = weightless();
  world.add({
    shape: shapesFromPath(rings.map((ring) => `M${ring.map(({ x, y }) => `${x},${y}`).join(' ')}`).join(''), {
      fillRule,
    }),
  });
  for (let i = 0; i < 60; i++) {
    const p = v(6 * random(), 6 * random());
    const crossing = (a, b) =>
      a.y > p.y !== b.y > p.y && p.x < a.x + ((p.y - a.y) * (b.x - a.x)) / (b.y - a.y) ? Math.sign(b.y - a.y) : 0;
    const winding = rings
      .flatMap((ring) => ring.map((a, k) => crossing(a, ring[(k + 1) % ring.length])))
      .reduce((a, b) => a + b);
    expect(world.bodiesAt(p).length > 0).toBe(fillRule === 'nonzero' ? winding !== 0 : winding % 2 !== 0);
  }
});

test.each([
  ['', {}, /^d: The path encloses nothing/],
  ['M0 0L5 5', {}, /encloses nothing/],
  ['L1 1 2 0z', {}, /must start with M/],
  ['M0 0L1', {}, /^d: Unterminated/],
  ['M0 0L1e400 0 0 1', {}, /under 1e15/],
  ['M0 0Q3 6 6 0z', { tolerance: 1e-12 }, /limit of 20,000 points/],
  ['M0 0H1V1z', { fillRule: 'odd' }, /options.fillRule/],
  [null, {}, /^d must be/],
])('%s is refused', (d, options, message) => {
  expect(() => shapesFromPath(d, options)).toThrow(message);
});
