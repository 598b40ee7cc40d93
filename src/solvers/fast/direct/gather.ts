/** Finds an island's bodies and constraints by walking from one of its bodies. */

import { type IntList, withRoom } from '../../../math/int-list.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { bodyOfTerm, coupledPartOf } from '../../joint-measures.ts';
import { Island } from './island.ts';

export class Gathering extends Island {
  /** Returns whether the island has no more than `most` constraints. If it has, the walk is cut short. */
  gather(state: State, first: number, most = Number.POSITIVE_INFINITY): boolean {
    const { bodies, pairs, awakePairs } = state;
    this.begin(state, first);
    for (let i = 0; i < this.bodies.count; i++) {
      const body = this.bodies.items[i];
      this.followJoints(state, body);
      for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end])
        if (pairs.pointCount[end >> 1] > 0 && awakePairs.has(end >> 1)) this.follow(state, this.pairs, pairs.body, end);
      if (this.joints.count + this.pairs.count > most || this.bodies.count > most + 1) return false;
    }
    this.end(state);
    return true;
  }

  /** The same for a figure: only what joints hold together is `dynamic`, and `most` counts those. All that it touches comes after. */
  gatherFigure(state: State, first: number, most: number): boolean {
    const { bodies, pairs } = state;
    this.begin(state, first);
    for (let i = 0; i < this.bodies.count && this.joints.count <= most; i++)
      this.followJoints(state, this.bodies.items[i]);
    if (this.joints.count > most) return false;
    for (let i = 0; i < this.bodies.count; i++) {
      for (let end = bodies.firstEnd[this.bodies.items[i]]; end !== NONE; end = pairs.nextEnd[end]) {
        const listed = !(end & 1) && this.places[pairs.body[end ^ 1]] !== 0;
        if (pairs.pointCount[end >> 1] > 0 && pairs.touching[end >> 1] > 0 && !listed) this.pairs.push(end >> 1);
      }
    }
    this.end(state);
    return true;
  }

  private begin({ bodies }: State, first: number): void {
    for (let i = 0; i < this.bodies.count; i++) this.places[this.bodies.items[i]] = 0;
    this.places = withRoom(this.places, bodies.capacity);
    this.bodies.count = this.joints.count = this.pairs.count = 0;
    this.include(first);
  }

  private followJoints(state: State, body: number): void {
    const { bodies, joints, awakeJoints } = state;
    for (let end = bodies.firstJointEnd[body]; end !== NONE; end = joints.nextEnd[end])
      if (awakeJoints.has(end >> 1)) this.follow(state, this.joints, joints.body, end);
  }

  private end(state: State): void {
    const { joints, pairs } = state;
    this.dynamic = this.bodies.count;
    this.includeEnds(this.joints, joints.body);
    this.includeEnds(this.pairs, pairs.body);
    for (let i = 0; i < this.joints.count; i++) {
      const part = coupledPartOf(state, this.joints.items[i]);
      for (let k = 0; k < 4 && part >= 0; k++) this.include(bodyOfTerm(state, part, k >> 1, k & 1));
    }
  }

  private include(body: number): void {
    if (this.places[body] !== 0) return;
    this.bodies.push(body);
    this.places[body] = this.bodies.count;
  }

  /** A constraint between dynamic bodies is listed from its end B. */
  private follow({ bodies }: State, list: IntList, ends: Int32Array, end: number): void {
    const moves = bodies.type[ends[end ^ 1]] === DYNAMIC;
    if (moves) this.include(ends[end ^ 1]);
    if (!moves || end & 1) list.push(end >> 1);
  }

  private includeEnds({ items, count }: IntList, ends: Int32Array): void {
    for (let i = 0; i < 2 * count; i++) this.include(ends[2 * items[i >> 1] + (i & 1)]);
  }
}
