import { describe, expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run, size } from '../../support/fixture.ts';
import { expectNear } from '../../support/near.ts';

describe.each(DIMENSIONS.flatMap((dimensions) => ['fast', 'exact'].map((solver) => [dimensions, solver])))(
  'joint friction in %iD under the %s solver',
  (dimensions, solver) => {
    const { World, v, ball, box, spin, aboutZ, angleOf, weightless } = kit(dimensions);
    const hinge = { type: 'hinge', anchor: v(), ...(dimensions === 3 && { axis: v(0, 0, 1) }) };

    test('brakes a wheel evenly, and then holds it', () => {
      const world = weightless({ solver });
      const b = world.add({ shape: box(1), mass: 6, angularVelocity: spin(4) });
      world.addJoint({ ...hinge, b, friction: 2 });
      run(world, 1);
      expectNear(aboutZ(b.angularVelocity), 2, 1e-4);
      run(world, 2);
      expectNear(aboutZ(b.angularVelocity), 0, 1e-6);
    });

    test('holds a level bar against a lesser torque, and lets it go when it is lowered', () => {
      const world = new World({ solver });
      const b = world.add({ shape: box(2, 0.1, 0.1), mass: 3, position: v(1) });
      const joint = world.addJoint({ ...hinge, b, friction: 1.01 * 3 * G });
      run(world, 3);
      expectNear(angleOf(b), 0, 1e-4);
      joint.friction = 0.5 * 3 * G;
      run(world, 0.1);
      expectNear(aboutZ(b.angularVelocity), (-0.1 * 0.5 * 3 * G) / (4.01 / 4 + 3), 1e-3);
    });

    test('takes its force from that of a motor on a slider', () => {
      const world = weightless({ solver });
      const b = world.add({ shape: ball(0.1), mass: 2 });
      world.addJoint({ type: 'slider', b, anchor: v(), axis: v(1), friction: 4, motor: { speed: 100, maxForce: 10 } });
      run(world, 1);
      expectNear(b.velocity.x, 3, 1e-4);
    });
  },
);

test('friction brakes a ball joint alike about every axis', () => {
  const { box, weightless } = kit(3);
  const world = weightless();
  const b = world.add({ shape: box(1), mass: 6, angularVelocity: { x: 2, y: -1, z: 2 } });
  const joint = world.addJoint({ type: 'ball', b, anchor: b.position, axis: { x: 1, y: 0, z: 0 }, friction: 1.5 });
  run(world, 1);
  const { x, y, z } = b.angularVelocity;
  expect(size({ x: x - 1, y: y + 0.5, z: z - 1 })).toBeLessThan(1e-3);
  expect(() => Object.assign(joint, { friction: -1 })).toThrow(/friction/);
  expect(joint.friction).toBe(1.5);
});
