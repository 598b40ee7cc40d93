import { expect, test } from 'vitest';
import { buildDrop, CLASSIC } from '../../src/cli/drop.ts';
import { distance, run } from '../support/fixture.ts';
import { expectWithin } from '../support/near.ts';
import { expectFailure, kuula } from './command.ts';

const marblesOf = (world) => world.bodies.filter((body) => body.type === 'dynamic');
const words = (line) => line.split(' ');

test('one marble starts with m·g·h, and sleeps with m·g·r', () => {
  const { stdout, status } = kuula(
    words(
      'marbles --side 1 --radius 0.1 --mass 2 --height 0.9 --jitter 0 --gravity 10 --restitution 0.5 --solver fast',
    ),
  );
  expect(status).toBe(0);
  expect(stdout).toContain('(fast solver, WebAssembly)');
  expect(stdout).toMatch(/Time per step +[\d.]+ ms mean/);
  expectWithin(Number(stdout.match(/Energy +20 J at the start, ([\d.]+) J at the end/)[1]), 2, 0.01);
  expect(stdout).toMatch(/Asleep +1 of 1 marble\n/);
});

test.each([0, 0.05, 2])('with a jitter of %d no marble starts in another or in the floor', (jitter) => {
  const places = marblesOf(buildDrop({ ...CLASSIC, side: 4, height: 0, jitter })).map((body) => body.position);
  expect(places).toHaveLength(64);
  const apart = places.flatMap((a, index) => places.slice(0, index).map((b) => distance(a, b)));
  expect(Math.min(...apart)).toBeGreaterThan(2 * CLASSIC.radius);
  expect(Math.min(...places.map(({ y }) => y))).toBeGreaterThanOrEqual(CLASSIC.radius);
});

test('the seed decides the jitter', () => {
  const first = (seed) => marblesOf(buildDrop({ ...CLASSIC, seed }))[0].position;
  expect(first(1)).toEqual(first(1));
  expect(first(1)).not.toEqual(first(2));
});

test('marbles scatter on a floor and stay in a box', () => {
  const [onFloor, inBox] = ['floor', 'box'].map((container) => {
    const world = buildDrop({ ...CLASSIC, side: 3, container, solver: 'fast' });
    run(world, 2);
    return Math.max(...marblesOf(world).flatMap(({ position: { x, z } }) => [Math.abs(x), Math.abs(z)]));
  });
  expect(inBox).toBeLessThan(0.05);
  expect(onFloor).toBeGreaterThan(0.1);
});

test('the benchmark prints a row for each side', () => {
  const { stdout } = kuula(words('bench marbles --sides 1,2 --seconds 0.5 --solver fast'));
  expect(stdout).toContain('0.5 s in steps of 33.33 ms');
  expect(stdout).toMatch(/Mean ms +Worst ms\n +1 +1 +fast +[\d.]+ +[\d.]+\n +2 +8 +fast +[\d.]+ +[\d.]+\n$/);
});

test('the drop is exact by default, and an elastic marble keeps its energy', () => {
  const { stdout } = kuula(words('marbles --side 1 --mass 1 --height 0.99 --jitter 0 --restitution 1'));
  expect(stdout).toContain('(exact solver, rk4)');
  expect(stdout).toContain('9.806 J at the start, 9.806 J at the end');
  // It lands after √(2h/g) = 0.449 s, and then every 0.899 s.
  expect(stdout).toMatch(/Impacts +6\n +Fallbacks +0; 100% of steps/);
});

test('the benchmark as JSON has a result for each side and integrator', () => {
  const { settings, results } = JSON.parse(kuula(words('bench marbles --sides 1,2 --seconds 1 --json')).stdout);
  expect(settings).toMatchObject({ solver: 'exact', gravity: 9.80605, dt: 1 / 30, restitution: 0.8, friction: 0.3 });
  expect(results).toMatchObject(
    [1, 8].flatMap((marbles) =>
      ['euler', 'midpoint', 'rk4'].map((integrator) => ({ marbles, integrator, steps: 30, exactShare: 1 })),
    ),
  );
  for (const { meanMs, worstMs } of results) expect(worstMs).toBeGreaterThanOrEqual(meanMs);
});

test.each([
  ['marbles --side 2.5', 'a whole number from 1 to 60'],
  ['marbles --radius -1', '--radius'],
  ['marbles --restitution 0,8', 'a number from 0 to 1, such as 0.5'],
  ['marbles --container bowl', 'one of floor, box'],
  ['marbles --mass 1e-99', 'mass must be from'],
  ['marbles --solver fast --integrator euler', 'is for the exact solver'],
  ['bench marbles --sides 1,,2', '--sides'],
])('kuula %s fails in one line', (line, message) => {
  expectFailure(kuula(words(line)), message);
});
