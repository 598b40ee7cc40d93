/** What follows when a contact begins. */

import { recordCoefficients } from '../../../collision/contacts/materials.ts';
import type { int } from '../../../math/int.ts';
import type { XYZ } from '../../../math/vec.ts';
import { takeColour } from '../../../state/colours.ts';
import { wakeIfAsleep } from '../../../state/sleep.ts';
import type { State } from '../../../state/state.ts';
import { addRow } from '../../../state/table.ts';
import { FEW_CONSTRAINTS, UNEVEN } from '../../../state/tolerances.ts';
import { DIRECT, OUTDATED } from '../islands/effort.ts';
import type { StepContext } from '../step-context.ts';
import { pulls } from './followed-side.ts';

/** It wakes the two bodies. @hosted */
export function takeContactRow(state: State, a: int, b: int): int {
  wakeIfAsleep(state, a);
  wakeIfAsleep(state, b);
  return addRow(state.contacts);
}

/** Gives a pair a contact with no points, and a colour. An island's effort is chosen again if it may change its method. */
export function beginContact(state: State, pair: int, normal: XYZ, step: StepContext): void {
  const { bodies, pairs, contacts, gravity, contactLayout: layout } = state;
  const { inverseMass, effort, planned, crowd } = bodies;
  const a = pairs.body[2 * pair];
  const b = pairs.body[2 * pair + 1];
  const contact = takeContactRow(state, a, b);
  const { record, extras } = contacts;
  contacts.pair[contact] = pair;
  pairs.contact[pair] = contact;
  pairs.colour[pair] = takeColour(bodies, bodies.colours, a, b);
  for (let k = contact * layout.stride; k < (contact + 1) * layout.stride; k++) record[k] = 0;
  for (let k = contact * layout.extras.end; k < (contact + 1) * layout.extras.end; k++) extras[k] = 0;
  recordCoefficients(state, pair);

  const lighter = Math.max(inverseMass[a], inverseMass[b]);
  const heavier = Math.min(inverseMass[a], inverseMass[b]);
  const links = Math.max(crowd[a], crowd[b]) <= FEW_CONSTRAINTS && pulls(state, pair, normal);
  if (heavier > 0 && (effort[a] === DIRECT || lighter > UNEVEN * heavier || links)) {
    planned[a] |= OUTDATED;
    planned[b] |= OUTDATED;
  }
  // Until its force is known, it is taken to carry the heavier body; but of a far heavier one, only what leans on it.
  const downwards = gravity.x * normal.x + gravity.y * normal.y + gravity.z * normal.z;
  const leaning = heavier === 0 ? 0 : (inverseMass[a] === heavier ? downwards : -downwards) / heavier;
  const carried = step.weight / (heavier === 0 ? lighter : Math.max(heavier, lighter / UNEVEN));
  record[contact * layout.stride + layout.squeeze] =
    ((lighter + heavier) * Math.max(carried, leaning)) / pairs.size[pair];
}
