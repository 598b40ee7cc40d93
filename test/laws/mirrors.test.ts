/** A scene that is its own mirror image stays so, whichever of a contact's points comes first. */
import { describe, expect, test } from 'vitest';
import { kit } from '../support/fixture.ts';
import { LONG } from '../support/long.ts';
import { times } from './algebra.ts';
import { Draft } from './draft.ts';

const SEEDS = LONG ? 2000 : 150;
const { v, box, turned, weightless } = kit(3);

/** How fast a body twirls out of the plane z = 0 after its first impact, as a speed at its ends. */
function twirlAfterImpact(world, body, depth) {
  let struck = false;
  body.on('impact', () => {
    struck = true;
  });
  for (let i = 0; i < 120 && !struck; i++) world.step();
  expect(struck).toBe(true);
  world.step();
  return (Math.hypot(body.angularVelocity.x, body.angularVelocity.y) * depth) / 2;
}

describe('in 3D', { timeout: 3_600_000 }, () => {
  test('a crate that bounces on an edge, with friction, does not twirl', () => {
    const faults = times(SEEDS, (seed) => {
      const { range, within } = new Draft(3, `edge ${seed}`);
      const [depth, speed] = [range(0.5, 2), range(2, 8)];
      const world = weightless();
      world.add({ type: 'static', shape: { type: 'plane', normal: v(0, 1) } });
      const motion = {
        position: v(0, range(1, 1.2)),
        velocity: v(speed * within(1), -speed),
        ...turned(range(0.2, 1.3)),
      };
      const crate = world.add({ shape: box(0.6, range(0.3, 0.8), depth), ...motion, restitution: 0.5 });
      const twirl = twirlAfterImpact(world, crate, depth) / speed;
      return twirl < 0.01 ? [] : { seed, twirl };
    });
    expect(faults.flat()).toEqual([]);
  });

  test('a beam that strikes the very edge of another, all but squarely, does not twirl', () => {
    const faults = times(SEEDS, (seed) => {
      const { range, within } = new Draft(3, `sliver ${seed}`);
      const [speed, yaw] = [range(1, 2), within(0.001)];
      const world = weightless();
      world.add({ shape: box(0.5, 0.5, 2) });
      const beam = world.add({
        shape: box(0.5, 0.5, 2),
        position: v(-range(0.55, 0.6), 0.5 - range(0.01, 0.03)),
        rotation: { x: 0, y: Math.sin(yaw / 2), z: 0, w: Math.cos(yaw / 2) },
        velocity: v(speed, -0.05 * speed),
      });
      const twirl = twirlAfterImpact(world, beam, 2) / speed;
      return twirl < 0.1 ? [] : { seed, twirl };
    });
    expect(faults.flat()).toEqual([]);
  });
});
