import { expect, test } from 'vitest';
import { conversions } from '../../src/api/3d/conversions.ts';
import { Body } from '../../src/api/3d/spatial.ts';
import { WorldBase } from '../../src/api/world/world.ts';
import { positive } from '../../src/checks/checks.ts';
import { WINDS } from '../../src/state/joints.ts';
import { heldAt } from '../../src/state/part-plans.ts';
import { G, kit, run } from '../support/fixture.ts';
import { expectWithin } from '../support/near.ts';

const { v } = kit(3);

/** B advances by `pitch` for each turn. */
const screw = {
  flags: WINDS,
  fields: ({ vector, axis }) => ({ placing: { anchor: vector, axis }, required: { pitch: positive }, settings: {} }),
  parts: (_, frames) => [...frames.aligned(), ...frames.rails(), heldAt('own', 0)],
  measure({ pitch }, offset, turn, along, about) {
    const slip = offset.x - (pitch * Math.atan2(turn.x, turn.w)) / Math.PI;
    [along.x, about.x] = [1, -pitch / (2 * Math.PI)];
    return slip - pitch * Math.round(slip / pitch);
  },
};
const withScrew = { ...conversions, space: { ...conversions.space, jointTypes: { screw } } };

test.each(['fast', 'exact'])('a type of joint can measure its own part: a nut runs down a screw (%s)', (solver) => {
  const world = new WorldBase(withScrew, Body, { solver, strict: true });
  const nut = world.add({ shape: { type: 'sphere', radius: 0.5 }, position: v(0.1), mass: 2 });
  const joint = world.addJoint({ type: 'screw', b: nut, anchor: v(), axis: v(0, 1), pitch: 1 });
  run(world, 2);
  // Its inertia about the screw adds I / lead² to its mass.
  const acceleration = G / (1 + (0.4 * 0.5 ** 2 + 0.1 ** 2) * (2 * Math.PI) ** 2);
  expectWithin(nut.velocity.y, -2 * acceleration, 0.01);
  expectWithin(joint.angle, 2 * Math.PI * joint.translation, 0.001);
  expect(joint.angle).toBeLessThan(-6 * Math.PI);
});
