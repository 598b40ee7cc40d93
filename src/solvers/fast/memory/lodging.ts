/**
 * Lends a world's columns room in the working memory, where WebAssembly can reach them. While it lasts, each is a view of
 * that memory. A table that grows takes arrays of its own again, and is lodged anew at the next step.
 */
import type { NumberArray } from '../../../math/int-list.ts';
import type { Rows } from '../../../state/table.ts';
import { FLOAT_BYTES, LANES } from './layouts.ts';

/** An array, by the object that holds it and its name there. */
export interface Guest {
  readonly owner: Record<string, NumberArray>;
  readonly name: string;
}

interface Lodger extends Guest {
  readonly view: NumberArray;
  /** The array that it came with, if that is kept for it to go back to. */
  readonly home: NumberArray | null;
  /** How many numbers were in use when it came. */
  readonly used: number;
}

export interface View {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): NumberArray;
  readonly BYTES_PER_ELEMENT: number;
}

/** In floats: a field that ends with an array's length, for compiled code to read, and then whole fields for its bytes. */
export const roomFor = (bytes: number): number => LANES + LANES * Math.ceil(bytes / (LANES * FLOAT_BYTES));

/** An array in the room that starts at this float. */
export function viewAt(ints: Int32Array, start: number, type: View, length: number): NumberArray {
  ints[start + LANES - 1] = length;
  return new type(ints.buffer as ArrayBuffer, FLOAT_BYTES * (start + LANES), length);
}

const isThere = ({ owner, name, view }: Lodger): boolean => owner[name] === view;

/** Of a table's column, that of the rows below its count. The rest are zeros, on pages that the system may not yet have given. */
function usedLength({ owner, name }: Guest): number {
  const { count, capacity } = owner as Partial<Rows>;
  const { length } = owner[name];
  return capacity && count !== undefined ? (length / capacity) * count : length;
}

const headOf = (array: NumberArray, length: number): NumberArray =>
  length < array.length ? array.subarray(0, length) : array;

export class Lodging {
  private lodgers: Lodger[] = [];
  /** One of each owner's, since a table that grows replaces all its arrays; and the records, which another memory may take alone. */
  private samples: Lodger[] = [];

  isWhole(): boolean {
    return this.samples.every(isThere);
  }

  /** Lays the guests out from the float `start` on, and sends away all others. A `blank` memory is all zeros. Returns the end. */
  admit(guests: readonly Guest[], ints: Int32Array, start: number, keepHomes: boolean, blank: boolean): number {
    const { buffer } = ints;
    const before = this.lodgers;
    const isGuest = (lodger: Lodger, i: number): boolean =>
      guests[i]?.owner === lodger.owner && guests[i].name === lodger.name;
    let staying = 0;
    while (staying < before.length && isGuest(before[staying], staying) && isThere(before[staying])) staying++;
    if (staying > 0 && before[0].view.buffer !== buffer) staying = 0;
    before.forEach((lodger, i) => {
      const { owner, name, view, home, used } = lodger;
      // One that goes on to another memory can be copied there from where it is.
      if (i < staying || !isThere(lodger) || (isGuest(lodger, i) && view.buffer !== buffer)) return;
      home?.set(headOf(view, Math.max(used, usedLength(lodger))));
      owner[name] = home ?? view.slice();
    });

    let end = start;
    this.lodgers = guests.map(({ owner, name }, i) => {
      const array = owner[name];
      const at = end;
      end += roomFor(array.byteLength);
      if (i < staying) return before[i];
      const view = viewAt(ints, at, array.constructor as View, array.length);
      const used = usedLength(guests[i]);
      view.set(headOf(array, used));
      if (!blank) view.fill(0, used);
      owner[name] = view;
      return { owner, name, view, used, home: keepHomes && array.byteOffset === 0 ? array : null };
    });
    this.samples = this.lodgers.filter(
      ({ owner, name }, i) => name === 'record' || guests.findIndex((guest) => guest.owner === owner) === i,
    );
    return end;
  }
}
