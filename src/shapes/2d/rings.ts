/** Tidies and checks the outline and holes of a polygon. */
import type { XY } from '../../checks/vectors.ts';
import { BoxTree } from '../../math/box-tree.ts';
import { IntList } from '../../math/int-list.ts';
import { toVec, type Vec } from '../../math/vec.ts';

/** A sine. An outline that turns by less than this runs straight on. */
const STRAIGHT = 1e-10;
/** Of a ring's size: points this near are one, as when a circle is closed by cos 2π and sin 2π. */
const SAME = 1e-12;
/** Of a ring's length: how far rounding in a drawing may have put a point off a side. */
const NOISE = 2.5e-4;
/** Details are taken for noise only if every corner that is left stands out by this many times as much. */
const CLEAR = 16;

/** Positive if the way from a through b to c turns left. */
const turn = (a: XY, b: XY, c: XY): number => (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
const span = (a: XY, b: XY): number => Math.abs(b.x - a.x) + Math.abs(b.y - a.y);

/** 1 for a turn to the left, −1 for one to the right, 0 for none. */
export function bend(a: XY, b: XY, c: XY): number {
  const amount = turn(a, b, c);
  return Math.abs(amount) <= STRAIGHT * span(a, b) * span(b, c) ? 0 : Math.sign(amount);
}

export const following = <T>(ring: readonly T[], i: number): T => ring[(i + 1) % ring.length];
export const preceding = <T>(ring: readonly T[], i: number): T => ring[(i || ring.length) - 1];
export const sidesOf = <T>(ring: readonly T[]): T[][] => ring.map((from, i) => [from, following(ring, i)]);

/** How far b is from the side between a and c. */
function offSide(a: XY, b: XY, c: XY): number {
  const [x, y] = [c.x - a.x, c.y - a.y];
  const share = Math.min(Math.max(((b.x - a.x) * x + (b.y - a.y) * y) / (x * x + y * y) || 0, 0), 1);
  const [offX, offY] = [b.x - a.x - share * x, b.y - a.y - share * y];
  return Math.sqrt(offX * offX + offY * offY);
}

/**
 * Draws each side as far as it passes near all the points that it skips. That would coarsen a curve, or a level with
 * small steps, so a ring is left as it is unless its corners stand out by `clear` times what may be skipped.
 */
function withoutNoise(points: readonly XY[], clear: number): readonly XY[] {
  const furthestFrom = (from: XY): XY =>
    points.reduce((best, point) => (offSide(from, point, from) > offSide(from, best, from) ? point : best));
  const start = furthestFrom(points[0]);
  const grain = NOISE * offSide(start, furthestFrom(start), start);
  const at = points.indexOf(start);
  const way = [...points.slice(at), ...points.slice(0, at + 1)];
  const corners = [start];
  for (let from = 0, to = 2; to < way.length; to++) {
    let skipped = from + 1;
    while (skipped < to && offSide(way[from], way[skipped], way[to]) <= grain) skipped++;
    if (skipped === to) continue;
    from = to - 1;
    corners.push(way[from]);
  }
  const isClear = (corner: XY, i: number): boolean =>
    offSide(preceding(corners, i), corner, following(corners, i)) > clear * grain;
  const kept = new Set(corners);
  return corners.length > 2 && corners.every(isClear) ? points.filter((point) => kept.has(point)) : points;
}

/** Without repeated and collinear points, and wound counter-clockwise (`sense` 1) or clockwise (−1). */
function tidyRing(points: readonly XY[], sense: number, path: string): Vec[] {
  const grain = SAME * points.reduce((most, point) => Math.max(most, span(point, points[0])), 0);
  const isIdle = (a: XY, b: XY, c: XY): boolean => span(a, b) <= grain || span(b, c) <= grain || bend(a, b, c) === 0;
  const ring: Vec[] = [];
  for (const point of points) {
    while (ring.length > 1 && isIdle(ring[ring.length - 2], ring[ring.length - 1], point)) ring.pop();
    ring.push(toVec(point));
  }
  while (ring.length > 2) {
    const last = ring.length - 1;
    if (isIdle(ring[last - 1], ring[last], ring[0])) ring.pop();
    else if (isIdle(ring[last], ring[0], ring[1])) ring.shift();
    else break;
  }
  if (ring.length < 3)
    throw new RangeError(`${path} all lie on one line, and enclose nothing. Add a point off that line.`);
  const area = ring.reduce((total, point, i) => total + turn(ring[0], point, following(ring, i)), 0);
  return area * sense > 0 ? ring : ring.reverse();
}

function encloses(ring: readonly XY[], point: XY): boolean {
  let inside = false;
  ring.forEach((from, i) => {
    const to = following(ring, i);
    if (from.y > point.y !== to.y > point.y && turn(from, to, point) > 0 === to.y > from.y) inside = !inside;
  });
  return inside;
}

/** Whether two sides that meet do so only at an end of one. */
function touchAtCorner([a, b]: readonly XY[], [c, d]: readonly XY[]): boolean {
  if (bend(a, b, c) !== 0 || bend(a, b, d) !== 0)
    return bend(a, b, c) * bend(a, b, d) * bend(c, d, a) * bend(c, d, b) === 0;
  const along = (point: XY): number => (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y);
  return Math.max(along(c), along(d)) <= 0 || Math.min(along(c), along(d)) >= along(b);
}

/** A point of a side that no corner of another ring is likely to be at. */
const inner = ([from, to]: readonly XY[]): XY => ({
  x: from.x + (to.x - from.x) / Math.PI,
  y: from.y + (to.y - from.y) / Math.PI,
});

/** Throws unless the rings are simple and meet only at corners, with all but the first inside the first and outside each other. */
function checkRings(rings: readonly (readonly XY[])[], paths: readonly string[]): void {
  const sides = rings.flatMap((ring, owner) => ring.map((from, i) => ({ from, to: following(ring, i), owner })));
  const tree = new BoxTree();
  const box = new Float64Array(6);
  sides.forEach(({ from, to }, i) => {
    box.set([Math.min(from.x, to.x), Math.min(from.y, to.y), 0, Math.max(from.x, to.x), Math.max(from.y, to.y), 0]);
    tree.add(i, box, 0);
  });
  const near = new IntList();
  // For each ring, the sides whose place is tried: its first, and those that touch another, which may cross over there.
  const tried = rings.map((ring) => [[ring[0], ring[1]]]);
  const text = ({ from, to }: (typeof sides)[0]): string => `(${from.x}, ${from.y}) to (${to.x}, ${to.y})`;
  sides.forEach((a, i) => {
    near.count = 0;
    tree.query(tree.boxes, 6 * i, near);
    for (let k = 0; k < near.count; k++) {
      const b = sides[near.items[k]];
      if (near.items[k] >= i || a.to === b.from || a.from === b.to) continue;
      if (bend(a.from, a.to, b.from) * bend(a.from, a.to, b.to) > 0) continue;
      if (bend(b.from, b.to, a.from) * bend(b.from, b.to, a.to) > 0) continue;
      if (a.owner !== b.owner && touchAtCorner([a.from, a.to], [b.from, b.to])) {
        for (const { from, to, owner } of [a, b]) tried[owner].push([from, to]);
        continue;
      }
      throw new RangeError(
        `${paths[a.owner]} crosses or touches ${a.owner === b.owner ? 'itself' : paths[b.owner]}: the side from ${text(a)} meets that from ${text(b)}. List the points in order round each outline, or use several polygons.`,
      );
    }
  });
  for (let hole = 1; hole < rings.length; hole++) {
    const misfit = rings.findIndex(
      (ring, i) => i !== hole && tried[hole].some((side) => encloses(ring, inner(side)) !== (i === 0)),
    );
    if (misfit >= 0)
      throw new RangeError(
        `${paths[hole]} lies ${misfit ? 'inside' : 'outside'} ${paths[misfit]}. Move it or leave it out.`,
      );
  }
}

/**
 * The outline and then the holes, tidied and checked. They are taken as given if a side that was straightened cuts a hole.
 * If it is as given that they cross, as nearly repeated points on a curve do, the curve is coarsened after all.
 */
export function soundRings(given: readonly (readonly XY[])[], paths: readonly string[]): Vec[][] {
  const tidy = (ring: readonly XY[], i: number): Vec[] => tidyRing(ring, i === 0 ? 1 : -1, paths[i]);
  const exact = given.map(tidy);
  const refusals: unknown[] = [];
  for (const clear of [CLEAR, Number.POSITIVE_INFINITY, 0]) {
    try {
      const rings = exact.map((ring, i) => tidy(withoutNoise(ring, clear), i));
      checkRings(rings, paths);
      return rings;
    } catch (refusal) {
      refusals.push(refusal);
    }
  }
  throw refusals[1];
}
