/** Checks of vectors and rotations. Any object with the right fields is accepted, and only those are copied. */
import type { XYZW } from '../math/quat.ts';
import type { XYZ } from '../math/vec.ts';
import { boolean, type Check, finite, isRecord, listOf, record, taking, wrongType } from './checks.ts';
import { isSame } from './same.ts';

export interface XY {
  readonly x: number;
  readonly y: number;
}

/** A checked vector of either dimension. */
export interface AnyVector extends XY {
  readonly z?: number;
}

/** A rotation this close to unit length is kept as it is, so that reading one and assigning it changes no bit. */
const UNIT_TOLERANCE = 1e-15;

function component(number: unknown, key: string, path: string): number {
  return typeof number === 'number' && Number.isFinite(number) ? number + 0 : finite(number, `${path}.${key}`);
}

export const vector2: Check<XY> = (value, path) => {
  if (!isRecord(value)) return wrongType(path, 'an object { x, y }', value);
  return Object.freeze({ x: component(value.x, 'x', path), y: component(value.y, 'y', path) });
};

export const vector3: Check<XYZ> = (value, path) => {
  if (!isRecord(value)) return wrongType(path, 'an object { x, y, z }', value);
  return Object.freeze({
    x: component(value.x, 'x', path),
    y: component(value.y, 'y', path),
    z: component(value.z, 'z', path),
  });
};

/** A list that is given again, unchanged, gives the same copy. The bodies that share it are then quickly seen to. */
export function pointsOf<V extends AnyVector>(vector: Check<V>, least: number, most: number): Check<readonly V[]> {
  const list = listOf(vector, least, most);
  const copies = new WeakMap<object, readonly V[]>();
  return taking(list.takes, (value, path) => {
    const known = copies.get(value as object);
    if (known && isSame(value, known)) return known;
    const copy = list(value, path);
    copies.set(value as object, copy);
    return copy;
  });
}

/** A vector that has a direction: of any length but zero. */
export function direction<V extends AnyVector>(vector: Check<V>): Check<V> {
  return taking({ any: [vector] }, (value, path) => {
    const checked = vector(value, path);
    const { x, y, z = 0 } = checked;
    const squared = x * x + y * y + z * z;
    if (squared > 0 && Number.isFinite(squared)) return checked;
    throw new RangeError(`${path} must have a finite length above 0, but got ${JSON.stringify(checked)}.`);
  });
}

/** A quaternion of any length but zero, which is normalised. */
export const quaternion: Check<XYZW> = (value, path) => {
  if (!isRecord(value)) return wrongType(path, 'a quaternion { x, y, z, w }', value);
  const [x, y, z, w] = [
    component(value.x, 'x', path),
    component(value.y, 'y', path),
    component(value.z, 'z', path),
    component(value.w, 'w', path),
  ];
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  if (!(length > 0 && Number.isFinite(length))) {
    throw new RangeError(`${path} must have a finite length above 0, but got ${JSON.stringify({ x, y, z, w })}.`);
  }
  const divisor = Math.abs(length - 1) < UNIT_TOLERANCE ? 1 : length;
  return Object.freeze({ x: x / divisor, y: y / divisor, z: z / divisor, w: w / divisor });
};

/** All axes or none, or a choice for each. */
export function axisLock(dimensions: number): Check<boolean | Readonly<Record<string, boolean | undefined>>> {
  const axes = ['x', 'y', 'z'].slice(0, dimensions);
  const each = <T>(value: T): Record<string, T> => Object.fromEntries(axes.map((axis) => [axis, value]));
  const choices = record({}, each(boolean));
  return taking({ any: [boolean, choices] }, (value, path) => {
    if (isRecord(value)) return Object.freeze({ ...each(false), ...choices(value, path) });
    return typeof value === 'boolean'
      ? value
      : wrongType(path, `true, false or { ${axes.join(', ')} } of those`, value);
  });
}
