/** The face of a one-way piece that a visitor would stand on. */
import { rotate, unrotate } from '../../math/quat.ts';
import { copy, dot, length, set, subtract, Vec, type XYZ } from '../../math/vec.ts';
import { type Convex, Face, PLANE, UNKNOWN } from '../../shapes/geometry.ts';
import type { Placed } from '../../shapes/placed.ts';
import { PLANE_NUMBERS, Polytope } from '../../shapes/polytope.ts';
import { SAME_NORMAL } from '../../state/tolerances.ts';
import { normalOf } from '../narrow-phase/clip.ts';
import { LEAST_ALIGNMENT, solidFaceOf } from './one-way.ts';

const [local, middle, normal, side] = [new Vec(), new Vec(), new Vec(), new Vec()];

/** Whether a face with this normal is more than a cut between the parts of a concave polygon. */
function isOuter({ outerSides }: Polytope, normal: XYZ): boolean {
  if (!outerSides) return true;
  return outerSides.some(([from, to]) => {
    set(side, to.y - from.y, from.x - to.x, 0);
    return dot(side, normal) > (1 - SAME_NORMAL * SAME_NORMAL) * length(side);
  });
}

/** Of a polytope's solid faces, finds the one that a point is highest above. Returns whether it is higher still above a cut. */
function findFacing(out: Vec, polytope: Polytope, oneWay: XYZ, point: XYZ): boolean {
  const { planes } = polytope;
  let highest = Number.NEGATIVE_INFINITY;
  let aboveCut = Number.NEGATIVE_INFINITY;
  for (let at = 0; at < planes.length; at += PLANE_NUMBERS) {
    const height = dot(set(normal, planes[at], planes[at + 1], planes[at + 2]), point) - planes[at + 3];
    if (height <= highest || dot(normal, oneWay) <= LEAST_ALIGNMENT) continue;
    if (isOuter(polytope, normal)) {
      highest = height;
      copy(out, normal);
    } else aboveCut = Math.max(aboveCut, height);
  }
  return aboveCut > highest;
}

export class Top {
  readonly normal = new Vec();
  /** Its corners, in the piece's frame. A plane has none. */
  readonly face = new Face();
  /** The piece is a part of a concave polygon, and the visitor is over a cut, with another part above it. */
  buried = false;

  find(oneWay: XYZ, piece: Placed, visitor: Placed): this {
    const { geometry, position, rotation } = piece;
    this.buried = false;
    this.face.count = 0;
    solidFaceOf(this.normal, oneWay, piece);
    if (geometry.kind === PLANE) return this;
    unrotate(local, this.normal, rotation);
    if (geometry instanceof Polytope) {
      unrotate(middle, subtract(middle, visitor.position, position), rotation);
      this.buried = findFacing(local, geometry, oneWay, middle);
    }
    (geometry as Convex).face(local, this.face, UNKNOWN);
    if (this.face.count > 1 && dot(normalOf(normal, this.face, local), local) > LEAST_ALIGNMENT)
      rotate(this.normal, normal, rotation);
    return this;
  }
}
