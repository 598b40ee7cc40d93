/** The bytes of a document, and of the files that it names. */
import { callable, wrongType } from '../checks/checks.ts';

export type Bytes = Uint8Array | ArrayBuffer;

/** Gives the bytes of a file, by its path from the document's folder. */
export type Read = (path: string) => Bytes | Promise<Bytes>;

/** Of a document and its files together, and again of all that is unpacked from them. */
const MOST_BYTES = 256 * 2 ** 20;

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The same kind of error, with where it arose in front. */
export function placed(place: string, error: unknown): Error {
  const Kind = [TypeError, RangeError, SyntaxError].find((kind) => error instanceof kind) ?? Error;
  return new Kind(`${place}: ${messageOf(error)}`, { cause: error });
}

export function within<Result>(place: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw placed(place, error);
  }
}

export const withinAsync = <Result>(place: string, work: Promise<Result>): Promise<Result> =>
  work.catch((error: unknown) => Promise.reject(placed(place, error)));

/** Counts something of which a document may have only so much. */
export function budget(most: number, what: string): (amount: number) => void {
  let used = 0;
  return (amount) => {
    used += amount;
    if (used > most) throw new RangeError(`There are more than the limit of ${most.toLocaleString('en-US')} ${what}.`);
  };
}

export class Files {
  readonly main: Uint8Array;
  readonly countUnpacked = budget(MOST_BYTES, 'bytes when unpacked');
  readonly #count = budget(MOST_BYTES, 'bytes');
  readonly #read?: Read;

  constructor(main: unknown, read?: unknown) {
    this.main = this.#bytesOf(main, 'bytes');
    this.#read = read === undefined ? undefined : callable(read as Read, 'options.read');
  }

  #bytesOf(value: unknown, path: string): Uint8Array {
    const view = value instanceof ArrayBuffer ? new Uint8Array(value) : value;
    if (!ArrayBuffer.isView(view)) return wrongType(path, 'a Uint8Array or an ArrayBuffer', value);
    this.#count(view.byteLength);
    // A copy starts on a word's boundary, and cannot change while others are awaited.
    return new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice();
  }

  async read(path: string): Promise<Uint8Array> {
    try {
      if (!this.#read) throw new Error('give the option "read", a function from a path to its bytes.');
      return this.#bytesOf(await this.#read(path), 'its content');
    } catch (error) {
      throw placed(`Cannot read ${JSON.stringify(path)}`, error);
    }
  }
}
