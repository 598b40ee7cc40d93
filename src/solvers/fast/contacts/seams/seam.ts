/** The contact that is being checked for a seam. */
import { normalOf } from '../../../../collision/narrow-phase/clip.ts';
import type { int } from '../../../../math/int.ts';
import { rotate, unrotate } from '../../../../math/quat.ts';
import { REAL_ZERO } from '../../../../math/real.ts';
import { add, dot, subtract, Vec, type XYZ } from '../../../../math/vec.ts';
import { type Convex, Face, UNKNOWN } from '../../../../shapes/geometry.ts';
import { Placed } from '../../../../shapes/placed.ts';
import { DYNAMIC } from '../../../../state/bodies.ts';
import type { State } from '../../../../state/state.ts';
import { NONE } from '../../../../state/table.ts';
import { LYING_STILL, TOUCH_GAP } from '../../../../state/tolerances.ts';

/** A contact between a piece of a surface and a visitor, in the world. */
class Seam {
  piece = new Placed();
  visitor = new Placed();
  /** Their rows. */
  pieceShape: int = 0;
  visitorShape: int = 0;
  /** Which child of A their pair has. */
  child: int = NONE;
  /** One of the visitor's that is near the contact. */
  corner: int = 0;
  size = REAL_ZERO;
  /** The greatest step or crack that counts as none. Loose pieces sink under what goes over them, and are allowed more. */
  flush = REAL_ZERO;
  /** On the piece, and out of it. */
  readonly point = new Vec();
  readonly normal = new Vec();
  /** A point well inside the visitor. A facet has none, and is given one a little way along the normal. */
  readonly middle = new Vec();
  /** The plane of the neighbour that is nearest to the visitor. Its normal ends as the answer. */
  readonly surface = new Vec();
  level = REAL_ZERO;
  /** How far that neighbour is from where it was looked at. */
  nearest = REAL_ZERO;
  /** What `measureReach` found, and at which corner. */
  reach = REAL_ZERO;
  top: int = 0;
  /** The corners of A and of B that face each other along the turned normal. */
  topA: int = 0;
  topB: int = 0;
  /** Once the manifold is turned: the point that was its nearest, and that point's gap, or infinity if the visitor has a lower. */
  readonly lowest = new Vec();
  lowestGap = REAL_ZERO;
  /** Which way the plane of a piece that is ahead rises. */
  readonly uphill = new Vec();
  /** Whether the piece is a facet whose own mesh has no more to say. */
  surveyed = false;
  /** Whether a neighbour rises from the contact. */
  bordered = false;
}

/** A cosine. A contact whose normal is further than this from a support's is with a side. */
export const SIDEWAYS = 0.7;
/** A cosine. Normals that are nearer than this serve alike. */
export const ALIKE = 0.999;

export const seam = new Seam();
const face = new Face();
const [local, vector] = [new Vec(), new Vec()];

/** How far a convex shape reaches along a direction, from the point of contact. */
export function measureReach(placed: Placed, direction: XYZ): void {
  const { geometry, position, rotation, radius } = placed;
  const near = placed === seam.visitor ? seam.corner : 0;
  seam.top = (geometry as Convex).support(unrotate(local, direction, rotation), vector, near);
  const own = dot(local, vector) + radius;
  seam.reach = own + dot(direction, subtract(vector, position, seam.point));
}

/** The point of a convex shape's core that is furthest along a direction. */
export function locateFurthest(out: Vec, { geometry, position, rotation }: Placed, direction: XYZ): Vec {
  (geometry as Convex).support(unrotate(local, direction, rotation), out, 0);
  return add(out, position, rotate(out, out, rotation));
}

/** Makes the surface that side of the piece which faces along a direction. */
export function takeSide(direction: XYZ): void {
  const { geometry, rotation } = seam.piece;
  (geometry as Convex).face(unrotate(local, direction, rotation), face, UNKNOWN);
  rotate(seam.surface, normalOf(vector, face, local), rotation);
}

export const liesStill = ({ bodies: { stride } }: State, body: int, visitor: int, size: number): boolean =>
  stride[body] < TOUCH_GAP * size + LYING_STILL * stride[visitor];

export const isOnTheMove = (state: State, body: int): boolean =>
  state.bodies.type[body] === DYNAMIC && !liesStill(state, body, state.shapes.body[seam.visitorShape], seam.size);
