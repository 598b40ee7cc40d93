/** Rays, and the tests that several geometries share. */
import type { int } from '../math/int.ts';
import { addScaled, copy, length, Vec, type XYZ } from '../math/vec.ts';

/** A ray in the frame of what it is cast at. A hit shortens it. */
export class Ray {
  readonly origin = new Vec();
  /** Of unit length. */
  readonly direction = new Vec();
  /** The furthest that counts; after a hit, how far that is. */
  distance = 0;
  /** Outward, at the hit. */
  readonly normal = new Vec();
  /** The child that was hit. Only a composite sets it. */
  child: int = 0;
}

/** Of a way into what a ray hit: how far aside a second ray is, and how far back it starts. */
const [HAIR, RUN_UP] = [1e-8, 1e-5];

/**
 * A ray that grazes a ridge meets the near slope and the underside of the far one at once. This aims a short ray a hair
 * further `into` the piece that was hit, where it meets whatever hides that.
 */
export function aimBeside(out: Ray, { origin, direction, distance }: Ray, into: XYZ): Ray {
  const back = Math.min(RUN_UP * length(into), distance);
  addScaled(out.origin, addScaled(out.origin, origin, into, HAIR), copy(out.direction, direction), distance - back);
  out.distance = 2 * back;
  return out;
}

/** A sine, and a share of the way to a ray's origin. A solid reaches so far beyond its edges, and no ray slips between two. */
const OVERLAP = 1e-12;

/** The stretch of a ray that is inside each of several convex sets so far, and the normal where it enters. */
class Stretch {
  enter = 0;
  leave = 0;
  readonly normal = new Vec();
  /** If it enters at an edge, whose normal may be that of a hidden side: how much later a hit on a neighbour is as good. */
  lag = 0;
  private slack = 0;

  begin(ray: Ray): void {
    const { x, y, z } = ray.origin;
    this.slack = OVERLAP * (Math.abs(x) + Math.abs(y) + Math.abs(z));
    this.enter = Number.NEGATIVE_INFINITY;
    this.leave = ray.distance;
  }

  /** Keeps what is behind the plane n·p = offset. */
  behind({ origin, direction }: Ray, x: number, y: number, z: number, offset: number): void {
    const height = origin.x * x + origin.y * y + origin.z * z - offset;
    const descent = -(direction.x * x + direction.y * y + direction.z * z);
    if (descent < -OVERLAP) this.leave = Math.min(this.leave, (height - this.slack) / descent);
    else if (descent <= OVERLAP) this.leave = height > this.slack ? -1 : this.leave;
    else {
      const distance = height / descent;
      if (distance < this.enter - this.slack) return;
      this.lag = distance > this.enter + this.slack ? 0 : this.slack;
      if (distance <= this.enter) return;
      this.enter = distance;
      this.normal.x = x;
      this.normal.y = y;
      this.normal.z = z;
    }
  }

  /** Keeps what is within `radius` of a point; or with `alongY` 0, of the line along y through it. */
  within({ origin, direction }: Ray, center: XYZ, radius: number, alongY: 0 | 1): void {
    const x = origin.x - center.x;
    const y = alongY * (origin.y - center.y);
    const z = origin.z - center.z;
    const dy = alongY * direction.y;
    const speedSquared = direction.x * direction.x + dy * dy + direction.z * direction.z;
    // From the point of closest approach, which keeps its digits however far away the origin is.
    const closest = -(x * direction.x + y * dy + z * direction.z) / (speedSquared || 1);
    const missX = x + closest * direction.x;
    const missY = y + closest * dy;
    const missZ = z + closest * direction.z;
    const room = radius * radius - (missX * missX + missY * missY + missZ * missZ);
    if (room < 0) this.leave = -1;
    if (room < 0 || speedSquared === 0) return;
    const half = Math.sqrt(room / speedSquared);
    this.leave = Math.min(this.leave, closest + half);
    if (closest - half <= this.enter) return;
    this.enter = closest - half;
    this.normal.x = (missX - half * direction.x) / radius;
    this.normal.y = (missY - half * dy) / radius;
    this.normal.z = (missZ - half * direction.z) / radius;
  }

  /** Whether the ray comes in from outside. If so, it is shortened to there. */
  end(ray: Ray): boolean {
    if (!(this.enter >= 0 && this.enter <= this.leave)) return false;
    ray.distance = this.enter + 0;
    ray.normal.x = this.normal.x;
    ray.normal.y = this.normal.y;
    ray.normal.z = this.normal.z;
    return true;
  }
}

export const stretch = new Stretch();
