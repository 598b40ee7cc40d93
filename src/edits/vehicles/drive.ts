/** Works out each vehicle's forces for a step. */

import { length } from '../../math/vec.ts';
import { DYNAMIC, KINEMATIC } from '../../state/bodies.ts';
import { wake, wakeIfAsleep } from '../../state/sleep.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import type { Loads } from '../loads.ts';
import type { Bearings } from './bearings.ts';
import { type Footing, findFootings } from './footing.ts';
import type { MountCache } from './mount-cache.ts';
import { WheelContact } from './wheel-contact.ts';
import { Chassis } from './wheel-rows.ts';

const MOST_ROUNDS = 20;
/** In m/s. A round that changes no speed by more is the last. */
const PRECISION = 1e-4;
/** Of a wheel's radius. A sleeping vehicle wakes when the ground under it has risen or sunk by this much. */
const WAKING_SHIFT = 0.02;

const chassis = new Chassis();
const contacts: WheelContact[] = [];

/** Whether a wheel has found other ground than it went to sleep on, or ground that moves. */
function isStirred(state: State, row: number, footing: Footing): boolean {
  const { radius, travel } = footing.mount;
  const { shapes, wheels, awakeBodies, gravity, dt } = state;
  // Its compression was foreseen without its contacts, which may have kept it from falling.
  const slack = WAKING_SHIFT * radius + length(gravity) * dt * dt;
  if (Math.abs(Math.min(footing.compression, travel) - wheels.compression[row]) > slack) return true;
  if (footing.shape === NONE) return false;
  const { friction, surfaceVelocity } = shapes.surface[footing.shape];
  return awakeBodies.has(shapes.body[footing.shape]) || surfaceVelocity !== null || friction !== wheels.friction[row];
}

/** A vehicle and what it stands on are awake together, and count towards sleep together. */
function shareWakefulness(state: State, row: number, { shape }: Footing): void {
  const { bodies, shapes, wheels } = state;
  const { quietTime } = bodies;
  if (Math.abs(wheels.torque[row]) > wheels.brake[row]) quietTime[chassis.body] = 0;
  if (shape === NONE) return;
  const ground = shapes.body[shape];
  wakeIfAsleep(state, ground);
  if (bodies.type[ground] === DYNAMIC)
    quietTime[ground] = quietTime[chassis.body] = Math.min(quietTime[ground], quietTime[chassis.body]);
  const moves = bodies.type[ground] === KINEMATIC && state.awakeBodies.has(ground);
  if (moves || shapes.surface[shape].surfaceVelocity) quietTime[chassis.body] = 0;
}

/** Stills a sleeping vehicle's wheels, and tells whether it has cause to wake. */
function rest(state: State, first: number, end: number, footings: readonly Footing[]): boolean {
  const { wheels } = state;
  let stirred = false;
  for (let row = first; row < end; row++) {
    wheels.spin[row] = wheels.rise[row] = wheels.slip[row] = 0;
    stirred ||= isStirred(state, row, footings[row - first]);
  }
  return stirred;
}

/** The footing that will carry most of a wheel's load, as far as can be told: the lowest that has half of it. */
function leaderOf(top: Footing): Footing {
  let leader = top;
  for (let next = top.below; next; next = next.below)
    if (2 * next.share * next.compression >= top.compression) leader = next;
  return leader;
}

/** Opens a contact for each of a wheel's footings, the lowest first, from `at` on. Returns where they end. */
function openWheel(state: State, row: number, footing: Footing, leader: Footing, at: number): number {
  const { below } = footing;
  const own = below ? openWheel(state, row, below, leader, at) : at;
  if (own === contacts.length) contacts.push(new WheelContact());
  shareWakefulness(state, row, footing);
  contacts[own].open(state, chassis, row, footing, below ? contacts[own - 1] : null, leader);
  return own + 1;
}

function drive(state: State, loads: Loads, mounts: MountCache, bearings: Bearings, first: number, end: number): void {
  const { bodies, wheels, awakeBodies, settings } = state;
  const body = wheels.body[first];
  const footings = findFootings(state, mounts, first, end);
  if (!awakeBodies.has(body)) {
    if (!rest(state, first, end, footings)) return;
    wake(state, body);
  }
  chassis.body = body;
  state.space.leaves.foreseeChassis(chassis, bodies, body, state);
  let count = 0;
  for (let row = first; row < end; row++)
    count = openWheel(state, row, footings[row - first], leaderOf(footings[row - first]), count);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    let change = 0;
    for (let i = 0; i < count; i++) {
      if (contacts[i].isUntried) continue;
      contacts[i].solve(state, chassis);
      change = Math.max(change, contacts[i].rows.change);
    }
    if (change * chassis.inverseMass < PRECISION * settings.unitsPerMeter) break;
  }
  for (let i = 0; i < count; i++) contacts[i].close(state, chassis, loads, bearings);
}

export function loadVehicles(state: State, loads: Loads, mounts: MountCache, bearings: Bearings): void {
  const { bodies, wheels } = state;
  bearings.clear();
  mounts.trim(wheels.count);
  for (let first = 0; first < wheels.count; ) {
    let end = first + 1;
    while (end < wheels.count && wheels.body[end] === wheels.body[first]) end++;
    if (bodies.type[wheels.body[first]] === DYNAMIC) drive(state, loads, mounts, bearings, first, end);
    else
      for (const column of [wheels.ground, wheels.load, wheels.rise, wheels.spin, wheels.slip])
        column.fill(0, first, end);
    first = end;
  }
}
