import type { int } from '../../../math/int.ts';
import { IntList } from '../../../math/int-list.ts';

/** The rows of an island's bodies and constraints. */
export class Island {
  /** The dynamic bodies, and then those that they are joined to or touch. */
  readonly bodies = new IntList();
  dynamic: int = 0;
  readonly joints = new IntList();
  readonly pairs = new IntList();
  /** By body row, for those: 1 more than its place in `bodies`. Else 0. */
  places: Int32Array = new Int32Array(0);
}
