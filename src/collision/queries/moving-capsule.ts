/** A character's capsule among the shapes that stop it: how far it can go, and what it is in. */
import type { XYZW } from '../../math/quat.ts';
import { addScaled, copy, dot, length, scale, Vec, type XYZ } from '../../math/vec.ts';
import type { Placed } from '../../shapes/placed.ts';
import { DYNAMIC, originOf } from '../../state/bodies.ts';
import type { CharacterSpec } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { isSolidAlong } from '../contacts/one-way.ts';
import { BodyFilter } from './body-filter.ts';
import { lastMotionAt } from './last-motion.ts';
import { Probe, type Stops } from './probe.ts';
import { Found } from './search.ts';
import { PADDING, SKIN, type Stance } from './stance.ts';
import { forgetSurroundings } from './surroundings.ts';

/** Of the skin: a motion shorter than this is none. */
export const NEGLIGIBLE = 1e-6;
/** A cosine. An edge that is touched nearer to the capsule's side than this does not bear it. */
export const LEAST_BEARING = 0.05;
/** Of the radius. It pushes a dynamic body away by overlapping it, so only a deeper overlap means that there is no room. */
const YIELDING_DEPTH = 0.5;

const probe = new Probe();
probe.mayLeave = true;
const point = new Vec();
/** A cast that hits nothing leaves it for the next. */
let spare = new Found();

export const along = (direction: XYZ, distance: number): Vec => scale(new Vec(), direction, distance);

export class MovingCapsule {
  readonly position: Vec;
  readonly up: XYZ;
  readonly rotation: XYZW;
  readonly filter: BodyFilter;
  protected readonly state: State;
  protected readonly spec: CharacterSpec;
  protected readonly stance: Stance;
  protected readonly down: XYZ;
  protected readonly skin: number;
  /** How far short of a hit a cast stops, and how near to one it counts as touching. */
  protected readonly margin: number;
  protected readonly near: number;
  protected readonly leastUpright: number;
  protected travelled = 0;
  /** While it is being shoved, dynamic bodies do not stop it. */
  protected shoved = false;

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
    this.margin = (1 - PADDING) * this.skin;
    this.near = this.margin + this.skin;
    this.leastUpright = stance.leastUpright;
    forgetSurroundings();
  }

  /** Whether anything that moves is within `reach` of it, or near enough to bear it. */
  isNearMotion(reach: number): boolean {
    const furthest = Math.max(reach, this.near / LEAST_BEARING + this.skin);
    return this.stance.surroundings.hasMotion(this.state, this.placeProbe(), this.filter, furthest);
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
  protected deepestOverlap(gap: number): Found | null {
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

  protected placeProbe(): Probe {
    return probe.place(this.stance.capsule, this.position, this.rotation);
  }

  private yields(shape: number): boolean {
    return this.state.bodies.type[this.state.shapes.body[shape]] === DYNAMIC;
  }

  /** Goes as far along a motion as it can. A hit's distance is from where it then stands. */
  protected advance(motion: XYZ): { hit: Found | null; left: XYZ } {
    const whole = length(motion);
    if (whole <= NEGLIGIBLE * this.skin) return { hit: null, left: motion };
    const direction = along(motion, 1 / whole);
    const ahead = this.cast(direction, whole + this.margin / LEAST_BEARING);
    const free = ahead ? this.shortOf(ahead, direction) : whole;
    const hit = free < whole ? ahead : null;
    const distance = Math.min(free, whole);
    addScaled(this.position, this.position, direction, distance);
    this.travelled += distance;
    if (hit) hit.distance -= distance;
    return { hit, left: along(direction, whole - distance) };
  }

  /** How far it can go towards a hit and keep its skin. */
  protected shortOf({ distance, normal }: Found, direction: XYZ): number {
    return Math.max(0, distance - this.margin / Math.max(-dot(normal, direction), LEAST_BEARING));
  }

  protected cast(direction: XYZ, distance: number): Found | null {
    spare.distance = distance;
    probe.place(this.stance.padded, this.position, this.rotation);
    this.stance.surroundings.sweep(this.state, probe, direction, this.filter, spare, this.stops);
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
    // The nearest point of the capsule.
    addScaled(point, this.position, probe.normal, -this.spec.radius);
    addScaled(
      point,
      point,
      this.up,
      -Math.sign(dot(this.up, probe.normal)) * (this.spec.height / 2 - this.spec.radius),
    );
    return Math.max(0, dot(probe.normal, lastMotionAt(point, this.state, this.state.shapes.body[shape], point)));
  }
}
