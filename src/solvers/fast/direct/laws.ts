/** Gives each row its law for one of the three things that are solved for. */
import type { int } from '../../../math/int.ts';
import { formOf, isAngular, MOTOR, yields } from '../../../state/joints.ts';
import type { State } from '../../../state/state.ts';
import { RELAXATION_TIME, TOUCH_GAP } from '../../../state/tolerances.ts';
import { boundByRation, boundImpact } from './crushing.ts';
import { hasLanded, SOON, touches } from './landings.ts';
import { boundRecovery, lesserOf, recoveryOf, shareStretch } from './recovery.ts';
import type { System } from './system.ts';
import { DRIVE, ELASTIC, FRICTION, HOLD, NORMAL, type Rows, STOP } from './tables.ts';

const OPEN = Number.POSITIVE_INFINITY;
/** In radians, in a substep: the most that a spring which is too stiff to follow turns its bodies. */
const SPRING_TURN = 0.1;

function shut(rows: Rows, row: int): void {
  rows.low[row] = rows.high[row] = rows.impulse[row] = rows.holds[row] = 0;
}

/** A hold may push either way, and a stop or a point of contact only along its sense. */
function openBySense(rows: Rows, row: int): void {
  rows.low[row] = rows.sense[row] > 0 ? 0 : -OPEN;
  rows.high[row] = rows.sense[row] < 0 ? 0 : OPEN;
}

/** For so long a `time`. */
function boundStop({ source, sense, low, high }: Rows, { parts }: State, row: int, time: number): void {
  if (!yields(parts, source[row])) return;
  high[row] = sense[row] < 0 ? 0 : time * parts.maxForce[source[row]];
  low[row] = sense[row] > 0 ? 0 : -time * parts.maxForce[source[row]];
}

/** The half of a piece's impulse that a unit of speed along a rigid row gives. */
const rigidStiffness = ({ rigidity }: Rows, row: int, piece: number): number =>
  0.5 * piece * (piece + RELAXATION_TIME) * rigidity[row];

/**
 * For the mean velocity of a piece, which half of the piece's impulses bring about. A rigid row is a spring and a damper,
 * with the force that they have at the end of the piece, so it can only take energy away. An open gap may close, but no more.
 * Unless it `recovers`, no error is undone: in a jam that could lever a heavy body away.
 */
export function setMeanLaws(system: System, state: State, recovers: boolean): void {
  const { rows, piece } = system;
  let jammed = false;
  for (let row = 0; row < rows.count; row++) {
    const role = rows.role[row];
    rows.stiffness[row] = rigidStiffness(rows, row, piece);
    rows.impulse[row] = 0.5 * piece * rows.force[row];
    rows.spent[row] = 0;
    if (role === HOLD || role === STOP || role === NORMAL) {
      const error = rows.value[row] - rows.target[row];
      const recovery = recovers && error * rows.sense[row] <= 0 ? recoveryOf(system, state, row) : 0;
      rows.preload[row] = -rows.stiffness[row] * (error * rows.sense[row] > 0 ? error / piece : recovery);
      rows.aim[row] = error * rows.sense[row] > 0 ? -error / piece : 0;
      if (boundRecovery(system, state, row)) jammed = true;
      openBySense(rows, row);
      if (role === STOP) boundStop(rows, state, row, 0.5 * piece);
      boundByRation(system, row, 0.5);
      if (rows.bouncing[row]) shut(rows, row);
    } else if (role === DRIVE) setDrive(system, state, row, 0.5, piece);
    else if (role === ELASTIC) setSpring(system, state, row);
    else rows.aim[row] = rows.target[row];
  }
  if (jammed && system.firstContactRow === rows.count) shareStretch(system);
}

/** A motor drives no further than its joint's limits in the time `ahead`, so that no strength can force them. */
function setDrive({ rows, piece, strength }: System, { parts }: State, row: int, share: number, ahead: number): void {
  const part = rows.source[row];
  const least = Math.min((parts.least[part] - rows.value[row]) / ahead, 0);
  const most = Math.max((parts.most[part] - rows.value[row]) / ahead, 0);
  rows.aim[row] = Math.min(Math.max(rows.target[row], least), most);
  const bearable = parts.law[part] === MOTOR ? strength * rows.lever[row] : OPEN;
  rows.high[row] = share * piece * Math.min(parts.maxForce[part], bearable);
  rows.low[row] = -rows.high[row];
}

/** How far a row's whole group is from its target. */
function strainOf({ value, target, index, group }: Rows, row: int): number {
  let squared = 0;
  for (let k = row - index[row]; k < row - index[row] + group[row]; k++)
    squared += (value[k] - target[k]) * (value[k] - target[k]);
  return Math.sqrt(squared);
}

/** A spring has its mean force, which loses no energy, up to the stiffness that the piece can follow. */
function setSpring({ rows, piece, substep }: System, { parts }: State, row: int): void {
  const part = rows.source[row];
  const error = rows.value[row] - rows.target[row];
  const stiffness = parts.stiffness[part];
  const damping = rows.sense[row] * error > 0 ? 0 : parts.damping[part];
  const followed = Math.min(stiffness, 1 / (rows.response[row] * piece * piece));
  // The rest would turn its bodies the whole way within a piece, however short. So it is damped to a speed that pieces can follow.
  const checked =
    isAngular(formOf(parts, part)) && rows.sense[row] * error <= 0
      ? ((stiffness - followed) * strainOf(rows, row) * substep) / SPRING_TURN
      : 0;
  rows.stiffness[row] = 0.5 * piece * (damping + checked + piece * (stiffness - 0.5 * followed));
  rows.preload[row] = 0.5 * piece * (damping * parts.speed[part] - stiffness * error);
  rows.high[row] = rows.sense[row] < 0 ? 0 : 0.5 * piece * parts.maxForce[part];
  rows.low[row] = rows.sense[row] > 0 ? 0 : -0.5 * piece * parts.maxForce[part];
  rows.holds[row] = +(rows.sense[row] * error <= 0);
  aimSpring(rows, row);
}

/** A spring of several rows that is at its bound slips from the speed at which it would give no force. */
function aimSpring({ aim, preload, stiffness, group }: Rows, row: int): void {
  aim[row] = group[row] > 1 && stiffness[row] > 0 ? preload[row] / stiffness[row] : 0;
}

/**
 * For the velocity at the end of a piece, as in RATTLE (Andersen, 1983): the rows that pushed are brought to rest, by the
 * least change of velocity. That can only take energy away, and is what makes a landing inelastic.
 */
export function setEndLaws(system: System, state: State, share: number): void {
  const { rows, substep } = system;
  const landed = share === 1 && hasLanded(system);
  for (let row = 0; row < rows.count; row++) {
    const role = rows.role[row];
    rows.impulse[row] *= 2 * share;
    rows.spent[row] = share < 1 ? 0 : rows.impulse[row];
    if (role === ELASTIC) {
      // The midpoint rule would reverse the speed of a spring or damper that is too stiff for the piece, and not at its bound.
      const holds = rows.holds[row - rows.index[row]];
      rows.stiffness[row] = holds ? Math.max(rows.stiffness[row] - 1 / rows.response[row], 0) : 0;
      rows.preload[row] = rows.impulse[row] + rows.stiffness[row] * rows.meanSpeed[row];
      aimSpring(rows, row);
      rows.low[row] *= 2 * share;
      rows.high[row] *= 2 * share;
      continue;
    }
    rows.stiffness[row] = rigidStiffness(rows, row, substep);
    if (role === DRIVE) setDrive(system, state, row, share, SOON * substep);
    else if (role === HOLD && rows.tail[row]) rows.aim[row] = rows.shortfall[row] + rows.shortfall[rows.tail[row]];
    // A joint that is being pulled apart goes on yielding. To stop it would take a kick across the chain.
    else if (role === HOLD) rows.aim[row] = lesserOf(rows.startSpeed[row], rows.meanSpeed[row]);
    else if (role < FRICTION) rows.aim[row] = 0;
    if (rows.ration[row] < OPEN && rows.low[row] < rows.high[row]) openBySense(rows, row);
    if (role === STOP) boundStop(rows, state, row, share * system.piece);
    boundByRation(system, row, share);
    if (rows.sense[row] !== 0 && rows.sense[row] * rows.impulse[row] <= 0 && !(landed && touches(rows, state, row)))
      shut(rows, row);
  }
}

/** For the instant of an impact, in which springs and motors can do nothing. The caller shuts the points that take no part. */
export function setImpactLaws(system: System, { parts, joints }: State): void {
  const { rows, substep } = system;
  for (let row = 0; row < rows.count; row++) {
    const role = rows.role[row];
    rows.impulse[row] = rows.spent[row] = rows.sway[row] = 0;
    rows.stiffness[row] = role === ELASTIC ? 0 : rigidStiffness(rows, row, substep);
    rows.aim[row] = role < FRICTION ? 0 : rows.target[row];
    rows.preload[row] = 0;
    openBySense(rows, row);
    boundImpact(system, row);
    if (role !== HOLD) rows.holds[row] = 0;
    const room = role === STOP ? rows.sense[row] * (rows.value[row] - rows.target[row]) * rows.lever[row] : 0;
    if (
      role === DRIVE ||
      role === ELASTIC ||
      (role === STOP && yields(parts, rows.source[row])) ||
      (role === STOP && room > TOUCH_GAP * joints.size[parts.joint[rows.source[row]]])
    )
      shut(rows, row);
  }
}

/** A row that aims at a speed starts from the impulse that it has, which makes it rigid: the method of multipliers (Hestenes, 1969). */
export function renewPreloads({ rows, firstBoundedRow }: System, forMean: boolean): void {
  const { role, impulse, preload, stiffness, aim } = rows;
  for (let row = forMean ? firstBoundedRow : 0; row < rows.count; row++) {
    if (role[row] === DRIVE || role[row] >= FRICTION || (!forMean && role[row] !== ELASTIC))
      preload[row] = impulse[row] + stiffness[row] * aim[row];
  }
}
