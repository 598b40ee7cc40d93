/**
 * Cuts a solid up by planes square to its axes, the worst piece first. As in V-HACD (Mamou, 2016) a cut is chosen by the
 * volume that it frees; as in CoACD (Wei and others, 2022) it is made in the mesh itself, and looks ahead.
 */
import { Extremes } from './extremes.ts';
import type { Field } from './field.ts';
import { AXES, areaOf, type Bounds, boundsOf, cut, type Point, type Polygon } from './soup.ts';
import { type Wrap, wrap } from './wrap.ts';

/** How many even slabs are tried on each axis, and how many flat faces' own levels. */
const [SLABS, FLATS] = [8, 5];
/** Of a voxel: nearer than this is level. */
const SLACK = 1e-3;
/** A cut that leaves more than this share of the volume is judged by what the next ones can free. */
const POOR = 0.9;

/** What is in a box. */
interface Piece {
  readonly box: Bounds;
  readonly polygons: readonly Polygon[];
}

interface Cut {
  readonly axis: number;
  readonly level: number;
  /** Of the hulls on both sides. */
  readonly volume: number;
}

/** The surface does not reach the corners of a box that are within the solid, or that only faces in its sides meet. A sheet has none. */
function buriedCorners({ low, high }: Bounds, field: Field): Point[] {
  if (AXES.some((k) => low[k] === high[k])) return [];
  const inset = AXES.map((k) => Math.min(field.size, (high[k] - low[k]) / 2));
  return [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => {
    const corner = AXES.map((k) => ((i >> k) & 1 ? high : low)[k]);
    const within = AXES.map((k) => corner[k] + ((i >> k) & 1 ? -inset[k] : inset[k]));
    return field.contains(corner) || (field.distanceAt(corner) === 0 && field.contains(within)) ? [corner] : [];
  });
}

const contentsOf = ({ box, polygons }: Piece, field: Field): Polygon[] => [...polygons, ...buriedCorners(box, field)];

function halves({ box: { low, high }, polygons }: Piece, axis: number, level: number, field: Field): Piece[] {
  const [below, above] = cut(polygons, axis, level, SLACK * field.size);
  return [
    { box: { low, high: high.with(axis, level) }, polygons: below },
    { box: { low: low.with(axis, level), high }, polygons: above },
  ];
}

/** The levels at which most area lies square to an axis. */
function flatLevels(polygons: readonly Polygon[], axis: number, slack: number): number[] {
  const areas = new Map<number, number>();
  for (const polygon of polygons) {
    if (!polygon.every((x, i) => i % 3 !== axis || Math.abs(x - polygon[axis]) < slack)) continue;
    const level = [...areas.keys()].find((known) => Math.abs(known - polygon[axis]) < slack) ?? polygon[axis];
    areas.set(level, (areas.get(level) ?? 0) + areaOf(polygon));
  }
  return [...areas].sort((a, b) => b[1] - a[1]).map(([level]) => level);
}

function cutsAlong(piece: Piece, axis: number, bounds: Bounds, field: Field): Cut[] {
  const [from, to, slack] = [bounds.low[axis], bounds.high[axis], SLACK * field.size];
  if (to - from < field.size) return [];
  const flats = flatLevels(piece.polygons, axis, slack).filter((level) => level > from + slack && level < to - slack);
  const even = Array.from({ length: SLABS - 1 }, (_, i) => from + ((to - from) * (i + 1)) / SLABS);
  const levels = [...new Set([...even, ...flats.slice(0, FLATS)])].sort((a, b) => a - b);
  let rest = piece;
  const slabs = [...levels, undefined].map((level) => {
    const [slab, above] = level === undefined ? [rest, rest] : halves(rest, axis, level, field);
    rest = above;
    return new Extremes(bounds).add(contentsOf(slab, field));
  });
  const [below, above] = [slabs, slabs.toReversed()].map((order) => {
    const all = new Extremes(bounds);
    return order.slice(0, -1).map((slab) => all.join(slab).volume);
  });
  return levels.map((level, i) => ({ axis, level, volume: below[i] + above[levels.length - 1 - i] }));
}

/** Of cuts that are about as good, the one nearest the middle of the longest side. */
function bestCut(piece: Piece, field: Field, lookAhead: boolean): Cut | undefined {
  const contents = contentsOf(piece, field);
  const bounds = boundsOf(contents);
  const { low, high } = bounds;
  const [whole, longest] = [new Extremes(bounds).add(contents).volume, Math.max(...AXES.map((k) => high[k] - low[k]))];
  const cost = ({ axis, level, volume }: Cut): number =>
    volume - (0.05 * whole * Math.min(level - low[axis], high[axis] - level)) / longest;
  const best = (cuts: Cut[]): Cut | undefined => cuts.sort((a, b) => cost(a) - cost(b))[0];
  const byAxis = AXES.flatMap((axis) => best(cutsAlong(piece, axis, bounds, field)) ?? []);
  const first = best(byAxis);
  if (!first || !lookAhead || first.volume < POOR * whole) return first;
  return best(
    byAxis.map(({ axis, level, volume }) => {
      const [below, above] = halves(piece, axis, level, field).map((half) => bestCut(half, field, false));
      return { axis, level, volume: below && above ? below.volume + above.volume : volume };
    }),
  );
}

/** What lies in a cut is the face of a piece beside it, unless it is a sheet with nothing on either side. */
function sheetIn({ box, polygons }: Piece, { axis, level }: Cut, field: Field): Piece {
  const isBare = (polygon: Polygon): boolean => {
    const middle = AXES.map((k) => (polygon[k] + polygon[3 + k] + polygon[6 + k]) / 3);
    return [-1.2, 1.2].every((voxels) => field.distanceAt(middle.with(axis, level + voxels * field.size)) > 0);
  };
  return {
    box: { low: box.low.with(axis, level), high: box.high.with(axis, level) },
    polygons: cut(polygons, axis, level, SLACK * field.size)[2].filter(isBare),
  };
}

export function split(polygons: readonly Polygon[], field: Field, tolerance: number, most: number): Wrap[] {
  const judged = (piece: Piece): { piece: Piece; error: number }[] => {
    const contents = contentsOf(piece, field);
    const isSomething = piece.polygons.length > 0 || contents.length === 8;
    return isSomething ? [{ piece, error: wrap(contents, field, 0).error }] : [];
  };
  const open = judged({ box: boundsOf(polygons), polygons });
  const done: Wrap[] = [];
  while (open.length > 0) {
    const [{ piece, error }] = open.sort((a, b) => a.error - b.error).splice(-1);
    const next = error > tolerance && open.length + done.length + 1 < most && bestCut(piece, field, true);
    if (next)
      open.push(...[...halves(piece, next.axis, next.level, field), sheetIn(piece, next, field)].flatMap(judged));
    else done.push(wrap(contentsOf(piece, field), field));
  }
  return done;
}
