/** The places that leaves read and write: rows of the tables, packed records, and fields of objects. */
import { add, mul } from '../lanes/arithmetic.ts';
import type { Element, Lane, Node } from '../lanes/graph.ts';
import { array, given, load, read, save, write } from '../lanes/scalar.ts';
import type { Lanes } from '../lanes/vectors.ts';
import {
  type Dimensions,
  liveComponents,
  type Members,
  type Quantity,
  ROTATION,
  SCALAR,
  VECTOR,
} from '../math/layout.ts';
import { bodyColumns } from './bodies.ts';
import { jointColumns, partColumns } from './joints.ts';
import { pairColumns } from './pairs.ts';
import { shapeColumns } from './shapes.ts';
import type { Columns } from './table.ts';

/** A quantity somewhere in memory. In 2D the components that are always zero are not read, nor written in a table. */
export interface Place {
  get(): Lanes;
  set(values: Lanes): void;
  /** For a scalar. */
  value: Lane;
}

/** Spreads a quantity's live components over its full width. */
export function unpack(quantity: Quantity, dimensions: Dimensions, packed: (index: number) => Lane): Lanes {
  const live = liveComponents(quantity, dimensions);
  return Array.from({ length: quantity.width }, (_, i) => (live.includes(i) ? packed(live.indexOf(i)) : 0));
}

export const pack = (quantity: Quantity, dimensions: Dimensions, values: Lanes): Lanes =>
  liveComponents(quantity, dimensions).map((component) => values[component]);

/** A place whose live components are reached by their index among themselves. */
export function packedPlace(
  quantity: Quantity,
  dimensions: Dimensions,
  get: (index: number) => Lane,
  set: (index: number, value: Lane) => void,
): Place {
  return {
    get: () => unpack(quantity, dimensions, get),
    set: (values) => pack(quantity, dimensions, values).forEach((value, index) => void set(index, value)),
    get value() {
      return this.get()[0];
    },
    set value(value) {
      this.set([value]);
    },
  };
}

export type Places<Names> = { readonly [Name in keyof Names]: Place };

export function mapMembers<M extends object>(members: M, place: (name: keyof M & string) => Place): Places<M> {
  const names = Object.keys(members) as (keyof M & string)[];
  return Object.fromEntries(names.map((name) => [name, place(name)])) as Places<M>;
}

/** An index, or the name under which a leaf is given it. */
export type Index = Lane | string;

export const indexOf = (index: Index): Lane => (typeof index === 'string' ? given(index) : index);

/** What leaves are traced with. Objects and arrays are named by their JavaScript expressions. */
export class Scope {
  readonly dimensions: Dimensions;

  constructor(dimensions: Dimensions) {
    this.dimensions = dimensions;
  }

  /** A quantity at its full width, with the expression of each component. */
  private place(quantity: Quantity, component: (index: number) => string): Place {
    const live = liveComponents(quantity, this.dimensions);
    const at = (index: number): string => component(live[index]);
    return packedPlace(
      quantity,
      this.dimensions,
      (i) => read(at(i)),
      (i, value) => write(at(i), value),
    );
  }

  number(expression: string): Place {
    return this.place(SCALAR, () => expression);
  }

  /** A place that worlds of both dimensions may use in turn, so that its zeros must be written too. */
  private sharedPlace(quantity: Quantity, component: (index: number) => string): Place {
    const place = this.place(quantity, component);
    const live = liveComponents(quantity, this.dimensions);
    place.set = (values) => {
      for (let i = 0; i < quantity.width; i++) write(component(i), live.includes(i) ? values[i] : 0);
    };
    return place;
  }

  /** An object with the fields x, y, z and perhaps w. */
  object(expression: string, quantity: Quantity = VECTOR): Place {
    return this.sharedPlace(quantity, (i) => `${expression}.${'xyzw'[i]}`);
  }

  /** Known elements of an array that is not a table's. */
  array(name: string, start: number, quantity: Quantity): Place {
    return this.sharedPlace(quantity, (i) => `${name}[${start + i}]`);
  }

  /** A quantity whose live components are at these offsets from `start`. */
  private elements(quantity: Quantity, from: Node, start: Lane, offset: (index: number) => number): Place {
    return packedPlace(
      quantity,
      this.dimensions,
      (i) => load(from, add(start, offset(i))),
      (i, value) => save(from, add(start, offset(i)), value),
    );
  }

  /** A leaf needs a parameter that is named as the table is in the state. */
  row<C extends Columns>(table: string, columns: C, row: Index): Places<C> {
    return mapMembers(columns, (name) => {
      const { quantity, create } = columns[name];
      const column = array(`${table}.${name}`, create(0).constructor.name.replace('Array', '') as Element);
      const live = liveComponents(quantity, this.dimensions);
      return this.elements(quantity, column, mul(indexOf(row), quantity.width), (i) => live[i]);
    });
  }

  body(row: Index): Places<typeof bodyColumns> {
    return this.row('bodies', bodyColumns, row);
  }

  shape(row: Index): Places<typeof shapeColumns> {
    return this.row('shapes', shapeColumns, row);
  }

  pair(row: Index): Places<typeof pairColumns> {
    return this.row('pairs', pairColumns, row);
  }

  joint(row: Index): Places<typeof jointColumns> {
    return this.row('joints', jointColumns, row);
  }

  part(row: Index): Places<typeof partColumns> {
    return this.row('parts', partColumns, row);
  }

  /** A packed record. With a `stride` of 4 it is one lane of a bundle. */
  record<M extends Members>(
    from: Node,
    start: Index,
    members: M,
    offsets: Record<keyof M, number>,
    stride = 1,
  ): Places<M> {
    return mapMembers(members, (name) =>
      this.elements(members[name], from, indexOf(start), (i) => stride * (offsets[name] + i)),
    );
  }

  placed(name: string): Record<'position' | 'rotation' | 'half' | 'radius', Place> {
    return {
      position: this.object(`${name}.position`),
      rotation: this.object(`${name}.rotation`, ROTATION),
      half: this.object(`${name}.half`),
      radius: this.number(`${name}.radius`),
    };
  }
}
