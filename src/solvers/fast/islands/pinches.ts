/** Tells an island that a kinematic body presses against another fixed one. Iteration would press it as deep into that as into the ram. */
import type { int } from '../../../math/int.ts';
import { dot, load, Vec } from '../../../math/vec.ts';
import { DYNAMIC, KINEMATIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { DEEP_OVERLAP, FEW_CONSTRAINTS, OPPOSED, SINKING, STILL_SPEED } from '../../../state/tolerances.ts';
import { leastGapOf, loadPush } from '../contacts/contact-record.ts';
import { Gathering } from '../direct/gather.ts';
import { MOST_RESCUED, mayBeLent } from './effort.ts';

const island = new Gathering();
const [normal, vector] = [new Vec(), new Vec()];

/** Along `normal`. */
const speedOf = ({ bodies }: State, body: int): number => dot(normal, load(vector, bodies.velocity, body));

/** A ram that has sunk in presses on, though it has stopped. */
const isSunk = (state: State, pair: int): boolean => leastGapOf(state, pair) < -SINKING * state.pairs.size[pair];

/** Whether a fixed body stands against the ram at this end, across the island. @hosted */
export function meetsAnvil(state: State, end: int, most: int): boolean {
  const { bodies, pairs } = state;
  if (!island.gather(state, pairs.body[end ^ 1], most)) return false;
  loadPush(normal, state, end ^ 1);
  const speed = isSunk(state, end >> 1) ? Number.POSITIVE_INFINITY : speedOf(state, pairs.body[end]);
  for (let i = 0; i < 2 * island.pairs.count; i++) {
    const other = 2 * island.pairs.items[i >> 1] + (i & 1);
    const body = pairs.body[other];
    if (bodies.type[body] === DYNAMIC || speedOf(state, body) >= speed) continue;
    if (dot(normal, loadPush(vector, state, other ^ 1)) <= OPPOSED) return true;
  }
  return false;
}

/** A larger island counts only once the ram is deep in it. Until then it may be a heap that is only stirred. */
export function isPinched(state: State, body: int): boolean {
  const { bodies, pairs } = state;
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
    const pair = end >> 1;
    if (pairs.pointCount[pair] === 0 || bodies.type[pairs.body[end ^ 1]] !== KINEMATIC) continue;
    loadPush(normal, state, end);
    const advances = speedOf(state, pairs.body[end ^ 1]) > STILL_SPEED * pairs.size[pair];
    if (!advances && !isSunk(state, pair)) continue;
    const most: int = leastGapOf(state, pair) < -DEEP_OVERLAP * pairs.size[pair] ? MOST_RESCUED : FEW_CONSTRAINTS;
    if (mayBeLent(bodies, body, most) && meetsAnvil(state, end ^ 1, most)) return true;
  }
  return false;
}
