import { loadQuat, Quat, rotate, unrotate, type XYZW } from '../../math/quat.ts';
import {
  addScaled,
  copy,
  cross,
  dot,
  isZero,
  length,
  load,
  negate,
  normalize,
  scale,
  subtract,
  Vec,
  type XYZ,
} from '../../math/vec.ts';
import type { Placed } from '../../shapes/placed.ts';
import { Ray } from '../../shapes/ray.ts';
import { DYNAMIC, originOf } from '../../state/bodies.ts';
import type { CharacterSpec } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { isSolidAlong } from '../contacts/one-way.ts';
import { BodyFilter } from './body-filter.ts';
import { Probe, type Stops } from './probe.ts';
import { castRay } from './rays.ts';
import { Found } from './search.ts';
import { SLOPE_SLACK, type Stance } from './stance.ts';
import { forgetSurroundings } from './surroundings.ts';

/** Of the radius: the gap that it keeps. */
const SKIN = 0.01;
/** Of the skin: a motion shorter than this is none. */
const NEGLIGIBLE = 1e-6;
/** A cosine. An edge that is touched nearer to the capsule's side than this does not bear it. */
const LEAST_BEARING = 0.05;
/** Of the radius: how far it goes forward in one try at a step. */
const STEP_STRIDE = 0.25;
/** A long move is made in pieces of one radius, but in no more than this many. */
const MOST_PIECES = 256;
/** The most surfaces that it slides along in one piece, or is pushed out of. */
const MOST_SLIDES = 10;
/** A sine. Between two things that close on it at a smaller angle it is caught, rather than squeezed out sideways. */
const LEAST_WEDGE = 0.2;
/** Of the radius. It pushes a dynamic body away by overlapping it, so only a deeper overlap means that there is no room. */
const YIELDING_DEPTH = 0.5;

const probe = new Probe();
probe.mayLeave = true;
const ray = new Ray();
const [point, arm] = [new Vec(), new Vec()];
const turn = new Quat();
/** A cast that hits nothing leaves it for the next. */
let spare = new Found();

const along = (direction: XYZ, distance: number): Vec => scale(new Vec(), direction, distance);
/** What is left of a vector without its part along a unit normal. */
const flattened = (vector: XYZ, normal: XYZ): Vec => addScaled(new Vec(), vector, normal, -dot(vector, normal));

/** Whether a vector is a sum of positive multiples of three others. */
function isBetween(vector: XYZ, a: XYZ, b: XYZ, c: XYZ): boolean {
  const triple = (u: XYZ, v: XYZ, w: XYZ): number => dot(u, cross(new Vec(), v, w));
  const shares = [triple(vector, b, c), triple(a, vector, c), triple(a, b, vector)];
  return shares.every((share) => share * triple(a, b, c) >= -SLOPE_SLACK);
}

/** One walk. It changes nothing in the world: it only works out `position` and `hits`. */
export class Walker {
  readonly position: Vec;
  readonly up: XYZ;
  readonly rotation: XYZW;
  readonly filter: BodyFilter;
  /** What stopped or turned it, each with the distance that it had gone by then. */
  readonly hits: Found[] = [];
  private readonly state: State;
  private readonly spec: CharacterSpec;
  private readonly stance: Stance;
  private readonly down: XYZ;
  private readonly skin: number;
  private readonly leastUpright: number;
  private travelled = 0;
  /** While it is being shoved, dynamic bodies do not stop it. */
  private shoved = false;

  private readonly stops: Stops = (shape, placed) =>
    this.isSolid(shape, placed) && !(this.shoved && this.yields(shape));

  /** It is of no use after a change to the world, or after a walk in another. */
  constructor(state: State, body: number, stance: Stance) {
    this.state = state;
    this.stance = stance;
    this.spec = stance.spec;
    this.position = originOf(new Vec(), state.bodies, body);
    this.up = stance.up;
    this.down = stance.down;
    this.rotation = stance.rotation;
    this.filter = new BodyFilter(state, body);
    this.skin = SKIN * stance.spec.radius;
    this.leastUpright = stance.leastUpright;
    forgetSurroundings();
  }

  /** What it stands on, with the normal of that surface. */
  ground(): Found | null {
    const hit = this.cast(this.down, (2 * this.skin) / LEAST_BEARING);
    return hit && hit.distance * dot(hit.normal, this.up) <= 2 * this.skin ? this.footing(hit) : null;
  }

  /** The same, but it may leave out ground that stands still. */
  movingGround(): Found | null {
    const reach = (2 * this.skin) / LEAST_BEARING + 4 * this.skin;
    return this.stance.surroundings.hasMotion(this.state, this.placeProbe(), this.filter, reach) ? this.ground() : null;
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
      if (grounded && !landed) this.settle(drop);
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

  /** Whether it is inside nothing. */
  hasRoom(): boolean {
    return this.deepestOverlap(-this.skin / 2) === null;
  }

  /** After `getClear`: whether that has left it inside something. */
  isCrushed(): boolean {
    const deepest = this.deepestOverlap(-this.skin);
    return deepest !== null && (!this.yields(deepest.shape) || deepest.distance < -YIELDING_DEPTH * this.spec.radius);
  }

  /** Of the shapes that are no further away than `gap`, the nearest. Those that will not yield come first. */
  private deepestOverlap(gap: number): Found | null {
    const { state } = this;
    const both: (Found | null)[] = [null, null];
    this.stance.surroundings.meet(state, this.placeProbe(), this.filter, Math.max(gap, 0), (shape, child, placed) => {
      const kind = +this.yields(shape);
      const deepest = both[kind] ?? Object.assign(new Found(), { distance: gap });
      if (!this.isSolid(shape, placed) || !deepest.yieldsTo(state, shape, child, probe.gap)) return;
      both[kind] = Object.assign(deepest, { shape, child, distance: probe.gap });
      copy(deepest.normal, probe.normal);
    });
    return both[0] ?? both[1];
  }

  private placeProbe(): Probe {
    return probe.place(this.stance.capsule, this.position, this.rotation);
  }

  private yields(shape: number): boolean {
    return this.state.bodies.type[this.state.shapes.body[shape]] === DYNAMIC;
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

  /** Goes a level way. It follows ground upwards, tries a step at anything steeper, and else takes that for a wall. */
  private stride(way: XYZ): void {
    const { up } = this;
    let rest = way;
    let slope = up;
    let earlier: XYZ | null = null;
    for (let slide = 0; slide < MOST_SLIDES && dot(rest, way) > 0; slide++) {
      const lift = Math.max(0, -dot(rest, slope) / dot(up, slope));
      const { hit, left } = this.advance(addScaled(new Vec(), rest, up, lift));
      if (!hit) return;
      rest = flattened(left, up);
      const walkable = dot(hit.normal, up) >= this.leastUpright;
      const beyond = walkable ? null : this.climb(rest);
      if (!beyond) this.note(hit);
      if (walkable || beyond) {
        slope = walkable ? hit.normal : up;
        rest = beyond ?? rest;
        continue;
      }
      const wall = normalize(new Vec(), flattened(hit.normal, up));
      if (dot(rest, wall) < 0) rest = flattened(rest, wall);
      if (earlier && dot(rest, earlier) < -NEGLIGIBLE * this.skin) return;
      earlier = wall;
    }
  }

  /** Up, a little forward, and down again. Returns what is left of the way if that ends on a step, else goes back. */
  private climb(way: XYZ): XYZ | null {
    const { position, up, skin, travelled } = this;
    const { radius, stepHeight } = this.spec;
    const base = stepHeight > 0 ? this.ground() : null;
    if (!base) return null;
    const start = copy(new Vec(), position);
    const forward = along(way, Math.min(1, (STEP_STRIDE * radius) / length(way)));
    this.advance(along(up, stepHeight));
    const raised = dot(subtract(new Vec(), position, start), up);
    const { hit: beside, left } = this.advance(forward);
    const slid = beside && flattened(left, normalize(new Vec(), flattened(beside.normal, up)));
    const gone = subtract(new Vec(), forward, slid ? this.advance(slid).left : left);
    const { hit } = this.advance(along(this.down, raised + skin));
    // Sliding along a wall is no step, unless it leads up one.
    const rose = !beside || dot(subtract(new Vec(), position, start), up) > skin;
    const far =
      length(subtract(new Vec(), flattened(position, up), flattened(start, up))) > Math.min(skin, length(forward) / 2);
    const landed = !hit || (this.footing(hit) && dot(hit.point, up) - dot(base.point, up) <= stepHeight + skin);
    if (landed && far && rose) {
      if (beside) this.note(beside);
      return subtract(gone, way, gone);
    }
    copy(position, start);
    this.travelled = travelled;
    return null;
  }

  /** Comes down onto ground that is no more than `drop` below. */
  private settle(drop: number): void {
    const hit = this.cast(this.down, drop);
    if (hit && this.footing(hit)) addScaled(this.position, this.position, this.down, this.shortOf(hit, this.down));
  }

  /** What it stands on if it comes down onto this hit. */
  private footing(hit: Found): Found | null {
    return this.walkable(hit) ?? this.wedged(hit);
  }

  /** Faces that are each too steep bear it together if it can slide down neither them nor their crease. */
  private wedged(first: Found): Found | null {
    const { up, down, position, skin } = this;
    const start = copy(new Vec(), position);
    const blocker = (way: XYZ): Found | null => {
      const direction = normalize(new Vec(), way);
      const hit = isZero(direction) ? null : this.cast(direction, (2 * skin) / LEAST_BEARING);
      return hit && -hit.distance * dot(hit.normal, direction) <= 2 * skin ? hit : null;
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

  /** Goes as far along a motion as it can. A hit's distance is from where it then stands. */
  private advance(motion: XYZ): { hit: Found | null; left: XYZ } {
    const whole = length(motion);
    if (whole <= NEGLIGIBLE * this.skin) return { hit: null, left: motion };
    const direction = along(motion, 1 / whole);
    const ahead = this.cast(direction, whole + this.skin / LEAST_BEARING);
    const free = ahead ? this.shortOf(ahead, direction) : whole;
    const hit = free < whole ? ahead : null;
    const distance = Math.min(free, whole);
    addScaled(this.position, this.position, direction, distance);
    this.travelled += distance;
    if (hit) hit.distance -= distance;
    return { hit, left: along(direction, whole - distance) };
  }

  /** How far it can go towards a hit and keep its skin. */
  private shortOf({ distance, normal }: Found, direction: XYZ): number {
    return Math.max(0, distance - this.skin / Math.max(-dot(normal, direction), LEAST_BEARING));
  }

  private cast(direction: XYZ, distance: number): Found | null {
    spare.distance = distance;
    this.stance.surroundings.sweep(this.state, this.placeProbe(), direction, this.filter, spare, this.stops);
    if (spare.shape === NONE) return null;
    const found = spare;
    spare = new Found();
    return found;
  }

  /** For the shape that the probe has just met. A one-way shape that it is part of the way through lets it go on. */
  private isSolid(shape: number, placed: Placed): boolean {
    const surface = this.state.shapes.surface[shape];
    if (!surface.oneWay) return true;
    return isSolidAlong(surface, placed, probe.normal, 1) && probe.gap > -this.skin - this.riseOf(shape);
  }

  /** How far the last step brought a shape's surface towards it, along the probe's normal. So deep it may be from the solid side. */
  private riseOf(shape: number): number {
    const { bodies, shapes } = this.state;
    const body = shapes.body[shape];
    // The nearest point of the capsule, and where the body had that point before.
    addScaled(point, this.position, probe.normal, -this.spec.radius);
    addScaled(
      point,
      point,
      this.up,
      -Math.sign(dot(this.up, probe.normal)) * (this.spec.height / 2 - this.spec.radius),
    );
    unrotate(arm, subtract(arm, point, load(arm, bodies.center, body)), loadQuat(turn, bodies.rotation, body));
    subtract(point, point, rotate(arm, arm, loadQuat(turn, bodies.previousRotation, body)));
    return Math.max(0, dot(probe.normal, subtract(point, point, load(arm, bodies.previousCenter, body))));
  }

  private note(hit: Found): void {
    for (const { shape, normal } of this.hits)
      if (shape === hit.shape && dot(normal, hit.normal) > 1 - SLOPE_SLACK) return;
    this.hits.push(hit.at(this.travelled));
  }
}
