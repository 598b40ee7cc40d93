/**
 * Where a convex piece joins the rest of a surface. By itself the piece has edges and corners that the surface has
 * not, and a body that slides along would catch on them. A normal is true to the surface only if the surface does not
 * rise along it from the feature that was touched.
 */
import { Vec } from '../math/vec.ts';
import type { Pen } from './geometry.ts';

/** A sine. Corners this nearly level across a normal make one feature, and a rise this slight is none. */
export const LEVEL = 1e-3;

/** A contact with a piece, in the piece's frame. */
export class SeamContact {
  /** The question: the normal out of the piece, and the centre of the other shape. */
  readonly normal = new Vec();
  readonly center = new Vec();
  /** The answer: the sine of the steepest rise along the normal, */
  rise = 0;
  /** and the normal of the piece's own share of the surface there, or zero if it has none. */
  readonly surface = new Vec();
}

export interface Seams {
  /** Whether it is a triangle or segment with no inside. */
  readonly flat: boolean;
  survey(contact: SeamContact): void;
  /** Draws the surface, without the cuts between its pieces. */
  outline(pen: Pen): void;
}
