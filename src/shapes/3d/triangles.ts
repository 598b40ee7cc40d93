/** The surface of a mesh or a heightfield. It may be very large, so all that a search reads is packed in the order of its tree. */
import { Facet } from '../facet.ts';
import { Facets } from '../facets.ts';
import type { Ray } from '../ray.ts';

/** Of the lengths involved: far more than rounding, and than the overlap of facets. */
const SLACK = 1e-8;

/** A record is a triangle's three corners and its number. */
const [INDEX, RECORD] = [9, 10];

const facet = new Facet();

export class Triangles extends Facets {
  /** A record for each place in the tree. */
  private readonly packed = this.pack();

  private pack(): Float64Array {
    const { vertices, indices } = this;
    const { items } = this.tree;
    const packed = new Float64Array(RECORD * items.length);
    for (let place = 0, at = 0; place < items.length; place++) {
      for (let i = 3 * items[place]; i < 3 * items[place] + 3; i++)
        for (let k = 0; k < 3; k++) packed[at++] = vertices[3 * indices[i] + k];
      packed[at++] = items[place];
    }
    return packed;
  }

  /** A line that passes one edge plainly on its left and another on its right misses the triangle. */
  override visit(from: number, to: number, ray: Ray): void {
    const { packed } = this;
    const { origin, direction } = ray;
    const { x, y, z } = direction;
    const { x: fromX, y: fromY, z: fromZ } = origin;
    for (let at = RECORD * from; at < RECORD * to; at += RECORD) {
      const ux = packed[at + 3] - packed[at];
      const uy = packed[at + 4] - packed[at + 1];
      const uz = packed[at + 5] - packed[at + 2];
      const vx = packed[at + 6] - packed[at];
      const vy = packed[at + 7] - packed[at + 1];
      const vz = packed[at + 8] - packed[at + 2];
      const px = fromX - packed[at];
      const py = fromY - packed[at + 1];
      const pz = fromZ - packed[at + 2];
      // The line's moment about the first corner gives the crossing's weights, times their sum (Möller and Trumbore, 1997).
      const mx = py * z - pz * y;
      const my = pz * x - px * z;
      const mz = px * y - py * x;
      const s = -(mx * vx + my * vy + mz * vz);
      const t = mx * ux + my * uy + mz * uz;
      const rest = x * (uy * vz - uz * vy) + y * (uz * vx - ux * vz) + z * (ux * vy - uy * vx) - s - t;
      const size = Math.abs(ux) + Math.abs(uy) + Math.abs(uz) + Math.abs(vx) + Math.abs(vy) + Math.abs(vz);
      const slack = SLACK * size * (size + Math.abs(px) + Math.abs(py) + Math.abs(pz));
      const left = +(s > slack) | +(t > slack) | +(rest > slack);
      const right = +(s < -slack) | +(t < -slack) | +(rest < -slack);
      if ((left & right) === 0) facet.takeCorners(packed, at, at + 3, at + 6, 3, packed[at + INDEX] | 0).castRay(ray);
    }
  }
}
