import {
  add,
  addScaled,
  copy,
  cross,
  dot,
  isZero,
  length,
  negate,
  normalize,
  subtract,
  Vec,
  type XYZ,
} from '../../math/vec.ts';
import { Ray } from '../../shapes/ray.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import { lastMotionAt } from './last-motion.ts';
import { along, LEAST_BEARING, MovingCapsule, NEGLIGIBLE } from './moving-capsule.ts';
import { castRay } from './rays.ts';
import { Found } from './search.ts';
import { SLOPE_SLACK } from './stance.ts';
import { flattened, steer } from './steering.ts';

/** Of the radius: how far it goes forward in one try at a step. */
const STEP_STRIDE = 0.25;
/** A long move is made in pieces of one radius, but in no more than this many. */
const MOST_PIECES = 256;
/** The most surfaces that it slides along in one piece, or is pushed out of. */
const MOST_SLIDES = 10;
/** A sine. Between two things that close on it at a smaller angle it is caught, rather than squeezed out sideways. */
const LEAST_WEDGE = 0.2;
/** Of the radius: how far beyond it a body that ran through it in one step is still found. */
const OVERTAKING = 2;

/** Where a try at a step ends, and what it slid along up there. */
interface Step {
  readonly end: XYZ;
  readonly beside: Found | null;
}

const ray = new Ray();
const point = new Vec();

/** Whether a vector is a sum of positive multiples of three others. */
function isBetween(vector: XYZ, a: XYZ, b: XYZ, c: XYZ): boolean {
  const triple = (u: XYZ, v: XYZ, w: XYZ): number => dot(u, cross(new Vec(), v, w));
  const shares = [triple(vector, b, c), triple(a, vector, c), triple(a, b, vector)];
  return shares.every((share) => share * triple(a, b, c) >= -SLOPE_SLACK);
}

/** One walk. It changes nothing in the world: it only works out `position` and `hits`. */
export class Walker extends MovingCapsule {
  /** What stopped or turned it, each with the distance that it had gone by then. */
  readonly hits: Found[] = [];

  /** What it stands on, with the normal of that surface. */
  ground(): Found | null {
    const hit = this.cast(this.down, this.near / LEAST_BEARING);
    return hit && hit.distance * dot(hit.normal, this.up) <= this.near ? this.footing(hit) : null;
  }

  /** The ground that it would land on within so far. */
  groundBelow(drop: number): Found | null {
    const hit = this.cast(this.down, drop);
    return hit && dot(hit.normal, this.up) >= this.leastUpright ? hit : null;
  }

  walk(displacement: XYZ): void {
    const { radius, stepHeight } = this.spec;
    const pieces = Math.min(Math.ceil(length(displacement) / radius), MOST_PIECES);
    const rise = dot(displacement, this.up) / pieces;
    const across = along(flattened(displacement, this.up), 1 / pieces);
    const drop = Math.max(stepHeight, length(across) * this.stance.steepest) + 2 * this.skin;
    this.getClear();
    for (let piece = 0; piece < pieces; piece++) {
      const jumping = rise > NEGLIGIBLE * this.skin;
      const grounded = !jumping && this.ground() !== null;
      if (jumping) this.glide(along(this.up, rise));
      this.stride(across);
      const landed = rise < 0 && this.glide(along(this.up, rise));
      if (grounded && !landed) this.settle(drop, length(across) + this.skin);
    }
  }

  /** Pushes it out of whatever has come too near, but through nothing that will not yield. */
  getClear(): void {
    const { travelled, hits, position, skin } = this;
    const known = hits.length;
    this.shoved = true;
    for (let round = 0, moved = true; round < MOST_SLIDES && moved; round++) {
      const deepest = this.deepestOverlap(skin / 2);
      if (!deepest) break;
      const { normal } = deepest;
      const start = copy(new Vec(), position);
      const { hit, left } = this.advance(along(normal, skin - deepest.distance));
      const aside = hit && flattened(normal, hit.normal);
      if (aside && length(aside) > LEAST_WEDGE) this.glide(along(aside, length(left) / dot(aside, aside)), false);
      moved = length(subtract(start, position, start)) > NEGLIGIBLE * skin;
    }
    this.shoved = false;
    this.travelled = travelled;
    if (hits.length > known) hits.length = known;
  }

  /** The kinematic bodies that may have run into it in the last step, or through it. */
  kinematicNear(): number[] {
    const reach = OVERTAKING * this.spec.radius;
    return this.stance.surroundings.listKinematic(this.state, this.placeProbe(), this.filter, reach);
  }

  /** Puts it ahead of such a body, by casting its way from `start` as that body saw it. The overlap cannot tell which side is which. */
  keepAhead(body: number, start: XYZ): void {
    const { state, position, filter } = this;
    const end = copy(new Vec(), position);
    const seen = add(new Vec(), start, lastMotionAt(point, state, body, start));
    const way = subtract(new Vec(), end, seen);
    filter.ignores = (other) => other !== body;
    copy(position, seen);
    const { hit, left } = this.advance(way);
    copy(position, end);
    if (hit) this.giveWay(body, hit.normal, -dot(left, hit.normal));
    filter.ignores = null;
  }

  /** Goes so far along a body's normal. From a wall it walks, so as to take steps and slopes. No dynamic body holds it back. */
  private giveWay(body: number, normal: XYZ, depth: number): void {
    const { state, position, filter, up } = this;
    const goal = dot(position, normal) + depth;
    const level = flattened(normal, up);
    filter.ignores = (other) => other === body;
    if (length(level) > Math.abs(dot(normal, up))) this.walk(along(level, depth / dot(level, level)));
    filter.ignores = (other) => other === body || state.bodies.type[other] === DYNAMIC;
    this.glide(along(normal, Math.max(0, goal - dot(position, normal))), false);
  }

  /** Slides along all that it meets, except that ground ends a fall if it `lands`. Returns whether it did. */
  glide(motion: XYZ, lands = true): boolean {
    let rest = motion;
    let earlier: XYZ | null = null;
    for (let slide = 0; slide < MOST_SLIDES && dot(rest, motion) > 0; slide++) {
      const { hit, left } = this.advance(rest);
      if (!hit) break;
      this.note(hit);
      if (lands && dot(motion, this.up) < 0 && this.footing(hit)) return true;
      rest = flattened(left, hit.normal);
      if (earlier && dot(rest, earlier) < 0) {
        const crease = normalize(new Vec(), cross(new Vec(), earlier, hit.normal));
        rest = along(crease, dot(left, crease));
      }
      earlier = hit.normal;
    }
    return false;
  }

  /** Goes a level way. It follows ground upwards, tries a step at anything steeper, and else slides along that. */
  private stride(way: XYZ): void {
    let [rest, motion] = [way, way];
    let touched: XYZ[] = [];
    for (let slide = 0; slide < MOST_SLIDES; slide++) {
      const { hit, left } = this.advance(motion);
      if (!hit) return;
      const share = length(left) / length(motion);
      if (length(motion) - length(left) > this.skin) touched = [];
      rest = along(rest, share);
      const steep = dot(hit.normal, this.up) < this.leastUpright;
      const fell = steep && this.dropBack((1 - share) * dot(motion, this.up));
      const base = steep && !fell ? this.ground() : null;
      const climbed = base ? this.climb(rest, hit, base) : 0;
      if (fell || climbed > 0) {
        touched = [];
        motion = rest = along(rest, 1 - climbed);
        continue;
      }
      this.note(hit);
      touched.push(hit.normal);
      motion = steer(rest, base ? [base.normal, ...touched] : touched, this.stance);
    }
  }

  /** Following a slope may have taken it into the air beyond the top. Gives back up to `risen`, and returns whether that was so. */
  private dropBack(risen: number): boolean {
    const way = along(this.down, risen);
    return risen > this.near && risen - length(this.advance(way).left) > this.near;
  }

  /** Steps onto what it has run into, if it can. Returns the share of the way that this took. */
  private climb(way: XYZ, { point, normal }: Found, base: Found): number {
    const { position, up, skin } = this;
    const { radius, height, stepHeight } = this.spec;
    if (stepHeight === 0 || dot(normal, up) < -LEAST_BEARING) return 0;
    const share = Math.min(1, (STEP_STRIDE * radius) / length(way));
    const forward = along(way, share);
    // However slow it is, it must get far enough over an edge for that to bear it.
    const outward = normalize(new Vec(), flattened(normal, up));
    const offset = dot(subtract(new Vec(), position, point), outward);
    if (dot(forward, outward) >= 0) return 0;
    addScaled(forward, forward, outward, -Math.max(0, offset + dot(forward, outward) - radius));
    const start = copy(new Vec(), position);
    const highest = dot(base.point, up) + stepHeight + skin;
    let step = this.tryStep(forward, stepHeight, highest);
    // Under a lintel there may be room for no more than the edge's own height.
    const edge = dot(point, up) - dot(start, up) + height / 2 + skin;
    if ((!step || step.beside) && dot(normal, up) > LEAST_BEARING && edge < stepHeight) {
      const low = this.tryStep(forward, edge, highest);
      if (low && !(step && dot(step.end, forward) >= dot(low.end, forward))) step = low;
    }
    if (!step) return 0;
    if (step.beside) this.note(step.beside);
    this.travelled += length(subtract(start, step.end, start));
    copy(position, step.end);
    return share;
  }

  /** Up by `lift`, forward, and down again onto ground that is no higher than `highest`. It is left where it was. */
  private tryStep(forward: XYZ, lift: number, highest: number): Step | null {
    const { position, up, skin, travelled } = this;
    const start = copy(new Vec(), position);
    this.advance(along(up, lift));
    const raised = dot(subtract(new Vec(), position, start), up);
    const { hit: beside, left } = this.advance(forward);
    if (beside) this.advance(steer(left, [beside.normal], this.stance));
    const { hit } = this.advance(along(this.down, raised + skin));
    const gone = subtract(new Vec(), position, start);
    // Sliding along a wall is no step, unless it leads up one.
    const gains =
      !beside || (dot(gone, up) > skin && length(flattened(gone, up)) > Math.min(skin, length(forward) / 2));
    const lands = gains && (!hit || (dot(hit.point, up) <= highest && this.footing(hit) !== null));
    const end = copy(new Vec(), position);
    copy(position, start);
    this.travelled = travelled;
    return lands ? { end, beside } : null;
  }

  /** Comes down onto ground that is no more than `drop` below, if it need slide no further than `aside` on the way. */
  private settle(drop: number, aside: number): void {
    const { position, hits, travelled } = this;
    const [start, known] = [copy(new Vec(), position), hits.length];
    const { hit, left } = this.advance(along(this.down, drop));
    // It is clear of an edge that it only grazes by so little, where the tangent would lead it far off.
    if (hit && dot(hit.normal, this.up) < LEAST_BEARING) this.advance(along(hit.normal, this.margin));
    const landed = hit && (dot(hit.normal, this.up) >= this.leastUpright || this.glide(left));
    if (!landed || length(flattened(subtract(new Vec(), position, start), this.up)) > aside) copy(position, start);
    this.travelled = travelled;
    hits.length = known;
  }

  /** What it stands on if it comes down onto this hit. */
  private footing(hit: Found): Found | null {
    return this.walkable(hit) ?? this.wedged(hit);
  }

  /** Faces that are each too steep bear it together if it can slide down neither them nor their crease. */
  private wedged(first: Found): Found | null {
    const { up, down, position, near } = this;
    const start = copy(new Vec(), position);
    const blocker = (way: XYZ): Found | null => {
      const direction = normalize(new Vec(), way);
      const hit = isZero(direction) ? null : this.cast(direction, near / LEAST_BEARING);
      return hit && -hit.distance * dot(hit.normal, direction) <= near ? hit : null;
    };
    addScaled(position, position, down, this.shortOf(first, down));
    const second = dot(first.normal, up) > 0 ? blocker(flattened(down, first.normal)) : null;
    let normal: XYZ | null = null;
    if (second && dot(flattened(down, second.normal), first.normal) < 0) {
      const crease = normalize(new Vec(), cross(new Vec(), first.normal, second.normal));
      normal = normalize(new Vec(), flattened(up, crease));
      if (dot(normal, up) < this.leastUpright) {
        const third = blocker(along(crease, dot(crease, down)));
        normal = third && isBetween(up, first.normal, second.normal, third.normal) ? up : null;
      }
    }
    // A ledge that ends its slide down the first bears it alone.
    const footing = normal
      ? Object.assign(new Found(), first, { normal: copy(new Vec(), normal) })
      : second && this.walkable(second);
    copy(position, start);
    return footing;
  }

  /** The hit, with the normal of the surface, if it can stand there. On an edge, the surface is what lies just beyond. */
  private walkable(hit: Found): Found | null {
    const { up, skin, position } = this;
    const bearing = dot(hit.normal, up);
    if (bearing >= this.leastUpright) return hit;
    const aboveFeet = dot(hit.point, up) - dot(position, up) + hit.distance + this.spec.height / 2;
    if (bearing < LEAST_BEARING || aboveFeet > this.spec.stepHeight + 2 * skin) return null;
    const outward = normalize(new Vec(), flattened(hit.normal, up));
    addScaled(ray.origin, addScaled(ray.origin, hit.point, outward, -skin), up, 2 * skin);
    copy(ray.direction, this.down);
    ray.distance = 4 * skin;
    const beyond = new Found();
    if (!castRay(this.state, ray, this.filter, beyond) || dot(beyond.normal, up) < this.leastUpright) return null;
    // A mesh is hollow, so that may be a floor behind the wall that it touches.
    addScaled(ray.origin, addScaled(ray.origin, hit.point, outward, skin / 2), up, 2 * skin);
    negate(ray.direction, outward);
    ray.distance = 1.5 * skin;
    return castRay(this.state, ray, this.filter, new Found()) ? null : beyond;
  }

  private note(hit: Found): void {
    for (const { shape, normal } of this.hits)
      if (shape === hit.shape && dot(normal, hit.normal) > 1 - SLOPE_SLACK) return;
    this.hits.push(hit.at(this.travelled));
  }
}
