/**
 * The fast solver's working memory. Nothing in it outlives a step, so all worlds share one: a browser allows only about
 * a hundred WebAssembly memories, and a world costs nothing here while it is not being stepped.
 */
import { IntList } from '../../math/int-list.ts';
import type { Space } from '../../state/space.ts';
import type { State } from '../../state/state.ts';
import { KernelMemory } from './backends.ts';
import { Batch } from './batch.ts';
import { Islands } from './islands.ts';
import { FIRST_MOVER, LANES, type Layouts, layoutsFor } from './layouts.ts';
import { Pace } from './pace.ts';

/** The contact batches are these kernel sets for pairs that do not bounce, and then again for those that do. */
export const CONTACT_FORMS = ['round', 'point', 'face'] as const;

/** A workspace that has grown past this many floats stays with its world, and is freed with it. */
const LARGEST_SHARED = 16 * 1024 * 1024;

export class Workspace extends KernelMemory {
  readonly layouts: Layouts;
  readonly pace = new Pace();
  readonly islands = new Islands();
  /** The bodies being solved, each in the slot after its place in this list. Slot 0 is all that stands still. */
  readonly bodies = new IntList();
  /** By body row, for the bodies being solved. */
  slotOf: Int32Array = new Int32Array(0);
  /** By pair row, for the contacts being solved. */
  laneOf: Int32Array = new Int32Array(0);
  /** The float at which the bodies' bundles start, and the one at which they end. */
  firstBodyLane = 0;
  bodyLanesEnd = 0;
  readonly gyroscopes: Batch;
  readonly contacts: readonly Batch[];
  readonly resistances: Batch;
  /** In the order in which they are solved. */
  readonly constraints: readonly Batch[];
  /** Bodies that moved far enough in this step to have passed through something. */
  readonly fastBodies = new IntList();

  constructor(space: Space, module: WebAssembly.Module | null) {
    super(space.kernels, module);
    this.layouts = layoutsFor(space.dimensions);
    this.gyroscopes = new Batch(this.sets.gyroscope);
    this.contacts = [...CONTACT_FORMS, ...CONTACT_FORMS].map((form) => new Batch(this.sets[form]));
    this.resistances = new Batch(this.sets.resistance);
    this.constraints = [...this.contacts, this.resistances];
  }

  /** The index among the floats of a slot's mover. */
  moverAt(slot: number): number {
    return FIRST_MOVER + slot * this.layouts.mover.end;
  }

  /** The index of the first field of a slot's lane. */
  laneAt(slot: number): number {
    return this.firstBodyLane + (slot >> 2) * LANES * this.layouts.body.end + (slot & 3);
  }
}

/** The workspaces of one back end. There is more than one only if a field steps another world. */
export class WorkspacePool {
  private readonly space: Space;
  private readonly module: WebAssembly.Module | null;
  private readonly idle: Workspace[] = [];
  private idleCount = 0;
  private readonly owned = new WeakMap<State, Workspace>();

  constructor(space: Space, module: WebAssembly.Module | null) {
    this.space = space;
    this.module = module;
  }

  take(state: State): Workspace {
    return (
      this.owned.get(state) ??
      (this.idleCount > 0 ? this.idle[--this.idleCount] : new Workspace(this.space, this.module))
    );
  }

  giveBack(state: State, workspace: Workspace): void {
    if (workspace.floats.length <= LARGEST_SHARED) this.idle[this.idleCount++] = workspace;
    else {
      this.owned.set(state, workspace);
      this.idle.length = this.idleCount;
    }
  }
}
