/** The hull of two balls of different radii on the y axis, in either dimension. */
import type { int } from '../math/int.ts';
import { atan2 } from '../math/trig.ts';
import { copy, normalize, scale, store, Vec, vec, type XYZ } from '../math/vec.ts';
import { CONVEX, type Convex, CURVED, type End, type Face, type Pen } from './geometry.ts';
import { type Ray, stretch } from './ray.ts';
import { Frustum } from './revolution.ts';

const [point, unit] = [new Vec(), new Vec()];

/** Its core is a point at the small end, and at the other what is left of the ball. */
export class TaperedCapsule implements Convex {
  readonly kind = CONVEX;
  readonly radius: number;
  readonly rollingRadius: number;
  readonly ends: readonly End[];
  readonly half: XYZ;
  readonly thickness: number;
  /** The outward normal of the side, on +x, and where that side meets each ball. */
  readonly sideNormal: XYZ;
  readonly seams: readonly XYZ[];
  readonly side: Frustum;

  constructor(radius: number, topRadius: number, height: number, dimensions: number) {
    const [bottom, top] = [
      { y: radius - height / 2, rim: 0, skin: radius },
      { y: height / 2 - topRadius, rim: 0, skin: topRadius },
    ];
    const sine = (radius - topRadius) / (top.y - bottom.y);
    this.ends = [bottom, top];
    this.radius = Math.min(radius, topRadius);
    this.rollingRadius = Math.max(radius, topRadius);
    const bulge = this.rollingRadius - this.radius;
    this.half = vec(bulge, height / 2 - this.radius, dimensions === 3 ? bulge : 0);
    this.sideNormal = vec(Math.sqrt(1 - sine * sine), sine, 0);
    this.seams = this.ends.map(({ y, skin }) => vec(skin * this.sideNormal.x, y + skin * sine, 0));
    this.side = new Frustum(this.seams[0].y, this.seams[0].x, this.seams[1].y, this.seams[1].x);
    this.thickness = 2 * (radius + sine * bottom.y);
  }

  private onEnd({ y, skin }: End, direction: XYZ, out: Vec): Vec {
    scale(out, normalize(unit, direction), skin - this.radius);
    out.y += y;
    return out;
  }

  private endTowards(direction: XYZ): int {
    return normalize(unit, direction).y < this.sideNormal.y ? 0 : 1;
  }

  support(direction: XYZ, out: Vec, _near: int): int {
    this.onEnd(this.ends[this.endTowards(direction)], direction, out);
    return CURVED;
  }

  corner(_index: int, out: Vec): int {
    return this.support(this.sideNormal, out, 0);
  }

  face(direction: XYZ, out: Face, _top: int): void {
    for (let i = 0; i < 2; i++) store(out.corners, i, this.onEnd(this.ends[i], direction, point));
    out.count = 2;
  }

  /** It comes in where it first comes into one of its three pieces, unless it starts in one. */
  castRay(ray: Ray): boolean {
    let first = Number.POSITIVE_INFINITY;
    for (let piece = 0; piece < 3; piece++) {
      if (piece === 2) this.side.clip(ray);
      else {
        stretch.begin(ray);
        stretch.within(ray, vec(0, this.ends[piece].y, 0), this.ends[piece].skin, 1);
      }
      if (stretch.leave < Math.max(stretch.enter, 0) || stretch.enter >= first) continue;
      first = stretch.enter;
      copy(unit, stretch.normal);
    }
    stretch.begin(ray);
    stretch.enter = first;
    copy(stretch.normal, unit);
    return Number.isFinite(first) && stretch.end(ray);
  }

  outline(pen: Pen): void {
    const [[bottom, top], { x: cosine, y: sine }] = [this.seams, this.sideNormal];
    for (const across of [vec(1, 0, 0), vec(0, 0, 1)].slice(0, pen.dimensions - 1)) {
      for (const [end, { y, skin }] of this.ends.entries()) {
        const sense = 2 * end - 1;
        const inPlane = (out: number, up: number): Vec => vec(skin * out * across.x, skin * up, skin * out * across.z);
        const turns = atan2(cosine, sense * sine) / Math.PI;
        pen.arc(vec(0, y, 0), inPlane(cosine, sine), inPlane(-sense * sine, sense * cosine), turns);
      }
      const onSide = ({ x, y }: XYZ, sense: number): Vec => vec(sense * x * across.x, y, sense * x * across.z);
      for (const sense of [-1, 1]) pen.line(onSide(bottom, sense), onSide(top, sense));
    }
    if (pen.dimensions === 3) for (const { x, y } of this.seams) pen.arc(vec(0, y, 0), vec(x, 0, 0), vec(0, 0, x), 1);
  }
}
