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

describe('a log that rolls all but squarely', { timeout: 3_600_000 }, () => {
  const { World, v, box } = kit(3);
  const quad = (a, b, c, d) => [a, b, c, a, c, d].flat();
  const KERBS = {
    box: (height) => ({ ...box(20, height, 20), offset: v(10, height / 2) }),
    mesh: (h) => ({
      type: 'mesh',
      vertices: [
        quad([0, 0, -10], [0, 0, 10], [0, h, 10], [0, h, -10]),
        quad([0, h, -10], [0, h, 10], [20, h, 10], [20, h, -10]),
      ].flat(),
    }),
  };

  test.each(['cylinder', 'capsule'].flatMap((type) => Object.keys(KERBS).map((kerb) => [type, kerb])))(
    'as a %s up a kerb that is a %s, rises with both its ends',
    (type, kerb) => {
      const faults = times(LONG ? 500 : 30, (seed) => {
        const { range, within } = new Draft(3, `log ${seed}`);
        const [radius, speed, yaw] = [range(0.15, 0.5), range(3, 8), within(0.003)];
        const world = new World();
        world.add({ type: 'static', shape: { type: 'plane', normal: v(0, 1) } });
        const rotation = { x: 0, y: Math.sin(yaw / 2), z: 0, w: Math.cos(yaw / 2) };
        world.add({
          type: 'static',
          shape: KERBS[kerb](radius * range(0.05, 0.3)),
          position: v(range(1, 1.2)),
          rotation,
        });
        const height = radius * range(3, 8);
        const log = world.add({
          shape: { type, radius, height },
          position: v(0, radius),
          rotation: { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 },
          velocity: v(speed),
          angularVelocity: v(0, 0, -speed / radius),
        });
        for (let i = 0; i < 60 && log.velocity.y < 0.1; i++) world.step();
        world.step();
        const lag = (Math.abs(log.angularVelocity.x) * height) / 2 / log.velocity.y;
        return lag < 0.1 ? [] : { seed, lag };
      });
      expect(faults.flat()).toEqual([]);
    },
  );
});
