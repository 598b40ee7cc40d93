/** What the leaves of the fast solver are traced with: the places of its working memory. */
import { mul } from '../../../lanes/arithmetic.ts';
import type { Lane, Node } from '../../../lanes/graph.ts';
import { array } from '../../../lanes/scalar.ts';
import type { Lanes } from '../../../lanes/vectors.ts';
import type { Members } from '../../../math/layout.ts';
import { CONTACT, CONTACT_EXTRAS, CONTACT_POINT, contactLayout } from '../../../state/contacts.ts';
import type { Index, Places, Scope } from '../../../state/places.kernel.ts';
import { BODY, LANES, type Layouts, layoutsFor, SOLVER_BODY } from './layouts.ts';
import { STEP, STEP_LAYOUT, type WorkArray } from './work.ts';

export const FLOATS = array('floats', 'Float32');
const RECORDS = array('contacts.record', 'Float32');

export const work = (name: WorkArray): Node => array(`work.${name}`, 'Int32');

export const stepOf = (scope: Scope): Places<typeof STEP> =>
  scope.record(array('work.numbers', 'Float64'), 0, STEP, STEP_LAYOUT);

export const solverBodyAt = (scope: Scope, start: Index): Places<typeof SOLVER_BODY> =>
  scope.record(FLOATS, start, SOLVER_BODY, layoutsFor(scope.dimensions).solverBody);

/** One lane of a bundle. */
export const laneAt = <M extends Members>(
  scope: Scope,
  lane: Index,
  members: M,
  layout: (layouts: Layouts) => Record<keyof M, number>,
): Places<M> => scope.record(FLOATS, lane, members, layout(layoutsFor(scope.dimensions)), LANES);

export const bodyAt = (scope: Scope, lane: Index): Places<typeof BODY> => laneAt(scope, lane, BODY, ({ body }) => body);

export const contactAt = (scope: Scope, start: Index): Places<typeof CONTACT> =>
  scope.record(RECORDS, start, CONTACT, contactLayout(scope.dimensions));

export const pointAt = (scope: Scope, start: Index): Places<typeof CONTACT_POINT> =>
  scope.record(RECORDS, start, CONTACT_POINT, contactLayout(scope.dimensions).point);

export const recordOf = (scope: Scope, pair: Index): Lane =>
  mul(scope.pair(pair).contact.value, contactLayout(scope.dimensions).stride);

export function extrasOf(scope: Scope, pair: Index): Places<typeof CONTACT_EXTRAS> {
  const { extras } = contactLayout(scope.dimensions);
  const start = mul(scope.pair(pair).contact.value, extras.end);
  return scope.record(array('contacts.extras', 'Float32'), start, CONTACT_EXTRAS, extras);
}

export function motionOf(scope: Scope, row: Index): Lanes {
  const body = scope.body(row);
  return [...body.velocity.get(), ...body.angularVelocity.get()];
}
