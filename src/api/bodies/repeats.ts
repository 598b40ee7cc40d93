/** Bodies are often added in runs that differ only in their placement. What a definition repeats need not be checked again. */
import { isGiven, isRecord } from '../../checks/checks.ts';
import { type AnyVector, isCopyOf } from '../../checks/vectors.ts';
import type { BodySpec } from '../../state/specs.ts';
import type { Definitions, Placement } from './definitions.ts';

type Data = Readonly<Record<string, unknown>>;

/** Whether a value has just what a checked one has, in the same order. If so, checking it would give the same. */
function repeats(value: unknown, checked: unknown): boolean {
  if (typeof checked !== 'object' || checked === null) return value === checked;
  if (Array.isArray(checked)) return Array.isArray(value) && repeatsList(value, checked);
  if (!isRecord(value) || checked.constructor !== Object) return false;
  const keys = Object.keys(value);
  let count = 0;
  for (const key in checked) if (key !== keys[count++] || !repeats(value[key], (checked as Data)[key])) return false;
  return count === keys.length;
}

function repeatsList(list: readonly unknown[], checked: readonly unknown[]): boolean {
  if ((checked[0] as AnyVector | undefined)?.x !== undefined) return isCopyOf(list, checked as AnyVector[]);
  if (list.length !== checked.length) return false;
  for (let i = 0; i < checked.length; i++) if (!repeats(list[i], checked[i])) return false;
  return true;
}

/** The checked placement of a definition whose other keys repeat a spec. Null for any other. */
export function placementOfRepeat(definition: unknown, spec: BodySpec, { placement }: Definitions): Placement | null {
  if (!isRecord(definition)) return null;
  const { shape } = definition;
  if (!repeats(shape, Array.isArray(shape) || spec.shape.length !== 1 ? spec.shape : spec.shape[0])) return null;
  const keys = Object.keys(definition);
  const specKeys = Object.keys(spec) as (keyof BodySpec)[];
  // A spec's first key is `shape`.
  let count = 1;
  for (const key of keys) {
    if (key === 'shape' || placement.has(key)) continue;
    if (key !== specKeys[count++] || !repeats(definition[key], spec[key as keyof BodySpec])) return null;
  }
  if (count !== specKeys.length) return null;
  const checked: Record<string, unknown> = {};
  for (const key of keys) {
    const check = placement.get(key);
    const value = check && definition[key];
    if (check && isGiven(value)) checked[key] = check(value, `body.${key}`);
  }
  return checked;
}
