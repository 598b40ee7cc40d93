/**
 * Holds a planned piece to the law that contacts add no energy. Friction can wedge bodies so that the forces of their
 * modes grow without bound within a piece, and the integrator's stages then mean nothing.
 */
import { copy, dot, length, subtract, Vec } from '../../math/vec.ts';
import type { Contact } from './constraints/contact.ts';
import type { Island } from './island.ts';
import { isDriven } from './modes.ts';
import type { Mover } from './mover.ts';
import { NEVER } from './roots.ts';
import type { Run } from './run.ts';

const [start, term] = [new Vec(), new Vec()];

function kineticEnergy({ velocity, spin, spinning, lopsided, inverseMass, inverseInertia }: Mover): number {
  const turning =
    dot(spin, spinning) / (lopsided ? 1 : Math.max(inverseInertia.xx, inverseInertia.yy, inverseInertia.zz) || NEVER);
  return (dot(velocity, velocity) / inverseMass + turning) / 2;
}

const conveys = ({ conveying }: Contact): boolean => conveying;

/** What an island gains by `end`, as a share of its energies. It is 0 for one that anything but steady forces may drive. */
export function energyGain({ state, paths, now }: Run, island: Island, end: number): number {
  const { movers, contacts, parts } = island;
  if (state.fields || contacts.length === 0 || parts.length > 0 || isDriven(island) || contacts.some(conveys)) return 0;
  let [gain, whole] = [0, 0];
  for (const mover of movers) {
    const { load, torque, center, turn, inverseMass } = mover;
    mover.show(paths, now);
    const before = kineticEnergy(mover);
    copy(start, center);
    mover.show(paths, end);
    const drop = state.bodies.size[mover.body] + length(load) * (end - now) * (end - now);
    const work = dot(load, subtract(term, center, start)) / inverseMass + length(torque) * length(turn);
    gain += kineticEnergy(mover) - before - work;
    whole += before + Math.abs(work) + (length(load) * drop) / inverseMass;
  }
  return whole > 0 ? gain / whole : 0;
}
