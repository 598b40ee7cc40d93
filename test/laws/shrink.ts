/** Cuts a failing trial down to a small one that breaks the same law. */
import { WATCHING } from './watching.ts';

const without = (list, index) => list.filter((_, i) => i !== index);

function withoutBody(scene, body) {
  const renumber = (index) => (index > body ? index - 1 : index);
  const joints = scene.joints
    .filter(({ a, b }) => a !== body && b !== body)
    .map((joint) => ({ ...joint, a: renumber(joint.a), b: renumber(joint.b) }));
  const vehicles = scene.vehicles
    ?.filter(({ chassis }) => chassis !== body)
    .map((vehicle) => ({ ...vehicle, chassis: renumber(vehicle.chassis) }));
  return { ...scene, bodies: without(scene.bodies, body), joints, vehicles };
}

function* smallerScenes(scene) {
  for (let i = scene.bodies.length - 1; i >= 0; i--) yield withoutBody(scene, i);
  // Bodies that a joint kept from colliding may overlap, so a joint between two bodies goes only with one of them.
  for (const [j, joint] of scene.joints.entries()) {
    if (joint.a === undefined) yield { ...scene, joints: without(scene.joints, j) };
    for (const key of ['limits', 'swing', 'twist', 'spring', 'motor', 'friction'].filter((key) => joint[key])) {
      yield { ...scene, joints: scene.joints.with(j, { ...joint, [key]: undefined }) };
    }
  }
}

/**
 * `missOf(trial)` is the law's worst miss. What a family claims of a scene, such as that it stands, is not true of its
 * parts, so for those laws the scene stays whole.
 */
export function shrink(trial, law, missOf) {
  let smallest = { ...trial, miss: missOf(trial) };
  if (law === 'stands' || law === 'sleep' || !(law in WATCHING || law === 'far' || law === 'exact')) return smallest;
  for (let shrunk = true; shrunk; ) {
    shrunk = false;
    for (const scene of smallerScenes(smallest.scene)) {
      if (!scene.bodies.some(({ type = 'dynamic' }) => type === 'dynamic')) continue;
      const smaller = { scene, key: trial.key, seconds: Math.min(trial.seconds, 2 * smallest.miss.time + 1) };
      const miss = missOf(smaller);
      shrunk = miss?.ratio > 1;
      if (!shrunk) continue;
      smallest = { ...smaller, miss };
      break;
    }
  }
  return smallest;
}
