/**
 * Bodies that slide on a face that turns come to approach a little in each step, since its contact does not turn with it. That is
 * no impact. How much is noted before the solve, which changes the velocities that it follows from.
 */
import { IntList, withRoom } from '../../../math/int-list.ts';
import { length, load, Vec } from '../../../math/vec.ts';
import { relativeVelocity } from '../../../state/bodies.ts';
import { STOPPED } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';

const vector = new Vec();

export class Creep {
  /** By pair row, and 0 but for those in `noted`. */
  private speeds: Float64Array = new Float64Array(0);
  private readonly noted = new IntList();

  /** For those of a list of pairs that have met before: Coriolis's term over a whole step of `dt`, and the centripetal. */
  measure({ bodies, pairs }: State, list: Int32Array, dt: number): void {
    const { turnStride, angularVelocity } = bodies;
    const { noted } = this;
    while (noted.count > 0) this.speeds[noted.items[--noted.count]] = 0;
    this.speeds = withRoom(this.speeds, pairs.capacity);
    for (let i = 1; i <= list[0]; i++) {
      const pair = list[i];
      if (!(pairs.flags[pair] & STOPPED)) continue;
      const a = pairs.body[2 * pair];
      const b = pairs.body[2 * pair + 1];
      const spin = length(load(vector, angularVelocity, a)) + length(load(vector, angularVelocity, b));
      const slide = length(relativeVelocity(vector, bodies, a, b)) * dt;
      this.speeds[pair] = spin * (2 * slide + turnStride[a] + turnStride[b]);
      noted.push(pair);
    }
  }

  explains(pair: number, speed: number): boolean {
    return speed < this.speeds[pair];
  }
}
