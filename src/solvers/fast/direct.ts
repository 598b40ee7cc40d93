/**
 * The direct solver, for small islands in which light bodies carry heavy ones. There each iteration of the kernels moves only
 * the light body's share of the load, and no number of substeps would damp the heavy body's bouncing.
 *
 * After each iteration it solves the rows that are in force all at once, goes as far towards that answer as their bounds allow,
 * and lets rows go or takes more in until none is broken: an active set method. Every round lowers the error, so it may stop at any.
 */
import { withRoom } from '../../math/int-list.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { type DirectRow, DirectRows, readJacobian, readLaw } from './direct-rows.ts';
import { LANES } from './layouts.ts';
import { Skyline } from './skyline.ts';
import type { Workspace } from './workspace.ts';

const MOST_ROUNDS = 24;
/** Of the speed that gravity gives in a substep. A row that is off by less is not taken in. */
const TOLERANCE = 1e-3;
/** A force this near its limit is at it. */
const SATURATED = 0.9999;

export class DirectSolver {
  private readonly rows = new DirectRows();
  private readonly matrix = new Skyline();
  /** The rows that the matrix is for. */
  private readonly held: DirectRow[] = [];
  private factored = false;
  private changes: Float64Array = new Float64Array(0);
  /** By slot: the first of `held` that moves the body. */
  private firstAt: Int32Array = new Int32Array(0);
  private freedoms = 0;

  /** To be called once the constraints are loaded. */
  begin(state: State, workspace: Workspace): void {
    this.rows.list(state, workspace);
    this.freedoms = state.space.dimensions === 2 ? 3 : 6;
    this.changes = withRoom(this.changes, this.rows.count);
    this.firstAt = withRoom(this.firstAt, workspace.work.solvedBodies[0] + 1);
  }

  /** To be called whenever the kernels have built rows. */
  readRows({ floats }: Workspace): void {
    for (let i = 0; i < this.rows.count; i++) readJacobian(this.rows.at(i), floats);
    this.factored = false;
  }

  solve(workspace: Workspace, relaxing: boolean): void {
    const { rows } = this;
    for (let i = 0; i < rows.count; i++) rows.at(i).side = 0;
    let blocked = false;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      if (!blocked && !this.takeIn(workspace, relaxing, round === 0)) return;
      this.factor(workspace);
      blocked = this.advance(workspace.floats);
    }
  }

  private measure(row: DirectRow, floats: Float32Array): void {
    const { freedoms } = this;
    const { measure, movers } = row;
    let speed = 0;
    for (let k = 0; k < freedoms; k++)
      speed += measure[k] * floats[movers[0] + k] + measure[freedoms + k] * floats[movers[1] + k];
    row.speed = speed;
  }

  /** Takes in the rows that are broken and can do something about it; at first also those in force. Returns whether any. */
  private takeIn(workspace: Workspace, relaxing: boolean, first: boolean): boolean {
    const { floats, pace } = workspace;
    const tolerance = TOLERANCE * pace.weight * pace.substep;
    let taken = false;
    for (let i = 0; i < this.rows.count; i++) {
      const row = this.rows.at(i);
      const force = floats[row.lane + LANES * row.description.force];
      readLaw(row, workspace, relaxing);
      if (row.side !== 0) continue;
      this.measure(row, floats);
      const most = SATURATED * row.limit;
      if (first && Math.abs(force) < most && (force !== 0 || row.low === row.high)) row.side = force < 0 ? -1 : 1;
      else if (row.limit === 0) continue;
      else if (row.speed < row.low - tolerance && force < most) row.side = force < 0 ? -1 : 1;
      else if (row.speed > row.high + tolerance && force > -most) row.side = force > 0 ? 1 : -1;
      taken ||= row.side !== 0;
    }
    return taken;
  }

  /** Builds and factors the matrix of the rows that are held, unless it is the one that it has. */
  private factor(workspace: Workspace): void {
    const { rows, held, matrix, firstAt, freedoms } = this;
    let count = 0;
    for (let i = 0; i < rows.count; i++) {
      if (rows.at(i).side === 0) continue;
      this.factored &&= held[count] === rows.at(i);
      held[count++] = rows.at(i);
    }
    if (this.factored && count === matrix.count) return;
    firstAt.fill(NONE, 0, workspace.work.solvedBodies[0] + 1);
    matrix.clear(count);
    for (let i = 0; i < count; i++) {
      const row = held[i];
      let first = i;
      for (let side = 0; side < 2; side++) {
        const slot = workspace.slotAt(row.movers[side]);
        if (!row.dynamic[side]) continue;
        if (firstAt[slot] === NONE) firstAt[slot] = i;
        first = Math.min(first, firstAt[slot]);
      }
      const at = matrix.append(first);
      for (let j = first; j <= i; j++) {
        const other = held[j];
        let left = 0;
        let above = 0;
        for (let sides = 0; sides < 4; sides++) {
          if (row.movers[sides & 1] !== other.movers[sides >> 1]) continue;
          for (let k = (sides & 1) * freedoms, l = (sides >> 1) * freedoms, end = k + freedoms; k < end; k++, l++) {
            left += row.measure[k] * other.effect[l];
            above += other.measure[l] * row.effect[k];
          }
        }
        matrix.lower[at + j] = left;
        matrix.upper[at + j] = above;
      }
    }
    matrix.factor();
    this.factored = true;
  }

  /** Moves the forces towards the answer. Returns whether a bound stopped them, and then lets that row go. */
  private advance(floats: Float32Array): boolean {
    const { held, matrix, changes, freedoms } = this;
    for (let i = 0; i < matrix.count; i++) {
      const row = held[i];
      this.measure(row, floats);
      changes[i] = (row.side > 0 ? row.low : row.high) - row.speed;
    }
    matrix.solve(changes);

    let share = 1;
    let blocker = NONE;
    for (let i = 0; i < matrix.count; i++) {
      const { lane, description, side, low, high, limit } = held[i];
      const force = floats[lane + LANES * description.force];
      // A row with room between its two speeds can only push one way.
      const bound = low < high && side * changes[i] < 0 ? 0 : changes[i] < 0 ? -limit : limit;
      const room = Math.max((bound - force) / changes[i], 0);
      if (changes[i] === 0 || room >= share) continue;
      share = room;
      blocker = i;
    }

    for (let i = 0; i < matrix.count; i++) {
      const { lane, description, effect, movers, dynamic, side, low, high } = held[i];
      const at = lane + LANES * description.force;
      const before = floats[at];
      const after = before + share * changes[i];
      floats[at] = low < high && (side * after < 0 || (i === blocker && side * changes[i] < 0)) ? 0 : after;
      const change = floats[at] - before;
      for (let end = 0; end < 2; end++) {
        for (let k = 0; dynamic[end] && k < freedoms; k++)
          floats[movers[end] + k] += change * effect[end * freedoms + k];
      }
    }
    if (blocker !== NONE) held[blocker].side = 0;
    return blocker !== NONE;
  }
}
