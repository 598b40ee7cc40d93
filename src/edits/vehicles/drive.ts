/** Works out each vehicle's forces for a step. */

import type { WheelCast } from '../../collision/queries/wheel-cast.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { loadTensor, Tensor, transform } from '../../math/tensor.ts';
import { add, addScaled, length, load, Vec } from '../../math/vec.ts';
import { DYNAMIC, KINEMATIC } from '../../state/bodies.ts';
import { wake, wakeIfAsleep } from '../../state/sleep.ts';
import type { WheelSpec } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import type { Loads } from '../loads.ts';
import { castWheels } from './footing.ts';
import { type Suspension, suspensionAt } from './suspension.ts';
import { WheelContact } from './wheel-contact.ts';

const MOST_ROUNDS = 20;
/** In m/s. A round that changes no speed by more is the last. */
const PRECISION = 1e-4;
/** Of a wheel's radius. A sleeping vehicle wakes when the ground under it has risen or sunk by this much. */
const WAKING_SHIFT = 0.02;

const chassis = { body: 0, velocity: new Vec(), spin: new Vec(), inverseMass: REAL_ZERO, inverseInertia: new Tensor() };
const contacts: WheelContact[] = [];
const term = new Vec();

/** Whether a wheel has found other ground than it went to sleep on, or ground that moves. */
function isStirred(state: State, row: number, { radius, travel }: WheelSpec, cast: WheelCast): boolean {
  const { shapes, wheels, awakeBodies, gravity, dt } = state;
  // Its compression was foreseen without its contacts, which may have kept it from falling.
  const slack = WAKING_SHIFT * radius + length(gravity) * dt * dt;
  if (Math.abs(Math.min(cast.compression, travel) - wheels.compression[row]) > slack) return true;
  if (cast.shape === NONE) return false;
  const { friction, surfaceVelocity } = shapes.surface[cast.shape];
  return awakeBodies.has(shapes.body[cast.shape]) || surfaceVelocity !== null || friction !== wheels.friction[row];
}

/** A vehicle and what it stands on are awake together, and count towards sleep together. */
function shareWakefulness(state: State, row: number, { shape }: WheelCast): void {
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

function loadChassis({ bodies, dt }: State, body: number): void {
  const inverse = loadTensor(chassis.inverseInertia, bodies.inverseInertia, body);
  chassis.body = body;
  chassis.inverseMass = dt * bodies.inverseMass[body];
  inverse.xx *= dt;
  inverse.yy *= dt;
  inverse.zz *= dt;
  inverse.xy *= dt;
  inverse.xz *= dt;
  inverse.yz *= dt;
  load(chassis.velocity, bodies.velocity, body);
  load(chassis.spin, bodies.angularVelocity, body);
}

/** Adds the forces that are known before the step. Those of joints and contacts reach the wheels through their springs. */
function accelerateChassis({ bodies, gravity, dt }: State): void {
  const { body, velocity, spin } = chassis;
  addScaled(term, load(term, bodies.acceleration, body), gravity, bodies.gravityScale[body]);
  addScaled(velocity, velocity, term, dt);
  addScaled(velocity, velocity, load(term, bodies.force, body), chassis.inverseMass);
  add(spin, spin, transform(term, chassis.inverseInertia, load(term, bodies.torque, body)));
}

function drive(state: State, loads: Loads, first: number, suspension: Suspension): void {
  const { wheels, awakeBodies, settings } = state;
  const specs = suspension.vehicle.wheels;
  const body = wheels.body[first];
  const casts = castWheels(state, first, suspension);
  if (!awakeBodies.has(body)) {
    for (const column of [wheels.spin, wheels.rise, wheels.slip]) column.fill(0, first, first + specs.length);
    if (!specs.some((wheel, i) => isStirred(state, first + i, wheel, casts[i]))) return;
    wake(state, body);
  }
  loadChassis(state, body);
  while (contacts.length < specs.length) contacts.push(new WheelContact());
  for (let i = 0; i < specs.length; i++) {
    shareWakefulness(state, first + i, casts[i]);
    contacts[i].open(state, chassis, first + i, specs[i], suspension.masses[i], casts[i]);
  }
  accelerateChassis(state);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    let change = 0;
    for (let i = 0; i < specs.length; i++) change = Math.max(change, contacts[i].solve(chassis));
    if (change < PRECISION * settings.unitsPerMeter) break;
  }
  for (let i = 0; i < specs.length; i++) contacts[i].close(state, chassis, loads);
}

export function loadVehicles(state: State, loads: Loads): void {
  const { bodies, wheels } = state;
  for (let first = 0; first < wheels.count; ) {
    const suspension = suspensionAt(state, wheels.body[first]);
    const end = first + suspension.hubs.length;
    if (bodies.type[wheels.body[first]] === DYNAMIC) drive(state, loads, first, suspension);
    else
      for (const column of [wheels.ground, wheels.load, wheels.rise, wheels.spin, wheels.slip])
        column.fill(0, first, end);
    first = end;
  }
}
