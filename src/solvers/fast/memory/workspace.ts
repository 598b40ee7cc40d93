/** All that a step of the fast solver works with beside the state. None of it outlives the step but the lodged columns. */

import { IntList, type NumberArray } from '../../../math/int-list.ts';
import type { Space } from '../../../state/space.ts';
import type { State } from '../../../state/state.ts';
import { GIVE_UP } from '../../../threads/board.ts';
import { Governor } from '../../../threads/governor.ts';
import { CompiledNarrowPhase } from '../contacts/compiled.ts';
import { ContactEvents } from '../contacts/contact-events.ts';
import { Retakes } from '../continuous/retake.ts';
import { DirectSolver } from '../direct/solver.ts';
import { Yielding } from '../joints/yielding.ts';
import type { Members } from '../members.ts';
import { Cuts } from '../slabs.ts';
import { StepContext } from '../step-context.ts';
import { Batch } from './batch.ts';
import { FLOAT_BYTES } from './layouts.ts';
import { Split } from './split.ts';
import { BATCHES, STAGES } from './work.ts';
import { WorkingMemory } from './working-memory.ts';

const MOST_LOOPED = 256;

type Phase = (state: State, workspace: Workspace, a: number, b: number, c: number, d: number) => unknown;

export class Workspace extends WorkingMemory {
  readonly stepContext = new StepContext();
  readonly contactEvents = new ContactEvents();
  readonly narrowPhase = new CompiledNarrowPhase();
  /** Whether all islands are reviewed in this step, and a bit for each effort that one of them has. */
  readonly islands = { due: false, efforts: 0 };
  readonly direct = new DirectSolver(this.contactEvents);
  readonly governor = this.mostThreads > 1 ? new Governor(this.mostThreads) : null;
  readonly retakes = new Retakes(this.contactEvents);
  readonly yielding = new Yielding();
  /** The bodies that are lent to the direct solver for this step, each followed by its own effort. */
  readonly lent = new IntList();
  /** The floats at which the bodies' bundles start and end. */
  firstBodyLane = 0;
  bodyLanesEnd = 0;
  /** The float at which the bundles or the inbox's numbers end; and the room that is to be left after them for a `Scratch`. */
  firstFree = 0;
  scratchFloats = 8192;
  readonly batches: readonly Batch[];
  /** The first `activeCount` are the batches that have items. */
  readonly active: Batch[];
  activeCount = 0;
  /** Of the level being solved: its count of slabs, each one's first slot, and how the phases have split its lists. */
  slabs = 0;
  /** Whether the slabs go colour by colour, with no border but the constraints that have no colour. */
  byColour = false;
  readonly firstSlots: Int32Array;
  readonly solved = { bodies: new Split(), contacts: new Split(), joints: new Split() };
  readonly cuts = new Cuts();
  private readonly split = new Split();

  constructor(space: Space, module: WebAssembly.Module | null, mostThreads: number) {
    super(space, module, mostThreads);
    this.firstSlots = new Int32Array(mostThreads + 1);
    this.batches = BATCHES.map((set, index) => new Batch(this.sets[set], index, this.work));
    this.active = [...this.batches];
  }

  /** What the step under way advances. */
  get members(): Members {
    return this.retakes.neighbourhood.members;
  }

  /** How many the tally has for this level. */
  get keys(): number {
    return STAGES * (this.slabs + 1) * Math.max(this.slabs, 1);
  }

  /** Fills `work.awakePairs`. */
  listPairs(): Split {
    return this.cut(this.members.pairs.copyWords(this.work.awakePairs));
  }

  /** The split holds until the next. */
  cut(count: number): Split {
    return this.split.cut(count, this.mostParts);
  }

  /** Runs a phase on each part. It is given the part's origin, its range and its number. */
  run(state: State, phase: Phase, split: Split): Split {
    if (split.parts === 1) this.call(state, phase, 0, 0, split.count);
    else {
      for (let part = 0; part < split.parts; part++)
        this.post(state, phase, split.originOf(part), split.startOf(part), split.startOf(part + 1), part);
      this.finish();
    }
    return split;
  }

  /** As `call`, but it may be left to another thread until `finish`. So it can use no `Scratch` and no hosted function. */
  post(state: State, phase: Phase, a: number, b: number, c: number, d: number): void {
    const team = this.compiled.bind(state, this) && this.compiled.team;
    team?.addPart();
    if (team) team.addCall(this.compiled.exportOf(phase), a, b, c, d);
    else this.call(state, phase, a, b, c, d);
  }

  /** The inbox is where the bundles will be, so it holds until a level is loaded. */
  handOver(state: State, numbers: NumberArray, length: number): void {
    this.relodge(state);
    this.makeRoom(state, 2 * length + this.scratchFloats);
    this.stepContext.follow(state, this.work);
    const { inbox } = this.work;
    // Copying a part of an array at once would allocate a view.
    if (length > MOST_LOOPED) inbox.set(numbers.subarray(0, length));
    else for (let i = 0; i < length; i++) inbox[i] = numbers[i];
    this.firstFree = this.firstSolverBody + 2 * length;
  }

  finish(): void {
    if (this.lodgedMemory) this.compiled.team?.run();
  }

  /** Runs a function that is tagged as a phase: compiled, if the world's columns are lodged. */
  call(state: State, phase: Phase, a = 0, b = 0, c = 0, d = 0): number {
    const { compiled } = this;
    if (compiled.bind(state, this)) {
      const free = Math.max(this.firstFree, this.firstSolverBody);
      const end = this.ints.length;
      try {
        compiled.state = state;
        return compiled.exportOf(phase)(a, b, c, d, 0, FLOAT_BYTES * free, FLOAT_BYTES * end);
      } catch (error) {
        if (error !== GIVE_UP) throw error;
        this.scratchFloats = 2 * (end - free);
      } finally {
        compiled.state = null;
      }
    }
    return Number(phase(state, this, a, b, c, d) ?? 0);
  }
}
