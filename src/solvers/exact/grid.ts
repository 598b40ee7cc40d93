/**
 * A grid of boxes that answers, as each is entered, which others it may overlap. Space is wrapped onto a cube of cells.
 * A cell lists each box that reaches into it with the part that does so, rounded outwards and packed into one integer.
 * One addition then compares two boxes along every axis, and a search reads no memory but the cell's own.
 */
import { IntList, withRoom } from '../../math/int-list.ts';
import { NONE } from '../../state/table.ts';

/** A cell has 2⁴ ticks along each side. */
const TICK_BITS = 4;
const LAST_TICK = 15;
/**
 * A packed box is six fields: the ticks that it leaves clear below it along x, y and z, and then those above it. Two boxes
 * are apart if what is clear below one and above the other fills the cell, and then that sum carries into a fifth bit.
 */
const FIELD_BITS = 5;
const ABOVE = 3 * FIELD_BITS;
const CARRIES = 0b10000_10000_10000_10000_10000_10000;

/**
 * An entry's label is its item, and a bit for each axis along which its box began in an earlier cell. Two boxes that share
 * such a bit have met in that cell.
 */
const AXIS_BITS = 3;

/** A bucket has where its entries end, the next bucket, and then entries: a packed box and its label. */
const [FILLED, NEXT, FIRST, BUCKET] = [0, 1, 2, 64];
/** A box that covers more cells than this is taken to overlap every other. */
const MOST_CELLS = 512;

/** Balls on a floor use one layer of the cube, so even a few need 2⁴ cells along each side. */
const FEWEST_BITS = 4;

/** The box in hand, in ticks: its low corner and its high one. */
const ticks = new Int32Array(6);

/** The fields of the box in hand along one axis, in one of the cells that it covers. */
function packAxis(axis: number, cell: number): number {
  const below = Math.max(ticks[axis] - (cell << TICK_BITS), 0);
  const above = Math.max((cell << TICK_BITS) + LAST_TICK - ticks[axis + 3], 0);
  return (below | (above << ABOVE)) << (FIELD_BITS * axis);
}

export class Grid {
  /** After `enter`: the items whose boxes may overlap. An item's earlier boxes may still count. */
  readonly found = new IntList();
  private dimensions = 0;
  private ticksPerUnit = 0;
  /** The cube has 2 to this power cells along each side. */
  private bits = 0;
  /** By cell, the first of a chain of buckets. */
  private heads: Int32Array = new Int32Array(0);
  private buckets: Int32Array = new Int32Array(0);
  private used = 0;
  private readonly sprawling = new IntList();

  /** Empties it, for about `count` boxes. */
  reset(dimensions: number, cellSide: number, count: number): void {
    this.dimensions = dimensions;
    this.ticksPerUnit = (LAST_TICK + 1) / cellSide;
    this.bits = Math.max(Math.ceil((32 - Math.clz32(count)) / dimensions), FEWEST_BITS);
    const cells = 1 << (dimensions * this.bits);
    this.heads = withRoom(this.heads, cells).fill(NONE, 0, cells);
    this.used = this.sprawling.count = 0;
  }

  /** Returns false if the box is so large that it may overlap any item, whatever is `found`. */
  enter(item: number, box: Float64Array): boolean {
    const { bits, sprawling, found, ticksPerUnit } = this;
    const mask = (1 << bits) - 1;
    let covered = 1;
    for (let k = 0; k < 3; k++) {
      const low = k < this.dimensions ? Math.floor(box[k] * ticksPerUnit) : 0;
      const width = k < this.dimensions ? Math.floor(box[k + 3] * ticksPerUnit) - low : 0;
      ticks[k] = low & ((mask << TICK_BITS) | LAST_TICK);
      ticks[k + 3] = ticks[k] + width;
      // One that wrapped all the way round would be in a cell twice.
      covered *= width <= mask << TICK_BITS ? (ticks[k + 3] >> TICK_BITS) - (ticks[k] >> TICK_BITS) + 1 : Infinity;
    }
    found.count = 0;
    if (covered > MOST_CELLS) {
      if (!sprawling.items.subarray(0, sprawling.count).includes(item)) sprawling.push(item);
      return false;
    }
    for (let i = 0; i < sprawling.count; i++) found.push(sprawling.items[i]);
    const [firstX, firstY, firstZ] = [ticks[0] >> TICK_BITS, ticks[1] >> TICK_BITS, ticks[2] >> TICK_BITS];
    for (let z = firstZ; z <= ticks[5] >> TICK_BITS; z++) {
      for (let y = firstY; y <= ticks[4] >> TICK_BITS; y++) {
        const row = (((z & mask) << bits) + (y & mask)) << bits;
        const packed = packAxis(2, z) | packAxis(1, y);
        const continued = (+(z > firstZ) << 2) | (+(y > firstY) << 1);
        for (let x = firstX; x <= ticks[3] >> TICK_BITS; x++)
          this.enterCell(row + (x & mask), item, packed | packAxis(0, x), continued | +(x > firstX));
      }
    }
    return true;
  }

  private enterCell(cell: number, item: number, packed: number, continued: number): void {
    const { heads, buckets, found } = this;
    const mirrored = (packed >> ABOVE) | ((packed & ((1 << ABOVE) - 1)) << ABOVE);
    let own = NONE;
    let { count } = found;
    for (let bucket = heads[cell]; bucket !== NONE; bucket = buckets[bucket + NEXT]) {
      if (count + BUCKET > found.items.length) found.items = withRoom(found.items, count + BUCKET);
      const { items } = found;
      const end = buckets[bucket + FILLED];
      for (let at = bucket + FIRST; at < end; at += 2) {
        const label = buckets[at + 1];
        const other = label >> AXIS_BITS;
        if (other === item) own = at;
        // No branch here could be foreseen.
        items[count] = other;
        count += +((((buckets[at] + mirrored) & CARRIES) | (label & continued)) === 0);
      }
    }
    found.count = count;
    if (own === NONE) own = this.addEntry(cell);
    this.buckets[own] = packed;
    this.buckets[own + 1] = (item << AXIS_BITS) | continued;
  }

  private addEntry(cell: number): number {
    let bucket = this.heads[cell];
    if (bucket === NONE || this.buckets[bucket + FILLED] === bucket + BUCKET) {
      const next = bucket;
      bucket = this.heads[cell] = this.used;
      this.used += BUCKET;
      this.buckets = withRoom(this.buckets, this.used);
      this.buckets[bucket + FILLED] = bucket + FIRST;
      this.buckets[bucket + NEXT] = next;
    }
    this.buckets[bucket + FILLED] += 2;
    return this.buckets[bucket + FILLED] - 2;
  }
}
