/**
 * The specs of a world's bodies and joints, as lines of JSON, each line once. Specs are immutable, so their text is
 * kept, and a line that the world already has is never parsed.
 */
import { type Check, outOfRange } from '../checks/checks.ts';
import type { NumberArray } from '../math/int-list.ts';
import type { JointSpec } from '../state/joints.ts';
import type { BodySpec } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import { NONE } from '../state/table.ts';
import { decode, encode, fromText, toText } from './text.ts';

/** The public interface's checks, which a spec from a snapshot must pass like any other. */
export interface SpecChecks {
  readonly body: Check<Omit<BodySpec, 'shape'>>;
  readonly shapes: Check<BodySpec['shape']>;
  readonly joint: Check<JointSpec>;
}

/** By row. A free row has none. */
export interface Specs {
  readonly bodies: readonly (BodySpec | undefined)[];
  readonly joints: readonly (JointSpec | undefined)[];
}

export interface CatalogueBlocks {
  readonly lines: NumberArray;
  /** By row: the index of the line that has a body's spec but for its shapes, its shapes, or a joint's spec. */
  readonly 'bodies.spec': NumberArray;
  readonly 'bodies.shape': NumberArray;
  readonly 'joints.spec': NumberArray;
}

interface Catalogue extends Specs {
  readonly blocks: CatalogueBlocks;
}

const texts = new WeakMap<object, string>();
const catalogues = new WeakMap<State, Catalogue>();

function lineOf(spec: object): string {
  let text = texts.get(spec);
  if (text === undefined) {
    text = toText('shape' in spec ? { ...spec, shape: undefined } : spec);
    texts.set(spec, text);
  }
  return text;
}

export function sameItems(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

const isCurrent = (specs: readonly unknown[], table: { spec: readonly unknown[]; count: number }): boolean =>
  specs.length === table.count && specs.every((spec, row) => spec === table.spec[row]);

function compile(state: State): Catalogue {
  const bodies = Array.from({ length: state.bodies.count }, (_, row) => state.bodies.spec[row]);
  const joints = Array.from({ length: state.joints.count }, (_, row) => state.joints.spec[row]);
  const lines = new Map<string, number>();
  const enter = (spec: object | undefined): number => {
    if (!spec) return NONE;
    const line = lineOf(spec);
    if (!lines.has(line)) lines.set(line, lines.size);
    return lines.get(line) as number;
  };
  const indices = {
    'bodies.spec': new Int32Array(bodies.map(enter)),
    'bodies.shape': new Int32Array(bodies.map((spec) => enter(spec?.shape))),
    'joints.spec': new Int32Array(joints.map(enter)),
  };
  return { bodies, joints, blocks: { lines: encode([...lines.keys()].join('\n')), ...indices } };
}

function currentCatalogue(state: State): Catalogue | undefined {
  const last = catalogues.get(state);
  return last && isCurrent(last.bodies, state.bodies) && isCurrent(last.joints, state.joints) ? last : undefined;
}

export function writeCatalogue(state: State): CatalogueBlocks {
  const catalogue = currentCatalogue(state) ?? compile(state);
  catalogues.set(state, catalogue);
  return catalogue.blocks;
}

/** Where `state` has the same spec or shapes in the same row, it returns that very object. */
export function readCatalogue(state: State, blocks: CatalogueBlocks, checks: SpecChecks): Specs {
  const current = currentCatalogue(state);
  const names = Object.keys(blocks) as (keyof CatalogueBlocks)[];
  if (current && names.every((name) => sameItems(blocks[name], current.blocks[name]))) return current;

  const lines = decode(blocks.lines).split('\n');
  const reader = <T extends object>(check: Check<T>, path: string) => {
    const parsed: T[] = [];
    return (index: number, present: T | undefined): T => {
      const line = lines[index] ?? outOfRange(path, 'one of its lines', index);
      if (present && lineOf(present) === line) return present;
      parsed[index] ??= check(fromText(line), path);
      return parsed[index];
    };
  };
  const [readBody, readShapes] = [reader(checks.body, 'body'), reader(checks.shapes, 'body.shape')];
  const readJoint = reader(checks.joint, 'joint');
  const bodies = Array.from(blocks['bodies.spec'], (index, row) => {
    if (index === NONE) return undefined;
    const present: BodySpec | undefined = state.bodies.spec[row];
    const [rest, shape] = [readBody(index, present), readShapes(blocks['bodies.shape'][row], present?.shape)];
    return rest === present && shape === present.shape ? present : Object.assign({ shape }, rest, { shape });
  });
  const joints = Array.from(blocks['joints.spec'], (index, row) =>
    index === NONE ? undefined : readJoint(index, state.joints.spec[row]),
  );
  return { bodies, joints };
}
