/** Hands a wheel on a dynamic body to the solver: its suspension as a strut, and its tyre as two dampers. */
import { REAL_ZERO } from '../../math/real.ts';
import { copy, dot, negate, Vec, type XYZ } from '../../math/vec.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import type { Loads } from '../loads.ts';
import { addDampers, addStrut, type Damper, type Strut } from '../ties.ts';
import type { Bearing } from './bearings.ts';
import type { Footing } from './footing.ts';
import type { Mount } from './suspension.ts';
import type { Tyre } from './tyre.ts';
import type { Row, WheelRows } from './wheel-rows.ts';

/** A wheel's contact, once it is solved for ground that keeps its velocity. `WheelContact` explains the fields. */
export interface Forecast {
  readonly row: number;
  readonly wheel: Mount;
  readonly footing: Footing;
  readonly rows: WheelRows;
  readonly tyre: Tyre;
  readonly stiffness: number;
  readonly frequency: number;
  readonly relief: number;
  readonly leads: boolean;
  readonly isUntried: boolean;
  readonly touch: XYZ;
  readonly belt: XYZ;
}

/** Of its radius: how far a spring that is to act from the start of a step is pressed, whatever the rounding. */
const ENGAGED = 1e-6;

class TreadDamper implements Damper {
  readonly form = 'slide';
  readonly axis = new Vec();
  damping = REAL_ZERO;
  speed = REAL_ZERO;
  maxForce = REAL_ZERO;
}

const dampers = [new TreadDamper(), new TreadDamper()];
const strut = {
  axis: new Vec(),
  stiffness: REAL_ZERO,
  damping: REAL_ZERO,
  slackAt: REAL_ZERO,
  stopAt: REAL_ZERO,
  force: REAL_ZERO,
};

export function tieWheel(state: State, contact: Forecast, loads: Loads, bearing: Bearing): void {
  const { rows, footing, row, tyre } = contact;
  const { shapes, wheels } = state;
  const body = shapes.body[footing.shape];
  bearing.row = row;
  bearing.layer = footing.layer;
  bearing.compression = footing.compression;
  bearing.travel = contact.wheel.travel;
  bearing.slope = rows.slope;
  copy(bearing.normal, rows.normal.axis);
  copy(bearing.along, rows.along.axis);
  bearing.strut = loads.keep(addStrut(state, wheels.body[row], body, contact.touch, strutOf(state, contact)));
  bearing.tread = NONE;
  if (tyre.load > 0 && tyre.stiffness > 0) tieTread(state, contact, loads, bearing);
}

function tieTread(state: State, contact: Forecast, loads: Loads, bearing: Bearing): void {
  const { rows, footing, row, tyre } = contact;
  const { bodies, shapes, wheels } = state;
  const body = shapes.body[footing.shape];
  const { yielding, rimSpeed } = tyre;
  const skid = rows.along.speed - rimSpeed;
  const slip = Math.sqrt(skid * skid + rows.across.speed * rows.across.speed);
  const { load: pressing } = tyre;
  // The rim yields from where it would end with no load, which its brake or top speed may bound.
  tyre.load = 0;
  tyre.solve();
  const secant = rows.along.force === 0 ? yielding : (tyre.rimSpeed - rimSpeed) / rows.along.force;
  const rimYielding = Math.min(Math.max(secant, 0), tyre.give);
  // A damper feels the step's mean speed. That has half of a heavy body's change of speed, and all of a light one's.
  const felt = 1 - 0.5 / (1 + (state.dt * bodies.inverseMass[body]) / tyre.give);
  setDamper(dampers[0], contact, rows.along, tyre.along.grip * pressing, slip, felt * rimYielding);
  setDamper(dampers[1], contact, rows.across, tyre.across.grip * pressing, slip, 0);
  bearing.tread = loads.keep(addDampers(state, wheels.body[row], body, contact.touch, dampers));
  bearing.spinning = rimYielding / contact.wheel.radius;
  bearing.forecast = contact.leads ? rows.along.force : 0;
}

/** The spring and the damper along the ground's normal, less what the contacts below carry. */
function strutOf({ dt }: State, contact: Forecast): Strut {
  const { wheel, rows, footing } = contact;
  const { normal, slope } = rows;
  const pressed =
    slope * (footing.share * Math.min(footing.compression, wheel.travel) - contact.relief / contact.stiffness);
  // A gap that is about to close is spread over the step, as a softer spring and damper that act from its start.
  const closing = pressed < 0 ? 1 + pressed / (dt * Math.max(-normal.start, 0)) : 1;
  const part = closing > 0 ? closing : 1;
  negate(strut.axis, normal.axis);
  strut.stiffness = (part * part * contact.stiffness) / (slope * slope);
  strut.damping = (part * footing.share * 2 * wheel.dampingRatio * wheel.mass * contact.frequency) / (slope * slope);
  strut.slackAt = closing > 0 ? Math.max(pressed, ENGAGED * wheel.radius) : pressed;
  strut.stopAt = rows.leastSpeed * dt;
  strut.force = footing.borne / slope;
  return strut;
}

/** One that gives the row's force at the speed that was forecast. A tyre that slides is as firm as its force over its slip. */
function setDamper(out: TreadDamper, contact: Forecast, row: Row, most: number, slip: number, yielding: number): void {
  negate(out.axis, row.axis);
  out.maxForce = most;
  out.damping = most > 0 ? 1 / (Math.max(1 / contact.tyre.stiffness, slip / most) + yielding) : 0;
  const speed = contact.isUntried ? row.speed : (row.start + row.speed) / 2;
  out.speed = dot(contact.belt, row.axis) + speed + (most > 0 ? row.force / out.damping : 0);
}
