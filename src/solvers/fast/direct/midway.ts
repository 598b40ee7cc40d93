/**
 * The two arms of a contact's row meet where its bodies were when the step began. Once they have moved, its impulses would be a couple,
 * and change the island's angular momentum. So where loose bodies turn together, the larger one's arm meets the other halfway through the step.
 */
import { addScaled, cross, load, subtract, Vec } from '../../../math/vec.ts';
import { APPROACHING } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { turns, turnsWith } from '../contacts/carriers.ts';
import { momentOf } from '../contacts/contact-record.ts';
import { setLever } from './patches.ts';
import type { System } from './system.ts';

const [shift, term] = [new Vec(), new Vec()];

export function meetMidway({ rows, links, dynamic, firstContactRow }: System, state: State): void {
  const { bodies, pairs } = state;
  for (let row = firstContactRow; row < rows.count; row++) {
    if (rows.link[2 * row] >= dynamic || rows.link[2 * row + 1] >= dynamic) continue;
    const pair = rows.source[row];
    const a = pairs.body[2 * pair];
    const b = pairs.body[2 * pair + 1];
    if (pairs.flags[pair] & APPROACHING || momentOf(state, pair) > 0 || !turns(state, a) || !turnsWith(state, a, b))
      continue;
    const end = 2 * row + +(bodies.reach[b] > bodies.reach[a]);
    subtract(
      shift,
      load(shift, links.velocity, 2 * rows.link[end ^ 1]),
      load(term, links.velocity, 2 * rows.link[end]),
    );
    cross(shift, shift, load(term, rows.jacobian, 2 * end));
    setLever(rows, end, addScaled(term, load(term, rows.jacobian, 2 * end + 1), shift, 0.5 * state.dt));
  }
}
