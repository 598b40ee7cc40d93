/**
 * A link that its contacts pull apart, as a ring in a chain, is turned back with a stiffness of the pull times its arm. Its rows are
 * fixed for the step, so a shake that is quicker than the step would grow. So such a link is damped.
 */
import type { int } from '../../../math/int.ts';
import { add, dot, load, Vec } from '../../../math/vec.ts';
import type { State } from '../../../state/state.ts';
import { loadRecorded, pointStart, recordStart } from '../contacts/contact-record.ts';
import type { System } from './system.ts';
import { NORMAL } from './tables.ts';

/** Times what an implicit step would give, since a link also shakes against its neighbours. */
const DAMPING = 3;

const [arm, term] = [new Vec(), new Vec()];

/** After the contacts are loaded. It sums the pulls in the first entry of each link's `stress`. */
export function dampTautLinks({ rows, links, dynamic, firstContactRow, dimensions }: System, state: State): void {
  const { bodies, contactLayout: layout, dt } = state;
  const { stress } = links;
  // An island that touches nothing fixed must keep its angular momentum.
  if (links.count === dynamic || firstContactRow === rows.count) return;
  for (let link = 0; link < links.count; link++) stress[6 * link] = 0;
  for (let row = firstContactRow; row < rows.count; row++) {
    if (rows.role[row] !== NORMAL || rows.force[row] === 0) continue;
    loadRecorded(arm, state, pointStart(state, rows.source[row], rows.index[row]) + layout.point.anchor);
    stress[6 * rows.link[2 * row + 1]] += rows.force[row] * dot(arm, load(term, rows.jacobian, 4 * row + 2));
    add(arm, arm, loadRecorded(term, state, recordStart(state, rows.source[row]) + layout.offset));
    stress[6 * rows.link[2 * row]] += rows.force[row] * dot(arm, load(term, rows.jacobian, 4 * row));
  }
  for (let link = 0; link < dynamic; link++) {
    const at: int = 6 * links.body[link];
    const { inverseInertia } = bodies;
    const yielding =
      dimensions === 2
        ? inverseInertia[at + 2]
        : (inverseInertia[at] + inverseInertia[at + 1] + inverseInertia[at + 2]) / 3;
    links.angularDamping[link] += DAMPING * Math.max(stress[6 * link] * yielding * dt - 1 / dt, 0);
  }
}
