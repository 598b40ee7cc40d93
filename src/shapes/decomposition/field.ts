/** How far each place is from the solid that a surface encloses, on a grid of voxels. */
import { AXES, apart, type Bounds, type Point, type Polygon } from './soup.ts';

const MOST_VOXELS = 2_500_000;
const [INSIDE, SURFACE, OUTSIDE] = [0, 1, 2];
/** A squared distance, in voxels, beyond any in a grid. */
const FAR = 1e12;

export class Field {
  /** A voxel's side. */
  readonly size: number;
  private readonly low: Point;
  private readonly counts: readonly number[];
  private readonly strides: readonly number[];
  private readonly kinds: Uint8Array;
  private readonly squares: Float32Array;

  constructor(triangles: readonly Polygon[], { low, high }: Bounds, finest: number) {
    const countsAt = (size: number): number[] => AXES.map((k) => Math.ceil((high[k] - low[k]) / size) + 4);
    let size = Math.max(finest, apart(low, high) / 1000);
    while (countsAt(size).reduce((all, count) => all * count) > MOST_VOXELS) size *= 1.05;
    this.size = size;
    this.low = low.map((x) => x - 1.5 * size);
    this.counts = countsAt(size);
    this.strides = [1, this.counts[0], this.counts[0] * this.counts[1]];
    this.kinds = new Uint8Array(this.strides[2] * this.counts[2]);
    for (const triangle of triangles)
      this.sample(triangle, size / 2, (voxel) => this.kinds.fill(SURFACE, voxel, voxel + 1));
    this.flood();
    this.squares = new Float32Array(this.kinds.length);
    for (let i = 0; i < this.kinds.length; i++) if (this.kinds[i] === OUTSIDE) this.squares[i] = FAR;
    for (const axis of AXES) this.spread(axis);
  }

  private voxelAt(x: number, y: number, z: number): number {
    const { low, size, strides } = this;
    return (
      (((x - low[0]) / size) | 0) + strides[1] * (((y - low[1]) / size) | 0) + strides[2] * (((z - low[2]) / size) | 0)
    );
  }

  /** Visits the voxels of points all over a triangle, in rows that run along its shortest side. */
  private sample(triangle: Polygon, spacing: number, visit: (voxel: number) => void): void {
    const corners = AXES.map((i) => triangle.slice(3 * i, 3 * i + 3));
    const sides = AXES.map((i) => apart(corners[(i + 1) % 3], corners[(i + 2) % 3]));
    const apex = sides.indexOf(Math.min(...sides));
    const [a, b, c] = AXES.map((i) => corners[(apex + i) % 3]);
    const rows = Math.ceil(Math.max(...sides) / spacing) || 1;
    for (let row = 0; row <= rows; row++) {
      const u = row / rows;
      const columns = Math.ceil((u * sides[apex]) / spacing) || 1;
      for (let column = 0; column <= columns; column++) {
        const v = (u * column) / columns;
        visit(
          this.voxelAt(
            a[0] + u * (b[0] - a[0]) + v * (c[0] - b[0]),
            a[1] + u * (b[1] - a[1]) + v * (c[1] - b[1]),
            a[2] + u * (b[2] - a[2]) + v * (c[2] - b[2]),
          ),
        );
      }
    }
  }

  /** The grid's rim is empty all round, so a step off one side may as well come in at the other. */
  private flood(): void {
    const { kinds } = this;
    const steps = this.strides.flatMap((stride) => [stride, -stride]);
    const queue = new Int32Array(kinds.length);
    kinds[0] = OUTSIDE;
    for (let head = 0, tail = 1; head < tail; head++) {
      for (const step of steps) {
        const next = queue[head] + step;
        if (next < 0 || next >= kinds.length || kinds[next] !== INSIDE) continue;
        kinds[next] = OUTSIDE;
        queue[tail++] = next;
      }
    }
  }

  /** One pass of the distance transform, by the lower envelope of parabolas (Felzenszwalb and Huttenlocher, 2012). */
  private spread(axis: number): void {
    const { squares } = this;
    const [count, stride] = [this.counts[axis], this.strides[axis]];
    const [line, starts, roots] = [new Float64Array(count), new Float64Array(count), new Int32Array(count)];
    for (let row = 0; row < squares.length / count; row++) {
      const first = (row % stride) + Math.floor(row / stride) * stride * count;
      let top = -1;
      for (let i = 0; i < count; i++) {
        line[i] = squares[first + i * stride];
        let start = Number.NEGATIVE_INFINITY;
        for (; top >= 0; top--) {
          const j = roots[top];
          start = (line[i] + i * i - line[j] - j * j) / (2 * (i - j));
          if (start > starts[top]) break;
        }
        roots[++top] = i;
        starts[top] = start;
      }
      for (let i = count - 1; i >= 0; i--) {
        while (starts[top] > i) top--;
        squares[first + i * stride] = line[roots[top]] + (i - roots[top]) * (i - roots[top]);
      }
    }
  }

  /** Whether a point is in the solid, and clear of its surface. */
  contains([x, y, z]: Point): boolean {
    return this.kinds[this.voxelAt(x, y, z)] === INSIDE;
  }

  distanceAt([x, y, z]: Point): number {
    return this.size * Math.sqrt(this.squares[this.voxelAt(x, y, z)]);
  }

  /** How far some triangles get from the solid. */
  farthestOn(triangles: readonly Polygon[]): number {
    let most = 0;
    const visit = (voxel: number): void => {
      most = Math.max(most, this.squares[voxel]);
    };
    for (const triangle of triangles) this.sample(triangle, 1.5 * this.size, visit);
    return this.size * Math.sqrt(most);
  }
}
