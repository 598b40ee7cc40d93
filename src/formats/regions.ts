/** Turns outlines that may cross and overlap into polygons, by Clipper2's form of Vatti's algorithm. */
import { Clipper, ClipType, EndType, FillRule, JoinType, type Paths64, type PolyPath64, PolyTree64 } from 'clipper2-ts';
import { type PolygonShape, type Vector, vec2, World } from '../2d.ts';

/** Points are rounded to about this many digits. */
const DIGITS = 9;
/** How far a point is shifted at most so that no sides coincide, in units of the last digit. */
const SHAKE = 30;
/** The widths, in those units, of the slivers and pinches to take out. Each is tried in turn. */
const SLIVERS = [0, 200, 700, 2500];

function polygonsOf(paths: Paths64, rule: FillRule, scale: number): PolygonShape[] {
  const tree = new PolyTree64();
  Clipper.booleanOpWithPolyTree(ClipType.Union, paths, null, tree, rule);
  const within = (node: PolyPath64): PolyPath64[] => Array.from({ length: node.count }, (_, i) => node.child(i));
  const ring = ({ polygon }: PolyPath64): Vector[] =>
    (polygon ?? []).map(({ x, y }) => ({ x: x / scale, y: y / scale }));
  const outlines = within(tree);
  for (const outline of outlines) outlines.push(...within(outline).flatMap(within));
  return outlines.map((outline) => ({
    type: 'polygon',
    points: ring(outline),
    ...(outline.count > 0 && { holes: within(outline).map(ring) }),
  }));
}

/** NaN if the engine does not take them. */
function areaOf(shape: PolygonShape[]): number {
  try {
    return shape.length > 0 ? new World({ backend: 'js' }).add({ shape, mass: 1, inertia: 1 }).volume : 0;
  } catch {
    return Number.NaN;
  }
}

/** Each point a little off, and the same each time. */
function shaken(paths: Paths64): Paths64 {
  let state = 1;
  const shift = (): number => {
    state = (state * 48271) % 0x7fffffff;
    return (state % (2 * SHAKE + 1)) - SHAKE;
  };
  return paths.map((path) => path.map(({ x, y }) => ({ x: x + shift(), y: y + shift() })));
}

/**
 * Clipper can err where sides coincide, and leaves outlines that touch themselves. So its answer is held to that for shaken
 * points, which stands in for it if need be, with the slivers and pinches taken out.
 */
export function regionsOf(rings: readonly (readonly Vector[])[], fillRule: 'nonzero' | 'evenodd'): PolygonShape[] {
  const extent = rings.flat().reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 0);
  if (extent === 0) return [];
  const scale = Number(`1e${DIGITS - 1 - Number(extent.toExponential().split('e')[1])}`);
  const paths = rings.map((ring) => ring.map(({ x, y }) => ({ x: Math.round(x * scale), y: Math.round(y * scale) })));
  const rule = fillRule === 'evenodd' ? FillRule.EvenOdd : FillRule.NonZero;
  const sure = Clipper.union(shaken(paths), rule);
  const perimeter = rings
    .flatMap((ring) => ring.map((to, i) => vec2.distance(to, ring.at(i - 1) as Vector)))
    .reduce((a, b) => a + b);
  const grown = (from: Paths64, by: number): Paths64 => Clipper.inflatePaths(from, by, JoinType.Miter, EndType.Polygon);
  for (const sliver of SLIVERS) {
    const regions = sliver
      ? polygonsOf(grown(grown(sure, sliver), -2 * sliver), FillRule.NonZero, scale)
      : polygonsOf(paths, rule, scale);
    const error = areaOf(regions) - Clipper.areaPaths(sure) / (scale * scale);
    if (Math.abs(error) <= (2 * (SHAKE + sliver) * perimeter) / scale) return regions;
  }
  throw new RangeError('Its outlines are too tangled to make polygons of. Simplify them.');
}
