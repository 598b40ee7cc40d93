/** The blocks of an open snapshot. Each can be read until the next snapshot is sealed or opened. */
import type { NumberArray } from '../math/int-list.ts';
import { corrupt } from './corrupt.ts';
import { type Scratch, TYPES } from './packing.ts';
import { GROUP } from './packing-format.ts';

export type BlockType = (typeof TYPES)[number];

export const roundUp = (bytes: number, unit: number): number => unit * Math.ceil(bytes / unit);

export interface Block {
  readonly Type: BlockType;
  readonly length: number;
  view(): NumberArray;
  /** The same as `target.set(view())`, but quicker. */
  copyTo(target: NumberArray): void;
}

export const plainBlock = (numbers: NumberArray): Block => ({
  Type: numbers.constructor as BlockType,
  length: numbers.length,
  view: () => numbers,
  copyTo: (target) => target.set(numbers),
});

export class PackedBlock implements Block {
  readonly Type: BlockType;
  readonly length: number;
  private readonly scratch: Scratch;
  /** Addresses in the scratch: of its packed bytes, of their end, and of the room that it has to be unpacked in. */
  private readonly from: number;
  private readonly to: number;
  private readonly room: number;

  constructor(Type: BlockType, length: number, scratch: Scratch, from: number, to: number, room: number) {
    this.Type = Type;
    this.length = length;
    this.scratch = scratch;
    this.from = from;
    this.to = to;
    this.room = room;
  }

  view(): NumberArray {
    this.checkEnd(this.unpack(this.room, this.length, this.from));
    return new this.Type(this.scratch.buffer, this.room, this.length);
  }

  copyTo(target: NumberArray): void {
    const { length, Type } = this;
    const stage = this.scratch.stages[TYPES.indexOf(Type)];
    let at = this.from;
    for (let done = 0; done < length; done += stage.length) {
      const part = length - done < stage.length ? stage.subarray(0, length - done) : stage;
      at = this.unpack(stage.byteOffset, part.length, at);
      target.set(part, done);
    }
    this.checkEnd(at);
  }

  private unpack(address: number, count: number, at: number): number {
    return this.scratch.loops.unpack(address, address + roundUp(count * this.Type.BYTES_PER_ELEMENT, GROUP), at) >>> 0;
  }

  private checkEnd(at: number): void {
    if (at !== this.to) corrupt('a block does not fill its place');
  }
}
