/** What a scene file may hold. Past these it is refused before it can exhaust the memory or the stack. */
export const LIMITS = {
  /** Bytes of a file, or characters of a text. */
  size: 256 * 2 ** 20,
  /** Numbers, strings, arrays and objects. A body takes some 25, and a triangle 5 to 10. */
  values: 20_000_000,
  /** Arrays and objects within each other. The format itself needs 8; the rest is for `userData`. */
  depth: 64,
  /** Of each of the lists: bodies, joints and so on. */
  items: 500_000,
} as const;

const inWords = (count: number): string => count.toLocaleString('en-US');

export function checkSize(size: number): void {
  if (size > LIMITS.size) throw new RangeError(`The scene is larger than the limit of ${LIMITS.size / 2 ** 20} MiB.`);
}

export function checkValues(count: number): void {
  if (count > LIMITS.values)
    throw new RangeError(`The scene holds more than the limit of ${inWords(LIMITS.values)} values.`);
}

export function checkItems(list: string, count: number): void {
  if (count > LIMITS.items) {
    throw new RangeError(
      `${list} has ${inWords(count)} items, which is more than the limit of ${inWords(LIMITS.items)}.`,
    );
  }
}
