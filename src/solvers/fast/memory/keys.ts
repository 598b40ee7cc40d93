/**
 * Sorts the items of a level into their lanes, by counting. Each is first entered in the tally under its key. Once the batches
 * are placed, the tally holds each key's next lane.
 */
import type { int } from '../../../math/int.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { UNCOLOURED } from '../../../state/colours.ts';
import type { State } from '../../../state/state.ts';
import { EVERY_EFFORT, FLOAT_BYTES, LANES, PLAN, WASTE } from './layouts.ts';
import { solverBodyAt } from './slots.ts';
import { KEYS, STAGES } from './work.ts';
import type { Workspace } from './workspace.ts';

/** The key of the first stage of a slab, for the items of one part of a list. With no slabs, all counts as the border. @inline */
export const firstKeyOf = ({ ints }: Workspace, part: int, slab: int): int =>
  STAGES * (part * (ints[PLAN.slabs] + 1) + slab);

/** Whether a constraint's island is for another level. @inline */
export const isLeftOut = ({ bodies: { effort } }: State, level: int, a: int, b: int): boolean =>
  level !== EVERY_EFFORT && Math.max(effort[a], effort[b]) !== level;

/** Counts an item, and returns its key. @inline */
export function enter(tally: Int32Array, key: int): int {
  tally[key] += 1;
  tally[key | (KEYS - 1)] = 1;
  return key;
}

/** Whether a constraint joins two slabs. */
export function crosses({ bodies: { type } }: State, { work: { slabOf } }: Workspace, a: int, b: int): boolean {
  return type[a] === DYNAMIC && type[b] === DYNAMIC && slabOf[a] !== slabOf[b];
}

/** Enters a constraint by its stage, once the border is known. */
export function enterInSlab(
  state: State,
  workspace: Workspace,
  part: int,
  stage: int,
  ends: Int32Array,
  row: int,
): int {
  const { ints } = workspace;
  const { tally, slabOf, borderFrom } = workspace.work;
  const { type } = state.bodies;
  // The other stands in for a body that it cannot move.
  const a = ends[2 * row + +(type[ends[2 * row]] !== DYNAMIC)];
  const b = ends[2 * row + +(type[ends[2 * row + 1]] === DYNAMIC)];
  const inside = stage < borderFrom[a] && stage < borderFrom[b] && (stage & (KEYS - 1)) < ints[PLAN.borderColour];
  return enter(tally, firstKeyOf(workspace, part, inside ? slabOf[a] : ints[PLAN.slabs]) + stage);
}

/** The next lane for a key. An item without a colour takes a bundle to itself. @inline */
export function takeLane(tally: Int32Array, key: int): int {
  const lane = tally[key];
  const place = lane & (LANES - 1);
  const isLast = +(place === LANES - 1) | +((key & (KEYS - 1)) === UNCOLOURED);
  tally[key] = lane + 1 + isLast * (tally[key | (KEYS - 1)] - place - 1);
  return lane;
}

/** Makes a field of a lane point at a float. @inline */
export function setPointer(ints: Int32Array, lane: int, field: int, at: int): void {
  ints[lane + LANES * field] = FLOAT_BYTES * at;
}

/** Points a constraint's lane at the solver bodies of its two bodies. @inline */
export function connect({ bodies: { type } }: State, workspace: Workspace, lane: int, a: int, b: int): void {
  const { ints, work, layouts } = workspace;
  const solverBodyA = solverBodyAt(workspace, work.slotOf[a]);
  const solverBodyB = solverBodyAt(workspace, work.slotOf[b]);
  const writtenA = type[a] === DYNAMIC ? solverBodyA : WASTE;
  const writtenB = type[b] === DYNAMIC ? solverBodyB : WASTE;
  setPointer(ints, lane, layouts.ends.readA, solverBodyA);
  setPointer(ints, lane, layouts.ends.readB, solverBodyB);
  setPointer(ints, lane, layouts.ends.writeA, writtenA);
  setPointer(ints, lane, layouts.ends.writeB, writtenB);
}
