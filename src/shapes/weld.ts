/** Makes a surface from vertices and facets as modelling tools give them. */
import { cross, dot, load, subtract, Vec, vec } from '../math/vec.ts';
import { Facets } from './facets.ts';
import { type BuiltShape, part } from './shape-type.ts';

/** Of the surface's size: vertices that round to the same multiple of this are one. */
const WELD = 2 ** -30;
/** A squared sine. A triangle with a sharper corner than this has no normal to speak of. */
const SLIVER = 1e-20;

/** For each triple of integers, the number of the first one like it. */
function firstOccurrences(triples: Int32Array): Int32Array {
  const count = triples.length / 3;
  const shift = Math.clz32(2 * count);
  const slots = new Int32Array(2 ** (32 - shift)).fill(-1);
  return Int32Array.from({ length: count }, (_, i) => {
    const [x, y, z] = [triples[3 * i], triples[3 * i + 1], triples[3 * i + 2]];
    let hash = 0;
    for (let k = 3 * i; k < 3 * i + 3; k++) hash = Math.imul(hash ^ (hash >>> 15) ^ triples[k], 0x9e3779b1) + k - 3 * i;
    for (let slot = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> shift; ; slot = (slot + 1) % slots.length) {
      if (slots[slot] < 0) slots[slot] = i;
      const at = 3 * slots[slot];
      if (triples[at] === x && triples[at + 1] === y && triples[at + 2] === z) return slots[slot];
    }
  });
}

/** The numbers of the facets that have an extent, and repeat no other. */
function soundFacets(vertices: Float64Array, indices: Int32Array, order: number): Int32Array {
  const [origin, u, v, normal] = [new Vec(), new Vec(), new Vec(), new Vec()];
  const count = indices.length / order;
  const sorted = new Int32Array(3 * count);
  for (let facet = 0; facet < count; facet++) {
    const [a, b, c] = [indices[order * facet], indices[order * facet + 1], indices[order * facet + order - 1]];
    sorted[3 * facet] = Math.min(a, b, c);
    sorted[3 * facet + 1] = Math.max(a, b, c);
    sorted[3 * facet + 2] = order === 3 ? a + b + c : 0;
  }
  const firsts = firstOccurrences(sorted);
  let kept = 0;
  for (let facet = 0, at = 0; facet < count; facet++, at += order) {
    if (firsts[facet] !== facet || indices[at] === indices[at + 1]) continue;
    if (order === 3) {
      subtract(u, load(u, vertices, indices[at + 1]), load(origin, vertices, indices[at]));
      cross(normal, u, subtract(v, load(v, vertices, indices[at + 2]), origin));
      if (!(dot(normal, normal) > SLIVER * dot(u, u) * dot(v, v))) continue;
    }
    firsts[kept++] = facet;
  }
  return firsts.slice(0, kept);
}

/** It takes over both arrays. Returns null if no facet is left. */
export function weldFacets(
  vertices: Float64Array,
  indices: Int32Array,
  order: number,
  facetsToAPart = 1,
): BuiltShape | null {
  const [middle, half]: number[][] = [[], []];
  for (let k = 0; k < 3; k++) {
    let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for (let i = 0; i < indices.length; i++) {
      low = Math.min(low, vertices[3 * indices[i] + k]);
      high = Math.max(high, vertices[3 * indices[i] + k]);
    }
    middle[k] = (low + high) / 2;
    half[k] = Math.max(high - middle[k], middle[k] - low);
    for (let at = k; at < vertices.length; at += 3) vertices[at] -= middle[k];
  }
  const grain = WELD * Math.max(...half);
  const grains = new Int32Array(vertices.length);
  // Only a vertex that nothing uses can be out of range, and it must not wrap round onto another.
  for (let at = 0; at < grains.length; at++)
    grains[at] = Math.min(Math.abs(vertices[at]) / grain + 0.5, 2 ** 31 - 1) * Math.sign(vertices[at]);
  const firsts = firstOccurrences(grains);
  for (let i = 0; i < indices.length; i++) indices[i] = firsts[indices[i]];
  const sound = soundFacets(vertices, indices, order);
  if (sound.length === 0) return null;
  const whole = order * sound.length === indices.length;
  const kept = whole
    ? indices
    : indices.slice(0, order * sound.length).map((_, i) => indices[order * sound[Math.floor(i / order)] + (i % order)]);
  const geometry = new Facets(vertices, kept, order, vec(half[0], half[1], half[2]));
  geometry.givenAs = whole ? null : sound;
  geometry.facetsToAPart = facetsToAPart;
  return { parts: [part(geometry, vec(middle[0], middle[1], middle[2]))] };
}
