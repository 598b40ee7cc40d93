/** Which way a character walks on among the planes that it touches at one spot. */
import { addScaled, cross, dot, length, normalize, ORIGIN, scale, Vec, type XYZ } from '../../math/vec.ts';
import type { Stance } from './stance.ts';

/** A sine. A motion that enters a plane by less than this runs along it, and planes that differ by less have no crease. */
const PARALLEL = 1e-7;

/** What is left of a vector without its part along a unit normal. */
export const flattened = (vector: XYZ, normal: XYZ): Vec => addScaled(new Vec(), vector, normal, -dot(vector, normal));

/** Ground lifts it and keeps its level speed. Anything steeper is an upright wall. */
function alongPlane(way: XYZ, normal: XYZ, { up, leastUpright }: Stance): XYZ {
  const [into, bearing] = [dot(way, normal), dot(normal, up)];
  if (into >= -PARALLEL * length(way)) return way;
  if (bearing >= leastUpright) return addScaled(new Vec(), way, up, -into / bearing);
  return flattened(way, normalize(new Vec(), flattened(normal, up)));
}

/** The line in which two planes meet is a path, if it is no steeper than ground may be. */
function alongCrease(way: XYZ, a: XYZ, b: XYZ, { up, leastUpright }: Stance): XYZ {
  const crease = cross(new Vec(), a, b);
  const run = length(flattened(crease, up));
  if (run < PARALLEL || run < leastUpright * length(crease)) return ORIGIN;
  return scale(crease, crease, dot(way, crease) / (run * run));
}

/** Of the motions along one plane or two that enter none, the one that makes the most of a level `way`. */
export function steer(way: XYZ, normals: readonly XYZ[], stance: Stance): XYZ {
  let best: XYZ = ORIGIN;
  const slack = PARALLEL * length(way);
  const consider = (motion: XYZ): void => {
    const gain = dot(motion, way) - dot(best, way);
    if (gain > slack * length(way) && normals.every((normal) => dot(motion, normal) >= -slack)) best = motion;
  };
  for (const normal of normals) consider(alongPlane(way, normal, stance));
  for (let i = 1; i < normals.length; i++)
    for (let k = 0; k < i; k++) consider(alongCrease(way, normals[i], normals[k], stance));
  return best;
}
