/** The places that leaves read and write: rows of the tables, packed records, and fields of objects. */
import type { Lane } from '../lanes/graph.ts';
import { read, write } from '../lanes/leaf.ts';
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

/** What a leaf is traced with. Its methods take the JavaScript expressions of objects, arrays and indices. */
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

  array(array: string, start: string | number, quantity: Quantity): Place {
    return this.sharedPlace(quantity, (i) => `${array}[${start} + ${i}]`);
  }

  row<C extends Columns>(table: string, columns: C, row: string): Places<C> {
    return mapMembers(columns, (name) => {
      const { quantity } = columns[name];
      return this.place(quantity, (i) => `${table}.${name}[${quantity.width} * ${row} + ${i}]`);
    });
  }

  /** Needs a parameter `bodies`. */
  body(row: string): Places<typeof bodyColumns> {
    return this.row('bodies', bodyColumns, row);
  }

  /** Needs a parameter `shapes`. */
  shape(row: string): Places<typeof shapeColumns> {
    return this.row('shapes', shapeColumns, row);
  }

  /** A packed record. With a `stride` of 4 it is one lane of a bundle. */
  record<M extends Members>(
    array: string,
    start: string,
    members: M,
    offsets: Record<keyof M, number>,
    stride = 1,
  ): Places<M> {
    return mapMembers(members, (name) => {
      const at = (index: number): string => `${array}[${start} + ${stride * (offsets[name] + index)}]`;
      return packedPlace(
        members[name],
        this.dimensions,
        (i) => read(at(i)),
        (i, value) => write(at(i), value),
      );
    });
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
