/**
 * Shapes worked out from their definitions alone, by methods that share nothing with the engine's: signed distances
 * from closed forms or from every triple of corners, and support functions from every corner.
 */
import { quat, vec3 } from '../../src/3d.ts';

const { add, subtract, scale, dot, cross, length, normalize } = vec3;
export const lift = ({ x, y, z = 0 }) => ({ x, y, z });
const ZERO = { x: 0, y: 0, z: 0 };

export function toSegment(p, a, b) {
  const edge = subtract(b, a);
  const share = Math.min(1, Math.max(0, dot(subtract(p, a), edge) / (dot(edge, edge) || 1)));
  return length(subtract(p, add(a, scale(edge, share))));
}

const sides = (ring) => ring.map((a, i) => [a, ring[(i + 1) % ring.length]]);

function toTriangle(p, triangle) {
  const [a, b, c] = triangle;
  const normal = normalize(cross(subtract(b, a), subtract(c, a)));
  const over = sides(triangle).every(([from, to]) => dot(normal, cross(subtract(to, from), subtract(p, from))) >= 0);
  return over
    ? Math.abs(dot(normal, subtract(p, a)))
    : Math.min(...sides(triangle).map((side) => toSegment(p, ...side)));
}

/** Every triple of points that has all the others behind it. */
function hullFaces(points) {
  const faces = [];
  points.forEach((a, i) => {
    for (const b of points.slice(i + 1)) {
      for (const c of points.slice(i + 1)) {
        const area = cross(subtract(b, a), subtract(c, a));
        if (length(area) < 1e-9) continue;
        const normal = normalize(area);
        if (points.every((p) => dot(normal, subtract(p, a)) < 1e-12)) faces.push({ normal, triangle: [a, b, c] });
      }
    }
  });
  return faces;
}

const fromExcess = (excess) => Math.hypot(...excess.map((x) => Math.max(x, 0))) + Math.min(Math.max(...excess), 0);

function cornersOf(shape) {
  const { type, width, height, depth = 0, radius } = shape;
  if (type === 'box')
    return [0, 1, 2, 3, 4, 5, 6, 7].map((i) => ({
      x: width * ((i & 1) - 0.5),
      y: height * (((i >> 1) & 1) - 0.5),
      z: depth * ((i >> 2) - 0.5),
    }));
  if (type === 'capsule') return [1, -1].map((sense) => ({ x: 0, y: sense * (height / 2 - radius), z: 0 }));
  if (type === 'segment') return [shape.from, shape.to].map(lift);
  if (type === 'mesh')
    return shape.indices.map((i) => ({
      x: shape.vertices[3 * i],
      y: shape.vertices[3 * i + 1],
      z: shape.vertices[3 * i + 2],
    }));
  return shape.points?.map(lift) ?? [ZERO];
}

/** A function that gives the distance from the shape's surface, negative inside. */
export function signedDistance(shape) {
  const { radius, height } = shape;
  const corners = cornersOf(shape);
  switch (shape.type) {
    case 'plane':
      return (p) => dot(p, normalize(lift(shape.normal)));
    case 'box':
      return (p) => fromExcess([...(shape.depth ? 'xyz' : 'xy')].map((k) => Math.abs(p[k]) - corners[7][k]));
    case 'cylinder':
      return (p) => fromExcess([Math.hypot(p.x, p.z) - radius, Math.abs(p.y) - height / 2]);
    case 'chain':
      return (p) =>
        Math.min(
          ...sides(corners)
            .slice(0, -1)
            .map((side) => toSegment(p, ...side)),
        );
    case 'mesh':
      return (p) =>
        Math.min(...shape.indices.map((_, i) => (i % 3 ? Infinity : toTriangle(p, corners.slice(i, i + 3)))));
    case 'polygon': {
      const all = [corners, ...(shape.holes ?? []).map((hole) => hole.map(lift))].flatMap(sides);
      const crosses = (p, [a, b]) => a.y > p.y !== b.y > p.y && p.x < a.x + ((p.y - a.y) / (b.y - a.y)) * (b.x - a.x);
      return (p) =>
        (all.filter((side) => crosses(p, side)).length % 2 ? -1 : 1) *
        Math.min(...all.map((side) => toSegment(p, ...side)));
    }
    case 'hull': {
      const faces = hullFaces(corners);
      return (p) => {
        const highest = Math.max(...faces.map(({ normal, triangle }) => dot(normal, subtract(p, triangle[0]))));
        return highest <= 0 ? highest : Math.min(...faces.map(({ triangle }) => toTriangle(p, triangle)));
      };
    }
    default:
      return (p) => toSegment(p, corners[0], corners.at(-1)) - (radius ?? 0);
  }
}

/** A function that gives how far a convex shape reaches along a unit direction. */
function support(shape) {
  if (shape.type === 'cylinder') return (d) => shape.radius * Math.hypot(d.x, d.z) + (shape.height / 2) * Math.abs(d.y);
  const corners = cornersOf(shape);
  return (d) => Math.max(...corners.map((corner) => dot(corner, d))) + (shape.radius ?? 0);
}

export const rotationOf = ({ angle = 0, rotation }) => rotation ?? quat.fromAxisAngle({ x: 0, y: 0, z: 1 }, angle);

/** The two functions for a shape somewhere in the world. */
export function oracle(definition) {
  const { x, y, z, w } = rotationOf(definition);
  const back = { x: -x, y: -y, z: -z };
  const unturn = (p) => add(p, scale(cross(back, add(cross(back, p), scale(p, w))), 2));
  const position = lift(definition.position);
  const [distance, reach] = [signedDistance(definition.shape), support(definition.shape)];
  return {
    distance: (p) => distance(unturn(subtract(lift(p), position))),
    reach: (d) => dot(position, d) + reach(unturn(d)),
  };
}

/** The gap between two convex shapes along a unit direction from the first to the second. */
export const gapAlong = (a, b, direction) => -a.reach(direction) - b.reach(scale(direction, -1));

/** The widest gap that a random search over directions finds. It is never more than the true one. */
export function widestGap(a, b, dimensions, random, tries = 300) {
  let [best, widest] = [ZERO, -Infinity];
  for (let i = 0; i < tries; i++) {
    const spread = i < tries / 3 ? 100 : 0.5 * 0.001 ** (i / tries);
    const direction = normalize(add(best, scale(randomVector(dimensions, random), spread)));
    const gap = gapAlong(a, b, direction);
    if (gap > widest) [best, widest] = [direction, gap];
  }
  return widest;
}

export const randomVector = (dimensions, random) => ({
  x: 2 * random() - 1,
  y: 2 * random() - 1,
  z: dimensions === 3 ? 2 * random() - 1 : 0,
});

export const randomTurn = (dimensions, random) =>
  dimensions === 2 ? { angle: 7 * random() } : { rotation: quat.fromAxisAngle(randomVector(3, random), 7 * random()) };

/** Makers of shapes about a metre across. */
export function randomShapes(dimensions, random) {
  const size = () => 0.3 + random();
  const around = (count, radius) =>
    Array.from({ length: count }, (_, i) => {
      const [angle, r] = [(2 * Math.PI * (i + 0.7 * random())) / count, radius()];
      return { x: r * Math.cos(angle), y: r * Math.sin(angle) };
    });
  const capsule = () => ({ type: 'capsule', radius: size() / 4, height: 0.7 + size() });
  if (dimensions === 2) {
    return {
      convex: {
        circle: () => ({ type: 'circle', radius: size() / 2 }),
        box: () => ({ type: 'box', width: size(), height: size() }),
        capsule,
        polygon: () => ({ type: 'polygon', points: around(3 + Math.floor(6 * random()), () => 0.7) }),
      },
      others: {
        segment: () => ({ type: 'segment', from: { x: -size(), y: 0.1 }, to: { x: size(), y: -0.2 } }),
        chain: () => ({ type: 'chain', points: around(6, size) }),
        star: () => ({ type: 'polygon', points: around(11, () => 0.2 + size()), holes: [around(4, () => 0.25)] }),
      },
    };
  }
  const cloud = (count) => Array.from({ length: count }, () => scale(randomVector(3, random), 0.7));
  return {
    convex: {
      sphere: () => ({ type: 'sphere', radius: size() / 2 }),
      box: () => ({ type: 'box', width: size(), height: size(), depth: size() }),
      capsule,
      cylinder: () => ({ type: 'cylinder', radius: size() / 2, height: size() }),
      hull: () => ({ type: 'hull', points: cloud(5 + Math.floor(6 * random())) }),
    },
    others: {
      mesh: () => ({ type: 'mesh', vertices: cloud(5).flatMap(Object.values), indices: [0, 1, 2, 1, 2, 3, 2, 3, 4] }),
    },
  };
}
