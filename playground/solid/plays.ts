/** What the gallery's 3D scenes do beyond their data. It runs in the worker. */
import { HEAP } from '../../scenes/gallery/outdoors.ts';
import type { Values } from '../../scenes/gallery/settings.ts';
import { quat, type Vector, vec3, type World } from '../../src/3d.ts';
import type { Action } from '../flat/pad.ts';
import { count } from '../page/figures.ts';

export interface Playing {
  /** What to show in place of the usual counts. */
  figures?(): Record<string, string>;
  /** What the camera is to keep up with. */
  follow?(): Vector;
}

type Play = (world: World, values: Values, held: ReadonlySet<Action>) => Playing;

const [X, Z] = [
  { x: 1, y: 0, z: 0 },
  { x: 0, y: 0, z: 1 },
];
/** In m/s, and in N·m for each wheel. */
const [WALK_SPEED, TOP_SPEED, TORQUE, BRAKE] = [5, 16, 600, 1500];

const lakeside: Play = (world, _, held) => {
  const [[walker], [{ chassis, wheels }]] = [world.characters, world.vehicles];
  walker.body.userData = { color: '#ffc145' };
  let [driving, wasHeld, fall] = [true, false, 0];
  world.on('beforeStep', ({ dt }) => {
    if (held.has('swap') && !wasHeld) driving = !driving;
    wasHeld = held.has('swap');
    const [ahead, left] = [+held.has('forward') - +held.has('back'), +held.has('left') - +held.has('right')];
    const [throttle, speed] = [driving ? ahead : 0, vec3.length(chassis.velocity)];
    for (const [index, wheel] of wheels.entries()) {
      wheel.torque = TORQUE * throttle * Math.max(0, 1 - speed / TOP_SPEED);
      wheel.brake = throttle ? 0 : driving && speed > 1 ? BRAKE / 15 : BRAKE;
      const aim = driving && index < 2 ? (0.6 * left) / (1 + (speed / 12) ** 2) : 0;
      wheel.steer += Math.min(Math.max(aim - wheel.steer, -3 * dt), 3 * dt);
    }
    // Afloat, its wheels paddle.
    if (throttle && !wheels.some(({ grounded }) => grounded) && chassis.position.y < 0.5)
      chassis.applyLocalForce({ x: 0, y: 0, z: -5000 * throttle });
    fall = (walker.grounded ? 0 : fall) + world.gravity.y * dt;
    const pace = driving ? 0 : WALK_SPEED;
    walker.move(vec3.scale({ x: -pace * left, y: fall, z: -pace * ahead }, dt));
  });
  return {
    follow: () => (driving ? chassis : walker).renderPosition,
    figures: () => ({
      You: driving ? 'drive' : 'walk',
      Speed: `${Math.round(3.6 * vec3.length((driving ? chassis : walker).velocity))} km/h`,
    }),
  };
};

/** For each bone, its turn about x and about z at a point of the beat. `side` is −1, 0 or 1. */
const DANCE: Record<string, (beat: number, side: number) => number[]> = {
  chest: (beat) => [0, 0.2 * Math.sin(beat)],
  head: (beat) => [0.2 * Math.sin(2 * beat), 0],
  arm: (beat, side) => [0, side * 1.5 + 0.6 * Math.sin(beat)],
  forearm: (beat, side) => [0, side * (0.9 + 0.6 * Math.cos(2 * beat))],
  thigh: (beat, side) => [-1.1 * Math.max(0, side * Math.sin(beat)), 0.1 * side],
  shin: (beat, side) => [1.4 * Math.max(0, side * Math.sin(beat)), 0],
};

const dancer: Play = (world) => {
  const joints = world.joints.filter(({ type }) => type === 'ball');
  world.on('beforeStep', () => {
    for (const joint of joints) {
      const [bone, side = 0] = `${joint.b.name}`.split(' ');
      const [pitch, roll] = DANCE[bone](4 * world.time, Number(side));
      const target = quat.multiply(quat.fromAxisAngle(Z, roll), quat.fromAxisAngle(X, pitch));
      Object.assign(joint, { spring: { ...joint.spring, target } });
    }
  });
  return {};
};

/** Steps from one layer to the next, over which the step's time is averaged; and marbles along a layer's side. */
const [POUR_INTERVAL, LAYER_SIDE] = [24, 16];

const heap: Play = (world, { budget }) => {
  let [steps, start, spent, poured, tooSlow] = [0, 0, 0, 0, 0];
  world.on('beforeStep', () => {
    start = performance.now();
  });
  world.on('afterStep', () => {
    spent += performance.now() - start;
    if (steps++ % POUR_INTERVAL > 0 || tooSlow > 2) return;
    // One slow stretch may be the compiler's doing.
    tooSlow = spent / POUR_INTERVAL > Number(budget) ? tooSlow + 1 : 0;
    spent = 0;
    const { radius, reach } = HEAP;
    const height = 6 + (poured * (2 * radius) ** 3) / (2 * reach) ** 2;
    for (let i = 0; tooSlow === 0 && i < LAYER_SIDE ** 2; i++, poured++) {
      const [x, z] = [i % LAYER_SIDE, Math.floor(i / LAYER_SIDE)].map(
        (at) => 2.3 * radius * (at - LAYER_SIDE / 2 + 0.1 * Math.sin(poured)),
      );
      world.add({ shape: { type: 'sphere', radius }, position: { x, y: height, z }, velocity: { x: 0, y: -1, z: 0 } });
    }
  });
  return {
    figures: () => ({
      Marbles: `${count(poured)}${tooSlow > 2 ? ', all that fit' : ''}`,
      Contacts: count(world.stats.contacts),
    }),
  };
};

export const PLAYS: Readonly<Record<string, Play | undefined>> = { lakeside, dancer, heap };
