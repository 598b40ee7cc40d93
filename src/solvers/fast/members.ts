/** What a step advances: all that is awake or, in a retake, some of it. */
import { DYNAMIC } from '../../state/bodies.ts';
import { RowSet } from '../../state/row-set.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';

export class Members {
  bodies = new RowSet();
  pairs = new RowSet();
  joints = new RowSet();
  /** How many times the world's step was halved to give this one. */
  readonly depth: number;

  constructor(depth: number) {
    this.depth = depth;
  }

  /** Makes them all that is awake. */
  takeAll({ awakeBodies, awakePairs, awakeJoints }: State): void {
    this.bodies = awakeBodies;
    this.pairs = awakePairs;
    this.joints = awakeJoints;
  }

  /** Whether a body moves, but not in this step. It is already where the world's step ends. */
  leavesOut({ awakeBodies }: State, body: number): boolean {
    return this.depth > 0 && awakeBodies.has(body) && !this.bodies.has(body);
  }

  /** Takes in the bodies that these have woken, and lists their pairs and joints anew. */
  follow(state: State): void {
    if (this.depth === 0) return;
    for (let known = NONE; known < this.bodies.size; ) {
      known = this.bodies.size;
      this.pairs.clear();
      this.joints.clear();
      const { items, count } = this.bodies.list();
      for (let i = 0; i < count; i++) if (state.bodies.type[items[i]] === DYNAMIC) this.followBody(state, items[i]);
    }
  }

  private followBody(state: State, body: number): void {
    const { bodies, pairs, joints, awakePairs } = state;
    for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
      const other = pairs.body[end ^ 1];
      if (pairs.pointCount[end >> 1] > 0 && bodies.type[other] === DYNAMIC) this.bodies.add(other);
      if (awakePairs.has(end >> 1) && !this.leavesOut(state, other)) this.pairs.add(end >> 1);
    }
    for (let end = bodies.firstJointEnd[body]; end !== NONE; end = joints.nextEnd[end]) {
      if (bodies.type[joints.body[end ^ 1]] === DYNAMIC) this.bodies.add(joints.body[end ^ 1]);
      this.joints.add(end >> 1);
    }
  }
}
