/** How a character stands: its capsule, which way is up, and the steepest ground. */
import { Y_AXIS } from '../../math/axes.ts';
import { between, type XYZW } from '../../math/quat.ts';
import { cos, sin } from '../../math/trig.ts';
import { copy, isZero, negate, normalize, toVec, Vec, type XYZ } from '../../math/vec.ts';
import { capsuleGeometry } from '../../shapes/capsule.ts';
import type { Convex } from '../../shapes/geometry.ts';
import type { CharacterSpec } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';
import { Surroundings } from './surroundings.ts';

/** A cosine. Ground exactly as steep as the limit is allowed despite rounding. */
export const SLOPE_SLACK = 1e-6;

/** Of the radius: the gap that it keeps. */
export const SKIN = 0.01;
/**
 * Of the skin: the share that is cast with the capsule, so that nothing it only passes can come nearer. It stops the rest
 * short of what it hits, since a cast that starts in contact is dear.
 */
export const PADDING = 0.75;

/** Its own, or else against gravity, or along y where there is none. */
export function upOf({ gravity }: State, { up }: CharacterSpec): XYZ {
  if (up) return normalize(new Vec(), toVec(up));
  return isZero(gravity) ? Y_AXIS : normalize(new Vec(), negate(new Vec(), gravity));
}

/** The turn that stands a capsule along `up`. */
export const standing = (up: XYZ): XYZW => between(Y_AXIS, up);

/** What follows from a character's spec and gravity. */
export class Stance {
  readonly spec: CharacterSpec;
  readonly capsule: Convex;
  readonly padded: Convex;
  readonly up: XYZ;
  readonly down: XYZ;
  readonly rotation: XYZW;
  /** The cosine and the tangent of the steepest slope. */
  readonly leastUpright: number;
  readonly steepest: number;
  readonly surroundings = new Surroundings();
  private readonly gravity: XYZ;

  constructor(state: State, spec: CharacterSpec) {
    this.spec = spec;
    this.capsule = capsuleGeometry(spec.radius, spec.height);
    const padding = PADDING * SKIN * spec.radius;
    this.padded = capsuleGeometry(spec.radius + padding, spec.height + 2 * padding);
    this.gravity = copy(new Vec(), state.gravity);
    this.up = upOf(state, spec);
    this.down = negate(new Vec(), this.up);
    this.rotation = standing(this.up);
    this.leastUpright = cos(spec.maxSlope) - SLOPE_SLACK;
    this.steepest = sin(spec.maxSlope) / cos(spec.maxSlope);
  }

  holdsFor({ gravity: { x, y, z } }: State, spec: CharacterSpec): boolean {
    const { gravity } = this;
    return spec === this.spec && Object.is(x, gravity.x) && Object.is(y, gravity.y) && Object.is(z, gravity.z);
  }
}
