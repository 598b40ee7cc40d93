/** Compares data with what a check has given, so that what was made from that can serve again. */
import { isRecord } from './checks.ts';

type Data = Readonly<Record<string, unknown>>;

/**
 * Whether a value, checked or not, has just what a checked one has. If so, checking it would give the same.
 * The order of keys counts, since it shows in what is read back and saved.
 */
export function isSame(value: unknown, checked: unknown): boolean {
  if (Object.is(value, checked)) return true;
  if (typeof checked !== 'object' || checked === null) return false;
  if (Array.isArray(checked)) return Array.isArray(value) && isSameList(value, checked);
  if (!isRecord(value) || (checked.constructor !== Object && checked.constructor !== value.constructor)) return false;
  const keys = Object.keys(value);
  let count = 0;
  for (const key in checked) if (key !== keys[count++] || !isSame(value[key], (checked as Data)[key])) return false;
  return count === keys.length;
}

function isSameList(list: readonly unknown[], checked: readonly unknown[]): boolean {
  if (list.length !== checked.length) return false;
  if ((checked[0] as Data | undefined)?.x !== undefined) return areSamePoints(list, checked as Data[]);
  for (let i = 0; i < checked.length; i++) if (!isSame(list[i], checked[i])) return false;
  return true;
}

/** Copies of checked lists. V8 reads the items of a frozen array several times as slowly. */
const thawed = new WeakMap<readonly Data[], readonly Data[]>();

function thaw(list: readonly Data[]): readonly Data[] {
  const copy = [...list];
  thawed.set(list, copy);
  return copy;
}

/** A check copies only a point's coordinates, so nothing else of it counts. */
function areSamePoints(points: readonly unknown[], frozen: readonly Data[]): boolean {
  const checked = thawed.get(frozen) ?? thaw(frozen);
  for (let i = 0; i < checked.length; i++) {
    const point = points[i];
    const { x, y, z } = checked[i];
    if (!isRecord(point) || point.x !== x || point.y !== y || (z !== undefined && point.z !== z)) return false;
  }
  return true;
}
