/** The hits of one round, in an order and in groups that no body elsewhere has a say in. */
import { IntList, withRoom } from '../../../math/int-list.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { Hit } from './hit.ts';

export class HitList {
  /** The first `count` are in use. */
  readonly items: Hit[] = [];
  count = 0;
  /** After `group`: where each group ends. */
  readonly ends = new IntList();
  private readonly spare: Hit[] = [];
  private readonly order = new IntList();
  /** By body row: its parent in a union-find forest, and for a root the first hit of its group. By hit: the next. */
  private parent: Int32Array = new Int32Array(0);
  private first: Int32Array = new Int32Array(0);
  private next: Int32Array = new Int32Array(0);

  /** The one after the last, which `count` may then take in. */
  get vacant(): Hit {
    if (this.count === this.items.length) this.items.push(new Hit());
    return this.items[this.count];
  }

  /** By their shapes, since the rows of their pairs depend on all other pairs. */
  sort({ pairs: { shape, child } }: State): void {
    const { items, order, count } = this;
    order.count = 0;
    for (let i = 0; i < count; i++) {
      const hit = items[i];
      hit.shapeA = shape[2 * hit.pair];
      hit.shapeB = shape[2 * hit.pair + 1];
      hit.child = child[hit.pair];
      order.push(i);
    }
    order.sort(this.compare);
    this.rearrange();
  }

  /** Brings together, in the order that they have, those that dynamic bodies join. */
  group({ bodies, pairs: { body } }: State): void {
    const { items, order, ends, count } = this;
    this.parent = withRoom(this.parent, bodies.capacity);
    this.first = withRoom(this.first, bodies.capacity);
    this.next = withRoom(this.next, count);
    const { parent, first, next } = this;
    for (let i = 0; i < 2 * count; i++) {
      const row = body[2 * items[i >> 1].pair + (i & 1)];
      parent[row] = row;
      first[row] = NONE;
    }
    for (let i = 0; i < count; i++) {
      const a = body[2 * items[i].pair];
      const b = body[2 * items[i].pair + 1];
      if (bodies.type[a] === DYNAMIC && bodies.type[b] === DYNAMIC) parent[this.rootOf(a)] = this.rootOf(b);
    }
    for (let i = count - 1; i >= 0; i--) {
      const end = 2 * items[i].pair;
      items[i].root = this.rootOf(body[bodies.type[body[end]] === DYNAMIC ? end : end + 1]);
      next[i] = first[items[i].root];
      first[items[i].root] = i;
    }
    order.count = ends.count = 0;
    for (let i = 0; i < count; i++) {
      if (first[items[i].root] !== i) continue;
      for (let member = i; member !== NONE; member = next[member]) order.push(member);
      ends.push(order.count);
    }
    this.rearrange();
  }

  private readonly compare = (i: number, j: number): number => {
    const a = this.items[i];
    const b = this.items[j];
    return a.shapeB - b.shapeB || a.shapeA - b.shapeA || a.child - b.child;
  };

  private rootOf(body: number): number {
    const { parent } = this;
    let root = body;
    for (; parent[root] !== root; root = parent[root]) parent[root] = parent[parent[root]];
    return root;
  }

  private rearrange(): void {
    const { items, spare, order } = this;
    for (let i = 0; i < order.count; i++) spare[i] = items[order.items[i]];
    for (let i = 0; i < order.count; i++) items[i] = spare[i];
  }
}
