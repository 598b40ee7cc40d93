/**
 * The fast solver's working memory: a header, the lodged columns of one world, the work arrays, and then the movers and
 * bundles. Small worlds share one, since a browser allows only about a hundred WebAssembly memories.
 */

import { DESCENT_ROOM } from '../../collision/tree-pairs.ts';
import type { Passes } from '../../generated/leaves.ts';
import type { NumberArray } from '../../math/int-list.ts';
import type { Space } from '../../state/space.ts';
import type { State } from '../../state/state.ts';
import { KernelMemory } from './backends.ts';
import { Batch } from './batch.ts';
import { DirectSolver } from './direct.ts';
import { Islands } from './islands.ts';
import { DIRECTORY, FLOAT_BYTES, HEADER, LANES, type Layouts, layoutsFor } from './layouts.ts';
import { type Guest, Lodging, roomFor } from './lodging.ts';
import { Pace } from './pace.ts';
import { BATCHES, KEYS, STEP_LAYOUT, WORK_ARRAYS, type Work } from './work.ts';

/** In floats. */
const LARGEST_SHARED = 1024 * 1024;
/**
 * Worlds that take turns in one workspace would spend more on moving their tables in and out than WebAssembly saves.
 * So a small one brings its contact records alone, and runs the passes in JavaScript, until it has taken so many steps in a row.
 */
const STEPS_TO_SETTLE = 4;
/** A world of so many bodies does not wait. */
const MANY_BODIES = 1000;

const TABLES = Object.keys(WORK_ARRAYS) as (keyof typeof WORK_ARRAYS)[];
const FIXED_LENGTHS = {
  tally: KEYS * BATCHES.length,
  branchPairs: DESCENT_ROOM,
  leafPairs: DESCENT_ROOM,
  numbers: 4 * STEP_LAYOUT.end,
};
const WORK_NAMES = [...Object.keys(FIXED_LENGTHS), ...Object.values(WORK_ARRAYS).flat()];

type Arrays = Record<string, NumberArray>;

export class Workspace extends KernelMemory {
  readonly layouts: Layouts;
  readonly pace = new Pace();
  readonly islands = new Islands();
  readonly direct = new DirectSolver();
  /** All its arrays are replaced by `lodge`, and `passes` may be. */
  readonly work: Work;
  passes: Passes;
  /** The floats at which the movers and the bodies' bundles start, and the one at which those end. */
  firstMover = 0;
  firstBodyLane = 0;
  bodyLanesEnd = 0;
  readonly batches: readonly Batch[];
  /** The first `activeCount` are the batches that have items. */
  readonly active: Batch[];
  activeCount = 0;
  /** A large workspace stays with its world, and is freed with it. */
  isLarge = false;
  private readonly space: Space;
  private readonly lodging = new Lodging();
  /** The world that is lodged, whether with all the columns that passes use, and its tables' total capacity then. */
  private tenant: State | null = null;
  private settled = false;
  private capacity = 0;
  private stepsInARow = STEPS_TO_SETTLE;

  constructor(space: Space, module: WebAssembly.Module | null) {
    super(space.kernels, module);
    this.space = space;
    this.layouts = layoutsFor(space.dimensions);
    this.passes = space.passes;
    this.batches = BATCHES.map((set, index) => new Batch(this.sets[set], index));
    this.active = [...this.batches];
    const names = ['floats', 'ints', ...WORK_NAMES];
    this.work = Object.fromEntries(names.map((name) => [name, new Int32Array(0)])) as unknown as Work;
  }

  /** To be called when a step has added its pairs, before any pass. */
  lodge(state: State): void {
    const { bodies, shapes, pairs, joints, parts } = state;
    // A tree that has leaves to link in may yet replace its arrays.
    state.movingTree.refresh();
    state.staticTree.refresh();
    this.stepsInARow = state === (this.tenant ?? state) ? Math.min(this.stepsInARow + 1, STEPS_TO_SETTLE) : 0;
    // A field may step another world in the middle of an exact step, which must not take the tables from under it.
    const keen =
      state.settings.solver === 'fast' && (this.stepsInARow === STEPS_TO_SETTLE || bodies.count > MANY_BODIES);
    const settled = this.module !== null && (keen || this.isLarge);
    const capacity = bodies.capacity + shapes.capacity + pairs.capacity + joints.capacity + parts.capacity;
    if (state === this.tenant && settled === this.settled && capacity === this.capacity && this.lodging.isWhole())
      return;
    this.tenant = state;
    this.settled = settled;
    this.capacity = capacity;
    this.arrange(state, false, 0);
  }

  /** Makes room for so many floats of movers and bundles. */
  makeRoom(state: State, floats: number): void {
    this.isLarge ||= this.firstMover + floats > LARGEST_SHARED;
    if (this.firstMover + floats > this.floats.length) this.arrange(state, true, floats);
  }

  private arrange(state: State, midStep: boolean, scratch: number): void {
    const owners = { ...state, work: this.work } as unknown as Record<string, Arrays>;
    const { directory } = this.space.kernels;
    const columns = this.settled ? directory.filter(([owner]) => owner !== 'work') : [['pairs', 'contact']];
    const guests = columns.map(([owner, name]): Guest => ({ owner: owners[owner], name }));
    const lengths = Object.values(FIXED_LENGTHS).concat(
      TABLES.flatMap((table) => WORK_ARRAYS[table].map(() => roomFor(FLOAT_BYTES * (state[table].capacity + 2)))),
    );
    const workSize = lengths.reduce((sum, length) => sum + length);
    const before = this.ints;
    const size = guests.reduce(
      (sum, { owner, name }) => sum + roomFor(owner[name].byteLength),
      HEADER + workSize + scratch,
    );
    this.isLarge ||= size > LARGEST_SHARED;
    this.reserve(size);

    const { floats, ints, work } = this;
    let end = this.lodging.admit(guests, floats, HEADER, !this.isLarge);
    if (midStep) ints.set(before.subarray(end, end + workSize), end);
    else ints.fill(0, end, end + workSize);
    WORK_NAMES.forEach((name, i) => {
      owners.work[name] = ints.subarray(end, end + lengths[i]);
      end += lengths[i];
    });
    work.floats = floats;
    work.ints = ints;
    work.numbers = new Float64Array(ints.buffer, work.numbers.byteOffset, STEP_LAYOUT.end);
    this.firstMover = end;
    this.passes = (this.settled && (this.exports as Passes | null)) || this.space.passes;
    if (this.settled)
      ints.set(
        directory.map(([owner, name]) => owners[owner][name].byteOffset),
        DIRECTORY,
      );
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
