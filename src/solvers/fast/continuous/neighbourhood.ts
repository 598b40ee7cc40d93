/** Chooses the bodies that are to take a step again: those that went wrong, and all that they could then reach. */
import { areSolid } from '../../../collision/broad-phase/filter.ts';
import { BOX } from '../../../math/box-tree.ts';
import { IntList, withRoom } from '../../../math/int-list.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { SENSING } from '../../../state/pairs.ts';
import { RowSet } from '../../../state/row-set.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { RETAKE_BUDGET } from '../../../state/tolerances.ts';
import { isInLargeIsland } from '../islands/effort.ts';
import { Members } from '../members.ts';

const walk = new IntList();
const walked = new RowSet();
const nearby = new IntList();
const box = new Float64Array(BOX);

export class Neighbourhood {
  /** Those of the step that may go wrong, and those of its retake. */
  readonly members: Members;
  readonly chosen: Members;
  /** The most bodies, contacts and joints that can be afforded together, for a fault of the least worth. */
  readonly most: number;
  /** Bodies that were found to be among too many, and by row the worth for which they were. */
  private readonly crowded = new RowSet();
  private refused: Uint8Array = new Uint8Array(0);

  constructor(members: Members) {
    this.members = members;
    this.chosen = new Members(members.depth + 1);
    this.most = RETAKE_BUDGET >> this.chosen.depth;
  }

  clear(): void {
    this.chosen.bodies.clear();
    this.crowded.clear();
  }

  /** Whether it is already known that a body cannot take the step again. */
  isCrowded({ bodies }: State, body: number, worth: number): boolean {
    if (isInLargeIsland(bodies, body, this.most * worth)) return true;
    return bodies.type[body] === DYNAMIC && this.crowded.has(body) && this.refused[body] >= worth;
  }

  /** For two bodies that went into each other. Returns whether they will take the step again. */
  choose(state: State, a: number, b: number, worth: number): boolean {
    const { stride, offCourse, type, capacity } = state.bodies;
    const most = this.most * worth;
    const reach = Math.max(stride[a] + offCourse[a], stride[b] + offCourse[b]);
    walk.count = 0;
    this.visit(a);
    this.visit(b);
    let cost = state.overflowed.size > 0 ? most : 0;
    // Pairs and joints are followed first. In a heap they show that it is too dear, with no search of the tree.
    for (let followed = 0, searched = 0; searched < walk.count && cost + walk.count <= most; ) {
      const follows = followed < walk.count;
      const body = walk.items[follows ? followed++ : searched++];
      if (type[body] !== DYNAMIC) continue;
      if (!follows) this.visitWithin(state, body, reach);
      else cost += this.isCrowded(state, body, worth) ? most : this.visitLinked(state, body);
    }
    const afforded = cost + walk.count <= most;
    this.refused = withRoom(this.refused, capacity);
    for (let i = 0; i < walk.count; i++) {
      const body = walk.items[i];
      walked.delete(body);
      if (!this.isCrowded(state, body, worth)) this.refused[body] = afforded ? 0 : worth;
      (afforded ? this.chosen.bodies : this.crowded).add(body);
    }
    return afforded;
  }

  private visit(body: number): void {
    if (!this.members.bodies.has(body) || this.chosen.bodies.has(body) || walked.has(body)) return;
    walked.add(body);
    walk.push(body);
  }

  /** Returns its share of its contacts and joints. */
  private visitLinked({ bodies, pairs, joints }: State, body: number): number {
    let constraints = 0;
    for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
      if (!(pairs.flags[end >> 1] & SENSING)) this.visit(pairs.body[end ^ 1]);
      if (pairs.pointCount[end >> 1] > 0) constraints++;
    }
    for (let end = bodies.firstJointEnd[body]; end !== NONE; end = joints.nextEnd[end], constraints++)
      this.visit(joints.body[end ^ 1]);
    return constraints / 2;
  }

  private visitWithin(state: State, body: number, reach: number): void {
    const { bodies, shapes } = state;
    for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) {
      for (let k = 0; k < BOX; k++) box[k] = shapes.bounds[BOX * shape + k] + (k < 3 ? -reach : reach);
      nearby.count = 0;
      state.movingTree.query(box, 0, nearby);
      for (let i = 0; i < nearby.count; i++) {
        const other = nearby.items[i];
        if (areSolid(state, shape, other)) this.visit(shapes.body[other]);
      }
    }
  }
}
