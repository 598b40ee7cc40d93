/** Fills the working memory with the islands of one level. */
import { UNCOLOURED } from '../../state/colours.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { SQUEEZE_RATE } from '../../state/tolerances.ts';
import { chooseBodies, loadBodies } from './bodies/body-transfer.ts';
import { chooseContacts, divideContacts, loadContacts } from './contacts/contact-transfer.ts';
import { chooseJoints, divideJoints, loadJoints, steadyJoints } from './joints/joint-transfer.ts';
import { EVERY_EFFORT, FIRST_UNIFORM, FLOAT_BYTES, LANES, PLAN, UNIFORM } from './memory/layouts.ts';
import { clearTally, findBatch, measureBatch, placeBatch } from './memory/place.ts';
import { laneAt, solverBodyAt } from './memory/slots.ts';
import { BODY_STAGE, KEYS, STAGES } from './memory/work.ts';
import type { Workspace } from './memory/workspace.ts';
import { findBorder } from './slabs.ts';

/** For each slab. With fewer, the threads would wait for longer than they work. */
const FEWEST_BODIES = 400;
/** A border of more bodies, or of a greater share of them, takes longer to find and solve alone than to wait after each colour. */
const [WIDEST_BORDER, BORDER_SHARE] = [1000, 0.15];

export function loadConstraints(state: State, workspace: Workspace, level: number): void {
  const { work, solved } = workspace;
  chooseAll(state, workspace, level);
  placeAll(state, workspace);
  workspace.stepContext.setLevel(state, work, level);
  work.floats[UNIFORM.squeezeRate] = SQUEEZE_RATE / (1 << workspace.members.depth);
  workspace.run(state, loadBodies, solved.bodies);
  workspace.run(state, loadContacts, solved.contacts);
  if (solved.joints.count === 0) return;
  workspace.run(state, loadJoints, solved.joints).join(work.pendingJoints);
  workspace.call(state, steadyJoints);
}

/** By a sample of the bodies. */
function countParts({ bodies }: State, { work: { awakeBodies }, islands, threads }: Workspace, level: number): number {
  let count = awakeBodies[0];
  const stride = (count >> 8) | 1;
  for (let i = 1; 1 << level !== islands.efforts && i <= awakeBodies[0]; i += stride)
    if (bodies.effort[awakeBodies[i]] !== level) count -= stride;
  return Math.max(Math.min(threads, (count / FEWEST_BODIES) | 0), 1);
}

/** Lists what is to be solved, and counts it by key. */
function chooseAll(state: State, workspace: Workspace, level: number): void {
  const { work, solved } = workspace;
  const count = work.awakeBodies[0];
  const parts = workspace.threads > 1 ? countParts(state, workspace, level) : 1;
  const slabs = parts > 1 ? parts : 0;
  work.ints[PLAN.effort] = 1 << level === workspace.islands.efforts ? EVERY_EFFORT : level;
  work.ints[PLAN.slabs] = workspace.slabs = slabs;
  workspace.call(state, clearTally, workspace.keys);
  if (slabs > 0) workspace.cuts.update(state, work, slabs);
  workspace.run(state, chooseBodies, solved.bodies.cut(count, parts));
  workspace.run(state, chooseContacts, solved.contacts.cut(work.contacts[0], parts)).join(work.pendingPairs);
  workspace.run(state, chooseJoints, solved.joints.cut(work.awakeJoints[0], parts)).join(work.pendingJoints);
  workspace.byColour = false;
  if (slabs === 0) return;
  workspace.byColour = workspace.cuts.wide ||= !findBorder(state, work, Math.min(BORDER_SHARE * count, WIDEST_BORDER));
  work.ints[PLAN.borderColour] = workspace.byColour ? UNCOLOURED : KEYS;
  workspace.run(state, divideContacts, solved.contacts);
  workspace.run(state, divideJoints, solved.joints);
}

/** Gives each part's bodies in each slab their first slot. Returns the slot after the last. */
function placeBodies({ work: { tally }, slabs, keys, firstSlots }: Workspace): number {
  let end = 1;
  for (let slab = 0; slab <= slabs; slab++) {
    firstSlots[slab] = end;
    for (let key = STAGES * slab + BODY_STAGE; key < keys; key += STAGES * (slabs + 1)) {
      const bodies = tally[key];
      if (bodies > 0) tally[key] = end;
      end += bodies;
    }
  }
  return end;
}

function placeAll(state: State, workspace: Workspace): void {
  const { batches, active, layouts, work, slabs, keys } = workspace;
  const slots = (placeBodies(workspace) + LANES - 1) & -LANES;
  let size = slots * (layouts.solverBody.end + layouts.body.end);
  let count = 0;
  for (let i = 0; i < workspace.activeCount; i++) active[i].count = 0;
  for (
    let i = workspace.call(state, findBatch, 0, keys);
    i !== NONE;
    i = workspace.call(state, findBatch, i + 1, keys)
  ) {
    const batch = batches[i];
    size += batch.bundleSize * workspace.call(state, measureBatch, i, keys);
    batch.count = work.starts[KEYS * i + KEYS - 1];
    active[count++] = batch;
  }
  workspace.activeCount = count;
  workspace.makeRoom(state, size + workspace.scratchFloats);

  const { floats, ints } = work;
  ints[PLAN.slabs] = slabs;
  ints[PLAN.firstRecord] = state.contacts.record.byteOffset / FLOAT_BYTES;
  ints[PLAN.firstSolverBody] = workspace.firstSolverBody;
  ints[PLAN.firstBodyLane] = workspace.firstBodyLane = solverBodyAt(workspace, slots);
  workspace.bodyLanesEnd = laneAt(workspace, slots);
  // What no body will be loaded into: the waste, slot 0, and the slots after the last.
  floats.fill(0, 0, FIRST_UNIFORM).fill(0, solverBodyAt(workspace, 0), solverBodyAt(workspace, 1));
  floats.fill(0, laneAt(workspace, 0), laneAt(workspace, LANES));
  floats.fill(0, laneAt(workspace, slots - LANES), workspace.bodyLanesEnd);
  floats[solverBodyAt(workspace, 0) + layouts.solverBody.turn + (state.space.dimensions === 2 ? 1 : 3)] = 1;
  workspace.firstFree = workspace.bodyLanesEnd;
  for (let i = 0; i < count; i++) {
    workspace.firstFree = workspace.call(
      state,
      placeBatch,
      active[i].index,
      keys,
      active[i].bundleSize,
      workspace.firstFree,
    );
    active[i].to = FLOAT_BYTES * workspace.firstFree;
  }
}
