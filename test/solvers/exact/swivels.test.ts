import { expect, test } from 'vitest';
import { quat } from '../../../src/3d.ts';
import { totalEnergy } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';
import { G, lab } from './lab.ts';

const size = ({ x, y, z }) => Math.hypot(x, y, z);
/** Of a ball of 1 kg and radius 0.5 m. */
const INERTIA = 0.1;

test("a ball joint's friction brakes with its torque about any axis, and stops the spin on time", () => {
  const { world, addBall, v, runTo } = lab(3, { gravity: 0 });
  const ball = addBall(0.5, v(), { angularVelocity: v(2, 3, 6) });
  world.addJoint({ type: 'ball', b: ball, anchor: v(), friction: 0.7 });
  runTo(0.6);
  expectWithin(ball.angularVelocity.y, 3 * (1 - (0.6 * 0.7) / (7 * INERTIA)), 1e-9);
  expectWithin(size(ball.angularVelocity), 7 - (0.6 * 0.7) / INERTIA, 1e-9);
  runTo(1.001);
  expectNear(size(ball.angularVelocity), 0, 1e-9);
});

test.each([1.01, 0.99])("friction of %f times its weight's torque holds a level arm, or lets it sink", (share) => {
  const { world, addBall, v, runTo } = lab(3);
  const arm = addBall(0.5, v(0.6, 0, 0.8));
  const joint = world.addJoint({ type: 'ball', b: arm, anchor: v(), friction: share * G });
  runTo(0.05);
  expectNear(arm.velocity.y, (-0.05 * Math.max(1 - share, 0) * G) / (1 + INERTIA), 1e-8);
  expectWithin(size(joint.torque), Math.min(share, 1) * G, 1e-7);
});

test("a ball joint's motor drives a free pair to its speed, in the frame of a, and keeps their angular momentum", () => {
  const { world, addBall, v, runTo } = lab(3, { gravity: 0 });
  const rotation = quat.fromAxisAngle(v(0, 1), Math.PI / 2);
  const [a, b] = [addBall(0.5, v(), { rotation }), addBall(0.5, v())];
  world.addJoint({ type: 'ball', a, b, anchor: v(), friction: 0.1, motor: { speed: v(3, 0, 4), maxForce: 0.6 } });
  runTo(0.25);
  expectWithin(size(b.angularVelocity), (0.25 * 0.5) / INERTIA, 1e-8);
  runTo(1);
  expectWithin(b.angularVelocity.x, 2, 1e-8);
  expectWithin(b.angularVelocity.z, -1.5, 1e-8);
  expectWithin(a.angularVelocity.x, -2, 1e-8);
});

test('a tumbling pair loses the energy that friction takes along its way', () => {
  const { world, add, box, v } = lab(3, { gravity: 0, timeStep: 1 / 1000 });
  const a = add(box(1, 0.3, 0.5), { position: v(-0.6), angularVelocity: v(1, 4, -2) });
  const b = add(box(1, 0.4, 0.2), { position: v(0.6), angularVelocity: v(6, -1, 3) });
  world.addJoint({ type: 'ball', a, b, anchor: v(), friction: 0.02 });
  const slip = () => size(v(...['x', 'y', 'z'].map((axis) => b.angularVelocity[axis] - a.angularVelocity[axis])));
  world.step();
  let expected = totalEnergy(world);
  for (let step = 0; step < 300; step++) {
    const before = slip();
    world.step();
    expected -= (0.02 * (before + slip())) / 2000;
  }
  expectNear(totalEnergy(world), expected, 1e-6);
  expect(world.stats.creeps).toBe(0);
});

test('a damper that stops a thin rod spinning within a microsecond lets it sink at the pace that mechanics gives', () => {
  const { world, add, v, runTo } = lab(3, { timeStep: 1 / 60 });
  const shape = { type: 'box', width: 1, height: 0.005, depth: 0.005 };
  const rod = add(shape, { position: v(0.5), angularVelocity: v(3) });
  const damping = 20;
  world.addJoint({ type: 'ball', b: rod, anchor: v(), spring: { stiffness: 0, damping } });
  runTo(0.3);
  // Its inertia about the joint only delays it, by I/c, and the torque of its weight falls as cos θ.
  const angle = Math.atan(Math.sinh((G / 2 / damping) * (0.3 - 1 / 3 / damping)));
  expectWithin(Math.atan2(-rod.position.y, rod.position.x), angle, 3e-3);
  expectNear(rod.angularVelocity.x, 0, 1e-4);
  expect(world.stats.creeps).toBe(0);
});
