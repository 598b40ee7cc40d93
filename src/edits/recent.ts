/** Lets equal definitions share what is made from them, so that a thousand like bodies cost the memory and work of one. */

/** How many can be remembered. Each fingerprint has one slot, and the latest takes it. */
const SLOTS = 256;
/** Data with a longer list in it is not remembered, so that a removed mesh is not kept alive. */
const LONGEST_LIST = 64;

type Data = Readonly<Record<string, unknown>>;

const TOO_LARGE = -1;
const float = new Float64Array(1);
const words = new Int32Array(float.buffer);

/** Thirty bits that equal data has in common, or `TOO_LARGE`. */
export function fingerprint(data: unknown): number {
  if (typeof data !== 'object' || data === null) {
    float[0] = typeof data === 'string' ? data.length : Number(data);
    return (words[0] ^ words[1]) >>> 2;
  }
  let total = 0;
  if (!Array.isArray(data)) for (const key in data) total = mix(total, fingerprint((data as Data)[key]));
  else if (data.length > LONGEST_LIST) return TOO_LARGE;
  else for (let i = 0; i < data.length; i++) total = mix(total, fingerprint(data[i]));
  return total;
}

const mix = (a: number, b: number): number =>
  a === TOO_LARGE || b === TOO_LARGE ? TOO_LARGE : Math.imul(a ^ (a >>> 15) ^ b, 0x9e3779b1) >>> 2;

/** The order of keys counts, since it shows in what is read back and saved. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => isSame(item, b[i]));
  const keys = Object.keys(b);
  let count = 0;
  for (const key in a) if (key !== keys[count++] || !isSame((a as Data)[key], (b as Data)[key])) return false;
  return count === keys.length;
}

/** Remembers what a function made of the latest plain, immutable data. Nothing may depend on whether it did. */
export class Recent<Key, Product> {
  private readonly slots: { readonly mark: number; readonly key: Key; readonly product: Product }[] = [];
  private readonly make: (key: Key) => Product;

  constructor(make: (key: Key) => Product) {
    this.make = make;
  }

  get(key: Key): Product {
    const mark = fingerprint(key);
    if (mark === TOO_LARGE) return this.make(key);
    const slot = (mark ^ (mark >>> 16)) % SLOTS;
    const known = this.slots[slot];
    if (known?.mark === mark && isSame(known.key, key)) return known.product;
    const product = this.make(key);
    this.slots[slot] = { mark, key, product };
    return product;
  }
}
