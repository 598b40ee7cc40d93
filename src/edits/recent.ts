/** Lets equal definitions share what is made from them, so that a thousand like bodies cost the memory and work of one. */
import { isSame } from '../checks/same.ts';

/** How many can be remembered. Each fingerprint has one slot, and the latest takes it. */
const SLOTS = 256;
/** Data with a longer list in it is remembered only while that list lives, so that a removed mesh is not kept alive. */
const LONGEST_LIST = 64;
/** A longer list's fingerprint is kept. */
const SHORT_LIST = 4;

type Data = Readonly<Record<string, unknown>>;

const TOO_LARGE = -1;
const float = new Float64Array(1);
const words = new Int32Array(float.buffer);
const listMarks = new WeakMap<object, number>();

/** Thirty bits that equal data has in common, or `TOO_LARGE`. */
export function fingerprint(data: unknown): number {
  if (typeof data !== 'object' || data === null) {
    float[0] = typeof data === 'string' ? data.length : Number(data);
    return (words[0] ^ words[1]) >>> 2;
  }
  if (Array.isArray(data)) return data.length > LONGEST_LIST ? TOO_LARGE : (listMarks.get(data) ?? markList(data));
  let total = 0;
  for (const key in data) total = mix(total, fingerprint((data as Data)[key]));
  return total;
}

function markList(list: readonly unknown[]): number {
  let total = 0;
  for (let i = 0; i < list.length; i++) total = mix(total, fingerprint(list[i]));
  if (list.length > SHORT_LIST) listMarks.set(list, total);
  return total;
}

/** In data that is `TOO_LARGE`. */
const longListIn = (data: object): object =>
  Array.isArray(data) && data.length > LONGEST_LIST
    ? data
    : longListIn(Object.values(data).find((member) => fingerprint(member) === TOO_LARGE));

const mix = (a: number, b: number): number =>
  a === TOO_LARGE || b === TOO_LARGE ? TOO_LARGE : Math.imul(a ^ (a >>> 15) ^ b, 0x9e3779b1) >>> 2;

interface Memory<Key, Product> {
  readonly mark: number;
  readonly key: Key;
  readonly product: Product;
}

/** Remembers what a function made of the latest plain, immutable data. Nothing may depend on whether it did. */
export class Recent<Key extends object, Product> {
  /** What `get` last gave, unless that was for data with a long list. */
  latest: Product | null = null;
  private readonly slots: Memory<Key, Product>[] = [];
  private readonly byLongList = new WeakMap<object, Memory<Key, Product>>();
  private readonly make: (key: Key) => Product;

  constructor(make: (key: Key) => Product) {
    this.make = make;
  }

  get(key: Key): Product {
    const mark = fingerprint(key);
    const list = mark === TOO_LARGE ? longListIn(key) : null;
    const slot = (mark ^ (mark >>> 16)) % SLOTS;
    const known = list ? this.byLongList.get(list) : this.slots[slot];
    const isKnown = known?.mark === mark && isSame(key, known.key);
    const product = isKnown ? known.product : this.make(key);
    this.latest = list ? null : product;
    if (isKnown) return product;
    if (list) this.byLongList.set(list, { mark, key, product });
    else this.slots[slot] = { mark, key, product };
    return product;
  }
}
