/** All that a step of the fast solver works with beside the state. None of it outlives the step but the lodged columns. */
import { IntList } from '../../../math/int-list.ts';
import type { Space } from '../../../state/space.ts';
import { ContactEvents } from '../contacts/contact-events.ts';
import { Retakes } from '../continuous/retake.ts';
import { DirectSolver } from '../direct/solver.ts';
import { Islands } from '../islands/islands.ts';
import type { Members } from '../members.ts';
import { StepContext } from '../step-context.ts';
import { Batch } from './batch.ts';
import { LANES } from './layouts.ts';
import { BATCHES } from './work.ts';
import { WorkingMemory } from './working-memory.ts';

export class Workspace extends WorkingMemory {
  readonly stepContext = new StepContext();
  readonly contactEvents = new ContactEvents();
  readonly islands = new Islands();
  readonly direct = new DirectSolver(this.contactEvents);
  readonly retakes = new Retakes(this.contactEvents);
  /** The bodies that are lent to the direct solver for this step, each followed by its own effort. */
  readonly lent = new IntList();
  /** The floats at which the bodies' bundles start and end. */
  firstBodyLane = 0;
  bodyLanesEnd = 0;
  readonly batches: readonly Batch[];
  /** The first `activeCount` are the batches that have items. */
  readonly active: Batch[];
  activeCount = 0;

  constructor(space: Space, module: WebAssembly.Module | null) {
    super(space, module);
    this.batches = BATCHES.map((set, index) => new Batch(this.sets[set], index));
    this.active = [...this.batches];
  }

  /** What the step under way advances. */
  get members(): Members {
    return this.retakes.neighbourhood.members;
  }

  /** The index among the floats of a slot's solver body. Passes have this and `laneAt` in their `Plan`. */
  solverBodyAt(slot: number): number {
    return this.firstSolverBody + slot * this.layouts.solverBody.end;
  }

  /** The index of the first field of a slot's lane. */
  laneAt(slot: number): number {
    return this.firstBodyLane + (slot >> 2) * LANES * this.layouts.body.end + (slot & 3);
  }
}
