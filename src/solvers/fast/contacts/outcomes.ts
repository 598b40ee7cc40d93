/** What the narrow phase finds of a pair but may not do itself, because other pairs would see it. */
import type { int } from '../../../math/int.ts';
import { withRoom } from '../../../math/int-list.ts';
import type { NarrowPhaseContext } from './narrow-phase-context.ts';

/** Verdicts: the pair's bounds have parted; it has lost its contact; its contact has new points; it is to have a contact. */
export const [GONE, LEFT, RENEWED, BEGUN] = [1, 2, 4, 8];
/** With the last two: its shapes overlap deeply; its manifold is not to be kept for the next step; a surface moves. */
export const [DEEP, FLEETING, CONVEYED] = [16, 32, 64];
/** Of a one-way pair: it has come to overlap, and its side is yet to be decided; it does not touch, and its neighbours may forbid its contact. */
export const [ENTERED, TENTATIVE] = [128, 256];

/** The places of an outcome's numbers. That of a renewed contact ends after its normal, and only a begun one goes on. */
const [PAIR, VERDICT, TIME, NORMAL, SEPARATION, COUNT, POINTS, GAPS] = [0, 1, 2, 3, 6, 7, 8, 20];
export const LONGEST_OUTCOME = GAPS + 4;

const lengthOf = (verdict: int): int => (verdict & BEGUN ? LONGEST_OUTCOME : verdict & RENEWED ? SEPARATION : TIME);

/** Outcomes, one after another. Each is known by where it starts. */
export class Outcomes {
  numbers: Float64Array;
  end: int = 0;

  constructor(room: int) {
    this.numbers = new Float64Array(room);
  }

  add(pair: int, verdict: int, context: NarrowPhaseContext): void {
    const { normal, separation, count, points, gaps } = context.manifold;
    const at = this.end;
    this.numbers = withRoom(this.numbers, at + LONGEST_OUTCOME);
    const { numbers } = this;
    this.end += lengthOf(verdict);
    numbers[at + PAIR] = pair;
    numbers[at + VERDICT] = verdict;
    numbers[at + TIME] = context.time;
    numbers[at + NORMAL] = normal.x;
    numbers[at + NORMAL + 1] = normal.y;
    numbers[at + NORMAL + 2] = normal.z;
    if (!(verdict & BEGUN)) return;
    numbers[at + SEPARATION] = separation;
    numbers[at + COUNT] = count;
    for (let k = 0; k < 3 * count; k++) numbers[at + POINTS + k] = points[k];
    for (let k = 0; k < count; k++) numbers[at + GAPS + k] = gaps[k];
  }

  /** Appends those that another instance has found. */
  append(from: Float64Array, start: int, length: int): void {
    this.numbers = withRoom(this.numbers, this.end + length);
    const { numbers, end } = this;
    for (let k = 0; k < length; k++) numbers[end + k] = from[start + k];
    this.end += length;
  }

  pairAt(at: int): int {
    return this.numbers[at + PAIR] | 0;
  }

  verdictAt(at: int): int {
    return this.numbers[at + VERDICT] | 0;
  }

  after(at: int): int {
    return at + lengthOf(this.verdictAt(at));
  }

  copyNormal(at: int, to: Float32Array, start: int, dimensions: int): void {
    for (let k = 0; k < dimensions; k++) to[start + k] = this.numbers[at + NORMAL + k];
  }

  /** Gives the context back what `add` took from it. */
  recall(context: NarrowPhaseContext, at: int): void {
    const { numbers } = this;
    const { manifold } = context;
    context.time = numbers[at + TIME];
    manifold.normal.x = numbers[at + NORMAL];
    manifold.normal.y = numbers[at + NORMAL + 1];
    manifold.normal.z = numbers[at + NORMAL + 2];
    if (!(this.verdictAt(at) & BEGUN)) return;
    manifold.separation = numbers[at + SEPARATION];
    manifold.count = numbers[at + COUNT] | 0;
    for (let k = 0; k < 3 * manifold.count; k++) manifold.points[k] = numbers[at + POINTS + k];
    for (let k = 0; k < manifold.count; k++) manifold.gaps[k] = numbers[at + GAPS + k];
  }
}
