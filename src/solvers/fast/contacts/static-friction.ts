/** Gives each contact that has a static friction of its own one of its two coefficients for the step. */
import { coefficientsOf } from '../../../collision/contacts/materials.ts';
import { add, addScaled, dot, length, load, subtract, Vec } from '../../../math/vec.ts';
import { velocityAt } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { STUCK } from '../../../state/tolerances.ts';
import { DIRECT, looseBodyOf, MOST_LENT, mayBeLent } from '../islands/effort.ts';
import type { Members } from '../members.ts';
import { forceOf, loadNormal, loadRecorded, pointStart, recordStart } from './contact-record.ts';

/** Of the most that friction can be. It is clipped before the last normal force is known, so it does not quite match that. */
const SATURATED = 0.9;

const [normal, point, slip, term] = Array.from({ length: 4 }, () => new Vec());

/** That of the point that slips least: one that holds is a pivot. */
function slipOf(state: State, pair: number): number {
  const { bodies, pairs, contactLayout: layout } = state;
  let least = Number.POSITIVE_INFINITY;
  loadNormal(normal, state, pair);
  for (let i = 0; i < pairs.pointCount[pair]; i++) {
    load(point, bodies.center, pairs.body[2 * pair + 1]);
    add(point, point, loadRecorded(term, state, pointStart(state, pair, i) + layout.point.anchor));
    subtract(
      slip,
      velocityAt(slip, bodies, pairs.body[2 * pair + 1], point),
      velocityAt(term, bodies, pairs.body[2 * pair], point),
    );
    subtract(slip, slip, loadRecorded(term, state, recordStart(state, pair) + layout.drift));
    least = Math.min(least, length(addScaled(slip, slip, normal, -dot(slip, normal))));
  }
  return least;
}

/** Whether the last step ended with friction at its limit, against sliding and twisting together. */
function isSaturated(state: State, pair: number, coefficient: number): boolean {
  const { contacts, contactLayout: layout, space } = state;
  const start = recordStart(state, pair);
  const twisting = space.dimensions === 3 ? contacts.record[start + layout.twistForce] : 0;
  const sliding = loadRecorded(term, state, start + layout.frictionForce);
  return Math.sqrt(dot(sliding, sliding) + twisting * twisting) >= SATURATED * coefficient * forceOf(state, pair);
}

/** Whether the direct solver has its island, or will be lent it. */
function isRigid(state: State, pair: number): boolean {
  const body = looseBodyOf(state, pair);
  return state.bodies.effort[body] === DIRECT || mayBeLent(state.bodies, body, MOST_LENT);
}

/**
 * The direct solver breaks a stuck contact loose by itself. But a soft contact slips a little as it takes its load. So it breaks loose only if its slip goes on growing against all of its
 * static friction, or is more than that could stop within a step under gravity. A slip that would turn round within the step is caught at its turn.
 */
export function chooseFrictions(state: State, members: Members): void {
  const { pairs, contacts, contactLayout: layout, gravity, dt } = state;
  const { items, count } = state.stickyPairs.list();
  for (let i = 0; i < count; i++) {
    const pair = items[i];
    if (pairs.pointCount[pair] === 0 || !members.pairs.has(pair)) continue;
    const { friction, staticFriction } = coefficientsOf(state, pair);
    const at = pairs.contact[pair] * layout.extras.end;
    const [speed, before, least] = [
      slipOf(state, pair),
      contacts.extras[at + layout.extras.slip],
      STUCK * pairs.size[pair],
    ];
    const grows = !isRigid(state, pair) && before > least && speed > before && isSaturated(state, pair, staticFriction);
    const stopping = 2 * speed < -before && speed < (1 + staticFriction) * length(gravity) * dt;
    const loose = speed > least && !stopping && (before < 0 || grows || speed > staticFriction * length(gravity) * dt);
    contacts.extras[at + layout.extras.slip] = loose ? -speed : speed;
    contacts.extras[at + layout.extras.grip] = loose ? 0 : staticFriction - friction;
    contacts.record[recordStart(state, pair) + layout.friction] = loose ? friction : staticFriction;
  }
}
