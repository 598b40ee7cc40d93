/** Bodies are often added in runs that differ only in their placement. What a definition repeats need not be checked again. */
import { isGiven, isRecord } from '../../checks/checks.ts';
import { isSame } from '../../checks/same.ts';
import type { BodySpec } from '../../state/specs.ts';
import type { Definitions, Placement } from './definitions.ts';

/** The checked placement of a definition whose other keys repeat a spec. Null for any other. */
export function placementOfRepeat(definition: unknown, spec: BodySpec, { placement }: Definitions): Placement | null {
  if (!isRecord(definition)) return null;
  const { shape } = definition;
  if (!isSame(shape, Array.isArray(shape) || spec.shape.length !== 1 ? spec.shape : spec.shape[0])) return null;
  const keys = Object.keys(definition);
  const specKeys = Object.keys(spec) as (keyof BodySpec)[];
  // A spec's first key is `shape`.
  let count = 1;
  for (const key of keys) {
    if (key === 'shape' || placement.has(key)) continue;
    if (key !== specKeys[count++] || !isSame(definition[key], spec[key as keyof BodySpec])) return null;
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
