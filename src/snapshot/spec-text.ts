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

/** The lines, and then by row the index of the line that has a body's spec but for its shapes, its shapes, or a joint's spec. */
export const SPEC_BLOCKS = ['lines', 'bodies.spec', 'bodies.shape', 'joints.spec'];

interface SpecText {
  readonly specs: Specs;
  readonly blocks: readonly NumberArray[];
}

const texts = new WeakMap<object, string>();
const lastTexts = new WeakMap<State, SpecText>();

function lineOf(spec: object): string {
  let text = texts.get(spec);
  if (text === undefined) {
    text = toText('shape' in spec ? { ...spec, shape: undefined } : spec);
    texts.set(spec, text);
  }
  return text;
}

export function sameItems<T>(a: ArrayLike<T>, b: ArrayLike<T>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function isCurrent(specs: readonly unknown[], { spec, count }: { spec: readonly unknown[]; count: number }): boolean {
  if (specs.length !== count) return false;
  for (let row = 0; row < count; row++) if (specs[row] !== spec[row]) return false;
  return true;
}

/** Whether the state has these very specs, each in its row. */
export const hasSpecs = (state: State, { bodies, joints }: Specs): boolean =>
  isCurrent(bodies, state.bodies) && isCurrent(joints, state.joints);

function compile(state: State): SpecText {
  const bodies = Array.from({ length: state.bodies.count }, (_, row) => state.bodies.spec[row]);
  const joints = Array.from({ length: state.joints.count }, (_, row) => state.joints.spec[row]);
  const lines = new Map<string, number>();
  const enter = (spec: object | undefined): number => {
    if (!spec) return NONE;
    const line = lineOf(spec);
    if (!lines.has(line)) lines.set(line, lines.size);
    return lines.get(line) as number;
  };
  const indices = [bodies, bodies.map((spec) => spec?.shape), joints].map((specs) => new Int32Array(specs.map(enter)));
  return { specs: { bodies, joints }, blocks: [encode([...lines.keys()].join('\n')), ...indices] };
}

export function specTextOf(state: State): SpecText {
  const last = lastTexts.get(state);
  const specText = last && hasSpecs(state, last.specs) ? last : compile(state);
  lastTexts.set(state, specText);
  return specText;
}

/** Where `state` has the same spec or shapes in the same row, it returns that very object. */
export function readSpecs(state: State, blocks: readonly NumberArray[], checks: SpecChecks): Specs {
  const [text, bodyLines, shapeLines, jointLines] = blocks;
  const lines = decode(text).split('\n');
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
  const bodies = Array.from(bodyLines, (index, row) => {
    if (index === NONE) return undefined;
    const present: BodySpec | undefined = state.bodies.spec[row];
    const [rest, shape] = [readBody(index, present), readShapes(shapeLines[row], present?.shape)];
    return rest === present && shape === present.shape ? present : Object.assign({ shape }, rest, { shape });
  });
  const joints = Array.from(jointLines, (index, row) =>
    index === NONE ? undefined : readJoint(index, state.joints.spec[row]),
  );
  return { bodies, joints };
}
