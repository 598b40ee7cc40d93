/** Reads the defining section of a snapshot, and changes nothing. */
import {
  anything,
  type Check,
  finite,
  fraction,
  integer,
  isRecord,
  listOf,
  nonNegative,
  positive,
  record,
  text,
} from '../checks/checks.ts';
import { quaternion, vector3 } from '../checks/vectors.ts';
import type { IgnoredPair } from '../edits/ignoring.ts';
import type { NumberArray } from '../math/int-list.ts';
import { toQuat } from '../math/quat.ts';
import { toVec } from '../math/vec.ts';
import type { Settings } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import { GROUND } from '../state/table.ts';
import { readCatalogue, type SpecChecks, type Specs } from './catalogue.ts';
import { corrupt, type Sections } from './container.ts';
import { decode, fromText } from './text.ts';
import type { Manifest } from './write.ts';

export interface SnapshotChecks extends SpecChecks {
  readonly settings: Check<Settings>;
}

/** What defines a saved world. */
export interface Saved {
  readonly manifest: Manifest;
  readonly blocks: ReadonlyMap<string, NumberArray>;
  readonly specs: Specs;
}

const [whole, count] = [integer(0, 2 ** 31 - 1), integer(0, Number.MAX_SAFE_INTEGER)];
const manifestCheck = record(
  {
    dimensions: integer(2, 3),
    options: anything,
    time: nonNegative,
    dt: positive,
    nextId: integer(1, 2 ** 31),
    impacts: count,
    fallbacks: count,
    backlog: finite,
    blend: fraction,
    targets: listOf(record({ row: whole, position: vector3, rotation: quaternion }, {})),
    ignored: listOf(listOf(whole, 3, 3)),
    blocks: listOf(text),
  },
  {},
);

/** Reports what a check refuses as the snapshot's fault. */
export function blamingSnapshot<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Error) || error.message.startsWith('The snapshot')) throw error;
    throw new RangeError(`The snapshot is corrupt, or is from a newer release: ${error.message}`, { cause: error });
  }
}

export function blockOf(blocks: Saved['blocks'], name: string): NumberArray {
  return blocks.get(name) ?? corrupt(`it lacks ${name}`);
}

function readManifest(block: NumberArray, dimensions: number, checks: SnapshotChecks): Manifest {
  const given = fromText(decode(block));
  if (isRecord(given) && given.dimensions === 5 - dimensions) {
    throw new RangeError(
      `The snapshot is of a ${given.dimensions}D world, but this is a ${dimensions}D one. Open it with kuula/${given.dimensions}d.`,
    );
  }
  const checked = manifestCheck(given, 'snapshot');
  return {
    ...checked,
    options: checks.settings(checked.options, 'options'),
    // The check would normalise a rotation, and so might change its last bit.
    targets: (given as Manifest).targets.map(({ row, position, rotation }) => ({
      row,
      position: toVec(position),
      rotation: toQuat(rotation),
    })),
    ignored: checked.ignored as readonly IgnoredPair[],
  };
}

/** Specs that `state` already has are shared with it. */
export function readSaved(state: State, { defining }: Sections, checks: SnapshotChecks): Saved {
  const manifest = readManifest(defining[0], state.space.dimensions, checks);
  if (manifest.blocks.length !== defining.length - 1) corrupt('its manifest names other blocks than it has');
  const blocks = new Map(manifest.blocks.map((name, i) => [name, defining[i + 1]]));
  const catalogue = {
    lines: blockOf(blocks, 'lines'),
    'bodies.spec': blockOf(blocks, 'bodies.spec'),
    'bodies.shape': blockOf(blocks, 'bodies.shape'),
    'joints.spec': blockOf(blocks, 'joints.spec'),
  };
  return { manifest, blocks, specs: readCatalogue(state, catalogue, checks) };
}

/** Throws unless each body and joint has an id of its own, and all that names a body names one that is there. */
export function checkReferences({ manifest, blocks, specs }: Saved): void {
  const ids = new Map<number, string>();
  for (const table of ['bodies', 'joints'] as const) {
    const column = blockOf(blocks, `${table}.id`);
    if (!(column instanceof Int32Array) || column.length !== specs[table].length) corrupt(`${table} lack ids`);
    column.forEach((id, row) => {
      if (specs[table][row] ? id < 1 || id >= manifest.nextId || ids.has(id) : id !== 0) corrupt(`id ${id} is wrong`);
      if (id > 0) ids.set(id, table);
    });
  }
  if (specs.bodies.length === 0 || specs.bodies[GROUND]) corrupt('its first row is not the ground');
  const ends = blockOf(blocks, 'joints.body');
  specs.joints.forEach((spec, joint) => {
    const [a, b] = [ends[2 * joint], ends[2 * joint + 1]];
    if (spec && !((a === GROUND || specs.bodies[a]) && specs.bodies[b] && a !== b)) corrupt('a joint has no body');
  });
  if (manifest.targets.some(({ row }) => specs.bodies[row]?.type !== 'kinematic')) corrupt('a target has no body');
  if (
    manifest.ignored.some(([a, b, calls]) => ids.get(a) !== 'bodies' || ids.get(b) !== 'bodies' || a >= b || calls < 1)
  )
    corrupt('an ignored pair has no body');
}
