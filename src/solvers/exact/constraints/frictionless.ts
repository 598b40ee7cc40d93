/** Solves rows that have no friction. A is split into the blocks that do not bear on each other. */
import { Complementarity } from '../algebra/dantzig.ts';
import { type Meter, MOST_ROWS, TOO_LARGE } from '../budget.ts';
import { addCouplings, coupling, enlist, enlistedRow, HOLD, type Row, respond } from './row.ts';

/** The square of a cosine. Rows that are more nearly at right angles than this do not bear on each other. */
const UNCOUPLED = 1e-28;
/** Fewer rows than this are not worth splitting. */
const SMALL = 16;
const [UNSEEN, DONE] = [-1, -2];

const problem = new Complementarity();
const block: Row[] = [];

/** Sets the rows' forces, rates and modes. Returns false if there are no such forces. */
export function solveFrictionless(rows: readonly Row[], meter: Meter): boolean {
  if (rows.length === 1) {
    const [row] = rows;
    row.force = row.kind === HOLD || row.offset < 0 ? -row.offset / row.diagonal : 0;
  } else {
    enlist(rows);
    if (!(rows.length < SMALL ? solveBlock(rows, meter) : solveBlocks(rows, meter))) return false;
  }
  for (const row of rows) row.held = row.kind === HOLD || row.force > 0;
  respond(rows);
  return true;
}

function solveBlocks(rows: readonly Row[], meter: Meter): boolean {
  for (const row of rows) row.index = UNSEEN;
  for (const first of rows) {
    if (first.index !== UNSEEN) continue;
    first.index = 0;
    // A solve that ran out of work has left its rows here.
    block.length = 0;
    block.push(first);
    for (let i = 0; i < block.length; i++) addNeighbours(block[i]);
    const solved = block.length <= MOST_ROWS && solveBlock(block, meter);
    for (const row of block) row.index = DONE;
    const size = block.splice(0).length;
    if (size > MOST_ROWS) throw TOO_LARGE;
    if (!solved) return false;
  }
  return true;
}

function addNeighbours(row: Row): void {
  for (const mover of [row.a, row.b]) {
    for (const place of mover.rows) {
      const other = enlistedRow(place);
      if (other.index !== UNSEEN) continue;
      const entry = coupling(row, other, mover);
      if (entry * entry > UNCOUPLED * row.diagonal * other.diagonal) other.index = block.push(other) - 1;
    }
  }
  if (row.tail) addNeighbours(row.tail);
}

function solveBlock(rows: readonly Row[], meter: Meter): boolean {
  let magnitude = 0;
  problem.resize(rows.length);
  for (const row of rows) {
    magnitude = Math.max(magnitude, row.magnitude);
    addCouplings(problem.matrix, row.index * rows.length, row, 1);
    problem.offsets[row.index] = row.offset;
    problem.bilateral[row.index] = +(row.kind === HOLD);
  }
  if (!problem.solve(meter, magnitude)) return false;
  for (const row of rows) row.force = problem.forces[row.index];
  return true;
}
