/**
 * The midpoint rule keeps the energy of a shake that is too quick for it, such as that of a light link in a taut chain.
 * So at the end of a piece, the inertia that stands for such a stiffness keeps its mean velocity, and the shake dies away.
 * All of it would slow ordinary swings too. So where it is r times a body's own inertia, only r/(1 + r) of it acts.
 */
import type { State } from '../../../state/state.ts';
import { buildSwayRows } from './assemble.ts';
import type { System } from './system.ts';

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
export function weighShakes(system: System, state: State): number {
  balance(system, state);
  system.error = 0;
  for (let link = 0; link < system.dynamic; link++) system.leaves.weighShake(system, system.links, link);
  return system.error;
}
