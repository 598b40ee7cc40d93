/**
 * Writes a snapshot. The defining section starts with a manifest in JSON, which names the blocks after it. The cache
 * section starts with the fingerprint of the build, which fixes the order and the meaning of the blocks after it.
 */
import { BUILD } from '../generated/build.ts';
import type { IntList, NumberArray } from '../math/int-list.ts';
import type { Settings } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import { CATALOGUE_BLOCKS, catalogueOf, type Specs, sameItems } from './catalogue.ts';
import type { Sections } from './container.ts';
import { countersOf, inventoryOf, usedPart } from './inventory.ts';
import { MOMENT_BLOCKS, type Moment, momentOf, type Pacing, writeMoment } from './moment.ts';
import { encode, toText } from './text.ts';

export interface Manifest {
  readonly dimensions: number;
  readonly options: Settings;
  readonly blocks: readonly string[];
}

/** All that defines a world but its columns of numbers. */
export interface Description {
  readonly manifest: Manifest;
  readonly moment: Moment;
  readonly specs: Specs;
}

const fingerprint = /* @__PURE__ */ encode(BUILD);
const manifests = new WeakMap<State, readonly [Manifest, text: Uint8Array]>();

/** Whether a snapshot's caches mean to this build what they meant to the one that wrote them. */
export const isOfThisBuild = ({ cache }: Sections): boolean =>
  cache.length > 0 && sameItems(cache[0].view(), fingerprint);

const itemsOf = ({ items, count }: IntList): Int32Array => items.subarray(0, count);

/** It is written anew only when the options have changed. */
function manifestOf(state: State): readonly [Manifest, text: Uint8Array] {
  let last = manifests.get(state);
  if (last?.[0].options !== state.settings) {
    const columns = inventoryOf(state).defining.map(({ name }) => name);
    const blocks = [...CATALOGUE_BLOCKS, ...MOMENT_BLOCKS, 'awake', ...columns];
    const manifest = { dimensions: state.space.dimensions, options: state.settings, blocks };
    last = [manifest, encode(toText(manifest))];
    manifests.set(state, last);
  }
  return last;
}

/** The blocks are views of the state. */
export function writeSnapshot(state: State, pacing: Pacing): Sections<NumberArray> & Description {
  const { tables, defining, cached, sets, counters } = inventoryOf(state);
  const [manifest, text] = manifestOf(state);
  const catalogue = catalogueOf(state);
  const moment = momentOf(state, pacing);
  return {
    manifest,
    moment,
    specs: catalogue.specs,
    defining: [text, ...catalogue.blocks, ...writeMoment(moment), state.awakeBodies.words(), ...defining.map(usedPart)],
    cache: [
      fingerprint,
      new Float64Array(counters.map((key) => countersOf(state)[key])),
      new Int32Array(tables.map(({ count }) => count)),
      itemsOf(state.movedShapes),
      ...tables.map(({ free }) => itemsOf(free)),
      ...sets.map((set) => set.words()),
      ...cached.map(usedPart),
    ],
  };
}
