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

/** The centres and radii of a tapered capsule's two balls. */
const ballsOf = ({ radius, topRadius, height }) => [
  [radius - height / 2, radius],
  [height / 2 - topRadius, topRadius],
];

/** The least of a convex function from 0 to 1, by thirds. */
function leastOf(value) {
  let [low, high] = [0, 1];
  for (let i = 0; i < 70; i++) {
    const third = (high - low) / 3;
    if (value(low + third) < value(high - third)) high -= third;
    else low += third;
  }
  return value(low);
}

/** Each cell that is solid, and each that is not and all round the grid, as the distance to it. */
function cellsOf({ size, columns, rows, layers, cells }) {
  const [solid, empty] = [[], []];
  for (let z = layers ? -1 : 0; z <= (layers ?? 0); z++) {
    for (let y = -1; y <= rows; y++) {
      for (let x = -1; x <= columns; x++) {
        const within = x >= 0 && y >= 0 && z >= 0 && x < columns && y < rows && z < (layers ?? 1);
        const excess = (p) => [
          p.x - size * (x + 0.5),
          p.y - size * (y + 0.5),
          ...(layers ? [p.z - size * (z + 0.5)] : []),
        ];
        const list = within && cells[(z * rows + y) * columns + x] ? solid : empty;
        list.push((p) => Math.max(0, fromExcess(excess(p).map((offset) => Math.abs(offset) - size / 2))));
      }
    }
  }
  return [solid, empty];
}

/** A function that gives the distance from the shape's surface, negative inside. */
export function signedDistance(shape) {
  const { radius, height } = shape;
  const corners = cornersOf(shape);
  switch (shape.topRadius && shape.type === 'capsule' ? 'taper' : shape.type) {
    case 'taper': {
      const [[y0, r0], [y1, r1]] = ballsOf(shape);
      return (p) => leastOf((t) => Math.hypot(p.x, p.y - y0 - t * (y1 - y0), p.z) - r0 - t * (r1 - r0));
    }
    case 'cone': {
      const top = shape.topRadius ?? 0;
      const points = [
        [-top, 1],
        [-radius, -1],
        [radius, -1],
        [top, 1],
      ].map(([x, end]) => ({ x, y: (end * height) / 2 }));
      const section = signedDistance({ type: 'polygon', points });
      return (p) => section({ x: Math.hypot(p.x, p.z), y: p.y, z: 0 });
    }
    case 'grid': {
      const [solid, empty] = cellsOf(shape);
      const nearest = (cells, p) => Math.min(...cells.map((to) => to(p)));
      return (p) => nearest(solid, p) || -nearest(empty, p);
    }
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
  if (shape.type === 'cone') {
    const { radius, topRadius = 0, height } = shape;
    const rim = (d, size, y) => size * Math.hypot(d.x, d.z) + y * d.y;
    return (d) => Math.max(rim(d, radius, -height / 2), rim(d, topRadius, height / 2));
  }
  if (shape.topRadius) return (d) => Math.max(...ballsOf(shape).map(([y, radius]) => y * d.y + radius));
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
  const taper = () => ({ ...capsule(), topRadius: size() / 4 });
  const grid = () => ({
    type: 'grid',
    size: size() / 3,
    columns: 3,
    rows: 2,
    ...(dimensions === 3 && { layers: 2 }),
    cells: Array.from({ length: 6 * (dimensions - 1) }, (_, i) => +(i === 0 || random() < 0.6)),
  });
  if (dimensions === 2) {
    return {
      convex: {
        circle: () => ({ type: 'circle', radius: size() / 2 }),
        box: () => ({ type: 'box', width: size(), height: size() }),
        capsule,
        taper,
        polygon: () => ({ type: 'polygon', points: around(3 + Math.floor(6 * random()), () => 0.7) }),
      },
      others: {
        grid,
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
      taper,
      cone: () => ({ type: 'cone', radius: size() / 2, height: size(), topRadius: random() < 0.5 ? 0 : size() / 2 }),
      cylinder: () => ({ type: 'cylinder', radius: size() / 2, height: size() }),
      hull: () => ({ type: 'hull', points: cloud(5 + Math.floor(6 * random())) }),
    },
    others: {
      grid,
      mesh: () => ({ type: 'mesh', vertices: cloud(5).flatMap(Object.values), indices: [0, 1, 2, 1, 2, 3, 2, 3, 4] }),
    },
  };
}
