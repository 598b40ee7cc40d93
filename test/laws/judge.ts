/** Makes a family's scene from a seed, and holds it to the laws. */
import { COMPARING } from './comparing.ts';
import { Draft } from './draft.ts';
import { FAMILIES } from './families/index.ts';
import { run } from './run.ts';
import { watch } from './watching.ts';

/** A trial is a plain `scene`, the `seconds` to run it, and what the laws need to know of it. */
export function trialOf(family, dimensions, key, more = 0) {
  const draft = new Draft(dimensions, key, more);
  return { seconds: 5, ...family(draft), scene: draft.scene, key };
}

/** With `more`, each count that the family draws is greater by so many. */
export function seededTrial(name, dimensions, seed, more = 0) {
  const make = (added) => trialOf(FAMILIES[name], dimensions, `${name} ${dimensions} ${seed}`, added);
  return { ...make(more), like: () => make(more + 1) };
}

/** The worst miss of each law that is `wanted` and applies. `options` are the world's. */
export function judge(engine, trial, wanted, options = {}) {
  const again = (changes, others, watched) => run(engine, { ...trial, ...changes }, { ...options, ...others }, watched);
  const first = again({});
  const misses = watch(first, wanted);
  for (const [name, law] of Object.entries(COMPARING)) {
    const miss =
      wanted(name) && !first.lost && law(first, again, new Draft(trial.scene.dimensions, `${trial.key} ${name}`));
    if (miss) misses[name] = miss;
  }
  if (first.fallbacks > 0) for (const miss of Object.values(misses)) miss.text += ', with fallbacks';
  return misses;
}

/** All the watching laws, and each of the others on one seed in `every`, in turn. */
export const lawsFor = (seed, every) => (name) => {
  const turn = Object.keys(COMPARING).indexOf(name);
  return turn < 0 || seed % every === turn % every;
};
