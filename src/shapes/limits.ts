/** How large one shape may be. A definition past a limit is refused before any of it is read. */
import { type Check, finite, isList, outOfRange, taking, wrongType } from '../checks/checks.ts';

export const MOST_TRIANGLES = 4_000_000;
/** Enough for triangles that share none. */
export const MOST_VERTICES = 3 * MOST_TRIANGLES;
export const MOST_CHAIN_POINTS = 1_000_000;
export const MOST_HULL_POINTS = 100_000;
/** With those of its holes. */
export const MOST_POLYGON_POINTS = 20_000;

/** A long list of finite numbers, in groups of `group`. Unlike `listOf`, it spells out no path for a good item. */
export function numbers(group: number, mostGroups: number, groups: string): Check<readonly number[]> {
  return taking({ least: group, most: group * mostGroups, item: finite }, (value, path) => {
    if (!isList(value)) return wrongType(path, 'a flat array of numbers', value);
    if (value.length > group * mostGroups)
      outOfRange(path, `at most ${group * mostGroups} numbers (${mostGroups} ${groups}); split the shape up`, value);
    if (value.length === 0 || value.length % group !== 0)
      outOfRange(path, `a flat array with ${group} for each of one or more ${groups}`, value);
    const copy: number[] = new Array(value.length);
    for (let i = 0; i < value.length; i++) {
      const item = value[i];
      if (typeof item !== 'number') return wrongType(`${path}[${i}]`, 'a finite number', item);
      copy[i] = Number.isFinite(item) ? item + 0 : outOfRange(`${path}[${i}]`, 'a finite number', item);
    }
    return Object.freeze(copy);
  });
}
