/** Pulleys and gears, under both solvers. */
import { describe, expect, test } from 'vitest';
import { loadScene, saveScene } from '../../src/scene/index.ts';
import { fromAnotherRelease } from '../snapshot/tamper.ts';
import { G, kit, run, totalEnergy } from '../support/fixture.ts';
import { SETUPS } from '../support/menagerie.ts';
import { expectNear, expectWithin } from '../support/near.ts';

describe.for(SETUPS)('in $dimensions D under the $solver solver', ({ dimensions, solver }) => {
  const { World, v, ball, box, spin } = kit(dimensions);
  const TOLERANCE = solver === 'exact' ? 1e-9 : 2e-3;
  const newWorld = (options) => new World({ solver, strict: true, ...options });
  const aboutZ = (turn) => (dimensions === 2 ? turn : turn.z);

  function atwood(first, second, fields = {}, body = {}) {
    const world = newWorld();
    const a = world.add({ shape: ball(0.1), position: v(-1, 0), mass: first, ...body });
    const b = world.add({ shape: ball(0.1), position: v(1, 0), mass: second });
    const ends = { anchorA: a.position, anchorB: b.position, overA: v(-1, 8), overB: v(1, 8) };
    return { world, a, b, rope: world.addJoint({ type: 'pulley', a, b, ...ends, ...fields }) };
  }

  /** A disc whose moment of inertia is `inertia`, on a hinge. */
  function addWheel(world, x, inertia, a = null) {
    const moments = dimensions === 2 ? inertia : [inertia, 0, 0, 0, inertia, 0, 0, 0, inertia];
    const b = world.add({ shape: ball(0.4), position: v(x), mass: 1, inertia: moments, mask: 0 });
    return world.addJoint({ type: 'hinge', a, b, anchor: v(x), ...(dimensions === 3 && { axis: v(0, 0, 1) }) });
  }

  test.for([
    [3, 2],
    [1, 1000],
  ])('an Atwood machine of %j kg speeds up by g(m₁ − m₂)/(m₁ + m₂)', ([first, second]) => {
    const { world, a, b, rope } = atwood(first, second);
    run(world, 1);
    const acceleration = (G * (first - second)) / (first + second);
    expectWithin(b.velocity.y, acceleration, TOLERANCE);
    expectWithin(a.position.y, -acceleration / 2, TOLERANCE);
    expectWithin(rope.force.y, (2 * G * first * second) / (first + second), TOLERANCE);
    expectWithin(rope.currentLength, 16, TOLERANCE);
  });

  test('a tackle balances its ratio times the weight, and sleeps', () => {
    const { world, a, b } = atwood(1, 3, { ratio: 3 });
    run(world, 2);
    expectNear(b.position.y, 0, TOLERANCE);
    expect([a.sleeping, b.sleeping]).toEqual([true, true]);
  });

  test('a rope goes slack, and shares the momentum along it when it is taut again', () => {
    const { world, a, b } = atwood(1, 1, {}, { velocity: v(0, 4) });
    run(world, 0.3);
    expectWithin(b.velocity.y, -0.3 * G, TOLERANCE);
    run(world, 0.7);
    expectWithin(a.velocity.y, 2, TOLERANCE);
    expectWithin(b.velocity.y, -2, TOLERANCE);
  });

  test('a swinging Atwood machine keeps its energy', () => {
    const { world } = atwood(1, 1.3, {}, { velocity: v(7, 0, 1) });
    const before = totalEnergy(world);
    run(world, 5);
    expectWithin(totalEnergy(world), before, solver === 'exact' ? 1e-7 : 2e-3);
  });

  test('gears pass on torque, and each feels the inertia of the other', () => {
    const world = newWorld({ gravity: v() });
    const joints = [addWheel(world, 0, 2), addWheel(world, 1, 9)];
    const gear = world.addJoint({ type: 'gear', joints, ratio: 3 });
    world.on('beforeStep', () => joints[0].b.applyTorque(spin(6)));
    run(world, 1);
    expectWithin(aboutZ(joints[0].b.angularVelocity), 2, TOLERANCE);
    expectWithin(aboutZ(joints[1].b.angularVelocity), -2 / 3, TOLERANCE);
    expectWithin(aboutZ(gear.torque), -6, TOLERANCE);
  });

  test('gears and a rack keep their ratio over a thousand turns', () => {
    const world = newWorld({ gravity: v() });
    const joints = [addWheel(world, 0, 1), addWheel(world, 1, 1)];
    const b = world.add({ shape: box(1), position: v(0, -2) });
    const rack = world.addJoint({ type: 'slider', b, anchor: b.position, axis: v(1) });
    world.addJoint({ type: 'gear', joints, ratio: Math.E });
    world.addJoint({ type: 'gear', joints: [rack, joints[1]], ratio: 0.01 });
    joints[0].motor = { speed: 200, maxForce: 1000 };
    run(world, solver === 'exact' ? 3 : 33);
    expect(joints[0].angle / (2 * Math.PI)).toBeGreaterThan(solver === 'exact' ? 80 : 1000);
    expectNear(joints[0].angle + Math.E * joints[1].angle, 0, TOLERANCE);
    expectNear(rack.translation + 0.01 * joints[1].angle, 0, TOLERANCE);
  });

  test('fast gears coast without loss', () => {
    const world = newWorld({ gravity: v() });
    const joints = [addWheel(world, 0, 1), addWheel(world, 1, 4)];
    world.addJoint({ type: 'gear', joints, ratio: 2 });
    [joints[0].b.angularVelocity, joints[1].b.angularVelocity] = [spin(100), spin(-50)];
    run(world, 3);
    expectWithin(totalEnergy(world), 1e4, TOLERANCE);
  });

  test('a weight on a rack falls as the flywheel lets it', () => {
    const world = newWorld();
    const b = world.add({ shape: box(1), position: v(2), mass: 4 });
    const rack = world.addJoint({ type: 'slider', b, anchor: b.position, axis: v(0, 1) });
    world.addJoint({ type: 'gear', joints: [addWheel(world, 0, 3), rack], ratio: 2 });
    run(world, 1);
    expectWithin(b.velocity.y, (-4 * G) / (4 + 3 * 2 * 2), TOLERANCE);
  });

  test.for([1, 2])('a gearbox on %i free carriers keeps its energy and angular momentum', (count) => {
    const world = newWorld({ gravity: v() });
    const carriers = Array.from({ length: count }, (_, i) =>
      world.add({ shape: box(1), position: v(0.5, i), mask: 0 }),
    );
    const joints = [addWheel(world, 0, 0.2, carriers[0]), addWheel(world, 1, 0.5, carriers.at(-1))];
    world.addJoint({ type: 'gear', joints, ratio: -2 });
    joints[0].b.angularVelocity = spin(5);
    world.step();
    const energy = totalEnergy(world);
    run(world, 5);
    expectWithin(totalEnergy(world), energy, solver === 'exact' ? 1e-7 : 5e-3);
    expectWithin(aboutZ(world.momentum().angular), 1, solver === 'exact' ? 1e-7 : 2e-3);
    expectNear(joints[0].angle - 2 * joints[1].angle, 0, TOLERANCE);
    expect(Math.abs(aboutZ(carriers[0].angularVelocity))).toBeGreaterThan(0.01);
  });

  test('a kinematic crank drives a gear, and so does a carrier once the wheel is fixed', () => {
    const world = newWorld({ gravity: v() });
    const carrier = world.add({ type: 'static', shape: box(1), position: v(1), mask: 0 });
    const joints = [addWheel(world, 0, 1), addWheel(world, 1, 1, carrier)];
    world.addJoint({ type: 'gear', joints, ratio: 2 });
    Object.assign(joints[0].b, { type: 'kinematic', angularVelocity: spin(1) });
    run(world, 2);
    expectWithin(joints[1].angle, -1, TOLERANCE);
    Object.assign(joints[1].b, { angularVelocity: spin(0), type: 'static' });
    carrier.type = 'dynamic';
    run(world, 2);
    expectWithin(aboutZ(carrier.angularVelocity), 0.5, TOLERANCE);
  });

  test('a gear goes with either joint, is saved, and is rolled back', () => {
    const { world } = atwood(1, 2);
    const joints = [addWheel(world, 3, 1), addWheel(world, 4, 1)];
    // So that the gear takes a row before its joints.
    world.remove(world.joints[0]);
    const gear = world.addJoint({ type: 'gear', joints, ratio: 1.5 });
    joints[0].motor = { speed: 9, maxForce: 100 };
    run(world, 1);
    const bytes = world.snapshot();
    const copies = [loadScene(saveScene(world)), World.fromSnapshot(fromAnotherRelease(bytes))];
    run(world, 1);
    const hash = world.hash();
    for (const copy of copies) {
      run(copy, 1);
      expectWithin(copy.joints[1].angle, joints[1].angle, 1e-3);
    }
    world.remove(joints[1].b);
    expect([gear.removed, world.joints]).toEqual([true, [joints[0]]]);
    world.restore(bytes);
    run(world, 1);
    expect([gear.joints[1] === joints[1], world.hash()]).toEqual([true, hash]);
  });

  test('a gear breaks above its breakTorque', () => {
    const world = newWorld({ gravity: v() });
    const joints = [addWheel(world, 0, 1), addWheel(world, 1, 1)];
    const gear = world.addJoint({ type: 'gear', joints, breakTorque: 2 });
    for (const torque of [3.9, 4.1]) {
      joints[0].b.applyTorque(spin(torque));
      world.step();
      expect(gear.removed).toBe(torque > 4);
    }
  });

  test('bad couplings are refused by name', () => {
    const { world, a, b, rope } = atwood(1, 1);
    const [hinge, other] = [addWheel(world, 3, 1), addWheel(world, 4, 1)];
    const hash = world.hash();
    for (const [definition, message] of [
      [{ type: 'gear', joints: [hinge] }, 'joint.joints must be an array of 2'],
      [{ type: 'gear', joints: [hinge, a] }, 'joint.joints[1] must be a hinge or slider'],
      [{ type: 'gear', joints: [rope, hinge] }, 'joint.joints[0] must be a hinge or slider'],
      [{ type: 'gear', joints: [hinge, hinge] }, 'joint.joints must be two joints'],
      [{ type: 'gear', joints: [hinge, addWheel(newWorld(), 0, 1)] }, 'joint.joints[1] must be in this world'],
      [{ type: 'gear', joints: [hinge, other], ratio: 0 }, 'joint.ratio'],
      [{ type: 'gear', joints: [hinge, other], b }, 'joint.a and joint.b of a gear'],
      [{ ...rope.definition, b }, 'joint.a'],
      [{ ...rope.definition, a, b, overB: null }, 'joint.overB'],
      [{ ...rope.definition, a, b, ratio: -1 }, 'joint.ratio'],
    ])
      expect(() => world.addJoint(definition)).toThrow(message);
    expect(world.hash()).toBe(hash);
  });
});
