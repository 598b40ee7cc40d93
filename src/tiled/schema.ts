/** What is read of Tiled's JSON map format. */
import * as v from 'valibot';
import * as parts from '../formats/parse.ts';

const { object, optional } = v;
const { listOf } = parts;

/** XML gives numbers as text. */
export const asNumber = (value: unknown): unknown =>
  typeof value === 'string' && value.trim() !== '' && !Number.isNaN(Number(value)) ? Number(value) : value;

const fromText = (schema: v.GenericSchema<number>): v.GenericSchema<unknown, number> =>
  v.pipe(v.unknown(), v.transform(asNumber), schema);
const [number, count] = [parts.number, parts.index].map(fromText);
const [whole, side] = [v.pipe(v.number(), v.safeInteger()), v.pipe(parts.number, v.gtValue(0))].map(fromText);
const [zero, text] = [optional(number, 0), optional(v.string())];
const point = object({ x: zero, y: zero });

export type Properties = Readonly<Record<string, unknown>>;

/** Before Tiled 1.2 they were an object. */
const properties = v.pipe(
  optional(v.union([v.array(object({ name: v.string(), value: v.unknown() })), v.record(v.string(), v.unknown())]), []),
  v.transform(
    (all): Properties => (Array.isArray(all) ? Object.fromEntries(all.map(({ name, value }) => [name, value])) : all),
  ),
);

/** What is left out may come from its template. */
const mapObject = object({
  id: optional(count),
  name: text,
  type: text,
  class: text,
  x: zero,
  y: zero,
  width: optional(number),
  height: optional(number),
  rotation: optional(number),
  gid: optional(count),
  template: text,
  ellipse: optional(v.boolean()),
  capsule: optional(v.boolean()),
  point: optional(v.boolean()),
  text: optional(v.unknown()),
  polygon: optional(v.array(object({ x: number, y: number }))),
  polyline: optional(v.array(object({ x: number, y: number }))),
  properties,
});

/** Its cells are checked as they are read. */
const data = v.union([v.string(), v.custom<unknown[]>(Array.isArray)]);
const drawn = { offsetx: zero, offsety: zero, objects: listOf(mapObject), properties };

export const layer = object({
  ...drawn,
  type: v.picklist(['tilelayer', 'objectgroup', 'group', 'imagelayer']),
  name: optional(v.string(), ''),
  class: optional(v.string(), ''),
  width: optional(count),
  height: optional(count),
  encoding: optional(v.picklist(['csv', 'base64'])),
  compression: optional(v.picklist(['', 'zlib', 'gzip', 'zstd'])),
  data: optional(data),
  chunks: optional(v.array(object({ x: whole, y: whole, width: count, height: count, data }))),
  layers: listOf(v.unknown()),
});

const tile = object({
  id: count,
  type: text,
  class: text,
  ...{ imagewidth: optional(count), imageheight: optional(count), width: optional(count), height: optional(count) },
  objectgroup: optional(object(drawn)),
  properties,
});

export const tileset = object({
  tilewidth: count,
  tileheight: count,
  tileoffset: optional(point, {}),
  objectalignment: optional(v.string(), 'unspecified'),
  tilerendersize: optional(v.picklist(['tile', 'grid'])),
  fillmode: optional(v.picklist(['stretch', 'preserve-aspect-fit'])),
  tiles: listOf(tile),
  properties,
});

const tilesetUse = v.looseObject({ firstgid: count, source: text });

export const template = object({ tileset: optional(tilesetUse), object: mapObject });

export const map = object({
  orientation: optional(v.string(), 'orthogonal'),
  infinite: optional(v.unknown()),
  width: count,
  height: count,
  tilewidth: side,
  tileheight: side,
  tilesets: listOf(tilesetUse),
  layers: v.array(v.unknown()),
  properties,
});

export type TiledMap = v.InferOutput<typeof map>;
export type Layer = v.InferOutput<typeof layer>;
export type MapObject = v.InferOutput<typeof mapObject>;
export type Tileset = v.InferOutput<typeof tileset>;
export type TilesetUse = v.InferOutput<typeof tilesetUse>;
