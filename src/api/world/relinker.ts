/**
 * Ties handles to the rows of a restored state. An id alone cannot say which handle is meant: after a rollback the same
 * id is given to a new body, and the handle from the abandoned future must not come to name it.
 */

import type { Dimension } from '../../checks/dimension.ts';
import { namedBodies } from '../../edits/gears.ts';
import type { RecordedEvent } from '../../state/events.ts';
import { GROUND } from '../../state/table.ts';
import { linkOf } from '../handle.ts';
import { jointLinkOf } from '../joints/joint.ts';
import { BodyLink, type IgnoreCall, JointLink, type RowLink } from '../link.ts';
import type { Registry } from '../registry.ts';
import type { Core } from './core.ts';

/** What stood beside the state when a snapshot was taken. */
export interface SavedHandles<D extends Dimension> {
  readonly bodies: readonly D['body'][];
  readonly joints: readonly D['joint'][];
  readonly ignoreCalls: readonly IgnoreCall<D>[];
  /** Those that edits had caused for the next step to deliver, and the removed bodies that they name. */
  readonly events: readonly RecordedEvent[];
  readonly departed: readonly BodyLink<D>[];
}

export function saveHandles<D extends Dimension>(core: Core<D>): SavedHandles<D> {
  return {
    bodies: core.bodies.list(),
    joints: core.joints.list(),
    ignoreCalls: [...core.bodies.ignoreCalls],
    events: core.announcer.taken > 0 ? [] : [...core.state.events],
    departed: [...core.bodies.departed.values()],
  };
}

const LEAST_SWEEP = 1024;

/** The rows that have a handle, in creation order. */
function rowsById({ id, count }: { id: Int32Array; count: number }): number[] {
  const rows: number[] = [];
  for (let row = 0; row < count; row++) if (id[row] > 0) rows.push(row);
  return rows.sort((a, b) => id[a] - id[b]);
}

/** Makes these the registry's links, in these rows. */
function replace<D extends Dimension, Link extends RowLink<D>>(
  registry: Registry<D, Link>,
  links: readonly Link[],
  rows: readonly number[],
): void {
  const staying = new Set(links);
  for (const link of registry.links.values()) if (!staying.has(link)) registry.release(link);
  registry.links.clear();
  for (let i = 0; i < links.length; i++) registry.enter(links[i], rows[i]);
}

export class Relinker<D extends Dimension> {
  private readonly core: Core<D>;
  /** By id: the removed handles that the user still holds, for snapshots that were saved without them. */
  private readonly retired = new Map<number, WeakRef<RowLink<D>>>();
  private nextSweep = LEAST_SWEEP;
  /** Ids from this on are in no snapshot that the world has seen. */
  private unseenId = 0;

  constructor(core: Core<D>) {
    this.core = core;
  }

  /** Notes that all that is now in the world is in a snapshot. */
  watch(): void {
    this.unseenId = this.core.state.nextId;
  }

  retire(link: RowLink<D>): void {
    const { retired } = this;
    if (link.id >= this.unseenId) return;
    retired.set(link.id, new WeakRef(link));
    if (retired.size < this.nextSweep) return;
    for (const [id, reference] of retired) if (!reference.deref()) retired.delete(id);
    this.nextSweep = LEAST_SWEEP + 2 * retired.size;
  }

  /** Where none were saved, handles are matched by id. */
  relink(saved: SavedHandles<D> | undefined): void {
    const { core } = this;
    const { events } = core.state;
    events.length = 0;
    const changed = saved?.bodies !== core.bodies.handles || saved.joints !== core.joints.handles;
    if (changed) {
      this.relinkBodies(saved);
      this.relinkJoints(saved);
    }
    if (changed || core.renamed) this.takeNames();
    this.watch();
    core.bodies.departed.clear();
    if (!saved) return;
    for (const call of core.bodies.ignoreCalls) core.bodies.noteIgnoreCall(call, false);
    for (const call of saved.ignoreCalls) core.bodies.noteIgnoreCall(call, true);
    for (const event of saved.events) events.push(event);
    for (const link of saved.departed) core.bodies.departed.set(link.id, link);
  }

  private takeNames(): void {
    const { core } = this;
    const { bodies, joints } = core.state;
    for (const link of core.bodies.links.values()) link.name = bodies.spec[link.row].name ?? null;
    for (const link of core.joints.links.values()) link.name = joints.spec[link.row].name ?? null;
  }

  private relinkBodies(saved: SavedHandles<D> | undefined): void {
    const { core } = this;
    const { id } = core.state.bodies;
    const rows = rowsById(core.state.bodies);
    const links = rows.map((row, i) => {
      const known = saved ? linkOf<D>(saved.bodies[i]) : (core.bodies.links.get(id[row]) ?? this.retiredAs(id[row]));
      return known instanceof BodyLink ? known : new BodyLink(core, id[row]);
    });
    replace(core.bodies, links, rows);
    for (const link of links) link.listeners?.attend(1);
    core.bodies.handles = saved?.bodies ?? null;
  }

  private relinkJoints(saved: SavedHandles<D> | undefined): void {
    const { core } = this;
    const { joints } = core;
    const { id, spec } = core.state.joints;
    const rows = rowsById(core.state.joints);
    const links = rows.map((row, i) => {
      const known = saved ? jointLinkOf<D>(saved.joints[i]) : (joints.links.get(id[row]) ?? this.retiredAs(id[row]));
      const [first, second] = namedBodies(core.state, row);
      const [a, b] = [first === GROUND ? null : core.bodies.linkAt(first), core.bodies.linkAt(second)];
      const same = known instanceof JointLink && known.type === spec[row].type && known.a === a && known.b === b;
      return same ? known : new JointLink(core, id[row], spec[row].type, a, b);
    });
    replace(joints, links, rows);
    joints.handles = saved?.joints ?? null;
  }

  private retiredAs(id: number): RowLink<D> | undefined {
    return this.retired.get(id)?.deref();
  }
}
