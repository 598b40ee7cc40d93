/** The points of a set that reach farthest in 98 fixed directions: a quick stand-in for its hull. */
import { AXES, apart, type Bounds, normalOf, type Point, type Polygon } from './soup.ts';

const STEPS = [-2, -1, 0, 1, 2];
/** To the lattice points on a cube. The second half are the opposites of the first, in reverse. */
const DIRECTIONS = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z) => [x, y, z]))).filter((direction) =>
  direction.some((step) => Math.abs(step) === 2),
);
const COUNT = DIRECTIONS.length;
const COMPONENTS = Float64Array.from(DIRECTIONS.flat());
/** Added to every direction, so that all choose alike among points that reach equally far. Else `volume` has twisted sides. */
const TILT = [1e-4, 3.7e-5, 1.3e-5];
/** Of a piece's diagonal: no side is taken to be shorter. */
const FLATTEST = 0.01;

/** The squares of that cube's lattice, counter-clockwise from outside. */
const SQUARES = AXES.flatMap((axis) =>
  [-1, 1].flatMap((sense) =>
    STEPS.slice(1).flatMap((u) =>
      STEPS.slice(1).map((v) => {
        const corners = [
          [u - 1, v - 1],
          [u, v - 1],
          [u, v],
          [u - 1, v],
        ].map((corner) =>
          DIRECTIONS.findIndex((to) => [2 * sense, ...corner].every((step, k) => to[(axis + k) % 3] === step)),
        );
        return sense > 0 ? corners : corners.reverse();
      }),
    ),
  ),
);

export class Extremes {
  private readonly reaches = new Float64Array(COUNT).fill(Number.NEGATIVE_INFINITY);
  private readonly places = new Float64Array(3 * COUNT);

  private readonly scale: Point;

  /** The directions are spread as if these bounds were a cube, or a slender piece would have few that tell its corners apart. */
  constructor({ low, high }: Bounds) {
    const least = FLATTEST * apart(low, high);
    this.scale = AXES.map((k) => 1 / (Math.max(high[k] - low[k], least) || 1));
  }

  private offer(direction: number, reach: number, from: ArrayLike<number>, at: number): void {
    if (reach <= this.reaches[direction]) return;
    this.reaches[direction] = reach;
    for (let k = 0; k < 3; k++) this.places[3 * direction + k] = from[at + k];
  }

  add(polygons: readonly Polygon[]): this {
    for (const polygon of polygons) {
      for (let i = 0; i < polygon.length; i += 3) {
        const x = polygon[i] * this.scale[0];
        const y = polygon[i + 1] * this.scale[1];
        const z = polygon[i + 2] * this.scale[2];
        const bias = x * TILT[0] + y * TILT[1] + z * TILT[2];
        for (let d = 0; d < COUNT / 2; d++) {
          const reach = x * COMPONENTS[3 * d] + y * COMPONENTS[3 * d + 1] + z * COMPONENTS[3 * d + 2];
          this.offer(d, bias + reach, polygon, i);
          this.offer(COUNT - 1 - d, bias - reach, polygon, i);
        }
      }
    }
    return this;
  }

  join({ reaches, places }: Extremes): this {
    for (let d = 0; d < COUNT; d++) this.offer(d, reaches[d], places, 3 * d);
    return this;
  }

  get points(): Point[] {
    return DIRECTIONS.map((_, d) => [this.places[3 * d], this.places[3 * d + 1], this.places[3 * d + 2]]);
  }

  /** Of the polyhedron that joins its points as the lattice joins their directions. */
  get volume(): number {
    const { points } = this;
    let sum = 0;
    for (const [a, b, c, d] of SQUARES) {
      if (this.isSame(a, b) && this.isSame(c, d)) continue;
      const normal = normalOf([...points[a], ...points[b], ...points[c], ...points[d]]);
      for (const k of AXES) sum += normal[k] * (points[a][k] - points[0][k]);
    }
    return sum / 6;
  }

  private isSame(a: number, b: number): boolean {
    return AXES.every((k) => this.places[3 * a + k] === this.places[3 * b + k]);
  }
}
