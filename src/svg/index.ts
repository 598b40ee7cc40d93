/** `kuula/svg`: polygons from the outline of an SVG path. */
import type { PolygonShape } from '../2d.ts';
import { oneOf, positive, record, text } from '../checks/checks.ts';
import { budget, within } from '../formats/files.ts';
import { regionsOf } from '../formats/regions.ts';
import { outlinesOf, pointsOn, sidesFor } from './flatten.ts';

/** What `shapesFromPath` takes beside the path. */
export interface PathOptions {
  /** How far a side may be from its curve, in the path's units. Default: 0.2% of the path's width or height. */
  readonly tolerance?: number;
  /** As in SVG. Default `'nonzero'`. */
  readonly fillRule?: 'nonzero' | 'evenodd';
}

const [MOST_CHARACTERS, MOST_POINTS] = [1_000_000, 20_000];

const checkOptions = record({}, { tolerance: positive, fillRule: oneOf(['nonzero', 'evenodd']) });

/** What a path fills, in its own coordinates. `d` is the attribute of that name. */
export function shapesFromPath(d: string, options: PathOptions = {}): PolygonShape[] {
  const given = checkOptions(options, 'options');
  text(d, 'd');
  return within('d', () => {
    budget(MOST_CHARACTERS, 'characters')(d.length);
    const [outlines, countPoints] = [outlinesOf(d), budget(MOST_POINTS, 'points at this tolerance')];
    budget(MOST_POINTS, 'points')(outlines.flat().length);
    const rough = outlines.flat().flatMap((curve) => pointsOn(curve, 4));
    const spans = [rough.map(({ x }) => x), rough.map(({ y }) => y)].map(
      (all) => all.reduce((a, b) => Math.max(a, b), -Infinity) - all.reduce((a, b) => Math.min(a, b), Infinity),
    );
    const { tolerance = Math.max(...spans) / 500, fillRule = 'nonzero' } = given;
    const rings = outlines.map((outline) =>
      outline.flatMap((curve) => {
        const sides = sidesFor(curve, tolerance);
        countPoints(sides);
        return pointsOn(curve, sides);
      }),
    );
    const regions = regionsOf(rings, fillRule);
    if (regions.length === 0) throw new RangeError('The path encloses nothing. For a line, use a chain.');
    return regions;
  });
}
