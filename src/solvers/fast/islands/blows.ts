/** Lends the direct solver an island in which a resting body is struck, or two lone bodies meet face to face. */
import type { int } from '../../../math/int.ts';
import { dot, length, Vec } from '../../../math/vec.ts';
import { DYNAMIC, relativeVelocity } from '../../../state/bodies.ts';
import { BOUNCY } from '../../../state/pairs.ts';
import { MATERIAL, RESTITUTION } from '../../../state/shapes.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { FEW_CONSTRAINTS, SLEEP_SPEED } from '../../../state/tolerances.ts';
import { loadNormal } from '../contacts/contact-record.ts';
import { isUpright } from '../impacts/supports.ts';
import type { Workspace } from '../memory/workspace.ts';
import { looseBodyOf, MOST_LENT, MOST_RESCUED, mayBeLent } from './effort.ts';
import { lendIsland, lendStack } from './loans.ts';

/** Of the blow's speed. A body that moves slower on its support rests there. */
const STILL = 0.05;
/** Of the mass of what a body comes down on. */
const HEAVY = 4;

const [normal, relative] = [new Vec(), new Vec()];

/** How far it moves in a step on the body that it lies stillest on, but for that of this pair. If `loose`, on a dynamic one. */
function wayOnSupport({ bodies, pairs, dt }: State, body: int, pair: int, loose: boolean): number {
  const { turnStride, type } = bodies;
  let least = Number.POSITIVE_INFINITY;
  if (type[body] !== DYNAMIC) return least;
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
    const other = pairs.body[end ^ 1];
    if (end >> 1 === pair || pairs.pointCount[end >> 1] === 0 || pairs.touching[end >> 1] === 0) continue;
    if (loose && type[other] !== DYNAMIC) continue;
    least = Math.min(least, length(relativeVelocity(relative, bodies, body, other)));
  }
  return Math.max(least * dt, turnStride[body]);
}

const isElastic = ({ shapes, pairs }: State, end: int): boolean =>
  shapes.material[MATERIAL * pairs.shape[end] + RESTITUTION] > 0;

/** Whether the upper body comes down on the ground, or on a far lighter one. What is struck then cannot give way. */
function isSlam(state: State, pair: int): boolean {
  const { bodies, pairs, gravity } = state;
  const upper = 2 * pair + +(dot(gravity, loadNormal(normal, state, pair)) < 0);
  const lower = bodies.inverseMass[pairs.body[upper ^ 1]];
  return isUpright(state, normal) && (lower === 0 || lower > HEAVY * bodies.inverseMass[pairs.body[upper]]);
}

/**
 * Iteration passes a blow on one point at a time, so the striker sinks in, and is thrown back by the force that builds up.
 * A stack that lands is struck by the ground.
 */
export function weighBlow(state: State, workspace: Workspace, pair: int): void {
  const { bodies, pairs, dt } = state;
  const { turnStride, crowd, type } = bodies;
  const body = looseBodyOf(state, pair);
  if (!mayBeLent(bodies, body, MOST_RESCUED)) return;
  const a = pairs.body[2 * pair];
  const b = pairs.body[2 * pair + 1];
  const lands = type[a] !== DYNAMIC || type[b] !== DYNAMIC;
  const among = lands ? crowd[body] : Math.max(crowd[a], crowd[b]);
  if (among > MOST_RESCUED || (among > FEW_CONSTRAINTS && !isSlam(state, pair))) return;
  const alone = !lands && among <= 1;
  if (alone && pairs.pointCount[pair] > 1 && lendIsland(state, workspace, body, 1)) return;
  const way =
    dot(relativeVelocity(relative, bodies, a, b), loadNormal(normal, state, pair)) * dt + turnStride[a] + turnStride[b];
  if (!(way > workspace.stepContext.fall)) return;
  const stirring = Math.min(wayOnSupport(state, a, pair, lands), wayOnSupport(state, b, pair, lands));
  if (stirring > STILL * way) return;
  // Blows on a heap that is settling or bouncing are many, and their rebounds are lost in its tumult.
  const bounces = (pairs.flags[pair] & BOUNCY) !== 0;
  // Among elastic bodies, only a blow from above meets supports. One from the side scatters them, as in pool.
  const scatters = isElastic(state, 2 * pair) && isElastic(state, 2 * pair + 1) && !isUpright(state, normal);
  const still = stirring <= SLEEP_SPEED * pairs.size[pair] * dt && !(bounces && (lands || scatters));
  if (still)
    lendStack(state, workspace, body, !bounces && isSlam(state, pair) ? MOST_RESCUED : FEW_CONSTRAINTS, +lands);
  else if (!lands && among <= MOST_LENT) lendIsland(state, workspace, body, MOST_LENT);
}
