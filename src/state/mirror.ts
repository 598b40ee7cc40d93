/**
 * Copies of the shapes' geometries and surfaces, laid out as compiled code reads them. Those never change, so each is copied once,
 * however many shapes share it. Copies are laid one after another, and from time to time the live ones are laid anew.
 */
import { resized } from '../math/int-list.ts';
import type { Ray } from '../shapes/ray.ts';
import type { KernelLibrary, ObjectLayout } from './kernel-library.ts';
import { RowSet } from './row-set.ts';
import type { Shapes } from './shapes.ts';

/** Before each object is its class's id, and before each array its length. */
const HEAD_BYTES = 8;
/** It is laid anew when this share and these bytes have been added to what was then live. */
const SPARE = 0.25;
const SPARE_BYTES = 4096;

const NO_FLOATS = new Float64Array(0);

type Fields = Readonly<Record<string, unknown>>;

/** The `castRay` of the geometry of a shape that is a mesh or chain. */
type FacetCaster = (shape: number, ray: Ray) => boolean;

/** That of the compiled code in each memory. */
export const facetCasters = new WeakMap<ArrayBufferLike, FacetCaster>();

export class Mirror {
  /** For each shape the addresses of its geometry and its surface, and then the copies. A geometry that the build did not see is at 0. */
  words: Int32Array = new Int32Array(0);
  /** The shapes that have been given either since the last `update`. */
  readonly stale = new RowSet();
  /** The same as float64, during an update. Kept, it would hold on to a memory that the world has left. */
  private floats: Float64Array = NO_FLOATS;
  private addresses = new WeakMap<object, number>();
  private layouts: KernelLibrary['layouts'] = {};
  private rows = 0;
  /** In bytes: where `words` is to lie in the memory, how much of it is taken, and how much may be before it is laid anew. */
  private base = 0;
  private end = 0;
  private limit = 0;
  private hasUnknown = false;

  /** Whether compiled code would find every shape's geometry here. */
  get isComplete(): boolean {
    return this.rows > 0 && this.stale.size === 0 && !this.hasUnknown;
  }

  /** There is one only while it is lodged. */
  get caster(): FacetCaster | undefined {
    return this.isComplete ? facetCasters.get(this.words.buffer) : undefined;
  }

  /** It may replace `words`. */
  update(shapes: Shapes, library: KernelLibrary, base: number): void {
    const holds = this.rows >= shapes.count && this.base === base;
    if (holds && this.stale.size === 0) return;
    this.layouts = library.layouts;
    this.base = base;
    this.open();
    const { words } = this;
    if (holds && this.end < this.limit) {
      const { items, count } = this.stale.list();
      for (let i = 0; i < count; i++) this.enter(shapes, items[i], library);
    } else this.layOutAnew(shapes, library);
    if (this.words !== words)
      this.words = this.words.slice(0, 2 * Math.ceil(((1 + SPARE) * this.end + 2 * SPARE_BYTES) / 8));
    this.stale.clear();
    this.floats = NO_FLOATS;
  }

  private open(): void {
    const { buffer, byteOffset, length } = this.words;
    this.floats = new Float64Array(buffer, byteOffset, length / 2);
  }

  private layOutAnew(shapes: Shapes, library: KernelLibrary): void {
    this.addresses = new WeakMap();
    this.hasUnknown = false;
    this.rows = shapes.capacity;
    this.end = 8 * this.rows;
    for (let shape = 0; shape < shapes.count; shape++) this.enter(shapes, shape, library);
    this.limit = (1 + SPARE) * this.end + SPARE_BYTES;
  }

  private enter({ geometry, surface }: Shapes, shape: number, { geometries }: KernelLibrary): void {
    if (!geometry[shape]) return;
    const type = geometries.get(geometry[shape].constructor);
    this.hasUnknown ||= !type;
    this.put(2 * shape + 1, this.addressOf(surface[shape], 'PartSurface'));
    this.put(2 * shape, type ? this.addressOf(geometry[shape], type) : 0);
  }

  /** Making the value may have replaced `words`. */
  private put(at: number, value: number): void {
    this.words[at] = value;
  }

  private addressOf(object: object, type: string): number {
    let address = this.addresses.get(object);
    if (address === undefined) {
      address = this.copy(object, type);
      this.addresses.set(object, address);
    }
    return address;
  }

  /** Returns the index of its first word. */
  private allot(bytes: number, id: number, length: number): number {
    const at = (this.end + HEAD_BYTES) / 4;
    this.end = 4 * at + 8 * Math.ceil(bytes / 8);
    if (this.end > this.words.byteLength) {
      // What is too much is cut off when the update ends.
      this.words = resized(this.words, this.end / 2 + SPARE_BYTES);
      this.open();
    }
    this.words[at - 2] = id;
    this.words[at - 1] = length;
    return at;
  }

  private copy(value: unknown, type: string): number {
    if (!value) return 0;
    if (value instanceof Float64Array || value instanceof Int32Array) return this.base + 4 * this.copyNumbers(value);
    if (!Array.isArray(value)) return this.base + 4 * this.copyFields(value as Fields, this.layouts[type]);
    const at = this.allot(4 * value.length, 0, value.length);
    for (let i = 0; i < value.length; i++) this.put(at + i, this.copy(value[i], type));
    return this.base + 4 * at;
  }

  private copyNumbers(array: Float64Array | Int32Array): number {
    const at = this.allot(array.byteLength, 0, array.length);
    if (array instanceof Float64Array) this.floats.set(array, at / 2);
    else this.words.set(array, at);
    return at;
  }

  private copyFields(object: Fields, { id, bytes, fields }: ObjectLayout): number {
    const at = this.allot(bytes, id, 0);
    for (let i = 0; i < fields.length; i++) {
      const value = object[fields[i][0]];
      const word = at + fields[i][1] / 4;
      const type = fields[i][2];
      if (type === 'f64') this.floats[word / 2] = value as number;
      else this.put(word, type === 'i32' || type === 'bool' ? Number(value) : this.copy(value, type));
    }
    return at;
  }
}
