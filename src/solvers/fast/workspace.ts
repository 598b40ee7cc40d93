/**
 * The fast solver's working memory. Small worlds share one, since a browser allows only about a hundred WebAssembly
 * memories. Nothing in it outlives a step but the contact records of the world that was stepped last.
 */
import { IntList } from '../../math/int-list.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import { MOST_OF_A_FORM, PART_FORMS } from '../../state/joints.ts';
import type { Pairs } from '../../state/pairs.ts';
import type { Space } from '../../state/space.ts';
import type { State } from '../../state/state.ts';
import { KernelMemory } from './backends.ts';
import { Batch } from './batch.ts';
import { DirectSolver } from './direct.ts';
import { Islands } from './islands.ts';
import { FIRST_RECORD, LANES, type Layouts, layoutsFor, WASTE } from './layouts.ts';
import { Pace } from './pace.ts';

/** The contact batches are these kernel sets for pairs that do not bounce, and then again for those that do. */
export const CONTACT_FORMS = ['round', 'point', 'face'] as const;

/** In floats. */
const LARGEST_SHARED = 1024 * 1024;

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
  /** The same by part row. */
  partLanes: Int32Array = new Int32Array(0);
  /** The floats at which the movers and the bodies' bundles start, and the one at which those end. */
  firstMover = 0;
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
  /** The table whose contact records are here, the view of them that it was given, and the array that it had. */
  private tenant: Pairs | null = null;
  private records: Float32Array = new Float32Array(0);
  private home: Float32Array | null = null;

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

  /** Makes room for so many floats, and moves a table's contact records in unless they are here. They stay until another's come. */
  lodge(pairs: Pairs, floats: number): void {
    if (pairs.contact === this.records && floats <= this.floats.length) return;
    if (this.tenant?.contact === this.records && this.home) {
      this.home.set(this.records);
      this.tenant.contact = this.home;
    }
    const { contact } = pairs;
    this.reserve(floats);
    this.floats.set(contact, FIRST_RECORD);
    this.records = this.floats.subarray(FIRST_RECORD, FIRST_RECORD + contact.length);
    this.home = this.isLarge ? null : contact;
    this.tenant = pairs;
    pairs.contact = this.records;
  }

  /** A large workspace stays with its world, and is freed with it. */
  get isLarge(): boolean {
    return this.floats.length > LARGEST_SHARED;
  }

  /** The index among the floats of a slot's mover. */
  moverAt(slot: number): number {
    return this.firstMover + slot * this.layouts.mover.end;
  }

  /** The slot whose mover holds this float. */
  slotAt(index: number): number {
    return ((index - this.firstMover) / this.layouts.mover.end) | 0;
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

/** Points each item of a batch at its two movers. `ends` is a table's column of bodies, and `owners` gives each item's row there. */
export function loadEnds(
  state: State,
  workspace: Workspace,
  batch: Batch,
  ends: Int32Array,
  owners: Int32Array | null,
): void {
  const { ints, slotOf: slots, firstMover } = workspace;
  const { type } = state.bodies;
  const { readA, writeA } = workspace.layouts.ends;
  const moverSize = workspace.layouts.mover.end;
  const { items: rows, count } = batch.rows;
  const lanes = batch.lanes.items;
  for (let i = 0; i < count; i++) {
    const row = owners === null ? rows[i] : owners[rows[i]];
    for (let side = 0; side < 2; side++) {
      const body = ends[2 * row + side];
      const dynamic = type[body] === DYNAMIC;
      const address = (firstMover + moverSize * (dynamic ? slots[body] : slotOf(state, workspace, body))) << 2;
      ints[lanes[i] + LANES * (readA + side)] = address;
      ints[lanes[i] + LANES * (writeA + side)] = dynamic ? address : WASTE;
    }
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
    if (!workspace.isLarge) this.idle[this.idleCount++] = workspace;
    else {
      this.owned.set(state, workspace);
      this.idle.length = this.idleCount;
    }
  }
}
