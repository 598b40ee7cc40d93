import { Vec } from '../../../math/vec.ts';
import { empty, FLOAT } from '../hot.ts';
import type { Mover } from '../mover.ts';
import { Margins } from './margins.ts';
import { Row } from './row.ts';

/** A contact, or a part of a joint: some rows between two bodies. Both are pooled, and keep their rows for reuse. */
export abstract class Constraint {
  a: Mover;
  b: Mover;
  readonly rows: Row[] = [];
  readonly margins = new Margins();
  size = FLOAT;
  /** From B's centre to the point at which it acts. */
  readonly armB = new Vec();
  private readonly spare: Row[] = [];

  constructor(a: Mover, b: Mover) {
    this.a = a;
    this.b = b;
  }

  /** Whether it is in force, or would be if its bodies were pressed together. */
  abstract get touching(): boolean;

  /** Brings the rows up to date with the bodies. */
  abstract measure(): void;

  /** The same, with the bodies that are not halted at a moment on their paths. */
  measureAt(paths: Float64Array, time: number): void {
    this.a.show(paths, time);
    this.b.show(paths, time);
    this.measure();
  }

  protected clear(size: number, rattles: boolean): void {
    this.size = size;
    this.margins.set(size, this.a, this.b, rattles);
    empty(this.rows);
  }

  protected addRow(kind: number): Row {
    const { rows, spare, a, b } = this;
    if (spare.length === rows.length) spare.push(new Row(a, b, this.margins));
    rows.push(spare[rows.length].reset(a, b, kind));
    return rows[rows.length - 1];
  }
}
