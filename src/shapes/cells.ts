/** An immutable list of whole numbers, in pages. A changed copy shares all but three of them, so it takes constant time. */

const BITS = 8;
const PAGE = 1 << BITS;
const WITHIN = PAGE - 1;
export const MOST_CELLS = PAGE * PAGE * PAGE;

type Books = readonly (readonly Uint32Array[])[];

const BLANK = new Uint32Array(PAGE);

export class Cells {
  readonly length: number;
  private readonly books: Books;

  private constructor(length: number, books: Books) {
    this.length = length;
    this.books = books;
  }

  static of(values: readonly number[]): Cells {
    const books: Uint32Array[][] = [];
    for (let start = 0; start < values.length; start += PAGE) {
      const page = new Uint32Array(PAGE);
      let any = 0;
      for (let i = start; i < Math.min(start + PAGE, values.length); i++) any |= page[i - start] = values[i];
      books[start >> (2 * BITS)] ??= [];
      books[start >> (2 * BITS)].push(any ? page : BLANK);
    }
    return new Cells(values.length, books);
  }

  at(index: number): number {
    return this.books[index >> (2 * BITS)][(index >> BITS) & WITHIN][index & WITHIN];
  }

  with(index: number, value: number): Cells {
    const books = this.books.slice();
    const book = books[index >> (2 * BITS)].slice();
    const page = book[(index >> BITS) & WITHIN].slice();
    page[index & WITHIN] = value;
    book[(index >> BITS) & WITHIN] = page;
    books[index >> (2 * BITS)] = book;
    return new Cells(this.length, books);
  }

  toArray(): readonly number[] {
    const values: number[] = new Array(this.length);
    for (let i = 0; i < values.length; i++) values[i] = this.at(i);
    return Object.freeze(values);
  }
}
