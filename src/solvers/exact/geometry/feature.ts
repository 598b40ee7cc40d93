import { copy, Vec } from '../../../math/vec.ts';
import type { Element } from './element.ts';
import type { Edge, Side } from './solid.ts';

/** Kinds of feature: a corner of one solid against a side, an edge or a corner of the other; or two edges. */
export const ON_SIDE = 0;
export const ON_EDGE = 1;
export const ON_CORNER = 2;
export const CROSSING = 3;
/** Or, in a pair with a capsule or a cylinder, any two elements. */
export const CURVED = 4;

/** A cosine. Normals that agree better than this belong to one patch of contact. */
export const ALIGNED = 0.99;

/**
 * Where two solids touch or nearly do. Its gap is a smooth function of their poses. The host has the side, edge or
 * corner, and the guest has the point. A ball's centre is a corner.
 */
export class Feature {
  kind = ON_SIDE;
  /** The host is the pair's B. */
  flipped = false;
  gap = 0;
  /** In the host's frame: a point of its feature, and that feature. */
  readonly origin = new Vec();
  side: Side | null = null;
  edge: Edge | null = null;
  /** In the guest's frame: its corner, or the start of its edge. */
  readonly point = new Vec();
  guestEdge: Edge | null = null;
  /** For a curved feature, whose closest points are then near `origin` and `point`. */
  hostElement: Element | null = null;
  guestElement: Element | null = null;
  /** For a crossing, the sign that makes host's edge × guest's edge point out of the host. */
  sense = 1;
  /** The point is no corner, but stands in for one. Nothing happens when it leaves the side. */
  pinned = false;

  copy(other: Feature): Feature {
    this.kind = other.kind;
    this.flipped = other.flipped;
    this.gap = other.gap;
    this.side = other.side;
    this.edge = other.edge;
    this.guestEdge = other.guestEdge;
    this.hostElement = other.hostElement;
    this.guestElement = other.guestElement;
    this.sense = other.sense;
    this.pinned = other.pinned;
    copy(this.origin, other.origin);
    copy(this.point, other.point);
    return this;
  }
}
