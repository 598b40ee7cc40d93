/**
 * The faces of a hull whose points may be a little off, as in a model whose numbers were rounded. Triangles that are
 * nearly in a larger one's plane are left out, and the solid is what lies behind the planes that remain. So each face is
 * flat and convex, and each edge has two faces, whatever the noise.
 *
 * The origin is inside. A plane is written as its pole p, with p·x = 1. The hull of the poles has a face for each corner
 * of the solid, whose pole is that corner, and a corner for each face (Preparata and Muller, 1979).
 */
import { cross, dot, length, scale, subtract, Vec, type XYZ } from '../../math/vec.ts';
import { quickhull } from './quickhull.ts';

type Faces = readonly (readonly number[])[];

/**
 * Noise is less than all these shares: of the hull's diameter; of a face's area over that, which keeps a finely cut
 * curve round; and of its height over the origin, which keeps a card's rim.
 */
const [OF_DIAMETER, OF_AREA, OF_HEIGHT] = [5e-4, 0.04, 0.1];
/** Of the hull's diameter. No corner is further than this from a point that was given. */
const STRAY = 2e-3;
/** Of a hull's triangles. Chance puts fewer than this in flats. */
const CHANCE = 1 / 3;
/** Of a plane's height over the origin. A point that is this near is in it. */
const ROUNDING = 1e-10;

class Surface {
  /** For each triangle. */
  readonly poles: Vec[] = [];
  private readonly areas: number[] = [];
  private readonly points: readonly XYZ[];
  private readonly triangles: Faces;
  private readonly leftOfEdge = new Map<number, number>();

  constructor(points: readonly XYZ[], triangles: Faces) {
    this.points = points;
    this.triangles = triangles;
    const [u, v] = [new Vec(), new Vec()];
    triangles.forEach((corners, index) => {
      const [a, b, c] = corners.map((i) => points[i]);
      const normal = cross(new Vec(), subtract(u, b, a), subtract(v, c, a));
      this.areas.push(length(normal) / 2);
      this.poles.push(scale(normal, normal, 1 / dot(normal, a)));
      for (const [k, i] of corners.entries()) this.leftOfEdge.set(i * points.length + corners[(k + 1) % 3], index);
    });
  }

  private leftOf(from: number, to: number): number {
    return this.leftOfEdge.get(from * this.points.length + to) as number;
  }

  /**
   * For each triangle, the largest of the flat that it is in. `slack` says how far under that one's plane a flat may
   * reach, as a share of the plane's height.
   */
  findFlats(slack: (area: number, height: number) => number): Int32Array {
    const { points, triangles, poles, areas } = this;
    const flats = new Int32Array(triangles.length).fill(-1);
    for (const seed of [...triangles.keys()].sort((i, j) => areas[j] - areas[i] || i - j)) {
      if (flats[seed] >= 0) continue;
      const least = 1 - slack(areas[seed], 1 / length(poles[seed]));
      const isInPlane = (i: number): boolean => dot(poles[seed], points[i]) >= least;
      const members = [triangles[seed]];
      flats[seed] = seed;
      for (const corners of members) {
        for (const [k, i] of corners.entries()) {
          const neighbour = this.leftOf(corners[(k + 1) % 3], i);
          if (flats[neighbour] >= 0 || !triangles[neighbour].every(isInPlane)) continue;
          flats[neighbour] = seed;
          members.push(triangles[neighbour]);
        }
      }
    }
    return flats;
  }

  /** For each point, the triangles round it, counter-clockwise. */
  fans(): number[][] {
    const fans = this.points.map((): number[] => []);
    this.triangles.forEach((corners, first) => {
      for (const i of corners) {
        for (let at = fans[i][0] ?? first; at !== fans[i][0]; ) {
          fans[i].push(at);
          at = this.leftOf(i, this.triangles[at].at(this.triangles[at].indexOf(i) - 1) as number);
        }
      }
    });
    return fans;
  }
}

/** Faces name corners by their index, counter-clockwise from outside. Some corners may be in no face. */
interface Polyhedron {
  readonly corners: readonly XYZ[];
  readonly faces: Faces;
}

/** It has a face for each pole, which is empty if the other planes hide it. */
function solidBehind(poles: readonly XYZ[]): Polyhedron | null {
  const triangles = quickhull(poles);
  if (!triangles) return null;
  const dual = new Surface(poles, triangles);
  const flats = dual.findFlats(() => ROUNDING);
  const faces = dual.fans().map((fan) => [...new Set(fan.map((triangle) => flats[triangle]))]);
  return { corners: dual.poles, faces: faces.map((face) => (face.length > 2 ? face : [])) };
}

/** The indices of the lists in which each number below `count` occurs. */
function invert(lists: Faces, count: number): number[][] {
  const holders = Array.from({ length: count }, (): number[] => []);
  for (const [index, list] of lists.entries()) for (const i of list) holders[i].push(index);
  return holders;
}

/** For each triangle, the others of the flat of which it is the largest, and itself. */
const membersOf = (flats: Int32Array): number[][] =>
  invert(
    Array.from(flats, (flat) => [flat]),
    flats.length,
  );

/** Among scattered points, some triangles are nearly in one plane by chance, in runs that grow as the logarithm of their count. */
function isChance(flats: Int32Array): boolean {
  const joined = membersOf(flats).filter(({ length }) => length > 1);
  const longest = Math.max(2, (32 - Math.clz32(flats.length)) / 2);
  return joined.every(({ length }) => length <= longest) && joined.flat().length < CHANCE * flats.length;
}

/** `triangles` are the hull of `points`. */
export function facesOf(points: readonly XYZ[], triangles: Faces): Polyhedron {
  const diameter = 2 * points.reduce((most, point) => Math.max(most, length(point)), 0);
  const surface = new Surface(points, triangles);
  const { poles } = surface;
  const noisy = surface.findFlats((area, height) =>
    Math.min(Math.min(OF_DIAMETER * diameter, (OF_AREA * area) / diameter) / height, OF_HEIGHT),
  );
  const flats = isChance(noisy) ? surface.findFlats(() => ROUNDING) : noisy;
  const members = membersOf(flats);
  const offset = new Vec();
  const kept = new Set(flats);
  while (kept.size < triangles.length) {
    const planes = [...kept];
    const solid = solidBehind(planes.map((triangle) => poles[triangle]));
    if (!solid) break;
    // A corner may have strayed, as a blade's does without its blunt end. The triangle that cuts most off it is put back.
    invert(solid.faces, solid.corners.length).forEach((faces, index) => {
      const corner = solid.corners[index];
      const around = faces.map((face) => members[flats[planes[face]]]).sort((a, b) => a.length - b.length);
      const isNear = (i: number): boolean => length(subtract(offset, points[i], corner)) <= STRAY * diameter;
      if (around.length === 0 || around.some((flat) => flat.some((triangle) => triangles[triangle].some(isNear))))
        return;
      kept.add(around.flat().reduce((best, i) => (dot(poles[i], corner) > dot(poles[best], corner) ? i : best)));
    });
    if (kept.size === planes.length) return { ...solid, faces: solid.faces.filter(({ length }) => length > 0) };
  }
  return { corners: points, faces: triangles };
}
