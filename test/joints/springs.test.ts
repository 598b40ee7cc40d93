/** Springs on balls and welds, and those with a most force. */
import { describe, expect, test } from 'vitest';
import { quat, vec3, World } from '../../src/3d.ts';
import { G, kit, run, size, totalEnergy } from '../support/fixture.ts';
import { SETUPS, SOLVERS } from '../support/menagerie.ts';
import { expectNear, expectWithin } from '../support/near.ts';

const { v, ball, box } = kit(3);
const { angleBetween } = quat;

describe.for(SOLVERS)('under the %s solver', (solver) => {
  const TOLERANCE = solver === 'exact' ? 1e-7 : 3e-3;

  test('a ball on a ball joint swings about its target at its frequency', () => {
    const world = new World({ solver, strict: true, gravity: v() });
    const b = world.add({ shape: ball(0.5) });
    const axis = vec3.normalize(v(1, 2, 3));
    world.addJoint({ type: 'ball', b, anchor: v(), spring: { frequency: 1, target: quat.fromAxisAngle(axis, 1) } });
    run(world, 0.25);
    expectWithin(vec3.dot(b.angularVelocity, axis), 2 * Math.PI, TOLERANCE);
    expectNear(angleBetween(b.rotation, quat.fromAxisAngle(axis, 1)), 0, TOLERANCE);
  });

  test.for([v(1), v(0, 1), v(1, 2, 3)])('a beam along %o bends on a soft weld at its frequency', (way) => {
    const world = new World({ solver, strict: true, gravity: v() });
    const along = vec3.normalize(way);
    const axis = vec3.normalize(vec3.cross(along, v(0, 0, 1)));
    const rotation = quat.fromAxisAngle(vec3.normalize(vec3.add(along, v(1))), Math.PI);
    const b = world.add({ shape: { ...box(2, 0.1, 0.1), rotation }, angularVelocity: axis });
    world.addJoint({ type: 'weld', b, anchor: v(), spring: { frequency: 1 } });
    run(world, 0.25);
    expectWithin(angleBetween(b.rotation, quat.identity), 1 / (2 * Math.PI), TOLERANCE);
  });

  test("a weld's most force is for each of b's own axes", () => {
    const rotation = quat.fromAxisAngle(vec3.normalize(v(1, 2, 3)), 1);
    const world = new World({ solver, strict: true, gravity: v() });
    const b = world.add({ shape: ball(0.5), mass: 2, rotation, velocity: quat.rotate(rotation, v(3)) });
    world.addJoint({ type: 'weld', b, anchor: v(), spring: { stiffness: 1e3, maxForce: 4 } });
    run(world, 1);
    expectWithin(size(b.velocity), 3 - 4 / 2, 0.01);
  });

  test("a target is a turn from the start, in a's frame", () => {
    const world = new World({ solver, strict: true, gravity: v() });
    const [base, start] = [quat.fromAxisAngle(v(1, 1), 2), quat.fromAxisAngle(v(0, 1, 3), -1)];
    const a = world.add({ type: 'static', shape: ball(0.1), rotation: base });
    const b = world.add({ shape: box(1, 0.2, 0.4), position: v(0.6, 0.2), rotation: start });
    const spring = { frequency: 2, dampingRatio: 1, target: quat.fromAxisAngle(v(0, 0, 1), 1.2) };
    world.addJoint({ type: 'ball', a, b, anchor: v(), spring });
    run(world, 4);
    const turned = quat.multiply(quat.fromAxisAngle(quat.rotate(base, v(0, 0, 1)), 1.2), start);
    expectNear(angleBetween(b.rotation, turned), 0, 1e-3);
  });

  test('a slender body that tumbles on a spring keeps its energy', () => {
    const world = new World({ solver, strict: true, gravity: v() });
    const b = world.add({ shape: box(1, 0.2, 0.4), mass: 1, angularVelocity: v(9, 4, -6) });
    world.addJoint({ type: 'ball', b, anchor: v(), spring: { stiffness: 3 } });
    const before = totalEnergy(world);
    run(world, 5);
    expectWithin(
      totalEnergy(world) + 1.5 * angleBetween(b.rotation, quat.identity) ** 2,
      before,
      solver === 'exact' ? 1e-6 : 0.01,
    );
  });

  test("a ball joint's motor spins it up with its torque, about an axis of a", () => {
    const world = new World({ solver, gravity: v() });
    const a = world.add({ type: 'static', shape: ball(0.1), rotation: quat.fromAxisAngle(v(0, 0, 1), Math.PI / 2) });
    const b = world.add({ shape: ball(1), mass: 2.5 });
    world.addJoint({ type: 'ball', a, b, anchor: v(), motor: { speed: v(3, 0, 4), maxForce: 2 } });
    run(world, 1);
    expectWithin(size(b.angularVelocity), 2, 0.01);
    run(world, 2);
    expectNear(size(vec3.subtract(b.angularVelocity, v(0, 3, 4))), 0, 0.01);
  });
});

describe.for(SETUPS)('in $dimensions D under the $solver solver', ({ dimensions, solver }) => {
  const { World, v, ball, angleOf, spin } = kit(dimensions);

  test('a soft weld sags by g/ω², and turns by torque over stiffness', () => {
    const world = new World({ solver, strict: true, sleep: false });
    const b = world.add({ shape: ball(0.5), mass: 3 });
    const weld = world.addJoint({ type: 'weld', b, anchor: v(), spring: { frequency: 2, dampingRatio: 1 } });
    run(world, 3);
    expectWithin(b.position.y, -G / (4 * Math.PI) ** 2, 1e-4);
    weld.spring = { stiffness: 50, damping: 10 };
    world.on('beforeStep', () => b.applyTorque(spin(10)));
    run(world, 5);
    expectWithin(angleOf(b), 0.2, 1e-4);
  });

  test('a spring gives no more than its maxForce, and its damper aims at its speed', () => {
    const world = new World({ solver, strict: true, gravity: v() });
    const b = world.add({ shape: ball(0.5), mass: 2 });
    const spring = { stiffness: 100, target: 50, maxForce: 6 };
    const slider = world.addJoint({ type: 'slider', b, anchor: v(), axis: v(1), spring });
    run(world, 1);
    expectWithin(b.velocity.x, 3, 1e-6);
    slider.spring = { stiffness: 0, damping: 2, perMass: true, speed: -1 };
    run(world, 1);
    expectWithin(b.velocity.x, -1 + 4 * Math.exp(-2), 1e-3);
  });
});

/** An arm of five bones stands out level from a wall. */
function arm(spring) {
  const world = new World({ sleep: false });
  const joints = [];
  for (let i = 0; i < 5; i++) {
    const b = world.add({ shape: box(0.3, 0.06, 0.06), position: v(0.3 * i + 0.15), mass: 3 - i / 2 });
    joints.push(world.addJoint({ type: 'ball', a: joints.at(-1)?.b, b, anchor: v(0.3 * i), swing: 2, spring }));
  }
  const strain = () =>
    Math.max(
      ...joints.map(({ a, b, spring }) =>
        angleBetween(quat.multiply(a?.rotation ?? quat.identity, spring.target ?? quat.identity), b.rotation),
      ),
    );
  return { world, joints, strain, shake: () => Math.max(...joints.map(({ b }) => size(b.angularVelocity))) };
}

test.for([300, 1e4, 1e6, 1e9, 1e12])('an arm on springs of %d N·m/rad holds, comes back and follows', (stiffness) => {
  const spring = { stiffness, damping: 6 * Math.sqrt(stiffness) };
  const { world, joints, strain, shake } = arm(spring);
  const sag = (G * (3 * 0.15 + 2.5 * 0.45 + 2 * 0.75 + 1.5 * 1.05 + 1.35)) / stiffness;
  for (const disturb of [
    () => {},
    () => joints[4].b.applyImpulse(v(0, 5, 20)),
    () =>
      joints.forEach(
        (joint) => void Object.assign(joint, { spring: { ...spring, target: quat.fromAxisAngle(v(1, 0, 0), 2.5) } }),
      ),
  ]) {
    disturb();
    run(world, 5);
    expectNear(strain(), sag, 0.06 * sag + 1e-4);
    expect(shake()).toBeLessThan(1e-3);
  }
  let [lag, fastest] = [0, 0];
  joints.forEach((joint) => void Object.assign(joint, { spring }));
  run(world, 3);
  const start = world.time;
  run(world, 3, () => {
    [lag, fastest] = [Math.max(lag, strain()), Math.max(fastest, shake())];
    const target = quat.fromAxisAngle(v(0, 1), 0.15 * (1 - Math.cos(2 * (world.time - start))));
    for (const joint of joints) joint.spring = { ...spring, target };
  });
  expect(lag).toBeLessThan(1.2 * sag + (0.3 * spring.damping) / stiffness + 1e-3);
  // The last bone's target turns at up to 1.5 rad/s.
  expect(fastest).toBeLessThan(3);
});

test.for([1e5, 1e9])('an arm on undamped springs of %d N·m/rad takes a far pose without flying apart', (stiffness) => {
  const { world, joints, strain } = arm({ stiffness, target: quat.fromAxisAngle(v(1, 2, 1), 1) });
  run(world, 3);
  expect(strain()).toBeLessThan(0.05);
  for (const { anchorA, anchorB } of joints) expectNear(size(vec3.subtract(anchorA, anchorB)), 0, 1e-3);
});

test.for([20, 60, 200])('an arm of %i N·m is knocked away, never gains energy, and comes back', (maxForce) => {
  const { world, joints, strain, shake } = arm({ stiffness: 2e4, damping: 400, maxForce });
  world.gravity = v();
  joints[3].b.applyImpulse(v(0, 9, 20));
  const given = totalEnergy(world);
  let most = 0;
  run(world, 30, () => {
    most = Math.max(most, strain());
    expect(totalEnergy(world)).toBeLessThan(given);
  });
  expect(most).toBeGreaterThan(0.1);
  expect(strain() + shake()).toBeLessThan(1e-3);
});
