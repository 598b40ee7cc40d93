/**
 * The fast solver's working memory. Nothing in it outlives a step, so all worlds share one: a browser allows only about
 * a hundred WebAssembly memories, and a world costs nothing here while it is not being stepped.
 */
import { IntList } from '../../math/int-list.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import { MOST_OF_A_FORM, PART_FORMS } from '../../state/joints.ts';
import type { Space } from '../../state/space.ts';
import type { State } from '../../state/state.ts';
import { KernelMemory } from './backends.ts';
import { Batch } from './batch.ts';
import { DirectSolver } from './direct.ts';
import { Islands } from './islands.ts';
import { FIRST_MOVER, LANES, type Layouts, layoutsFor, WASTE } from './layouts.ts';
import { Pace } from './pace.ts';

/** The contact batches are these kernel sets for pairs that do not bounce, and then again for those that do. */
export const CONTACT_FORMS = ['round', 'point', 'face'] as const;

/** A workspace that has grown past this many floats stays with its world, and is freed with it. */
const LARGEST_SHARED = 16 * 1024 * 1024;

export class Workspace extends KernelMemory {
  readonly layouts: Layouts;
  readonly pace = new Pace();
  readonly islands = new Islands();
  readonly direct = new DirectSolver();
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
  /** The joints being solved, and their parts by `batch`. */
  readonly joints = new IntList();
  readonly parts: readonly Batch[];
  /** In the order in which they are solved. The first `activeCount` of `active` are those that have items. */
  readonly constraints: readonly Batch[];
  readonly active: Batch[];
  activeCount = 0;
  /** Bodies that moved far enough in this step to have passed through something. */
  readonly fastBodies = new IntList();

  constructor(space: Space, module: WebAssembly.Module | null) {
    super(space.kernels, module);
    this.layouts = layoutsFor(space.dimensions);
    this.gyroscopes = new Batch(this.sets.gyroscope);
    this.contacts = [...CONTACT_FORMS, ...CONTACT_FORMS].map((form) => new Batch(this.sets[form]));
    this.resistances = new Batch(this.sets.resistance);
    this.parts = PART_FORMS.flatMap((form) => Array.from({ length: MOST_OF_A_FORM }, () => new Batch(this.sets[form])));
    this.constraints = [...this.parts, ...this.contacts, this.resistances];
    this.active = [...this.constraints];
  }

  /** The index among the floats of a slot's mover. */
  moverAt(slot: number): number {
    return FIRST_MOVER + slot * this.layouts.mover.end;
  }

  /** The slot whose mover holds this float. */
  slotAt(index: number): number {
    return ((index - FIRST_MOVER) / this.layouts.mover.end) | 0;
  }

  /** The index of the first field of a slot's lane. */
  laneAt(slot: number): number {
    return this.firstBodyLane + (slot >> 2) * LANES * this.layouts.body.end + (slot & 3);
  }
}

/** The slot of any body that a constraint being solved names. */
export function slotOf(state: State, workspace: Workspace, body: number): number {
  return state.bodies.type[body] === DYNAMIC || state.awakeBodies.has(body) ? workspace.slotOf[body] : 0;
}

/** Points a constraint's lane at the movers of its two bodies. */
export function loadEnds(state: State, workspace: Workspace, lane: number, a: number, b: number): void {
  const { ints } = workspace;
  const { type } = state.bodies;
  const { readA, readB, writeA, writeB } = workspace.layouts.ends;
  const addressA = workspace.moverAt(slotOf(state, workspace, a)) << 2;
  const addressB = workspace.moverAt(slotOf(state, workspace, b)) << 2;
  ints[lane + LANES * readA] = addressA;
  ints[lane + LANES * readB] = addressB;
  ints[lane + LANES * writeA] = type[a] === DYNAMIC ? addressA : WASTE;
  ints[lane + LANES * writeB] = type[b] === DYNAMIC ? addressB : WASTE;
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
