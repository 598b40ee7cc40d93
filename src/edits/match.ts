/**
 * For each item of a list, the index of one that is the same in an earlier list, or −1. None is matched twice. Those that
 * are the same have the same key. What the lists start and end with in common is not looked up.
 */
export function matchItems<T>(
  before: readonly T[],
  after: readonly T[],
  isSame: (a: T, b: T) => boolean = Object.is,
  keyOf = (item: T): unknown => item,
): number[] {
  const matches = after.map(() => -1);
  let [start, end, oldEnd] = [0, after.length, before.length];
  for (; start < Math.min(end, oldEnd) && isSame(before[start], after[start]); start++) matches[start] = start;
  while (start < Math.min(end, oldEnd) && isSame(before[oldEnd - 1], after[end - 1])) matches[--end] = --oldEnd;
  const byKey = new Map<unknown, number[]>();
  for (let i = start; i < oldEnd; i++) {
    const key = keyOf(before[i]);
    if (!byKey.get(key)?.push(i)) byKey.set(key, [i]);
  }
  for (let i = start; i < end; i++) {
    const candidates = byKey.get(keyOf(after[i])) ?? [];
    const at = candidates.findIndex((old) => isSame(before[old], after[i]));
    if (at >= 0) [matches[i]] = candidates.splice(at, 1);
  }
  return matches;
}
