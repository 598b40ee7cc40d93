/** The shapes of objects and of tiles, as they are flipped, turned and stretched. */
import { radians, type ShapeDefinition, type Vector, vec2 } from '../2d.ts';
import { regionsOf } from '../formats/regions.ts';
import type { Tile } from './library.ts';
import type { MapObject } from './schema.ts';

/** A map that keeps lines straight. */
export type Placement = (point: Vector) => Vector;

const [HORIZONTAL, VERTICAL, DIAGONAL] = [1 << 31, 1 << 30, 1 << 29];
const SIDES = 32;
const ROUNDING = 1e-9;

export const isTransposed = (gid: number): boolean => (gid & DIAGONAL) !== 0;

/** From a tile's image into a box. The axes are swapped first, and then flipped. */
export const intoBox =
  ({ width, height }: Tile, gid: number, corner: Vector, size: Vector): Placement =>
  ({ x, y }) => {
    const [u, v] = isTransposed(gid) ? [y / height, x / width] : [x / width, y / height];
    return {
      x: corner.x + size.x * (gid & HORIZONTAL ? 1 - u : u),
      y: corner.y + size.y * (gid & VERTICAL ? 1 - v : v),
    };
  };

/** From an object's own frame to its layer's or tile's. */
export const frameOf =
  ({ x, y, rotation = 0 }: MapObject): Placement =>
  (point) =>
    vec2.add({ x, y }, vec2.rotate(point, radians(rotation)));

/** About its middle. An ellipse's corners are as round as it is wide and high. */
function roundedOutline(width: number, height: number, isEllipse: boolean): Vector[] {
  const [a, b] = [width, height].map((side) => (isEllipse ? side : Math.min(width, height)) / 2);
  return Array.from({ length: SIDES + 4 }, (_, i) => {
    const quarter = Math.floor(i / (SIDES / 4 + 1));
    const { x, y } = vec2.fromAngle((2 * Math.PI * (i - quarter)) / SIDES);
    const [right, down] = [quarter % 3 === 0 ? 1 : -1, quarter < 2 ? 1 : -1];
    return { x: right * (width / 2 - a) + a * x, y: down * (height / 2 - b) + b * y };
  });
}

/** A point and a text have none. */
export function shapesOf(object: Partial<MapObject>, place: Placement): ShapeDefinition[] {
  const { width = 0, height = 0, ellipse, capsule, polygon, polyline } = object;
  if (polygon || polyline) {
    const points = (polygon ?? polyline ?? []).map(place);
    const regions = polygon ? regionsOf([points], 'evenodd') : [];
    return regions.length > 0 || points.every((point) => vec2.distance(point, points[0]) === 0)
      ? regions
      : [{ type: 'chain', points }];
  }
  if (object.point || object.text || (width === 0 && height === 0)) return [];
  const at = (x: number, y: number): Vector => place({ x: width / 2 + x, y: height / 2 + y });
  if (width === 0 || height === 0)
    return [{ type: 'segment', from: at(-width / 2, -height / 2), to: at(width / 2, height / 2) }];
  const offset = at(0, 0);
  const [across, down] = [at(width, 0), at(0, height)].map((end) => vec2.subtract(end, offset));
  const [wide, high] = [vec2.length(across), vec2.length(down)];
  const isSquare = Math.abs(vec2.dot(across, down)) < ROUNDING * wide * high;
  const angleOf = ({ x, y }: Vector): number => vec2.angle({ x: y, y: -x }) % Math.PI;
  if (!(ellipse || capsule)) {
    if (isSquare) return [{ type: 'box', width: wide, height: high, offset, angle: angleOf(down) }];
    return [
      {
        type: 'polygon',
        points: [
          [-1, -1],
          [1, -1],
          [1, 1],
          [-1, 1],
        ].map(([x, y]) => at((x * width) / 2, (y * height) / 2)),
      },
    ];
  }
  if (isSquare && Math.abs(wide - high) < ROUNDING * wide && (ellipse || width === height))
    return [{ type: 'circle', radius: wide / 2, offset }];
  if (capsule && isSquare && Math.abs(wide / Math.abs(width) - high / Math.abs(height)) < ROUNDING)
    return [
      {
        type: 'capsule',
        radius: Math.min(wide, high) / 2,
        height: Math.max(wide, high),
        offset,
        angle: angleOf(wide > high ? across : down),
      },
    ];
  return [
    {
      type: 'polygon',
      points: roundedOutline(Math.abs(width), Math.abs(height), !!ellipse).map(({ x, y }) => at(x, y)),
    },
  ];
}
