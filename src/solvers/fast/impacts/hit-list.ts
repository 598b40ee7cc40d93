/** The hits of one round, in an order and in groups that no body elsewhere has a say in. */
import type { int } from '../../../math/int.ts';
import { IntList } from '../../../math/int-list.ts';
import { KeyedList } from '../../../math/keyed-list.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { SIMULTANEOUS } from '../../../state/tolerances.ts';
import type { Work } from '../memory/work.ts';
import { Hit } from './hit.ts';

function rootOf(parentOf: Int32Array, body: int): int {
  let root = body;
  for (; parentOf[root] !== root; root = parentOf[root]) parentOf[root] = parentOf[parentOf[root]];
  return root;
}

export class HitList {
  /** The first `count` are in use. */
  readonly hits: Hit[] = [];
  count: int = 0;
  /** After `group`: where each group starts. */
  readonly groups = new IntList();
  /** After `keepEarliest`: the pairs of the strikes that it took out. */
  readonly postponed = new IntList();
  private readonly spare: Hit[] = [];
  private readonly keyed = new KeyedList();

  /** The one after the last, which `count` may then take in. */
  get vacant(): Hit {
    if (this.count === this.hits.length) {
      this.hits.push(new Hit());
      this.spare.push(this.hits[this.count]);
    }
    return this.hits[this.count];
  }

  /** Takes out the strikes that come after another on one of their bodies. */
  keepEarliest({ bodies, pairs }: State, { firstHitOf }: Work): void {
    const { hits, count, postponed } = this;
    for (let i = 0; i < count; i++) firstHitOf[hits[i].bodyA] = firstHitOf[hits[i].bodyB] = NONE;
    for (let i = 0; i < 2 * count; i++) {
      const hit = hits[i >> 1];
      const body = i & 1 ? hit.bodyB : hit.bodyA;
      if (bodies.type[body] === DYNAMIC && (firstHitOf[body] === NONE || hit.time < hits[firstHitOf[body]].time))
        firstHitOf[body] = i >> 1;
    }
    this.keyed.count = postponed.count = 0;
    for (let i = 0; i < count; i++) {
      const { pair, time, approach, bodyA, bodyB } = hits[i];
      const timeA = firstHitOf[bodyA] === NONE ? time : hits[firstHitOf[bodyA]].time;
      const timeB = firstHitOf[bodyB] === NONE ? time : hits[firstHitOf[bodyB]].time;
      if ((time - Math.min(timeA, timeB)) * approach > SIMULTANEOUS * pairs.size[pair]) postponed.push(pair);
      else this.keyed.add(pairs.shape[2 * pair + 1], pairs.shape[2 * pair], pairs.child[pair], i);
    }
    this.sortKept();
  }

  /** Brings together, in the order that they have, those that dynamic bodies join. */
  group({ bodies: { type } }: State, { parentOf, firstHitOf }: Work): void {
    const { hits, spare, groups, count } = this;
    for (let i = 0; i < count; i++) {
      const { bodyA, bodyB } = hits[i];
      parentOf[bodyA] = bodyA;
      parentOf[bodyB] = bodyB;
      firstHitOf[bodyA] = firstHitOf[bodyB] = NONE;
    }
    for (let i = 0; i < count; i++) {
      const { bodyA, bodyB } = hits[i];
      if (type[bodyA] === DYNAMIC && type[bodyB] === DYNAMIC)
        parentOf[rootOf(parentOf, bodyA)] = rootOf(parentOf, bodyB);
    }
    for (let i = count - 1; i >= 0; i--) {
      const hit = hits[i];
      hit.root = rootOf(parentOf, type[hit.bodyA] === DYNAMIC ? hit.bodyA : hit.bodyB);
      hit.nextInGroup = firstHitOf[hit.root];
      firstHitOf[hit.root] = i;
    }
    groups.count = 0;
    for (let i = 0, end = 0; i < count; i++) {
      if (firstHitOf[hits[i].root] !== i) continue;
      groups.push(end);
      for (let member = i; member !== NONE; member = hits[member].nextInGroup) spare[end++] = hits[member];
      hits[i].groupEnd = end;
    }
    for (let i = 0; i < count; i++) hits[i] = spare[i];
  }

  /** By their shapes, since the rows of their pairs depend on all other pairs. The others go behind them, to be used again. */
  private sortKept(): void {
    const { hits, spare, keyed, count } = this;
    for (let i = 0, kept = 0, end = keyed.count; i < count; i++) {
      if (kept < keyed.count && keyed.valueAt(kept) === i) kept++;
      else spare[end++] = hits[i];
    }
    keyed.sortByKeys();
    for (let i = 0; i < keyed.count; i++) spare[i] = hits[keyed.valueAt(i)];
    for (let i = 0; i < count; i++) hits[i] = spare[i];
    this.count = keyed.count;
  }
}
