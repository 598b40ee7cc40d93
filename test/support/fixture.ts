/** Lets one test serve both dimensions. Vectors are written with three numbers, and 2D drops the last. */
import * as planar from '../../src/2d.ts';
import * as spatial from '../../src/3d.ts';

export const G = 9.81;
export const DIMENSIONS = [2, 3];

export function kit(dimensions) {
  const flat = dimensions === 2;
  const { World } = flat ? planar : spatial;
  const v = (x = 0, y = 0, z = 0) => (flat ? { x, y } : { x, y, z });
  const box = (width, height = width, depth = width) => ({ type: 'box', width, height, ...(!flat && { depth }) });
  return {
    World,
    v,
    box,
    ball: (radius) => ({ type: flat ? 'circle' : 'sphere', radius }),
    /** A turn about z, as the fields of a definition. */
    turned: (angle) => (flat ? { angle } : { rotation: spatial.quat.fromAxisAngle({ x: 0, y: 0, z: 1 }, angle) }),
    /** An angular quantity about z, and the way back. */
    spin: (z) => (flat ? z : { x: 0, y: 0, z }),
    aboutZ: (spin) => (flat ? spin : spin.z),
    angleOf: (body) => (flat ? body.angle : 2 * Math.atan2(body.rotation.z, body.rotation.w)),
    /** A ball's inertia over m·r². */
    ballInertia: flat ? 1 / 2 : 2 / 5,
    weightless: (options) => new World({ gravity: v(), ...options }),
    /** A world with a static plane at y = 0. */
    grounded(options, surface) {
      const world = new World(options);
      world.add({ type: 'static', shape: { type: 'plane', normal: v(0, 1) }, ...surface });
      return world;
    },
  };
}

export function run(world, seconds, afterEach) {
  const steps = Math.round(seconds / world.timeStep);
  for (let step = 0; step < steps; step++) {
    world.step();
    afterEach?.(step);
  }
}

export const size = ({ x, y, z = 0 }) => Math.hypot(x, y, z);
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));

export function totalEnergy(world) {
  const { kinetic, potential } = world.energy();
  return kinetic + potential;
}

export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
