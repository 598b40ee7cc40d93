/** Where bodies' paths bend within a step. They are noted only in a world with sensors, and forgotten before the next step. */
import { IntList, withRoom } from '../math/int-list.ts';
import { Quat } from '../math/quat.ts';
import { REAL_ZERO } from '../math/real.ts';
import { Vec } from '../math/vec.ts';

export class Waypoint {
  /** From the start of the step. */
  time = REAL_ZERO;
  /** Whether the solver gave the pose here, and the velocities that the body leaves with. If not, it gave an impact. */
  posed = false;
  readonly center = new Vec();
  readonly rotation = new Quat();
  /** For an impact, these are from the start of the step. */
  readonly velocity = new Vec();
  readonly spin = new Vec();
  /** The velocity that an impact's normal impulse would add to the body if it were free. */
  readonly kick = new Vec();
  /** The same body's next, in the order of time. */
  next: Waypoint | null = null;
}

export class Waypoints {
  private readonly pool: Waypoint[] = [];
  /** For each waypoint in use, its body. */
  private readonly bodies = new IntList();
  /** By body row: one more than the place in the pool of its first waypoint, and of its last. */
  private first: Int32Array = new Int32Array(0);
  private last: Int32Array = new Int32Array(0);

  firstOf(body: number): Waypoint | null {
    return body < this.first.length && this.first[body] > 0 ? this.pool[this.first[body] - 1] : null;
  }

  /** Returns a waypoint to be filled in. */
  add(body: number, time: number, posed: boolean): Waypoint {
    const { pool, bodies } = this;
    if (bodies.count === pool.length) pool.push(new Waypoint());
    const added = pool[bodies.count];
    bodies.push(body);
    this.first = withRoom(this.first, body + 1);
    this.last = withRoom(this.last, body + 1);
    added.time = time;
    added.posed = posed;
    added.next = this.firstOf(body);
    if (added.next && added.next.time <= time) {
      const last = pool[this.last[body] - 1];
      let before = last.time <= time ? last : added.next;
      while (before.next && before.next.time <= time) before = before.next;
      added.next = before.next;
      before.next = added;
    } else this.first[body] = bodies.count;
    if (!added.next) this.last[body] = bodies.count;
    return added;
  }

  forget(body: number): void {
    if (body < this.first.length) this.first[body] = 0;
  }

  clear(): void {
    const { bodies } = this;
    while (bodies.count > 0) this.forget(bodies.items[--bodies.count]);
  }
}
