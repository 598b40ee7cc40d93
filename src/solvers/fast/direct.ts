/**
 * The direct solver, for small islands in which light bodies carry heavy ones. There each iteration of the kernels moves only
 * the light body's share of the load, and no number of substeps would damp the heavy body's bouncing.
 *
 * After each iteration it solves the rows that are in force all at once, goes as far towards that answer as their bounds allow,
 * and lets rows go or takes more in until none is broken: an active set method. Every round lowers the error, so it may stop at any.
 */
import { withRoom } from '../../math/int-list.ts';
import { MOTOR } from '../../state/joints.ts';
import type { State } from '../../state/state.ts';
import { createTable, NONE } from '../../state/table.ts';
import { listSystems } from './direct-order.ts';
import {
  couple,
  type DirectRows,
  directRowColumns,
  measureSpeed,
  readJacobian,
  readLaw,
  setForce,
} from './direct-rows.ts';
import type { System } from './direct-system.ts';
import { LANES } from './layouts.ts';
import type { Workspace } from './workspace.ts';

const MOST_ROUNDS = 24;
/** Of the speed that gravity gives in a substep. A row that is off by less is not taken in. */
const TOLERANCE = 1e-3;
/** A force this near its limit is at it. */
const SATURATED = 0.9999;

export class DirectSolver {
  private readonly rows: DirectRows = createTable(directRowColumns);
  /** The first `count` are in use. */
  private readonly systems: System[] = [];
  private count = 0;
  /** For each row that is held: its speed, then the change in its force, then its new force. */
  private values: Float64Array = new Float64Array(0);

  /** To be called once the constraints are loaded. */
  begin(state: State, workspace: Workspace): void {
    this.count = listSystems(this.systems, this.rows, state, workspace);
    this.values = withRoom(this.values, this.rows.count);
  }

  /** To be called whenever the kernels have built rows. */
  readRows(workspace: Workspace): void {
    for (let i = 0; i < this.count; i++) this.systems[i].matrix.count = 0;
    for (let row = 0; row < this.rows.count; row++) readJacobian(this.rows, row, workspace);
  }

  solve(workspace: Workspace, relaxing: boolean): void {
    this.rows.side.fill(0, 0, this.rows.count);
    for (let i = 0; i < this.count; i++) {
      const system = this.systems[i];
      for (let round = 0, blocked = false; round < MOST_ROUNDS; round++) {
        if (!blocked && !this.takeIn(system, workspace, relaxing, round === 0)) break;
        this.listHeld(system);
        this.factor(system, workspace);
        this.aim(system, workspace, relaxing);
        blocked = this.advance(system, workspace);
      }
    }
  }

  /** Takes in the rows that are broken and can do something about it; at first also those in force. Returns whether any. */
  private takeIn({ from, to }: System, workspace: Workspace, relaxing: boolean, first: boolean): boolean {
    const { floats, pace } = workspace;
    const { rows, values } = this;
    const { low, high, limit, side } = rows;
    const tolerance = TOLERANCE * pace.weight * pace.substep;
    let taken = false;
    for (let row = from; row < to; row++) {
      // Only a contact's law depends on forces.
      if (first || rows.description[row].role !== 'part') readLaw(rows, row, workspace, relaxing);
      if (side[row] !== 0 || limit[row] === 0) continue;
      const force = floats[rows.force[row]];
      const most = SATURATED * limit[row];
      if (first && Math.abs(force) < most && (force !== 0 || low[row] === high[row])) side[row] = force < 0 ? -1 : 1;
      else {
        measureSpeed(values, 0, rows, row, workspace);
        if (values[0] < low[row] - tolerance && force < most) side[row] = force < 0 ? -1 : 1;
        else if (values[0] > high[row] + tolerance && force > -most) side[row] = force > 0 ? 1 : -1;
      }
      taken ||= side[row] !== 0;
    }
    return taken;
  }

  /** The matrix keeps its rows up to the first that differs. */
  private listHeld({ from, to, held, matrix }: System): void {
    const { side, heldBefore } = this.rows;
    held.count = 0;
    for (let row = from; row < to; row++) {
      heldBefore[row] = held.count;
      if (side[row] === 0) continue;
      if (held.count < matrix.count && held.items[held.count] !== row) matrix.count = held.count;
      held.push(row);
    }
    matrix.count = Math.min(matrix.count, held.count);
  }

  private factor({ held, matrix, softness }: System, { freedoms, floats, layouts }: Workspace): void {
    const { rows } = this;
    const { mobility } = layouts.mover;
    for (let i = matrix.count; i < held.count; i++) {
      const row = held.items[i];
      const first = rows.heldBefore[rows.firstCoupled[row]];
      const offset = matrix.append(first);
      for (let j = first; j <= i; j++) couple(matrix.entries, offset + j, rows, row, held.items[j], freedoms);
      const slide = floats[rows.mover[2 * row] + mobility] + floats[rows.mover[2 * row + 1] + mobility];
      // A motor has no place to spring back to, so it would creep.
      const springy =
        rows.description[row].role === 'part' && floats[rows.lane[row] + LANES * layouts.part.law] !== MOTOR;
      rows.give[row] = springy ? (softness * matrix.entries[offset + i]) / slide : 0;
      matrix.entries[offset + i] += rows.give[row];
      matrix.factorLast();
    }
  }

  /** Finds the changes in force that would give each held row its speed. */
  private aim({ held, matrix }: System, workspace: Workspace, relaxing: boolean): void {
    const { rows, values } = this;
    for (let i = 0; i < held.count; i++) {
      const row = held.items[i];
      measureSpeed(values, i, rows, row, workspace);
      values[i] = (rows.side[row] > 0 ? rows.low[row] : rows.high[row]) - values[i];
      if (!relaxing) values[i] -= rows.give[row] * workspace.floats[rows.force[row]];
    }
    matrix.solve(values);
  }

  /** Moves the forces towards the answer. Returns whether a bound stopped them, and then lets that row go. */
  private advance({ held: { items, count } }: System, workspace: Workspace): boolean {
    const { floats } = workspace;
    const { rows, values } = this;
    const { force, side, low, high, limit } = rows;
    let share = 1;
    let blocker = NONE;
    for (let i = 0; i < count; i++) {
      const row = items[i];
      // A row with room between its two speeds can only push one way.
      const bound = low[row] < high[row] && side[row] * values[i] < 0 ? 0 : values[i] < 0 ? -limit[row] : limit[row];
      const room = Math.max((bound - floats[force[row]]) / values[i], 0);
      if (values[i] === 0 || room >= share) continue;
      share = room;
      blocker = row;
    }
    for (let i = 0; i < count; i++) {
      const row = items[i];
      const after = floats[force[row]] + share * values[i];
      const released = side[row] * after < 0 || (row === blocker && side[row] * values[i] < 0);
      values[i] = released && low[row] < high[row] ? 0 : after;
      setForce(rows, row, values, i, workspace);
    }
    if (blocker !== NONE) side[blocker] = 0;
    return blocker !== NONE;
  }
}
