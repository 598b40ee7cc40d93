/**
 * Writes a snapshot. The defining section starts with a manifest in JSON, which names the blocks after it. The cache
 * section starts with its signature, which fixes the order of the blocks after it.
 */
import { type IgnoredPair, ignoredPairs } from '../edits/ignoring.ts';
import type { IntList, NumberArray } from '../math/int-list.ts';
import type { Target } from '../state/bodies.ts';
import type { Settings } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import { writeCatalogue } from './catalogue.ts';
import { type Sealed, seal } from './container.ts';
import { countersOf, inventoryOf, usedPart } from './inventory.ts';
import { encode, toText } from './text.ts';

/** Where `advance` stands between two steps. */
export interface Pacing {
  readonly backlog: number;
  readonly blend: number;
}

export interface SavedTarget extends Pick<Target, 'position' | 'rotation'> {
  readonly row: number;
}

/** The state's own numbers that define it. Any others are caches. */
type Clock = Pick<State, 'time' | 'dt' | 'nextId' | 'impacts' | 'fallbacks'>;

export function clockOf({ time, dt, nextId, impacts, fallbacks }: Clock): Clock {
  return { time, dt, nextId, impacts, fallbacks };
}

export interface Manifest extends Pacing, Clock {
  readonly dimensions: number;
  readonly options: Settings;
  readonly targets: readonly SavedTarget[];
  readonly ignored: readonly IgnoredPair[];
  readonly blocks: readonly string[];
}

/** Between steps only a disturbed body has a target. */
export function targetsOf({ disturbed, bodies }: State): SavedTarget[] {
  return Array.from(itemsOf(disturbed.list())).flatMap((row) => {
    const target = bodies.target[row];
    return target ? [{ row, position: target.position, rotation: target.rotation }] : [];
  });
}

const itemsOf = ({ items, count }: IntList): Int32Array => items.subarray(0, count);

export function writeSnapshot(state: State, { backlog, blend }: Pacing): Sealed {
  const { tables, defining, cached, sets, counters, signature } = inventoryOf(state);
  const named: [string, NumberArray][] = [
    ...Object.entries(writeCatalogue(state)),
    ['awake', state.awakeBodies.words()],
    ...defining.map((column): [string, NumberArray] => [column.name, usedPart(column)]),
  ];
  const manifest: Manifest = {
    dimensions: state.space.dimensions,
    options: state.settings,
    ...clockOf(state),
    backlog,
    blend,
    targets: targetsOf(state),
    ignored: ignoredPairs(state),
    blocks: named.map(([name]) => name),
  };
  return seal({
    defining: [encode(toText(manifest)), ...named.map(([, block]) => block)],
    cache: [
      encode(signature),
      new Float64Array(counters.map((key) => countersOf(state)[key])),
      new Int32Array(tables.map(({ count }) => count)),
      itemsOf(state.movedShapes),
      ...tables.map(({ free }) => itemsOf(free)),
      ...sets.map((set) => set.words()),
      ...cached.map(usedPart),
    ],
  });
}
