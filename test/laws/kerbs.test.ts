/** A wheel that a spring holds down follows what it runs over. The exact solver, which has no steps, says what the car does. */
import { describe, expect, test } from 'vitest';
import { kit, run } from '../support/fixture.ts';
import { LONG } from '../support/long.ts';
import { times } from './algebra.ts';
import { Draft } from './draft.ts';

const { World, v, ball, box } = kit(2);

const BUMPS = {
  kerb: (x, height) => ({ shape: box(1, height), position: v(x + 0.5, height / 2) }),
  log: (x, height) => ({ shape: ball(2 * height), position: v(x, -height) }),
  ridge: (x, height) => ({
    shape: { type: 'chain', points: [v(x), v(x + 3 * height, height), v(x + 6 * height)] },
  }),
};

/** The velocity of a quarter of a car, on one wheel, soon after the bump. */
function velocityAfter(bump, sprung, seed, solver) {
  const { range } = new Draft(2, `${bump} ${seed}`);
  const [radius, speed, mass, frequency] = [range(0.25, 0.45), range(8, 25), range(5, 30), range(8, 25)];
  const world = new World({ solver });
  world.add({ type: 'static', shape: { type: 'plane', normal: v(0, 1) } });
  world.add({ type: 'static', ...BUMPS[bump](range(1, 1.5), radius * range(0.15, 0.4)) });
  const chassis = world.add({ shape: box(0.2), position: v(0, 2), velocity: v(speed), mass, lockRotation: true });
  const anchor = v(0, radius);
  const motion = { velocity: v(speed), angularVelocity: -speed / radius };
  const wheel = world.add({ shape: ball(radius), position: anchor, mass: 1, ...motion });
  const spring = { stiffness: mass * frequency ** 2, damping: mass * frequency * range(0.6, 1.8) };
  world.addJoint({ type: 'wheel', a: chassis, b: wheel, anchor, axis: v(0, 1), ...(sprung && { spring }) });
  run(world, 3 / speed);
  return { x: chassis.velocity.x / speed, y: chassis.velocity.y / speed };
}

describe('a wheel', { timeout: 3_600_000 }, () => {
  test.each([
    ['kerb', true, 0.08],
    ['ridge', true, 0.08],
    ['log', true, 0.02],
    ['log', false, 0.02],
  ])('leaves a %s as under the exact solver (sprung: %s), within %f of its speed', (bump, sprung, tolerance) => {
    const faults = times(LONG ? 100 : 12, (seed) => {
      const [fast, exact] = ['fast', 'exact'].map((solver) => velocityAfter(bump, sprung, seed, solver));
      return Math.max(Math.abs(fast.x - exact.x), Math.abs(fast.y - exact.y)) < tolerance ? [] : { seed, fast, exact };
    });
    expect(faults.flat()).toEqual([]);
  });
});
