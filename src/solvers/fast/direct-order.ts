/** Lists the rows for the direct solver: island by island, and leaves of a tree before their branches. */
import { IntList, withRoom } from '../../math/int-list.ts';
import type { State } from '../../state/state.ts';
import { addRow, NONE } from '../../state/table.ts';
import type { Batch } from './batch.ts';
import type { DirectRows } from './direct-rows.ts';
import { System } from './direct-system.ts';
import { ALL_DIRECT, JOINTS_DIRECT, methodOf } from './effort.ts';
import { LANES, WASTE } from './layouts.ts';
import type { Workspace } from './workspace.ts';

/** By slot: its place in a depth-first walk along the constraints, the slot at which that walk began, and its first row. */
let rank: Int32Array = new Int32Array(0);
let root: Int32Array = new Int32Array(0);
let firstRow: Int32Array = new Int32Array(0);
const stack = new IntList();
/** For each constraint. */
const [lanes, batches, keys, order] = [new IntList(), new IntList(), new IntList(), new IntList()];
const byKey = (a: number, b: number): number => keys.items[b] - keys.items[a];

function rankBodies({ bodies, pairs, joints }: State, { work }: Workspace): void {
  const { solvedBodies, slotOf } = work;
  let next = 0;
  for (let slot = 1; slot <= solvedBodies[0]; slot++) {
    for (stack.push(solvedBodies[slot]); stack.count > 0; ) {
      const body = stack.items[--stack.count];
      if (bodies.inverseMass[body] === 0 || rank[slotOf[body]] !== NONE) continue;
      const withContacts = methodOf(bodies.effort[body]) === ALL_DIRECT;
      rank[slotOf[body]] = next++;
      root[slotOf[body]] = slot;
      for (let end = bodies.firstEnd[body]; end !== NONE && withContacts; end = pairs.nextEnd[end])
        if (pairs.pointCount[end >> 1] > 0) stack.push(pairs.body[end ^ 1]);
      for (let end = bodies.firstJointEnd[body]; end !== NONE; end = joints.nextEnd[end])
        stack.push(joints.body[end ^ 1]);
    }
  }
}

/** The slot of one end of a constraint, or of the other end if this one is not dynamic. */
function movingSlot(workspace: Workspace, lane: number, side: number): number {
  const { ints, layouts } = workspace;
  const moves = ints[lane + LANES * (layouts.ends.writeA + side)] !== WASTE;
  return workspace.slotAt(ints[lane + LANES * (layouts.ends.readA + (moves ? side : 1 - side))] >> 2);
}

function listConstraints({ bodies }: State, workspace: Workspace, batch: Batch, index: number): void {
  const needed = batch.descriptions[0].role === 'part' ? JOINTS_DIRECT : ALL_DIRECT;
  if (workspace.pace.method < needed) return;
  for (let lane = batch.from >> 2; lane < batch.to >> 2; lane = batch.laneAfter(lane)) {
    if (workspace.ints[lane + LANES * workspace.layouts.ends.readA] === WASTE) continue;
    const slot = movingSlot(workspace, lane, 0);
    if (methodOf(bodies.effort[workspace.work.solvedBodies[slot]]) < needed) continue;
    order.push(order.count);
    lanes.push(lane);
    batches.push(index);
    keys.push(rank[slot] + rank[movingSlot(workspace, lane, 1)]);
  }
}

function addRows(
  rows: DirectRows,
  { ints, layouts }: Workspace,
  lane: number,
  { descriptions }: Batch,
  first: number,
): void {
  for (let i = 0; i < descriptions.length; i++) {
    const row = addRow(rows);
    rows.description[row] = descriptions[i];
    rows.lane[row] = lane;
    rows.force[row] = lane + LANES * descriptions[i].force;
    rows.firstCoupled[row] = first;
    for (let side = 0; side < 2; side++) {
      rows.mover[2 * row + side] = ints[lane + LANES * (layouts.ends.readA + side)] >> 2;
      rows.pushed[2 * row + side] = ints[lane + LANES * (layouts.ends.writeA + side)] >> 2;
    }
  }
}

function fillSystems(systems: System[], rows: DirectRows, state: State, workspace: Workspace): number {
  let count = 0;
  for (let k = 0, island = NONE; k < order.count; k++) {
    const lane = lanes.items[order.items[k]];
    const a = movingSlot(workspace, lane, 0);
    const b = movingSlot(workspace, lane, 1);
    if (root[a] !== island) {
      island = root[a];
      systems[count] ??= new System();
      systems[count++].begin(rows.count);
    }
    const system = systems[count - 1];
    const batch = workspace.active[batches.items[order.items[k]]];
    for (let side = 0; side < 2; side++) {
      const slot = side === 0 ? a : b;
      if (firstRow[slot] !== NONE) continue;
      firstRow[slot] = rows.count;
      system.addBody(state, workspace.work.solvedBodies[slot]);
    }
    if (a === b && batch.descriptions[0].role !== 'part') system.holds++;
    addRows(rows, workspace, lane, batch, Math.min(firstRow[a], firstRow[b]));
    system.to = rows.count;
  }
  for (let i = 0; i < count; i++) systems[i].soften(state, workspace.pace);
  return count;
}

/** Fills the table and the first of the systems, and returns how many those are. */
export function listSystems(systems: System[], rows: DirectRows, state: State, workspace: Workspace): number {
  const slots = workspace.work.solvedBodies[0] + 1;
  rank = withRoom(rank, slots).fill(NONE, 0, slots);
  firstRow = withRoom(firstRow, slots).fill(NONE, 0, slots);
  root = withRoom(root, slots);
  rankBodies(state, workspace);
  rows.count = lanes.count = batches.count = keys.count = order.count = 0;
  for (let index = 0; index < workspace.activeCount; index++) {
    const batch = workspace.active[index];
    if (batch.descriptions.length > 0) listConstraints(state, workspace, batch, index);
  }
  order.sort(byKey);
  return fillSystems(systems, rows, state, workspace);
}
