/** Decides how much of a world to lodge in a working memory, and notices when what is lodged no longer fits it. */
import type { Pairs } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';

/**
 * Worlds that take turns in one memory would spend more on moving their tables in and out than WebAssembly saves. So a
 * small one brings its contact records alone, and runs the phases in JavaScript, until it has taken so many steps in a row.
 * A new world does not wait for its first step, as it has most often taken the place of the last.
 */
const STEPS_TO_MOVE_IN = 4;
/** A world of so many bodies does not wait. */
const MANY_BODIES = 1000;

export class Tenancy {
  /** Whether all the columns that phases use are lodged. */
  resident = false;
  /** It stands for the world, which must not be kept alive. */
  private tenant: Pairs | null = null;
  private capacity = 0;
  private stepsInARow = STEPS_TO_MOVE_IN;

  /** Notes a step of a world. Returns whether the memory must be laid out anew for it. */
  renew({ bodies, pairs, settings, time }: State, hasModule: boolean, owned: boolean): boolean {
    const { tenant, resident } = this;
    if (pairs === tenant) this.stepsInARow = Math.min(this.stepsInARow + 1, STEPS_TO_MOVE_IN);
    else this.stepsInARow = tenant === null || time === 0 ? STEPS_TO_MOVE_IN : 0;
    // A field may step another world in the middle of an exact step, which must not take the tables from under it.
    const keen = settings.solver === 'fast' && (this.stepsInARow === STEPS_TO_MOVE_IN || bodies.count > MANY_BODIES);
    this.tenant = pairs;
    this.resident = hasModule && (keen || owned);
    return tenant !== pairs || resident !== this.resident;
  }

  /** Whether a table has grown since the last call. */
  isOutgrown({ bodies, shapes, pairs, contacts, joints, parts }: State): boolean {
    const before = this.capacity;
    this.capacity =
      bodies.capacity + shapes.capacity + pairs.capacity + contacts.capacity + joints.capacity + parts.capacity;
    return this.capacity !== before;
  }
}
