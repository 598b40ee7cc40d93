/**
 * What collision needs to know of a shape, in the shape's own frame. A geometry never changes. The classes of this folder that
 * implement these are also compiled to WebAssembly, as far as the narrow phase calls them.
 */
import type { int } from '../math/int.ts';
import type { IntList } from '../math/int-list.ts';
import type { Vec, XYZ } from '../math/vec.ts';
import type { Ray } from './ray.ts';

/** Kinds of geometry. Of the two shapes of a pair, the first has the higher kind. */
export const ROUND = 0;
export const BOX = 1;
export const CONVEX = 2;
export const PLANE = 3;
export const COMPOSITE = 4;

/** What a geometry draws its outline with, in its own frame. */
export interface Pen {
  readonly dimensions: number;
  /** A metre, in the world's units. */
  readonly meter: number;
  line(from: XYZ, to: XYZ): void;
  /** From `center + u`, through `center + v`, for a share of a turn. */
  arc(center: XYZ, u: XYZ, v: XYZ, turns: number): void;
}

interface Extent {
  /** Half the sides of a box about the origin that holds the core. */
  readonly half: XYZ;
  /** The shape is every point within this distance of its core. */
  readonly radius: number;
  /** The diameter of a ball about the origin that fits inside. Tolerances are shares of it. */
  readonly thickness: number;
  /** The radius of a ball about the origin that holds it, if that is less than its box's. */
  readonly outerRadius?: number;
  /** The radius that it rolls on, if that is not `radius`. */
  readonly rollingRadius?: number;
  /** Whether the ray comes in from outside within its distance. If so, it gets the hit's distance and normal. */
  castRay(ray: Ray): boolean;
  outline(pen: Pen): void;
}

/** In place of a corner's number, for a point of a curved core. */
export const CURVED = -1;
/** The same, for a corner that has not been looked for. */
export const UNKNOWN = -1;

/** A hint may be either of those, or the number of another shape's corner. @inline */
export function cornerOrFirst(hint: int, count: int): int {
  return hint >= 0 && hint < count ? hint : 0;
}

/** The most corners that a `Face` holds. */
export const FACE_CORNERS = 32;

/** A corner, an edge, or the corners of a flat side in counter-clockwise order seen from outside. */
export class Face {
  /** Three numbers each. */
  readonly corners = new Float64Array(3 * FACE_CORNERS);
  count: int = 0;
}

/** About a point of the y axis: a level disc of radius `rim`, or a ball of radius `skin`. The other is 0. */
export interface End {
  readonly y: number;
  readonly rim: number;
  readonly skin: number;
}

export interface Convex extends Extent {
  /** For a cylinder, cone or tapered capsule: the bottom and top that it is the hull of. */
  readonly ends?: readonly End[];
  readonly kind: typeof ROUND | typeof BOX | typeof CONVEX;
  /**
   * The point of the core that is furthest along `direction`. It returns that corner's number, or `CURVED`. The search
   * starts at the corner `near`, if it has one of that number.
   */
  support(direction: XYZ, out: Vec, near: int): int;
  /** The corner with this number, or if there is none, some other point of the core. It returns the number of what it gave. */
  corner(index: int, out: Vec): int;
  /** The feature of the core that most nearly faces `direction`. It includes the support point: the corner `top`, if that is known. */
  face(direction: XYZ, out: Face, top: int): void;
}

/** The half space below y = 0. */
export interface HalfSpace extends Extent {
  readonly kind: typeof PLANE;
}

/** Many convex children, such as the triangles of a mesh or the cells of a grid. Never dynamic. */
export interface Composite extends Extent {
  readonly kind: typeof COMPOSITE;
  /** Visits the children that a box of these half sides may meet along a path, which a visit may shorten. */
  sweep(path: Ray, half: XYZ, visit: (child: number) => void): void;
  /** Appends the children whose bounds overlap `box`. */
  query(box: Float64Array, out: IntList): void;
  /** Whether `query` would report this child. */
  overlaps(index: int, box: Float64Array): boolean;
  /** A child on its own. Colliders take theirs through `selectChild`. */
  child(index: int): Convex;
  /** Where a child's origin is. Without this, each is in the composite's own frame. */
  centerOf?(index: int, out: Vec): Vec;
  /** A child's number among the triangles, segments or cells that the user gave. */
  partOf(index: int): number;
}

export type Geometry = Convex | HalfSpace | Composite;
