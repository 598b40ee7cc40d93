/** Any convex geometry as a polytope. What is round is round about y, and its outline follows from its support function. */
import { cos, sin } from '../math/trig.ts';
import { addScaled, length, subtract, Vec, vec } from '../math/vec.ts';
import { Box } from './box.ts';
import type { Convex } from './geometry.ts';
import { Polytope } from './polytope.ts';

/** The points of an outline that is curved from pole to pole. */
const PROFILE_POINTS = 32;
/** Of their distance from the origin: points this near are one. */
const SAME = 1e-12;

/** The half of its outline with x ≥ 0, from the bottom up. */
function profileOf(geometry: Convex): Vec[] {
  const profile: Vec[] = [];
  for (let i = 0; i < PROFILE_POINTS; i++) {
    const angle = (Math.PI * (i + 0.5)) / PROFILE_POINTS;
    const [outward, point] = [vec(sin(angle), -cos(angle), 0), new Vec()];
    geometry.support(outward, point, 0);
    addScaled(point, point, outward, geometry.radius);
    if (i === 0 || length(subtract(outward, point, profile[profile.length - 1])) > SAME * length(point))
      profile.push(point);
  }
  return profile;
}

function mirrored(profile: readonly Vec[]): Polytope {
  const corners = [...profile, ...profile.map(({ x, y }) => vec(-x, y, 0)).reverse()];
  return new Polytope(
    corners,
    corners.map((_, i) => [i, (i + 1) % corners.length]),
  );
}

/** Each ring has the area of its circle. */
function revolved(profile: readonly Vec[], sides: number): Polytope {
  const pitch = (2 * Math.PI) / sides;
  const widening = Math.sqrt(pitch / sin(pitch));
  const corners: Vec[] = [];
  const rings = profile.map(({ x, y }) =>
    Array.from({ length: sides }, (_, k) => {
      if (k === 0 || x > 0) corners.push(vec(widening * x * cos(k * pitch), y, -widening * x * sin(k * pitch)));
      return corners.length - 1;
    }),
  );
  const walls = rings
    .slice(1)
    .flatMap((above, i) =>
      above.map((_, k) => [rings[i][k], rings[i][(k + 1) % sides], above[(k + 1) % sides], above[k]]),
    );
  const faces = [[...rings[0]].reverse(), ...walls, rings[rings.length - 1]].map((face) => [...new Set(face)]);
  return new Polytope(
    corners,
    faces.filter(({ length }) => length > 2),
  );
}

/** Whether `faceted` gives the very shape. */
export const isPolyhedral = (geometry: Convex): boolean =>
  geometry instanceof Box || (geometry instanceof Polytope && geometry.radius === 0);

/** What is round gets so many `sides` round its axis in 3D, with a corner on +x. */
export function faceted(geometry: Convex, dimensions: number, sides: number): Polytope {
  if (geometry instanceof Box) return geometry.toPolytope();
  if (isPolyhedral(geometry)) return geometry as Polytope;
  return dimensions === 2 ? mirrored(profileOf(geometry)) : revolved(profileOf(geometry), sides);
}

const polytopes = new WeakMap<Convex, Polytope>();
/** A prism of so many sides is within 0.4% of its cylinder's radius. */
export const FINE_SIDES = 32;

/** The same with fine sides, and made only once. */
export function polytopeOf(geometry: Convex, dimensions: number): Polytope {
  if (geometry instanceof Polytope && geometry.radius === 0) return geometry;
  const known = polytopes.get(geometry);
  if (known) return known;
  const polytope = faceted(geometry, dimensions, FINE_SIDES);
  polytopes.set(geometry, polytope);
  return polytope;
}
