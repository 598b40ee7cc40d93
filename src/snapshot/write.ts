/**
 * Writes a snapshot. The defining section starts with a manifest in JSON, which names the blocks after it. The cache
 * section starts with the fingerprint of the build, which fixes the order and the meaning of the blocks after it.
 */
import { BUILD } from '../generated/build.ts';
import type { IntList, NumberArray } from '../math/int-list.ts';
import type { RowSet } from '../state/row-set.ts';
import type { Settings } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import type { Sections } from './container.ts';
import { SPEC_BLOCKS, type Specs, sameItems, specTextOf } from './spec-text.ts';
import { columnsFor, countersOf, membersOf, NO_ROWS, usedPart } from './state-members.ts';
import { type Pacing, STEP_BLOCKS, type StepState, stepStateOf, writeStepState } from './step-state.ts';
import { encode, toText } from './text.ts';

export interface Manifest {
  readonly dimensions: number;
  readonly options: Settings;
  readonly blocks: readonly string[];
}

/** All that defines a world but its columns of numbers. */
export interface Description {
  readonly manifest: Manifest;
  readonly stepState: StepState;
  readonly specs: Specs;
}

const fingerprint = /* @__PURE__ */ encode(BUILD);
const manifests = new WeakMap<State, readonly [Manifest, text: Uint8Array]>();

/** Whether a snapshot's caches mean to this build what they meant to the one that wrote them. */
export const isOfThisBuild = ({ cache }: Sections): boolean => cache.length > 0 && sameItems(cache[0], fingerprint);

export const blockNames = (state: State): string[] => [
  ...SPEC_BLOCKS,
  ...STEP_BLOCKS,
  'awake',
  ...membersOf(state).defining.map(({ name }) => name),
];

const itemsOf = ({ items, count }: IntList): Int32Array => (count > 0 ? items.subarray(0, count) : NO_ROWS);
const wordsOf = (set: RowSet): Int32Array => (set.size > 0 ? set.words() : NO_ROWS);

/** It is written anew only when the options have changed. */
function manifestOf(state: State): readonly [Manifest, text: Uint8Array] {
  let last = manifests.get(state);
  if (last?.[0].options !== state.settings) {
    const manifest = { dimensions: state.space.dimensions, options: state.settings, blocks: blockNames(state) };
    last = [manifest, encode(toText(manifest))];
    manifests.set(state, last);
  }
  return last;
}

/** The blocks are views of the state. */
export function writeSnapshot(state: State, pacing: Pacing): Sections & Description {
  const members = membersOf(state);
  const { tables, sets, counters } = members;
  const [manifest, text] = manifestOf(state);
  const { blocks, specs } = specTextOf(state);
  const stepState = stepStateOf(state, pacing);
  const counts = new Int32Array(tables.map(({ count }) => count));
  const columns = columnsFor(members, counts).map(usedPart);
  const named = columns.splice(0, members.defining.length);
  const numbers = new Float64Array(counters.map((key) => countersOf(state)[key]));
  const lists = tables.map(({ free }) => itemsOf(free)).concat(sets.map(wordsOf));
  return {
    manifest,
    stepState,
    specs,
    defining: ([text] as NumberArray[]).concat(blocks, writeStepState(stepState), [state.awakeBodies.words()], named),
    cache: ([fingerprint, numbers, counts, itemsOf(state.movedShapes)] as NumberArray[]).concat(lists, columns),
  };
}
