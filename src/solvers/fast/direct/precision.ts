/** When a solve has come near enough. */
import type { int } from '../../../math/int.ts';
import { addScaled, dot, load, set, Vec } from '../../../math/vec.ts';
import { measureSpin } from './geometry.ts';
import { isDamped, isHeap, type System } from './system.ts';

/**
 * Of the island's speeds, or of its size in a second, as sleep counts that. A smaller correction ends the iterations. It doubles with each, since
 * those that are slow are held up by friction, which loses more energy than they could add.
 */
const PRECISION = 2e-5;
/** The same for the end of a piece. Its first iteration is exact but for the bounds of friction. */
const END_PRECISION = 1e-3;
/** The same where there are contacts, whose friction and landings take far more energy than this could add. */
const CONTACT_PRECISION = 1e-3;
const MOST_DOUBLINGS = 3;
/** Of the first correction in a heap whose rows change sides. What lands or slides loses most of that correction's energy. */
const HEAP_PRECISION = 0.03;
/** Of a joint's arms, or in radians, in a piece. */
const LARGEST_PARTING = 0.001;

const [momentum, velocity] = [new Vec(), new Vec()];

/** Sets `scale` for the trial velocities. What contacts do is the same on a train, so with those the motion of the whole is left out. */
function measureScale(system: System): void {
  const { trial, mass } = system.links;
  set(momentum, 0, 0, 0);
  for (let link = 0; link < system.dynamic && system.firstContactRow < system.rows.count; link++)
    addScaled(momentum, momentum, load(velocity, trial, 2 * link), mass[link]);
  const within = Math.max(system.energy - dot(momentum, momentum) / system.mass, 0);
  system.scale = system.evenness * (within + system.leastScale);
}

/** Before the first round. */
export function setTolerance(system: System): void {
  const precision = system.firstContactRow < system.rows.count ? CONTACT_PRECISION : PRECISION;
  measureScale(system);
  system.tolerance = precision * precision * system.scale;
}

/** For the interior-point method, given the `error` of the first round. */
export function widenTolerance(system: System, first: number): void {
  if (isHeap(system))
    system.tolerance = Math.max(system.tolerance, HEAP_PRECISION * HEAP_PRECISION * system.evenness * first);
}

/** Of the last correction, after so many rounds in which no row changed sides. */
export function isPrecise(system: System, ends: boolean, settled: int): boolean {
  const inside = system.product > 0;
  const doublings: int = inside ? MOST_DOUBLINGS - 1 : ends ? 0 : settled < MOST_DOUBLINGS ? settled : MOST_DOUBLINGS;
  const precision = (ends ? END_PRECISION : isDamped(system) ? CONTACT_PRECISION : PRECISION) * (1 << doublings);
  measureScale(system);
  return system.error <= Math.max(precision * precision * system.scale, inside ? system.tolerance : 0);
}

/** Whether the joints' rows were built for spins so far off that they would part. A slender limb's spin has too little energy to show that. */
export function rowsLag(system: System): boolean {
  if (system.firstContactRow === 0) return false;
  measureSpin(system, system.links.change);
  const missed = system.spin * system.piece;
  measureSpin(system, system.links.trial);
  return 0.5 * missed * system.spin * system.piece > LARGEST_PARTING;
}
