/**
 * A small world with every shape and every joint, and a script of edits to play on it. It uses only arithmetic that
 * every JavaScript engine rounds alike, and nothing of Node, so that other engines can run it.
 */
import { grid, grounds, solids } from '../shapes/catalogue.ts';
import { DIMENSIONS, kit } from './fixture.ts';

export const SOLVERS = ['fast', 'exact'];
/** For `describe.each`. */
export const SETUPS = DIMENSIONS.flatMap((dimensions) => SOLVERS.map((solver) => ({ dimensions, solver })));

function addGrounds(world, dimensions) {
  const { v } = kit(dimensions);
  const { plane, ...others } = grounds(dimensions);
  if (dimensions === 3) {
    others.mesh = grid(4, 2, (x, z) => 0.01 * x * z);
    others.heightfield = { ...others.heightfield, heights: [0, 0.2, 0, 0.1, 0, 0.3], columns: 3, rows: 2, depth: 8 };
  }
  world.add({ type: 'static', shape: plane, position: v(0, -1), name: 'floor' });
  Object.values(others).forEach((shape, i) => {
    world.add({ type: 'static', shape, position: v(40 * (i + 1)) });
  });
}

function addJoints(world, dimensions) {
  const { v, box, ball } = kit(dimensions);
  const inSpace = (fields) => (dimensions === 3 ? fields : {});
  const joints = [
    (at) => ({ type: 'hinge', anchor: at(0.5), limits: { min: -2, max: 2 }, ...inSpace({ axis: v(0, 0, 1) }) }),
    (at) => ({ type: 'slider', anchor: at(1), axis: v(1, 1), motor: { speed: 0.5, maxForce: 20 } }),
    (at) => ({ type: 'distance', anchorA: at(0), anchorB: at(1), spring: { frequency: 2, dampingRatio: 0.1 } }),
    (at) => ({ type: 'weld', anchor: at(0.5) }),
    (at) => ({
      type: 'wheel',
      anchor: at(1),
      spring: { stiffness: 50 },
      motor: { speed: 9, maxForce: 5 },
      ...inSpace({ axle: v(0, 0, 1) }),
    }),
    ...(dimensions === 3 ? [(at) => ({ type: 'ball', anchor: at(0.5), swing: 1, twist: { min: -1, max: 1 } })] : []),
  ];
  joints.forEach((joint, i) => {
    const at = (x) => v(x - 10 - 4 * i, 2);
    const a = world.add({ shape: box(0.4), position: at(0), mass: 1 });
    const b = world.add({ shape: ball(0.2), position: at(1), mass: 1, velocity: v(0, 1, 0.5) });
    world.addJoint({ type: 'distance', b: a, anchorA: { ...at(0), y: 3 }, anchorB: at(0) });
    world.addJoint({ a, b, ...joint(at) });
  });
  const dragged = world.add({ shape: ball(0.2), position: v(-5, 4) });
  world.addJoint({ type: 'drag', b: dragged, anchor: v(-5, 4), target: v(-6, 5), name: 'drag' });
  const hung = world.add({ shape: ball(0.2), position: v(-3, 4), mass: 1 });
  world.addJoint({ type: 'distance', b: hung, anchorA: v(-4, 4), anchorB: v(-3, 4), breakForce: 20 });
}

export function menagerie(dimensions, options = {}) {
  const { World, v, box, ball, turned, spin } = kit(dimensions);
  const world = new World({ pairs: [{ materials: ['ice', 'ice'], friction: 0.01 }], ...options });
  addGrounds(world, dimensions);
  for (const x of [0, 40, 80]) {
    Object.values(solids(dimensions)).forEach((shape, i) => {
      const position = v(x + 0.7 * i - 1, 0.8 + 1.2 * i, 0.1 * i);
      world.add({ shape, position, ...turned(0.3 * i), restitution: 0.2 * (i % 3), material: 'ice' });
    });
  }
  addJoints(world, dimensions);
  for (const y of [-0.5, 0.5]) world.add({ shape: box(1), position: v(10, y), name: 'sleeper' });
  const pair = [ball(0.3), { ...box(0.4), offset: v(0.5), density: 3 }];
  world.add({ shape: pair, position: v(14, 1), angularVelocity: spin(4), rollingResistance: 0.1, name: 'päärynä 🍐' });
  world.add({ type: 'static', shape: box(2), position: v(14, 0), sensor: true });
  world.add({ type: 'kinematic', shape: box(2, 0.2, 2), position: v(17, 0), oneWay: v(0, 1), name: 'lift' });
  world.add({ shape: ball(0.2), position: v(17, -0.7), velocity: v(0, 6), bullet: true, name: 'jumper' });
  world.add({ shape: ball(0.2), position: v(-1000, -0.7), velocity: v(0, 6), name: 'thrown' });
  world.addCharacter({ radius: 0.2, height: 1, position: v(17.5, 0.61), name: 'walker' });
  return world;
}

export const named = (world, name) => world.bodies.find((body) => body.name === name);

/** Makes the edits that are due, and steps. It keeps no handles, so it can go on in a copy of the world. */
export function play(world, steps) {
  const { v, ball, box } = kit(world.dimensions);
  for (let i = 0; i < steps; i++) {
    const step = Math.round(world.time / world.timeStep);
    named(world, 'lift').moveTo({ position: v(17, 0.002 * step) });
    world.characters[0].move(v(-0.002, -0.01));
    if (step % 7 === 0) named(world, 'jumper').applyForce(v(0.1, 0.2));
    if (step % 20 === 5) world.add({ shape: ball(0.25), position: v(0.1, 7), velocity: v(0, -9), name: 'drop' });
    if (step % 40 === 30) world.remove(named(world, 'drop'));
    if (step === 15) world.bodies[3].ignore(world.bodies[4]);
    if (step === 25) world.joints.find((joint) => joint.name === 'drag').target = v(-7, 3);
    if (step === 35) world.bodies[5].shape = [box(0.6), ball(0.4)];
    if (step === 45) world.bodies[6].friction = 0.9;
    if (step === 55) world.remove(world.joints[2]);
    if (step === 75) named(world, 'sleeper').applyImpulse(v(0.5));
    world.step();
  }
  return world;
}

/** All that can be read of the bodies and joints, to compare worlds by something other than their hashes. */
export const readAll = (world) => ({
  time: world.time,
  bodies: world.bodies.map((body) => [body.id, body.definition, body.sleeping, body.force, body.torque]),
  ignored: world.bodies.map((body) => body.ignored.map((other) => other.id)),
  joints: world.joints.map((joint) => [joint.id, joint.a?.id, joint.b.id, joint.definition, joint.force]),
  characters: world.characters.map((character) => [character.definition, character.velocity]),
});
