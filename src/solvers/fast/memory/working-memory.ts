/**
 * Lays out the fast solver's memory: a header, the lodged columns of one world, the work arrays, and then the solver bodies and
 * bundles. Small worlds share one, since a browser allows only about a hundred WebAssembly memories.
 */
import { DESCENT_SIZE } from '../../../collision/broad-phase/runner.ts';
import type { NumberArray } from '../../../math/int-list.ts';
import type { Space } from '../../../state/space.ts';
import type { State } from '../../../state/state.ts';
import { KernelMemory } from './backends.ts';
import { CompiledInstance, type Export } from './compiled-instance.ts';
import { DIRECTORY, FLOAT_BYTES, HEADER, LANES, type Layouts, layoutsFor } from './layouts.ts';
import { type Guest, Lodging, roomFor, type View, viewAt } from './lodging.ts';
import { listSlack, partsFor } from './split.ts';
import { Tenancy } from './tenancy.ts';
import { OTHER_ARRAYS, STAGES, STEP_LAYOUT, WORK_ARRAYS, type Work } from './work.ts';

/** In floats. */
const LARGEST_SHARED = 1024 * 1024;
/** Moving to a new memory takes several steps' time. So a world that has outgrown one gets this many times what it needs. */
const GROWTH = 1.3;

/** The tables that are likeliest to grow come last, since one that does moves what is after it. */
const LATE = ['pairIndex', 'pairs', 'contacts'];
const RECORDS = [['contacts', 'record']];

const TABLES = Object.keys(WORK_ARRAYS) as (keyof typeof WORK_ARRAYS)[];
/** In numbers. */
const OTHER_LENGTHS: Record<keyof typeof OTHER_ARRAYS, (threads: number, state: State) => number> = {
  tally: (threads) => STAGES * (threads > 1 ? threads * (threads + 1) : 1),
  starts: (threads) => STAGES * (threads > 1 ? threads + 1 : 1),
  descents: (threads) => DESCENT_SIZE * partsFor(threads),
  numbers: () => STEP_LAYOUT.end,
  impact: () => 9,
  cuts: (threads) => threads,
  awakePairs: (_, { pairs }) => Math.ceil(pairs.capacity / 32),
};

interface WorkArray {
  readonly name: string;
  readonly type: View;
  readonly lengthFor: (threads: number, state: State) => number;
}

const WORK: readonly WorkArray[] = [
  ...Object.entries(OTHER_ARRAYS).map(([name, type]) => ({
    name,
    type,
    lengthFor: OTHER_LENGTHS[name as keyof typeof OTHER_ARRAYS],
  })),
  ...TABLES.flatMap((table) =>
    // A range of a set of rows may end a word after the table does.
    WORK_ARRAYS[table].map((name) => ({
      name,
      type: Int32Array,
      lengthFor: (threads: number, state: State) => state[table].capacity + 32 + listSlack(threads),
    })),
  ),
];

export class WorkingMemory extends KernelMemory {
  readonly layouts: Layouts;
  /** `lodge` and `makeRoom` may replace all its arrays. */
  readonly work: Work;
  /** The float at which the work arrays end and the solver bodies start. */
  firstSolverBody = 0;
  /** A large memory stays with its world, and is freed with it. */
  isLarge: boolean;
  /** How many this step uses. */
  threads = 1;
  /** The module of the narrow phase and the other phases. */
  readonly compiled = new CompiledInstance<Record<string, Export>>('narrow');
  private firstWork = 0;
  private readonly lodging = new Lodging();
  private readonly tenancy = new Tenancy();

  constructor(space: Space, module: WebAssembly.Module | null, mostThreads: number) {
    super(space.kernels, module, mostThreads);
    this.isLarge = mostThreads > 1;
    this.layouts = layoutsFor(space.dimensions);
    const names = ['floats', 'ints', 'inbox', ...WORK.map(({ name }) => name)];
    this.work = Object.fromEntries(names.map((name) => [name, new Int32Array(0)])) as unknown as Work;
  }

  get mostParts(): number {
    return partsFor(this.threads);
  }

  /** The memory, if WebAssembly can reach the world's columns in it. */
  get lodgedMemory(): WebAssembly.Memory | null {
    return this.tenancy.resident ? this.memory : null;
  }

  /** Whether no table has grown out of the memory since it was lodged. */
  get isWhole(): boolean {
    return this.lodging.isWhole();
  }

  /** To be called before a step's first phase. */
  lodge(state: State): void {
    const hasMoved = this.askAgain();
    const isNew = this.tenancy.renew(state, this.module !== null, this.isLarge);
    this.relodge(state, isNew || hasMoved);
  }

  /** To be called when the step has added pairs or contacts. */
  relodge(state: State, anew = false): void {
    // The mirror is first in the directory, so it is lodged just after the header.
    if (this.tenancy.resident) state.mirror.update(state.shapes, state.space.kernels, FLOAT_BYTES * (HEADER + LANES));
    if (!this.tenancy.isOutgrown(state) && !anew && this.lodging.isWhole()) return;
    this.arrange(state, 0, anew);
  }

  /** Makes room for so many floats of solver bodies and bundles, in the middle of a step. */
  makeRoom(state: State, floats: number): void {
    this.isLarge ||= this.firstSolverBody + floats > LARGEST_SHARED;
    if (this.firstSolverBody + floats <= this.floats.length) return;
    this.arrange(state, floats, false);
  }

  /** Unless it is laid out `anew`, the work arrays keep what they hold. */
  private arrange(state: State, spare: number, anew: boolean): void {
    const { work, tenancy } = this;
    const owners = { ...state, work } as unknown as Record<string, Guest['owner']>;
    const { directory } = state.space.kernels;
    const columns = tenancy.resident ? directory.filter(([owner]) => owner !== 'work') : RECORDS;
    columns.sort(([a], [b]) => LATE.indexOf(a) - LATE.indexOf(b));
    const guests = columns.map(([owner, name]): Guest => ({ owner: owners[owner], name }));
    const lengths = WORK.map(({ lengthFor }) => lengthFor(this.mostThreads, state));
    const sizes = [
      ...guests.map(({ owner, name }) => owner[name].byteLength),
      ...WORK.map(({ type }, i) => type.BYTES_PER_ELEMENT * lengths[i]),
    ];
    const tables = sizes.reduce((sum, bytes) => sum + roomFor(bytes), HEADER + LANES);
    const hasGrown = this.isLarge;
    this.isLarge ||= tables + spare > LARGEST_SHARED;
    const moves = tables + spare > this.floats.length;
    const held = anew ? [] : WORK.map(({ name }) => (moves ? owners.work[name] : owners.work[name].slice()));
    if (moves) {
      const size = tables + Math.max(spare, this.expectedFloats(state));
      this.replace(size * (this.isLarge && !hasGrown ? 1 : GROWTH));
    }
    this.firstWork = this.lodging.admit(guests, this.ints, HEADER, !this.isLarge, moves);
    this.placeWork(lengths, held, moves);

    if (!tenancy.resident) return;
    const addresses = directory.map(([owner, name]) => owners[owner][name].byteOffset);
    this.ints.set(addresses, DIRECTORY);
  }

  /** For the solver bodies and bundles, when the table of contacts is full. */
  private expectedFloats({ bodies, contacts, parts }: State): number {
    const { solverBody, body } = this.layouts;
    const { point, slide } = this.sets;
    return bodies.count * (solverBody.end + body.end) + contacts.capacity * point.fields + parts.count * slide.fields;
  }

  private placeWork(lengths: readonly number[], held: readonly NumberArray[], blank: boolean): void {
    const { floats, ints, work } = this;
    let end = this.firstWork;
    WORK.forEach(({ name, type }, i) => {
      const view = viewAt(ints, end, type, lengths[i]);
      if (!blank) view.fill(0);
      if (held[i]) view.set(held[i]);
      (work as unknown as Record<string, NumberArray>)[name] = view;
      end += roomFor(type.BYTES_PER_ELEMENT * lengths[i]);
    });
    work.floats = floats;
    work.ints = ints;
    this.firstSolverBody = end + LANES;
    work.inbox = viewAt(ints, end, Float64Array, (ints.length - this.firstSolverBody) >> 1) as Float64Array;
  }
}
