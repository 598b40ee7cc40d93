/** What the laws know of shapes, from their definitions alone. */
import { signedDistance } from '../shapes/oracle.ts';
import { add, apart, compose, dot, invert, norm, rotate, rotationOf, spatial, sub, times, v, ZERO } from './algebra.ts';

function sidesOf(shape) {
  const { type, radius, width, height, depth, points } = shape;
  if (type === 'box') return [width, height, depth ?? width];
  if (radius) return [2 * radius, height ?? 2 * radius];
  if (type !== 'hull' && type !== 'polygon') return [Infinity];
  const spans = ['x', 'y', 'z'].map((axis) => points.map((point) => point[axis]));
  return spans.map((span) => Math.max(...span) - Math.min(...span)).filter((side) => side > 0);
}

/** A body's greatest and least dimensions. */
export function extentsOf(shape) {
  const parts = [shape].flat();
  const reach = (part) => Math.max(...sidesOf(part)) + (part.offset ? norm(spatial(part.offset)) : 0);
  return { length: Math.max(...parts.map(reach)), thickness: Math.min(...parts.flatMap(sidesOf)) };
}

const corners = (x, y, z) =>
  [-1, 1].flatMap((i) => [-1, 1].flatMap((j) => (z ? [v(i * x, j * y, z), v(i * x, j * y, -z)] : [v(i * x, j * y)])));

/** Balls that lie within a shape: its middle, and its corners or ends. */
function probesOf({ type, radius, topRadius, width, height, depth = 0, points }) {
  const at = (centres, size = 0) => centres.map((centre) => ({ centre, radius: size }));
  if (type === 'sphere' || type === 'circle') return at([ZERO], radius);
  if (type === 'cone')
    return at([
      ZERO,
      v(0, height / 2),
      ...corners(radius * Math.SQRT1_2, height / 2, radius * Math.SQRT1_2).filter(({ y }) => y < 0),
    ]);
  if (topRadius) return [...at([v(0, radius - height / 2)], radius), ...at([v(0, height / 2 - topRadius)], topRadius)];
  if (type === 'capsule')
    return at(
      [-1, 0, 1].map((end) => v(0, end * (height / 2 - radius))),
      radius,
    );
  if (type === 'box') return at([ZERO, ...corners(width / 2, height / 2, depth / 2)]);
  if (type === 'cylinder') return at([ZERO, ...corners(radius * Math.SQRT1_2, height / 2, radius * Math.SQRT1_2)]);
  return type === 'hull' || type === 'polygon' ? at(points.map(spatial)) : [];
}

const outside = (a, b, c) => Math.min(Math.max(a, b, c), 0) + norm(v(Math.max(a, 0), Math.max(b, 0), Math.max(c, 0)));

/** The signed distance from a point to a shape, for the shapes that have a formula. */
function distanceTo(shape) {
  const { type, radius, topRadius, width, height, depth = Infinity, normal } = shape;
  if (type === 'cone' || type === 'grid' || topRadius) return signedDistance(shape);
  if (type === 'plane') return (p) => dot(p, spatial(normal));
  if (type === 'sphere' || type === 'circle') return (p) => norm(p) - radius;
  if (type === 'capsule') return (p) => norm(v(p.x, Math.max(0, Math.abs(p.y) - height / 2 + radius), p.z)) - radius;
  if (type === 'box')
    return (p) => outside(Math.abs(p.x) - width / 2, Math.abs(p.y) - height / 2, Math.abs(p.z) - depth / 2);
  if (type === 'cylinder') return (p) => outside(norm(v(p.x, 0, p.z)) - radius, Math.abs(p.y) - height / 2, -Infinity);
  return undefined;
}

/** A body's probes and distance functions in its own frame, and the radius about its origin that holds it. */
export function solidOf(shape) {
  const parts = [shape]
    .flat()
    .map((part) => ({ part, offset: spatial(part.offset ?? ZERO), rotation: rotationOf(part) }));
  const probes = parts.flatMap(({ part, offset, rotation }) =>
    probesOf(part).map(({ centre, radius }) => ({ centre: add(offset, rotate(rotation, centre)), radius })),
  );
  const distances = parts.flatMap(({ part, offset, rotation }) => {
    const distance = distanceTo(part);
    if (distance && !part.offset && !part.rotation && !part.angle) return [distance];
    return distance ? [(point) => distance(rotate(invert(rotation), sub(point, offset)))] : [];
  });
  const radius = probes.length > 0 ? Math.max(...probes.map(({ centre, radius }) => norm(centre) + radius)) : Infinity;
  return { probes, distances, radius };
}

function reachInto(a, stateA, b, stateB) {
  const back = invert(stateB.rotation);
  const origin = rotate(back, sub(stateA.origin, stateB.origin));
  const rotation = compose(back, stateA.rotation);
  let depth = 0;
  for (const distance of b.distances) {
    if (distance(origin) > a.radius) continue;
    for (const { centre, radius } of a.probes) {
      depth = Math.max(depth, radius - distance(add(origin, rotate(rotation, centre))));
    }
  }
  return depth;
}

/** How deep two bodies are in each other, at least. */
export function overlapOf(a, stateA, b, stateB) {
  if (apart(stateA.origin, stateB.origin) > a.radius + b.radius) return 0;
  return Math.max(reachInto(a, stateA, b, stateB), reachInto(b, stateB, a, stateA));
}

/** The pairs of bodies that should keep out of each other. */
export function solidPairs({ scene, bodies }) {
  const sees = (a, b) => ((a.category ?? 1) & ([b.shape].flat()[0].mask ?? b.mask ?? -1)) !== 0;
  const joined = new Set(scene.joints.flatMap(({ a, b }) => [`${a} ${b}`, `${b} ${a}`]));
  const meet = (a, b) =>
    (bodies[a].dynamic || bodies[b].dynamic) &&
    !(scene.bodies[a].sensor || scene.bodies[b].sensor) &&
    !joined.has(`${a} ${b}`) &&
    sees(scene.bodies[a], scene.bodies[b]) &&
    sees(scene.bodies[b], scene.bodies[a]);
  return bodies.flatMap((_, b) => times(b, (a) => ({ a, b }))).filter(({ a, b }) => meet(a, b));
}
