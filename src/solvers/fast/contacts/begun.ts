/** What follows from the contacts that begin in a step. They are taken in an order that the rows of their pairs cannot reach. */
import { IntList } from '../../../math/int-list.ts';
import { takeColour } from '../../../state/colours.ts';
import type { State } from '../../../state/state.ts';
import { UNEVEN } from '../../../state/tolerances.ts';
import { DIRECT, OUTDATED } from '../islands/effort.ts';

const begun = new IntList();
/** Three numbers for each of those: its shapes B and A, and the child of A. */
const keys = new IntList();
const order = new IntList();

export function noteBegun(pair: number): void {
  begun.push(pair);
}

function compareKeys(i: number, j: number): number {
  const { items } = keys;
  return items[3 * i] - items[3 * j] || items[3 * i + 1] - items[3 * j + 1] || items[3 * i + 2] - items[3 * j + 2];
}

/** Colours them, and has an island's effort chosen again if one of them may change its method. */
export function admitContacts({ bodies, pairs }: State): void {
  const { inverseMass, effort, planned } = bodies;
  keys.count = order.count = 0;
  for (let i = 0; i < begun.count; i++) {
    keys.push(pairs.shape[2 * begun.items[i] + 1]);
    keys.push(pairs.shape[2 * begun.items[i]]);
    keys.push(pairs.child[begun.items[i]]);
    order.push(i);
  }
  order.sort(compareKeys);
  for (let i = 0; i < order.count; i++) {
    const pair = begun.items[order.items[i]];
    const a = pairs.body[2 * pair];
    const b = pairs.body[2 * pair + 1];
    pairs.colour[pair] = takeColour(bodies, bodies.colours, a, b);
    const heavier = Math.min(inverseMass[a], inverseMass[b]);
    if (heavier > 0 && (effort[a] === DIRECT || Math.max(inverseMass[a], inverseMass[b]) > UNEVEN * heavier))
      planned[a] = planned[b] = OUTDATED;
  }
  begun.count = 0;
}
