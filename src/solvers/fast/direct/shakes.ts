/**
 * The midpoint rule keeps the energy of a shake that is too quick for it, such as that of a light link in a taut chain.
 * So at the end of a piece, the inertia that stands for such a stiffness keeps its mean velocity, and the shake dies away.
 * All of it would slow ordinary swings too. So where it is r times a body's own inertia, only r/(1 + r) of it acts.
 */
import type { State } from '../../../state/state.ts';
import { buildSwayRows } from './assemble.ts';
import type { System } from './system.ts';

/** Of the kinetic energy. */
const [SLIGHT_GAIN, PLAIN_GAIN] = [1e-5, 0.005];

/** Sets each body's `change` to the impulse that its trial velocity lacks, when no time passes. */
export function balance(system: System, state: State): void {
  const { rows, links, leaves } = system;
  for (let link = 0; link < system.dynamic; link++) leaves.balanceLink(system, links, link);
  for (let i = 0; i < system.distances.count; i++) {
    const row = system.distances.items[i];
    if (rows.sway[row] === 0) continue;
    buildSwayRows(system, state, row);
    for (let across = rows.count; across < rows.count + system.dimensions; across++) {
      leaves.measureShake(rows, across, links);
      rows.push[across] *= -rows.weight[across];
      leaves.pushRow(rows, across, links);
    }
  }
}

/** What that inertia adds to the energy, less the energy of the change of velocity at the piece's end. */
function weighShakes(system: System, state: State): number {
  balance(system, state);
  system.error = 0;
  for (let link = 0; link < system.dynamic; link++) system.leaves.weighShake(system, system.links, link);
  return system.error;
}

/** Whether it would add energy, as it can to a link that was stopped within the piece. */
export const feedsShakes = (system: System, state: State): boolean =>
  weighShakes(system, state) > SLIGHT_GAIN * system.energy;

/** Whether a piece's contacts did work in all, as they can where its end takes back the impulses of a jam. */
export function springsApart(system: System, state: State): boolean {
  const { spent, impulse, meanSpeed, speed, aim, count } = system.rows;
  let work = weighShakes(system, state);
  for (let row = 0; row < count; row++)
    work += spent[row] * (meanSpeed[row] - aim[row]) + (impulse[row] - spent[row]) * (speed[row] - aim[row]);
  return work > PLAIN_GAIN * system.energy + system.tolerance;
}
