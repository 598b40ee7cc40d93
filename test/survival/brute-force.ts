/** Holds queries to a search of every convex piece of every body. It reads only public definitions, and has its own geometry. */
import assert from 'node:assert/strict';
import { kit } from '../support/fixture.ts';
import { dice, times } from './busy-shapes.ts';

/** In metres. */
const SLACK = 1e-3;
const TOUCH = 1e-6;

const of = ({ x = 0, y = 0, z = 0 } = {}) => [x, y, z];
const plus = (a, b, k = 1) => [a[0] + k * b[0], a[1] + k * b[1], a[2] + k * b[2]];
const scaled = (a, k) => plus([0, 0, 0], a, k);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const length = (a) => Math.sqrt(dot(a, a));
const unit = (a) => scaled(a, 1 / (length(a) || 1));

function turned({ angle = 0, rotation = { z: Math.sin(angle / 2), w: Math.cos(angle / 2) } }, p, sign = 1) {
  const axis = scaled(of(rotation), sign);
  const twice = scaled(cross(axis, p), 2);
  return plus(plus(p, twice, rotation.w), cross(axis, twice));
}

/** A convex piece is its support function. */
const hull = (points) => (way) => points.reduce((best, p) => (dot(p, way) > dot(best, way) ? p : best));
const block = (center, sizes) => (way) => center.map((at, k) => at + (way[k] < 0 ? -sizes[k] : sizes[k]) / 2);
const ends = (ys, radii, outwards) => (way) => hull(ys.map((y, i) => plus([0, y, 0], outwards(way), radii[i])))(way);
const level = ([x, , z]) => unit([x, 0, z]);

function localPieces(shape) {
  const { radius, topRadius, height, width, depth = 0, points, columns, rows, size } = shape;
  const triangles = (corner, indices) =>
    times(indices.length / 3, (i) => hull(times(3, (k) => corner(indices[3 * i + k]))));
  switch (shape.type) {
    case 'circle':
    case 'sphere':
      return [ends([0], [radius], unit)];
    case 'box':
      return [block([0, 0, 0], [width, height, depth])];
    case 'capsule':
      return [ends([radius - height / 2, height / 2 - (topRadius ?? radius)], [radius, topRadius ?? radius], unit)];
    case 'cylinder':
    case 'cone':
      return [ends([-height / 2, height / 2], [radius, topRadius ?? (shape.type === 'cone' ? 0 : radius)], level)];
    case 'hull':
      return [hull(points.map(of))];
    case 'polygon': // All of the game's are stars about their origin.
      return points.map((p, i) => hull([{}, p, points.at(i - 1)].map(of)));
    case 'segment':
      return [hull([shape.from, shape.to].map(of))];
    case 'chain':
      return points.map((p, i) => hull([p, points.at(i - 1)].map(of))).slice(shape.loop ? 0 : 1);
    case 'mesh':
      return triangles((i) => Array.from(shape.vertices.slice(3 * i, 3 * i + 3)), shape.indices);
    case 'heightfield':
      return triangles(
        (i) => [
          width * ((i % columns) / (columns - 1) - 0.5),
          shape.heights[i],
          depth * (Math.floor(i / columns) / (rows - 1) - 0.5),
        ],
        times(columns * (rows - 1), (i) =>
          (i + 1) % columns ? [0, columns, 1, 1, columns, columns + 1].map((k) => i + k) : [],
        ).flat(),
      );
    default:
      return Array.from(shape.cells).flatMap((cell, i) => {
        const thick = shape.layers ? size : 0;
        const [x, y, z] = [i % columns, Math.floor(i / columns) % rows, Math.floor(i / columns / rows)];
        return cell ? [block([size * (x + 0.5), size * (y + 0.5), thick * (z + 0.5)], [size, size, thick])] : [];
      });
  }
}

function piecesOf(pose, shape) {
  const outwards = (p) => turned(pose, turned(shape, p));
  const origin = plus(of(pose.position), turned(pose, of(shape.offset)));
  if (shape.type === 'plane') return [{ origin, normal: unit(outwards(of(shape.normal))) }];
  return localPieces(shape).map((support) => ({
    support: (way) => plus(origin, outwards(support(turned(shape, turned(pose, way, -1), -1)))),
  }));
}

/** The point of a simplex that is nearest the origin, with the corners that span it. */
function nearestOf(corners) {
  const [a, ...others] = corners;
  const edges = others.map((p) => plus(p, a, -1));
  const [e, f, g] = [...edges, edges.length === 2 ? cross(edges[0], edges[1]) : null];
  if (!e) return { point: a, corners };
  const duals = f ? [cross(f, g), cross(g, e), cross(e, f)] : [e];
  const weights = edges.map((edge, i) => -dot(a, duals[i]) / dot(edge, duals[i]));
  if (weights.every((weight) => weight >= 0) && weights.reduce((sum, weight) => sum + weight) <= 1)
    return { point: edges.reduce((sum, edge, i) => plus(sum, edge, weights[i]), a), corners };
  const faces = others.map((_, i) => nearestOf([a, ...others.toSpliced(i, 1)]));
  return faces.reduce((best, face) => (length(face.point) < length(best.point) ? face : best));
}

/** The gap from a piece to a probe that is moved by `shift`, and its direction. */
function gapOf({ support, origin, normal }, probe, shift = [0, 0, 0]) {
  const farthest = (way) => plus(probe.support(scaled(way, -1)), shift);
  if (normal) return { gap: Math.max(0, dot(plus(farthest(normal), origin, -1), normal)), normal };
  const corner = (way) => plus(farthest(way), support(way), -1);
  let nearest = nearestOf([corner([1, 0, 0])]);
  for (let round = 0; round < 100; round++) {
    const [gap, next] = [length(nearest.point), corner(nearest.point)];
    if (gap < TOUCH / 10 || nearest.corners.length > 3 || gap - dot(next, nearest.point) / gap < TOUCH / 10) break;
    nearest = nearestOf([next, ...nearest.corners]);
  }
  return { gap: length(nearest.point), normal: unit(nearest.point) };
}

function castAt(piece, probe, way) {
  for (let distance = 0, round = 0; distance < 30; round++) {
    const { gap, normal } = gapOf(piece, probe, scaled(way, distance));
    if (gap < TOUCH || round > 100) return distance;
    if (dot(normal, way) >= 0) break;
    distance -= gap / dot(normal, way);
  }
  return Infinity;
}

/** One query of each kind, from near a body. */
export function checkQueries(world, random) {
  const { v } = kit(world.dimensions);
  const { pick, vector, solid, turn } = dice(world.dimensions, random);
  const sensors = random() < 0.5;
  const aim = of(pick(world.bodies).position);
  const origin = v(...plus(aim, of(vector(pick([0.4, 2, 4])))));
  const direction = v(...unit(plus(plus(aim, of(vector(0.4))), of(origin), -1)));
  const placed = { shape: solid(), position: origin, ...turn() };
  const [point, probes] = [[{ support: () => of(origin) }], piecesOf(placed, placed.shape)];
  const shapes = world.bodies.flatMap((body) => {
    const { definition } = body;
    return body.shapes
      .map((shape, index) => ({ body, index, shape, pieces: piecesOf(definition, shape) }))
      .filter(({ shape }) => body.enabled && (sensors || !(shape.sensor ?? body.sensor)));
  });
  const least = (among, measure) =>
    shapes.map(({ pieces }) => Math.min(...pieces.flatMap((piece) => among.map((probe) => measure(piece, probe)))));
  const gaps = (among) => least(among, (piece, probe) => gapOf(piece, probe).gap);
  const casts = (among) => least(among, (piece, probe) => castAt(piece, probe, of(direction)));
  const agree = (what, found = Infinity, expected) =>
    assert(found === expected || Math.abs(found - expected) < SLACK, `${what}: ${found}, and not ${expected}`);

  const pointGaps = gaps(point);
  agree('closestPoint', world.closestPoint(origin, { sensors })?.distance, Math.min(...pointGaps));
  for (const [name, found, apart] of [
    ['bodiesAt', world.bodiesAt(origin, { sensors }), pointGaps],
    ['overlap', world.overlap({ ...placed, sensors }), gaps(probes)],
  ]) {
    for (const body of world.bodies) {
      const gap = Math.min(...apart.filter((_, i) => shapes[i].body === body));
      assert(found.includes(body) ? gap < SLACK : gap > TOUCH / 10, `${name}: body ${body.id} is ${gap} away`);
    }
  }
  for (const [name, query, expected] of [
    ['castRay', { origin }, casts(point).map((distance) => distance || Infinity)],
    ['castShape', placed, casts(probes)],
  ]) {
    const whole = { ...query, direction, sensors, maxDistance: 30 };
    const hits = world[`${name}All`](whole);
    shapes.forEach(({ body, index, shape }, i) => {
      const hit = hits.find((hit) => hit.body === body && hit.shape === index);
      agree(`${name}All at the ${shape.type} of body ${body.id}`, hit?.distance, expected[i]);
    });
    agree(name, world[name](whole)?.distance, Math.min(...expected));
  }
}
