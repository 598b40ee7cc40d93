/**
 * The hash of all that defines a world. Caches stay out of it: they hold leftovers that no result depends on, and a
 * difference in the rest of them shows in the next step's poses.
 */
import { ignoredPairs } from '../edits/ignoring.ts';
import type { State } from '../state/state.ts';
import { Digest, digestOf } from './digest.ts';
import { membersOf, usedPart } from './state-members.ts';
import { targetsOf } from './step-state.ts';

const digests = new WeakMap<object, Digest>();

/** A body's shapes have their own digest, so that assigning a mesh's friction does not have the mesh read again. */
function digestOfSpec(spec: object): Digest {
  let digest = digests.get(spec);
  if (!digest) {
    digest = digestOf('shape' in spec ? { ...spec, shape: digestOfSpec(spec.shape as object).toString() } : spec);
    digests.set(spec, digest);
  }
  return digest;
}

export function hashOf(state: State): string {
  const { settings, time, nextId, impacts, fallbacks } = state;
  const digest = new Digest();
  digest.addValue([{ ...settings, backend: undefined }, time, nextId, impacts, fallbacks]);
  digest.addValue([targetsOf(state), ignoredPairs(state)]);
  digest.addNumbers(state.awakeBodies.words());
  for (const column of membersOf(state).defining) digest.addNumbers(usedPart(column));
  for (const { spec, count } of [state.bodies, state.joints]) {
    for (let row = 0; row < count; row++) {
      if (!spec[row]) continue;
      const { low, high } = digestOfSpec(spec[row]);
      digest.addWords(low, high);
    }
  }
  return digest.toString();
}
