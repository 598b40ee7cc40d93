/** What the gallery's 3D scenes do beyond their data. It runs in the worker. */
import { drive } from '../../examples/island/driving.ts';
import { HEAP } from '../../scenes/gallery/outdoors.ts';
import type { Values } from '../../scenes/gallery/settings.ts';
import { quat, type Vector, vec3, type World } from '../../src/3d.ts';
import { count } from '../page/figures.ts';
import type { Action } from '../page/pad.ts';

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
/** In m/s. */
const [WALK_SPEED, PARKING_SPEED] = [5, 1];

const lakeside: Play = (world, _, held) => {
  const [[walker], [car]] = [world.characters, world.vehicles];
  const { chassis } = car;
  walker.body.userData = { color: '#ffc145' };
  let [driving, wasHeld, fall] = [true, false, 0];
  world.on('beforeStep', ({ dt }) => {
    if (held.has('swap') && !wasHeld) driving = !driving;
    wasHeld = held.has('swap');
    const [ahead, left] = [+held.has('forward') - +held.has('back'), +held.has('left') - +held.has('right')];
    const [throttle, turn] = driving ? [ahead, left] : [0, 0];
    const isParked = !driving || (throttle === 0 && vec3.length(chassis.velocity) < PARKING_SPEED);
    drive(car, { throttle, turn, brake: isParked }, dt);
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

/** Steps from one layer to the next, and marbles along a layer's side. */
const [POUR_INTERVAL, LAYER_SIDE] = [24, 16];

function pourLayer(world: World, poured: number): void {
  const { radius, reach } = HEAP;
  const height = 6 + (poured * (2 * radius) ** 3) / (2 * reach) ** 2;
  for (let i = 0; i < LAYER_SIDE ** 2; i++) {
    const [x, z] = [i % LAYER_SIDE, Math.floor(i / LAYER_SIDE)].map(
      (at) => 2.3 * radius * (at - LAYER_SIDE / 2 + 0.1 * Math.sin(poured + i)),
    );
    world.add({ shape: { type: 'sphere', radius }, position: { x, y: height, z }, velocity: { x: 0, y: -1, z: 0 } });
  }
}

const heap: Play = (world, { budget }) => {
  const durations: number[] = [];
  let [start, poured, isFull] = [0, 0, false];
  world.on('beforeStep', () => {
    start = performance.now();
  });
  world.on('afterStep', () => {
    if (durations.push(performance.now() - start) < POUR_INTERVAL && poured > 0) return;
    // The median, since a few slow steps may be the compiler's doing, or another program's.
    const sorted = durations.splice(0).sort((a, b) => a - b);
    isFull = poured > 0 && sorted[sorted.length >> 1] > Number(budget);
    if (isFull) return;
    pourLayer(world, poured);
    poured += LAYER_SIDE ** 2;
  });
  return {
    figures: () => ({
      Marbles: `${count(poured)}${isFull ? ', all that fit' : ''}`,
      Contacts: count(world.stats.contacts),
    }),
  };
};

export const PLAYS: Readonly<Record<string, Play | undefined>> = { lakeside, dancer, heap };
