/** Gives an island to the direct solver for one step, and then its effort back. */
import type { int } from '../../../math/int.ts';
import { length, Vec } from '../../../math/vec.ts';
import { DYNAMIC, relativeVelocity } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { FEW_CONSTRAINTS, SLEEP_SPEED } from '../../../state/tolerances.ts';
import { turnsWith } from '../contacts/carriers.ts';
import { Gathering } from '../direct/gather.ts';
import type { Workspace } from '../memory/workspace.ts';
import { DIRECT, MOST_LENT } from './effort.ts';

/** Of an island's bodies. */
const FEW_TUMBLING = 0.125;
/** Of an island's mass. */
const HEAVY_SHARE = 0.2;

const island = new Gathering();
const relative = new Vec();

function lendGathered({ bodies: { effort } }: State, { lent }: Workspace): void {
  for (let i = 0; i < island.dynamic; i++) {
    const body = island.bodies.items[i];
    lent.push(body);
    lent.push(effort[body]);
    effort[body] = DIRECT;
  }
}

/** Returns whether it has no more than `most` constraints, and was lent. @hosted */
export function lendIsland(state: State, workspace: Workspace, first: int, most: int): boolean {
  const isSmall = island.gather(state, first, most);
  if (isSmall) lendGathered(state, workspace);
  return isSmall;
}

/** For what touches a moving body. Past `MOST_LENT` constraints, nearly all of it must turn with that. @hosted */
export function lendRiding(state: State, workspace: Workspace, first: int, carrier: int, most: int): void {
  if (!island.gather(state, first, most)) return;
  let tumbling = 0;
  for (let i = 0; i < island.dynamic; i++) tumbling += +!turnsWith(state, carrier, island.bodies.items[i]);
  if (island.pairs.count <= MOST_LENT || tumbling <= FEW_TUMBLING * island.dynamic) lendGathered(state, workspace);
}

/** Whether the gathered bodies that touch lie still on each other, on the whole. */
function movesAsOne({ bodies, pairs }: State): boolean {
  const { items, count } = island.pairs;
  let stirring = 0;
  for (let i = 0; i < count; i++) {
    const a = pairs.body[2 * items[i]];
    const b = pairs.body[2 * items[i] + 1];
    if (pairs.touching[items[i]] === 0 || bodies.type[a] !== DYNAMIC || bodies.type[b] !== DYNAMIC) continue;
    stirring += length(relativeVelocity(relative, bodies, a, b)) / pairs.size[items[i]];
  }
  return stirring <= SLEEP_SPEED * count;
}

function hasHeavyBody({ bodies: { mass } }: State): boolean {
  let [total, heaviest] = [0, 0];
  for (let i = 0; i < island.dynamic; i++) {
    total += mass[island.bodies.items[i]];
    heaviest = Math.max(heaviest, mass[island.bodies.items[i]]);
  }
  return heaviest >= HEAVY_SHARE * total;
}

/**
 * For a stack that lands or is struck. A large one must be still all through, and what strikes it must be heavy beside it.
 * The blow may leave it at rest under a load that its effort was not chosen for, so it is then planned as if it had just
 * been set down. @hosted
 */
export function lendStack(state: State, workspace: Workspace, first: int, most: int, lands: int): void {
  if (!island.gather(state, first, most)) return;
  if (island.pairs.count > FEW_CONSTRAINTS && !((lands || hasHeavyBody(state)) && movesAsOne(state))) return;
  lendGathered(state, workspace);
  for (let i = 0; i < island.dynamic; i++) state.bodies.planned[island.bodies.items[i]] = 0;
}

/** After the solve. */
export function returnLentIslands({ bodies }: State, { lent }: Workspace): void {
  for (let i = 0; i < lent.count; i += 2) bodies.effort[lent.items[i]] = lent.items[i + 1];
}
