/** Finds the velocities that a piece ends with, once its bodies have moved, and sees that this adds no energy. */
import type { int } from '../../../math/int.ts';
import type { State } from '../../../state/state.ts';
import { coast } from './coast.ts';
import { converge, END, FIRM_END, SAFE_END } from './converge.ts';
import { measureParts } from './geometry.ts';
import { setEndLaws } from './laws.ts';
import { weighShakes } from './shakes.ts';
import type { System } from './system.ts';
import { DRIVE, ELASTIC, FRICTION, type Rows } from './tables.ts';

/** Of the kinetic energy: what damping the shakes may add, and what the rigid rows may. */
const [SLIGHT_GAIN, PLAIN_GAIN] = [1e-5, 0.005];

/** Makes friction or a motor the damper that gives the impulse of the means at their slip. */
function makeDamper({ impulse, meanSpeed, aim, stiffness, group }: Rows, first: int): void {
  let pushing = 0;
  let slipping = 0;
  for (let row = first; row < first + group[first]; row++) {
    pushing += impulse[row] * impulse[row];
    slipping += (meanSpeed[row] - aim[row]) * (meanSpeed[row] - aim[row]);
    impulse[row] = 0;
  }
  const damping = pushing > 0 ? Math.min(Math.sqrt(pushing / slipping), stiffness[first]) : 0;
  stiffness.fill(damping, first, first + group[first]);
}

/** One projection knows no rations. With this stiffness, a kinematic body can give the island no more than about its own speed. */
function soften({ rows: { stiffness, lever }, mass }: System, row: int): void {
  stiffness[row] = Math.min(stiffness[row], 2 * mass * lever[row] * lever[row]);
}

/**
 * Takes the second half of the piece anew, from the mean velocities. No row changes sides, so it is one projection. If
 * a support could let go, its load would gain the speed of a fall that it never had.
 */
function endFromMeans(system: System, state: State): void {
  const { rows, firstBoundedRow } = system;
  const { velocity, trial, mean } = system.links;
  for (let row = 0; row < rows.count; row++) rows.total[row] += rows.impulse[row];
  coast(system, mean, 0.5 * system.piece);
  for (let at = 0; at < 6 * system.dynamic; at++) velocity[at] = trial[at];
  setEndLaws(system, state, 0.5);
  for (let first = firstBoundedRow; first < rows.count; first += rows.group[first]) {
    if (rows.role[first] === DRIVE || rows.role[first] >= FRICTION) makeDamper(rows, first);
    else if (rows.low[first] === rows.high[first]) rows.stiffness[first] = 0;
    else if (rows.ration[first] < Number.POSITIVE_INFINITY) soften(system, first);
  }
  system.staleness = Number.POSITIVE_INFINITY;
  system.firstBoundedRow = rows.count;
  converge(system, state, FIRM_END);
  system.firstBoundedRow = firstBoundedRow;
}

/** That of all rows but motors and springs, over the piece. It can be above zero where the end takes back the impulses of a jam. */
function rigidWork({ rows: { role, spent, impulse, meanSpeed, speed, aim, count } }: System): number {
  let work = 0;
  for (let row = 0; row < count; row++) {
    if (role[row] === DRIVE || role[row] === ELASTIC) continue;
    const drift = role[row] < FRICTION ? 0 : aim[row];
    work += spent[row] * (meanSpeed[row] - drift) + (impulse[row] - spent[row]) * (speed[row] - drift);
  }
  return work;
}

const gainsPlainly = (system: System, ofShakes: number): boolean =>
  ofShakes + rigidWork(system) > PLAIN_GAIN * system.energy + system.tolerance;

/** Gives the rows the impulses of the means again, and springs their bounds. */
function forgetEnd({ rows }: System): void {
  for (let row = 0; row < rows.count; row++) {
    rows.impulse[row] = 0.5 * rows.spent[row];
    if (rows.role[row] !== ELASTIC) continue;
    rows.low[row] *= 0.5;
    rows.high[row] *= 0.5;
  }
}

/** Damping can add energy to a link that was stopped within the piece. */
function endWithShakes(system: System, state: State): void {
  const { rows, links } = system;
  for (let at = 0; at < 6 * system.dynamic; at++) links.trial[at] = links.velocity[at];
  for (let row = 0; row < rows.count; row++) rows.impulse[row] = rows.spent[row];
  system.staleness = Number.POSITIVE_INFINITY;
  converge(system, state, SAFE_END);
  system.staleness = Number.POSITIVE_INFINITY;
}

/**
 * Returns the share of the piece that the rows' impulses are then for. Unless the means were `lawful`, to give their
 * impulses again could add energy, and that share is a half.
 */
export function solveEnd(system: System, state: State, lawful: boolean): number {
  measureParts(system, state);
  system.staleness += system.piece * system.spin * system.slenderness;
  if (lawful) {
    setEndLaws(system, state, 1);
    converge(system, state, END);
    if (system.smooth) return 1;
    let gain = weighShakes(system, state);
    if (system.firstContactRow > 0 && gain > SLIGHT_GAIN * system.energy && !gainsPlainly(system, gain)) {
      endWithShakes(system, state);
      gain = weighShakes(system, state);
    }
    if (!gainsPlainly(system, gain)) return 1;
    forgetEnd(system);
  }
  endFromMeans(system, state);
  return 0.5;
}
