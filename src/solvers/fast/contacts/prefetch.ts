/**
 * Brings what some pairs need into the processor's cache, just before compiled code takes them. In a large world most of a pair's time
 * goes in waiting for memory, for one address after another. These short loops have many reads under way at once.
 */
import type { int } from '../../../math/int.ts';
import { Facets } from '../../../shapes/facets.ts';
import { Polytope } from '../../../shapes/polytope.ts';
import type { State } from '../../../state/state.ts';

/** Fewer pairs than this stay in the cache from step to step. */
export const MANY_PAIRS = 2048;
/** So many are read at a time. */
export const PREFETCHED = 32;
/** The 32-bit numbers in a line of the cache. */
const LINE = 16;

const hulls = new Int32Array(2 * PREFETCHED);
const facets = new Int32Array(PREFETCHED);
/** WebAssembly has no instruction for this, so what is read is summed and kept. */
const sink = new Float64Array(1);

function readRows({ pairs, contacts, contactLayout }: State, pending: Int32Array, from: int, to: int): number {
  let whole: int = 0;
  let real = 0;
  for (let place = from; place < to; place++) {
    const pair = pending[place];
    whole += pairs.shape[2 * pair] + pairs.body[2 * pair] + pairs.child[pair] + pairs.flags[pair] + pairs.simplex[pair];
    whole += pairs.pointCount[pair] + pairs.touching[pair] + pairs.contact[pair];
    real += pairs.size[pair] + pairs.expiry[pair] + pairs.reference[3 * pair] + pairs.leastAllowance[pair];
  }
  for (let place = from; place < to; place++) {
    const at = contactLayout.stride * pairs.contact[pending[place]];
    real += contacts.record[at] + contacts.record[at + LINE] + contacts.record[at + contactLayout.stride - 1];
  }
  return whole + real;
}

function readHulls({ shapes, pairs }: State, count: int): number {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const { corners, links, cornerCount } = shapes.geometry[pairs.shape[hulls[i]]] as Polytope;
    const last = cornerCount - 1;
    sum += corners[0] + corners[3 * (last >> 2)] + corners[3 * (last >> 1)] + corners[3 * (last - (last >> 2))];
    sum += corners[3 * last] + links[0] + links[last] + links[2 * last] + links[3 * last];
    sum += links[4 * last] + links[5 * last] + links[6 * last];
  }
  return sum;
}

function readFacets({ shapes, pairs }: State, count: int): number {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const { indices, order } = shapes.geometry[pairs.shape[2 * facets[i]]] as Facets;
    sum += indices[order * pairs.child[facets[i]]];
  }
  for (let i = 0; i < count; i++) {
    const { vertices, indices, order, fanStarts, fans } = shapes.geometry[pairs.shape[2 * facets[i]]] as Facets;
    const at = order * pairs.child[facets[i]];
    for (let k = at; k < at + order; k++) sum += vertices[3 * indices[k]] + fans[fanStarts[indices[k]]];
  }
  return sum;
}

export function prefetchPairs(state: State, pending: Int32Array, from: int, to: int): void {
  const { shapes, pairs } = state;
  const rows = readRows(state, pending, from, to);
  let hullCount: int = 0;
  let facetCount: int = 0;
  for (let place = from; place < to; place++) {
    const pair = pending[place];
    facets[facetCount] = pair;
    // Of a pair that was apart, the facet is seldom read.
    const wasApart = +(pairs.pointCount[pair] === 0) & +(pairs.expiry[pair] !== 0);
    facetCount += +(shapes.geometry[pairs.shape[2 * pair]] instanceof Facets) & ~wasApart;
    for (let end = 2 * pair; end < 2 * pair + 2; end++) {
      hulls[hullCount] = end;
      hullCount += +(shapes.geometry[pairs.shape[end]] instanceof Polytope);
    }
  }
  sink[0] = rows + readHulls(state, hullCount) + readFacets(state, facetCount);
}
