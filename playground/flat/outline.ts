/** Makes a polygon's outline from the points that a hand passed through. */
import { type Vector, vec2 } from '../../src/2d.ts';

/** The most of a stroke's length that is taken for an overshoot. */
const MOST_OVERSHOOT = 0.2;

/** Positive if the point is to the left. */
export const side = (from: Vector, to: Vector, point: Vector): number =>
  vec2.cross(vec2.subtract(to, from), vec2.subtract(point, from));

export function distanceToSide(point: Vector, from: Vector, to: Vector): number {
  const along = vec2.subtract(to, from);
  const share = vec2.dot(vec2.subtract(point, from), along) / vec2.dot(along, along) || 0;
  return vec2.distance(point, vec2.lerp(from, to, Math.min(1, Math.max(0, share))));
}

/** Keeps the corners, and drops the points that are within `tolerance` of a side (Douglas and Peucker, 1973). */
function simplified(points: readonly Vector[], tolerance: number): Vector[] {
  const [first, last] = [points[0], points[points.length - 1]];
  const distances = points.map((point) => distanceToSide(point, first, last));
  const corner = distances.indexOf(Math.max(...distances));
  if (distances[corner] <= tolerance) return [first, last];
  return [
    ...simplified(points.slice(0, corner + 1), tolerance),
    ...simplified(points.slice(corner), tolerance).slice(1),
  ];
}

/** Whether any two sides that are not neighbours cross or touch. */
export function crossesItself(ring: readonly Vector[]): boolean {
  const sides = ring.map((from, index) => [from, ring[(index + 1) % ring.length]]);
  const overlap = ([a, b]: Vector[], [c, d]: Vector[], axis: 'x' | 'y'): boolean =>
    Math.max(a[axis], b[axis]) >= Math.min(c[axis], d[axis]) &&
    Math.max(c[axis], d[axis]) >= Math.min(a[axis], b[axis]);
  const straddles = ([a, b]: Vector[], [c, d]: Vector[]): boolean => side(a, b, c) * side(a, b, d) <= 0;
  return sides.some((one, index) =>
    sides
      .slice(index + 2, index === 0 ? -1 : undefined)
      .some(
        (other) =>
          overlap(one, other, 'x') && overlap(one, other, 'y') && straddles(one, other) && straddles(other, one),
      ),
  );
}

/** A hand that comes back to its start tends to overshoot, so as much of the end is dropped as undoes a crossing. */
export function outlineOf(stroke: readonly Vector[], tolerance: number): Vector[] {
  function ringUpTo(end: number): Vector[] {
    const ring = simplified(stroke.slice(0, end), tolerance);
    return vec2.distance(ring[0], ring[ring.length - 1]) > tolerance ? ring : ring.slice(0, -1);
  }
  const lengths = stroke.map((point, index) => vec2.distance(point, stroke[Math.max(0, index - 1)]));
  let spare = MOST_OVERSHOOT * lengths.reduce((sum, length) => sum + length);
  for (let end = stroke.length; end > 0 && spare >= 0; spare -= lengths[--end]) {
    const ring = ringUpTo(end);
    if (!crossesItself(ring)) return ring;
  }
  return ringUpTo(stroke.length);
}
