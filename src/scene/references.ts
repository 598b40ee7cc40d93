/** How a file names its bodies and joints: by name, or by index in their list. */
import { describe } from './json.ts';

interface Named {
  readonly name: string | null;
}

const SHARED = -1;

export class References<Item extends Named> {
  private readonly items: Item[] = [];
  private readonly byName = new Map<string, number>();
  private readonly indices = new Map<Item, number>();
  /** What errors call one, and several. */
  private readonly nouns: readonly string[];

  constructor(items: readonly Item[], nouns = ['body', 'bodies']) {
    this.nouns = nouns;
    for (const item of items) this.add(item);
  }

  add(item: Item): void {
    const index = this.items.push(item) - 1;
    this.indices.set(item, index);
    if (item.name !== null) this.byName.set(item.name, this.byName.has(item.name) ? SHARED : index);
  }

  /** Its name if no other has it, or else its index. */
  to(item: Item): string | number {
    return item.name !== null && this.byName.get(item.name) !== SHARED ? item.name : (this.indices.get(item) as number);
  }

  resolve(reference: unknown, path: string): Item {
    const [got, [one, several]] = [describe(reference), this.nouns];
    if (typeof reference !== 'string' && typeof reference !== 'number') {
      throw new TypeError(`${path} must be a ${one}'s name or index, but got ${got}.`);
    }
    const index = typeof reference === 'number' ? reference : this.byName.get(reference);
    if (index === undefined) throw new RangeError(`${path} is ${got}, but no ${one} has that name.`);
    if (typeof reference === 'string' && index === SHARED) {
      throw new RangeError(`${path} is ${got}, but several ${several} have that name. Rename one, or give an index.`);
    }
    if (index in this.items) return this.items[index];
    throw new RangeError(
      `${path} must be the index, from 0, of one of the ${this.items.length} ${several}, but got ${got}.`,
    );
  }
}
