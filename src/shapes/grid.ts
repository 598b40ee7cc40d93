/** Tiles and voxels: one box for each cell that is not empty. Its own frame is at its middle. */

import { type Check, integer, outOfRange, positive, taking } from '../checks/checks.ts';
import { BOX } from '../math/box-tree.ts';
import type { int } from '../math/int.ts';
import { IntList } from '../math/int-list.ts';
import { normalize, set, type Vec, vec, type XYZ } from '../math/vec.ts';
import { Box } from './box.ts';
import { Cells, MOST_CELLS } from './cells.ts';
import { COMPOSITE, type Composite, type Pen } from './geometry.ts';
import { numbers } from './limits.ts';
import type { Ray } from './ray.ts';
import { part, type ShapeType, shapeType } from './shape-type.ts';

/** By axis, in cells: a path's origin and direction, the cell that it is in, and how far it has to go to leave that. */
const [origin, slope, next] = [0, 1, 2].map(() => new Float64Array(3));
const cell = new Int32Array(3);
/** The first cell on each axis that a box overlaps, and then the last. */
const range = new Int32Array(BOX);
const [swept, before] = [new Float64Array(BOX), new Float64Array(BOX)];
const found = new IntList();

export class Grid implements Composite {
  readonly kind = COMPOSITE;
  readonly radius = 0;
  /** A cell's size. */
  readonly thickness: number;
  readonly half: XYZ;
  /** Columns, rows and layers. A planar grid has one layer of no depth. */
  readonly counts: Int32Array;
  readonly cells: Cells;
  private readonly box: Box;
  private readonly dimensions: int;
  /** A bit for each axis on which the path in hand keeps to a boundary between cells. */
  private boundaries = 0;
  /** How far the distances are at which a path enters and leaves the whole, and the axis that it enters along, or −1. */
  private readonly passage = { enter: 0, leave: 0, axis: -1 };

  constructor(cells: Cells, counts: Int32Array, box: Box) {
    const { x, y, z } = box.half;
    this.cells = cells;
    this.counts = counts;
    this.box = box;
    this.thickness = 2 * x;
    this.dimensions = z > 0 ? 3 : 2;
    this.half = vec(counts[0] * x, counts[1] * y, counts[2] * z);
  }

  with(index: number, value: number): Grid {
    return new Grid(this.cells.with(index, value), this.counts, this.box);
  }

  indexOf(x: int, y: int, z: int): int {
    return (z * this.counts[1] + y) * this.counts[0] + x;
  }

  private isSolid(x: number, y: number, z: number): boolean {
    const { counts } = this;
    const inside = x >= 0 && y >= 0 && z >= 0 && x < counts[0] && y < counts[1] && z < counts[2];
    return inside && this.cells.at(this.indexOf(x, y, z)) !== 0;
  }

  /** Notes the cells that a box overlaps, for `isInRange`. */
  findRange(box: Float64Array): void {
    const { counts, thickness } = this;
    range[2] = range[5] = 0;
    for (let k = 0; k < this.dimensions; k++) {
      range[k] = Math.min(Math.max(Math.ceil(box[k] / thickness + counts[k] / 2) - 1, 0), counts[k]) | 0;
      range[k + 3] = Math.max(Math.min(Math.floor(box[k + 3] / thickness + counts[k] / 2), counts[k] - 1), -1) | 0;
    }
  }

  /** The mirror has no cells. @uncompiled */
  query(box: Float64Array, out: IntList): void {
    this.findRange(box);
    for (let z = range[2]; z <= range[5]; z++) {
      for (let y = range[1]; y <= range[4]; y++) {
        for (let index = this.indexOf(range[0], y, z), last = this.indexOf(range[3], y, z); index <= last; index++)
          if (this.cells.at(index) !== 0) out.push(index);
      }
    }
  }

  /** Sets `cell`. */
  private locate(index: int): void {
    const { counts } = this;
    const row = (index / counts[0]) | 0;
    cell[0] = index - row * counts[0];
    cell[2] = (row / counts[1]) | 0;
    cell[1] = row - cell[2] * counts[1];
  }

  overlaps(index: int, box: Float64Array): boolean {
    this.findRange(box);
    return this.isInRange(index);
  }

  isInRange(index: int): boolean {
    if (index < this.indexOf(range[0], range[1], range[2]) || index > this.indexOf(range[3], range[4], range[5]))
      return false;
    this.locate(index);
    for (let k = 0; k < 3; k++) if (cell[k] < range[k] || cell[k] > range[k + 3]) return false;
    return true;
  }

  child(): Box {
    return this.box;
  }

  centerOf(index: int, out: Vec): Vec {
    const { counts } = this;
    const { x, y, z } = this.box.half;
    this.locate(index);
    out.x = (2 * cell[0] + 1 - counts[0]) * x;
    out.y = (2 * cell[1] + 1 - counts[1]) * y;
    out.z = (2 * cell[2] + 1 - counts[2]) * z;
    return out;
  }

  partOf(index: number): number {
    return index;
  }

  /** Sets `out` to the direction of the nearest empty place, from a point in the solid cell `index`. @uncompiled */
  findWayOut(out: Vec, point: XYZ, index: number): Vec {
    const { counts, thickness } = this;
    this.locate(index);
    const place = [point.x, point.y, point.z].map((along, k) => along / thickness + counts[k] / 2 - cell[k]);
    // The way along an axis to the cell so many further. It has a direction even from that cell's boundary.
    const way = (k: number, cells: number): number =>
      Math.sign(cells) * Math.max(cells > 0 ? cells - place[k] : place[k] - cells - 1, Number.EPSILON);
    let least = Number.POSITIVE_INFINITY;
    for (let reach = 1, searched = 0; least > searched * searched; searched = reach, reach *= 2) {
      const depth = this.dimensions === 3 ? reach : 0;
      for (let k = -depth; k <= depth; k++) {
        for (let j = -reach; j <= reach; j++) {
          for (let i = -reach; i <= reach; i++) {
            if (this.isSolid(cell[0] + i, cell[1] + j, cell[2] + k)) continue;
            const [x, y, z] = [way(0, i), way(1, j), way(2, k)];
            if (x * x + y * y + z * z >= least) continue;
            least = x * x + y * y + z * z;
            set(out, x, y, z);
          }
        }
      }
    }
    return normalize(out, out);
  }

  /** Reads a path into cells, and returns whether it comes within so many of the grid. */
  private follow({ origin: from, direction, distance }: Ray, margin: number): boolean {
    const { counts, thickness, passage } = this;
    passage.enter = 0;
    passage.leave = distance;
    passage.axis = -1;
    for (let k = 0; k < this.dimensions; k++) {
      origin[k] = (k === 0 ? from.x : k === 1 ? from.y : from.z) / thickness + counts[k] / 2;
      slope[k] = (k === 0 ? direction.x : k === 1 ? direction.y : direction.z) / thickness;
      const [low, high] = [-margin - origin[k], counts[k] + margin - origin[k]];
      if (slope[k] === 0 && (low > 0 || high < 0)) return false;
      if (slope[k] === 0) continue;
      const enter = (slope[k] > 0 ? low : high) / slope[k];
      if (enter > passage.enter) passage.axis = k;
      passage.enter = Math.max(passage.enter, enter);
      passage.leave = Math.min(passage.leave, (slope[k] > 0 ? high : low) / slope[k]);
    }
    return passage.enter <= passage.leave;
  }

  /** A path that runs along a boundary is in the cells on both sides. This has a bit for each of those that may be solid. */
  private solidBeside(all = false): number {
    let bits = 0;
    for (let which = 0; which <= this.boundaries; which++) {
      if ((which & ~this.boundaries) !== 0) continue;
      if (all || this.isSolid(cell[0] - (which & 1), cell[1] - ((which >> 1) & 1), cell[2] - (which >> 2)))
        bits |= 1 << which;
    }
    return bits;
  }

  /** It walks from cell to cell (Amanatides and Woo, 1987). */
  castRay(ray: Ray): boolean {
    const { counts, dimensions, passage } = this;
    if (!this.follow(ray, 0)) return false;
    let { enter: distance, axis } = passage;
    cell[2] = this.boundaries = 0;
    next[2] = Number.POSITIVE_INFINITY;
    for (let k = 0; k < dimensions; k++) {
      const place = origin[k] + distance * slope[k];
      if (slope[k] === 0 && Number.isInteger(place)) this.boundaries |= 1 << k;
      cell[k] = slope[k] < 0 ? Math.ceil(place) - 1 : Math.floor(place);
      if (slope[k] !== 0 && distance > 0) cell[k] = Math.min(Math.max(cell[k], 0), counts[k] - 1);
      next[k] = slope[k] === 0 ? Number.POSITIVE_INFINITY : (cell[k] + +(slope[k] > 0) - origin[k]) / slope[k];
    }
    // A ray that starts on a face comes in through it.
    for (let k = 0; k < dimensions && axis < 0; k++) {
      const back = Number.isInteger(origin[k]) ? Math.sign(slope[k]) : 0;
      if (
        back &&
        !this.isSolid(cell[0] - (k === 0 ? back : 0), cell[1] - (k === 1 ? back : 0), cell[2] - (k === 2 ? back : 0))
      )
        axis = k;
    }
    let met = this.solidBeside();
    if (axis < 0 && met === this.solidBeside(true)) return false;
    for (let before = axis < 0 ? met : 0; (met & ~before) === 0; met = this.solidBeside()) {
      before = met;
      axis = next[0] <= next[1] && next[0] <= next[2] ? 0 : next[1] <= next[2] ? 1 : 2;
      distance = next[axis];
      if (distance > passage.leave) return false;
      cell[axis] += slope[axis] > 0 ? 1 : -1;
      next[axis] = (cell[axis] + +(slope[axis] > 0) - origin[axis]) / slope[axis];
    }
    const sense = slope[axis] > 0 ? -1 : 1;
    set(ray.normal, axis === 0 ? sense : 0, axis === 1 ? sense : 0, axis === 2 ? sense : 0);
    ray.distance = Math.max(distance, 0) + 0;
    const which = 31 - Math.clz32(met & -met);
    ray.child = this.indexOf(cell[0] - (which & 1), cell[1] - ((which >> 1) & 1), cell[2] - (which >> 2));
    return true;
  }

  /** In strides, each of which visits the cells that the one before did not reach. */
  sweep(path: Ray, half: XYZ, visit: (child: number) => void): void {
    const { thickness, counts } = this;
    const widest = Math.max(half.x, half.y, half.z);
    if (!this.follow(path, widest / thickness)) return;
    const [{ enter, leave }, stride] = [this.passage, Math.max(thickness, widest)];
    before.fill(Number.NEGATIVE_INFINITY);
    for (let i = 0; i * stride <= Math.min(leave, path.distance) - enter; i++) {
      const [from, to] = [enter + i * stride, Math.min(enter + (i + 1) * stride, path.distance)];
      for (let k = 0; k < this.dimensions; k++) {
        const [start, reach] = [origin[k] - counts[k] / 2, k === 0 ? half.x : k === 1 ? half.y : half.z];
        swept[k] = (start + Math.min(from * slope[k], to * slope[k])) * thickness - reach;
        swept[k + 3] = (start + Math.max(from * slope[k], to * slope[k])) * thickness + reach;
      }
      found.count = 0;
      this.query(swept, found);
      for (let k = 0; k < found.count; k++) if (!this.overlaps(found.items[k], before)) visit(found.items[k]);
      before.set(swept);
    }
  }

  /** The edges at which its surface folds; in the plane, the sides between solid and empty. */
  outline(pen: Pen): void {
    const { counts, thickness, half, dimensions } = this;
    const corner = (x: number, y: number, z: number): Vec =>
      vec(x * thickness - half.x, y * thickness - half.y, z * thickness - half.z);
    for (let axis = 0; axis < dimensions; axis++) {
      const [along, u, v] = [0, 1, 2].map((k) => [0, 1, 2].map((i) => +(i === (axis + k) % 3)));
      for (let z = 0; z <= (dimensions === 3 ? counts[2] : 0); z++) {
        for (let y = 0; y <= counts[1]; y++) {
          for (let x = 0; x <= counts[0]; x++) {
            const solid = (i: number, j: number): number =>
              +this.isSolid(x - i * u[0] - j * v[0], y - i * u[1] - j * v[1], z - i * u[2] - j * v[2]);
            if (solid(0, 0) + solid(1, 1) !== solid(0, 1) + solid(1, 0))
              pen.line(corner(x, y, z), corner(x + along[0], y + along[1], z + along[2]));
          }
        }
      }
    }
  }
}

export const cellValue = integer(0, 0xffffffff);
const count = integer(1, MOST_CELLS);
const cellNumbers = numbers(1, MOST_CELLS, 'cells');

const cellList = taking({ least: 1, most: MOST_CELLS, item: cellValue }, (value, path) => {
  const values = cellNumbers(value, path);
  for (let i = 0; i < values.length; i++) if (values[i] >>> 0 !== values[i]) cellValue(values[i], `${path}[${i}]`);
  return values;
});

export const gridOf = (dimensions: number): ShapeType =>
  shapeType({
    required: {
      size: positive,
      columns: count,
      rows: count,
      ...(dimensions === 3 && { layers: count }),
      cells: cellList,
    } as GridChecks,
    build({ size, columns, rows, layers = 1, cells }, path) {
      if (cells.length !== columns * rows * layers)
        outOfRange(
          `${path}.cells`,
          `an array of columns × rows${dimensions === 3 ? ' × layers' : ''} = ${columns * rows * layers}`,
          cells,
        );
      const grid = new Grid(
        Cells.of(cells),
        Int32Array.of(columns, rows, layers),
        new Box(size, size, dimensions === 3 ? size : 0),
      );
      return { parts: [part(grid, grid.half)] };
    },
  });

type GridChecks = Record<'size' | 'columns' | 'rows' | 'layers', Check<number>> & { cells: typeof cellList };
