/** Reads the defining section of a snapshot, and changes nothing. */

import { type Check, isRecord, listOf, text } from '../checks/checks.ts';
import type { NumberArray } from '../math/int-list.ts';
import { isGearable } from '../state/joints.ts';
import type { Settings } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import { GROUND } from '../state/table.ts';
import type { Sections } from './container.ts';
import { corrupt } from './corrupt.ts';
import { readSpecs, SPEC_BLOCKS, type SpecChecks } from './spec-text.ts';
import { checkStepState, readStepState, STEP_BLOCKS } from './step-state.ts';
import { decode, fromText } from './text.ts';
import type { Description } from './write.ts';

export interface SnapshotChecks extends SpecChecks {
  readonly settings: Check<Settings>;
}

/** What defines a saved world. */
export interface Saved extends Description {
  readonly blocks: ReadonlyMap<string, NumberArray>;
}

export const numbersOf = (blocks: Saved['blocks'], name: string): NumberArray =>
  blocks.get(name) ?? corrupt(`it lacks ${name}`);

function blocksOf(names: readonly string[], { defining }: Sections): Saved['blocks'] {
  if (names.length !== defining.length - 1) corrupt('its manifest names other blocks than it has');
  const blocks = new Map<string, NumberArray>();
  for (let i = 0; i < names.length; i++) blocks.set(names[i], defining[i + 1]);
  return blocks;
}

/** Specs that `state` already has are shared with it. */
export function describe(state: State, sections: Sections, checks: SnapshotChecks): Description {
  const given = fromText(decode(sections.defining[0]));
  if (!isRecord(given)) return corrupt('it has no manifest');
  const { dimensions, options, blocks: names, ...rest } = given;
  if (dimensions !== state.space.dimensions) {
    if (dimensions !== 2 && dimensions !== 3) corrupt('it has neither two dimensions nor three');
    throw new RangeError(
      `The snapshot is of a ${dimensions}D world, but this is a ${5 - dimensions}D one. Open it with kuula/${dimensions}d.`,
    );
  }
  const manifest = {
    dimensions: state.space.dimensions,
    options: checks.settings(options, 'options'),
    blocks: listOf(text)(names, 'blocks'),
  };
  const blocks = blocksOf(manifest.blocks, sections);
  const named = (name: string): NumberArray => numbersOf(blocks, name);
  return {
    manifest,
    // Format 1 has it in the manifest.
    stepState: checkStepState('time' in rest ? rest : readStepState(STEP_BLOCKS.map(named))),
    specs: readSpecs(state, SPEC_BLOCKS.map(named), checks),
  };
}

export function withBlocks({ manifest, stepState, specs }: Description, sections: Sections): Saved {
  return { manifest, stepState, specs, blocks: blocksOf(manifest.blocks, sections) };
}

/** Throws unless each body and joint has an id of its own, and all that names a body names one that is there. */
export function checkReferences({ stepState, blocks, specs }: Saved): void {
  const ids = new Map<number, string>();
  for (const table of ['bodies', 'joints'] as const) {
    const column = numbersOf(blocks, `${table}.id`);
    if (!(column instanceof Int32Array) || column.length !== specs[table].length) corrupt(`${table} lack ids`);
    column.forEach((id, row) => {
      const isLock = table === 'joints' && ids.get(-id) === 'bodies';
      if (specs[table][row] ? (id < 1 && !isLock) || id >= stepState.nextId || ids.has(id) : id !== 0)
        corrupt(`id ${id} is wrong`);
      if (id !== 0) ids.set(id, table);
    });
  }
  if (specs.bodies.length === 0 || specs.bodies[GROUND]) corrupt('its first row is not the ground');
  const ends = numbersOf(blocks, 'joints.body');
  const jointIds = numbersOf(blocks, 'joints.id');
  const gearable = new Set(jointIds.filter((_, row) => isGearable(specs.joints[row]?.type)));
  specs.joints.forEach((spec, joint) => {
    const [a, b] = [ends[2 * joint], ends[2 * joint + 1]];
    if (spec && !((a === GROUND || specs.bodies[a]) && specs.bodies[b] && a !== b)) corrupt('a joint has no body');
    if (
      spec?.joints &&
      !(spec.joints.every((id) => gearable.has(id) && id < jointIds[joint]) && spec.joints[0] !== spec.joints[1])
    )
      corrupt('a gear has no joint');
  });
  if (stepState.targets.some(({ row }) => specs.bodies[row]?.type !== 'kinematic')) corrupt('a target has no body');
  if (
    stepState.ignored.some(([a, b, calls]) => ids.get(a) !== 'bodies' || ids.get(b) !== 'bodies' || a >= b || calls < 1)
  )
    corrupt('an ignored pair has no body');
}
