import { pointsOf, vector3 } from '../../checks/vectors.ts';
import { addScaled, cross, dot, length, normalize, subtract, toVec, Vec, type XYZ } from '../../math/vec.ts';
import { MOST_HULL_POINTS } from '../limits.ts';
import { Polytope } from '../polytope.ts';
import { part, shapeType } from '../shape-type.ts';
import { enclosedSolid } from '../solids.ts';
import { quickhull } from './quickhull.ts';

/** Of a face's size. Corners this near its plane are in it, as in a model whose numbers were rounded. */
const COPLANAR = 2e-5;
/** A sine. A face's outline that turns by less than this has no corner there. */
const STRAIGHT = 1e-9;
/** A tangent. Corners are sorted along a direction that no edge is square to, since rounding would order its points. */
const ASKEW = Math.PI / 10;

/** The outline of some points of a plane, counter-clockwise about its normal (Andrew's monotone chain, 1979). */
function outlineOf(points: readonly XYZ[], members: readonly number[], normal: XYZ): number[] {
  const along = subtract(new Vec(), points[members[1]], points[members[0]]);
  addScaled(along, along, cross(new Vec(), normal, along), ASKEW);
  const sorted = [...members].sort((i, j) => dot(points[i], along) - dot(points[j], along) || i - j);
  const [u, v] = [new Vec(), new Vec()];
  const turn = (a: number, b: number, c: number): number => {
    normalize(u, subtract(u, points[b], points[a]));
    return dot(normal, cross(u, u, normalize(v, subtract(v, points[c], points[b]))));
  };
  const chain = (order: readonly number[]): number[] => {
    const kept: number[] = [];
    for (const i of order) {
      while (kept.length > 1 && turn(kept[kept.length - 2], kept[kept.length - 1], i) <= 0) kept.pop();
      kept.push(i);
    }
    return kept.slice(0, -1);
  };
  const ring = [...chain(sorted), ...chain(sorted.reverse())];
  return ring.filter((i, k) => turn(ring.at(k - 1) as number, i, ring[(k + 1) % ring.length]) > STRAIGHT);
}

/** Joins each triangle, the largest first, to the neighbours that lie in its plane. */
function mergeFaces(points: readonly XYZ[], faces: readonly (readonly number[])[]): number[][] {
  const offset = (from: number, to: number): Vec => subtract(new Vec(), points[to], points[from]);
  const areas = faces.map(([a, b, c]) => cross(new Vec(), offset(a, b), offset(a, c)));
  const leftOf = new Map<number, number>();
  faces.forEach((face, index) => {
    for (const [k, i] of face.entries()) leftOf.set(i * points.length + face[(k + 1) % face.length], index);
  });
  const taken = new Set<number>();
  const merged: number[][] = [];
  for (const seed of [...faces.keys()].sort((i, j) => length(areas[j]) - length(areas[i]) || i - j)) {
    if (taken.has(seed)) continue;
    const normal = normalize(new Vec(), areas[seed]);
    const [a, b, c] = faces[seed];
    const slack = COPLANAR * Math.max(length(offset(a, b)), length(offset(a, c)));
    const isInPlane = (i: number): boolean => Math.abs(dot(normal, offset(a, i))) <= slack;
    const group = [faces[seed]];
    taken.add(seed);
    for (const face of group) {
      for (const [k, i] of face.entries()) {
        const neighbour = leftOf.get(face[(k + 1) % face.length] * points.length + i) ?? seed;
        if (taken.has(neighbour) || !faces[neighbour].every(isInPlane)) continue;
        taken.add(neighbour);
        group.push(faces[neighbour]);
      }
    }
    const members = [...new Set(group.flat())];
    merged.push(members.length === 3 ? members : outlineOf(points, members, normal));
  }
  return merged.filter((face) => face.length > 2);
}

const pointList = pointsOf(vector3, 4, MOST_HULL_POINTS);

export const hull = shapeType({
  required: { points: pointList },
  build(fields, path) {
    const points = fields.points.map(toVec);
    const triangles = quickhull(points);
    if (!triangles) {
      throw new RangeError(
        `${path}.points all lie in one plane, so their hull is flat. Add a point off that plane, or use a thin box or a mesh.`,
      );
    }
    const faces = mergeFaces(points, triangles);
    const solid = enclosedSolid(triangles.map((corners) => corners.map((i) => points[i])));
    const used = [...new Set(faces.flat())];
    const renumbered = new Map(used.map((i, k) => [i, k]));
    const geometry = new Polytope(
      used.map((i) => subtract(new Vec(), points[i], solid.center)),
      faces.map((face) => face.map((i) => renumbered.get(i) as number)),
    );
    return { parts: [part(geometry, solid.center)], solid };
  },
});
