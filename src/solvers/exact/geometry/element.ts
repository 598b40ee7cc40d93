/** The points, lines, circles and faces whose skins make up the surface of a solid. */

import { NO_TURN, rotate, unrotate, type XYZW } from '../../../math/quat.ts';
import {
  add,
  addScaled,
  copy,
  dot,
  length,
  negate,
  ORIGIN,
  scale,
  subtract,
  Vec,
  type XYZ,
} from '../../../math/vec.ts';
import type { End } from '../../../shapes/geometry.ts';
import { beyondRims, type Edge, type Side, type Solid } from './solid.ts';

/** Kinds of element. Of two that meet, the later kind is the host. */
export const POINT = 0;
export const CIRCLE = 1;
export const LINE = 2;
export const FACE = 3;

const [offset, nearest] = [new Vec(), new Vec()];

export class Element {
  kind = POINT;
  /** A line's start, a circle's centre, or a point of a face. */
  readonly origin = new Vec();
  /** Along a line, or at right angles to a circle or face. */
  readonly direction = new Vec();
  /** A line's length, or the radius of a circle or of a round face. */
  extent = 0;
  /** How far the surface is from it. */
  skin = 0;
  /** How that grows along a line. The side of a cone is the envelope of balls on its axis. */
  slope = 0;
  /** The bounds of a face that is not round, in the frame of its solid. */
  side: Side | null = null;
  /** The element that it is a placed copy of, and how that was turned. */
  source: Element = this;
  private rotation: XYZW = NO_TURN;

  place(source: Element, rotation: XYZW, position: XYZ): Element {
    this.kind = source.kind;
    this.extent = source.extent;
    this.skin = source.skin;
    this.slope = source.slope;
    this.side = source.side;
    this.source = source;
    this.rotation = rotation;
    add(this.origin, position, rotate(this.origin, source.origin, rotation));
    rotate(this.direction, source.direction, rotation);
    return this;
  }

  /** At a point of it. */
  skinAt(point: XYZ): number {
    return this.slope === 0
      ? this.skin
      : this.skin + this.slope * dot(subtract(offset, point, this.origin), this.direction);
  }

  /** Sets `out` to its nearest point, as if it had no bounds. A point, or a circle seen from its axis, leaves `out` alone. */
  project(out: Vec, point: XYZ): Vec {
    const { kind, origin, direction, slope } = this;
    if (kind === POINT) return out;
    const along = dot(subtract(offset, point, origin), direction);
    addScaled(offset, offset, direction, -along);
    if (kind === LINE)
      return addScaled(out, origin, direction, along + (slope * length(offset)) / Math.sqrt(1 - slope * slope));
    if (kind === FACE) return add(out, origin, offset);
    const across = length(offset);
    return across > 0 ? addScaled(out, origin, offset, this.extent / across) : out;
  }

  /** How far a point of it is beyond its bounds. */
  beyond(point: XYZ): number {
    const { kind, side } = this;
    if (kind < LINE) return 0;
    subtract(offset, point, this.origin);
    if (kind === LINE) return Math.abs(dot(offset, this.direction) - this.extent / 2) - this.extent / 2;
    if (!side) return length(offset) - this.extent;
    return beyondRims(side, add(offset, unrotate(offset, offset, this.rotation), side.origin));
  }

  /** The most that a point or curve reaches along a unit vector, with its skin. */
  reachAlong(axis: XYZ): number {
    const { kind, extent, direction } = this;
    const cosine = dot(axis, direction);
    const more =
      kind === CIRCLE ? length(addScaled(offset, axis, direction, -cosine)) : Math.max(cosine + this.slope, 0);
    return dot(axis, this.origin) + extent * more + this.skin;
  }

  /** No more than the gap between the skins of a line or circle, and of a circle or point. */
  leastGapTo({ origin, extent, skin }: Element): number {
    if (this.slope !== 0) return Number.NEGATIVE_INFINITY;
    const beyond = this.beyond(this.project(copy(nearest, this.origin), origin));
    return Math.max(length(subtract(nearest, nearest, origin)), beyond) - extent - skin - this.skin;
  }
}

function element(kind: number, origin: XYZ, direction: XYZ, extent: number, skin: number): Element {
  const made = Object.assign(new Element(), { kind, extent, skin });
  copy(made.origin, origin);
  copy(made.direction, direction);
  return made;
}

/** Any point of a rim, taken as a corner. Where it is, the feature says. */
export const RIM_POINT = /* @__PURE__ */ new Element();

/** The balls that a cone's side touches have their centres further along its axis than its rims. */
function sideBetween(start: XYZ, { direction, length: height }: Edge, [bottom, top]: readonly End[]): Element {
  const flare = (top.rim - bottom.rim) / height;
  const slant = Math.sqrt(1 + flare * flare);
  const origin = addScaled(new Vec(), start, direction, flare * bottom.rim);
  const line = element(LINE, origin, direction, height * slant * slant, bottom.skin + slant * bottom.rim);
  line.slope = flare / slant + (top.skin - bottom.skin) / height;
  return line;
}

function listElements({ corners, edges, sides, radius, ends }: Solid): Element[] {
  if (!ends) {
    const faces = sides.map((side) => Object.assign(element(FACE, side.origin, side.normal, 0, radius), { side }));
    const lines = edges.map((edge) => element(LINE, corners[edge.from], edge.direction, edge.length, radius));
    return [...faces, ...lines, ...corners.map((corner) => element(POINT, corner, ORIGIN, 0, radius))];
  }
  const outward = [negate(new Vec(), edges[0].direction), edges[0].direction];
  return [
    ...ends.flatMap(({ rim }, i) => (rim > 0 ? element(FACE, corners[i], outward[i], rim, 0) : [])),
    sideBetween(corners[0], edges[0], ends),
    ...ends.map(({ rim, skin }, i) =>
      rim > 0 ? element(CIRCLE, corners[i], outward[i], rim, 0) : element(POINT, corners[i], ORIGIN, 0, skin),
    ),
  ];
}

const lists = new WeakMap<Solid, Element[]>();

/** In the solid's frame, faces first. */
export function elementsOf(solid: Solid): readonly Element[] {
  const list = lists.get(solid) ?? listElements(solid);
  lists.set(solid, list);
  return list;
}

/** Sets `out` to the curvature vector at a point of an element: towards a circle's centre, and 1/r long. */
export function curvatureAt(out: Vec, { kind, origin, extent }: Element, point: XYZ): Vec {
  return kind === CIRCLE ? scale(out, subtract(out, origin, point), 1 / (extent * extent)) : copy(out, ORIGIN);
}
