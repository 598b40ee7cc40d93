/** Runs a wide kernel over all that has been loaded, with the slabs side by side. */
import { UNCOLOURED } from '../../state/colours.ts';
import type { Team } from '../../threads/team.ts';
import type { Kernel } from './memory/backends.ts';
import type { Batch } from './memory/batch.ts';
import { FLOAT_BYTES, LANES } from './memory/layouts.ts';
import { laneAt } from './memory/slots.ts';
import type { Workspace } from './memory/workspace.ts';

/** A colour that has fewer bundles than this for each slab is not worth a job. */
const FEWEST_BUNDLES = 16;

export function sweepBodies(workspace: Workspace, kernel: Kernel): void {
  const { team, slabs, firstSlots, firstBodyLane, bodyLanesEnd } = workspace;
  if (!team || slabs === 0) {
    kernel(FLOAT_BYTES * firstBodyLane, FLOAT_BYTES * bodyLanesEnd);
    return;
  }
  for (let slab = 1, from = firstBodyLane; slab <= slabs; slab++) {
    const to = slab < slabs ? laneAt(workspace, firstSlots[slab] & -LANES) : bodyLanesEnd;
    team.addPart();
    team.addCall(kernel, FLOAT_BYTES * from, FLOAT_BYTES * to);
    from = to;
  }
  team.run();
}

/** On each batch that has a kernel of this name, which pushes bodies: each body meets its constraints in the order of their stages. */
export function sweepInOrder(workspace: Workspace, name: string): void {
  if (!workspace.byColour) sweepBatches(workspace, name);
  for (let i = 0; workspace.byColour && i < workspace.activeCount; i++) {
    const batch = workspace.active[i];
    if (batch.kernels[name]) sweepColours(workspace.team, workspace.slabs, batch, batch.kernels[name]);
  }
}

/** The same for a kernel whose items may be taken in any order. Each slab's come first, and then the border's. */
export function sweepBatches(workspace: Workspace, name: string, firstBatch = 0): void {
  const { team, slabs, active, activeCount } = workspace;
  const shared = team ? slabs : 0;
  let first = 0;
  while (first < activeCount && active[first].index < firstBatch) first++;
  if (team && shared > 0) sweepSlabs(workspace, team, name, first);
  for (let i = first; i < activeCount; i++) active[i].kernels[name]?.(active[i].startOf(shared), active[i].to);
}

function sweepSlabs({ slabs, active, activeCount }: Workspace, team: Team, name: string, from: number): void {
  let first = from;
  while (first < activeCount && !active[first].kernels[name]) first++;
  if (first === activeCount) return;
  for (let slab = 0; slab < slabs; slab++) {
    team.addPart();
    for (let i = first; i < activeCount; i++) {
      const kernel = active[i].kernels[name];
      if (kernel) team.addCall(kernel, active[i].startOf(slab), active[i].startOf(slab + 1));
    }
  }
  team.run();
}

function sweepColours(team: Team | null, slabs: number, batch: Batch, kernel: Kernel): void {
  for (let colour = 0; colour < UNCOLOURED; colour++) {
    let bytes = 0;
    for (let slab = 0; slab < slabs; slab++) bytes += batch.startOf(slab, colour + 1) - batch.startOf(slab, colour);
    const shared = bytes < FEWEST_BUNDLES * slabs * FLOAT_BYTES * batch.bundleSize ? null : team;
    for (let slab = 0; bytes > 0 && slab < slabs; slab++) {
      shared?.addPart();
      if (shared) shared.addCall(kernel, batch.startOf(slab, colour), batch.startOf(slab, colour + 1));
      else kernel(batch.startOf(slab, colour), batch.startOf(slab, colour + 1));
    }
    shared?.run();
  }
  kernel(batch.startOf(slabs), batch.to);
}
