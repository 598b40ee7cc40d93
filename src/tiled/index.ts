/** `kuula/tiled`: a world from a map of the Tiled editor, in pixels with y down. */
import { type Body, type BodyDefinition, vec2, World, type WorldOptions } from '../2d.ts';
import { anything, record, wrongType } from '../checks/checks.ts';
import { type Bytes, budget, Files, type Read, within, withinAsync } from '../formats/files.ts';
import { parse } from '../formats/parse.ts';
import { Bodies, MOST_TILES, type Setting } from './bodies.ts';
import { chunksOf } from './cells.ts';
import { Library, open } from './library.ts';
import { markOf, worldFields } from './properties.ts';
import * as schema from './schema.ts';

/** What `loadTiled` takes beside the map. */
export interface TiledOptions {
  /** Gives the bytes of a tileset or template, by its path from the map's folder. */
  readonly read?: Read;
  /** The world to add to. Default: a new one, in which a tile is a metre wide and gravity is down the screen. */
  readonly world?: World;
}

/** What was made from a map. */
export interface LoadedMap {
  /** The one that was given, or a new one. */
  readonly world: World;
  /** One for each tile layer that has something solid, and one for each object, in the map's order. */
  readonly bodies: Body[];
  /** What the map holds and the world does not, and what had to be assumed. */
  readonly warnings: string[];
}

const checkOptions = record({}, { read: anything, world: anything });
const MOST_DEPTH = 32;

const labelOf = (name: string): string => `Layer ${JSON.stringify(name.slice(0, 60))}`;

/** Those that are not groups. */
function layersOf(list: readonly unknown[], group: Setting, depth = 0): [schema.Layer, Setting][] {
  if (depth > MOST_DEPTH) throw new RangeError(`Groups are nested deeper than the limit of ${MOST_DEPTH}.`);
  return list.flatMap((given) => {
    const layer = within(labelOf(`${Object(given).name ?? ''}`), () => parse(schema.layer, given));
    const setting = {
      name: layer.name,
      offset: vec2.add(group.offset, { x: layer.offsetx, y: layer.offsety }),
      properties: { ...group.properties, ...layer.properties },
      solid: markOf(layer.properties, layer.name, layer.class) ?? group.solid,
    };
    return layer.type === 'group' ? layersOf(layer.layers, setting, depth + 1) : [[layer, setting]];
  });
}

/** Each with a label for messages. */
async function define(map: schema.TiledMap, library: Library, bodies: Bodies): Promise<[string, BodyDefinition][]> {
  const [tiles, countTiles] = [await library.tilesOf(map.tilesets, ''), budget(MOST_TILES, 'tiles')];
  const layers = layersOf(map.layers, { name: '', offset: { x: 0, y: 0 }, properties: {} });
  const entries: {
    label: string;
    body: BodyDefinition | null;
    marked?: boolean;
    filled?: () => BodyDefinition | null;
  }[] = [];
  for (const [layer, setting] of layers) {
    const label = labelOf(layer.name);
    if (layer.type === 'tilelayer') {
      const chunks = await withinAsync(label, chunksOf(layer, map, countTiles));
      const made = (solid?: boolean): BodyDefinition | null =>
        within(label, () => bodies.ofTiles({ ...setting, solid }, chunks, tiles));
      entries.push({ label, body: made(setting.solid), filled: () => made(setting.solid ?? true) });
    }
    for (const object of layer.objects) {
      const own = `${label}, object ${object.id ?? object.name}`;
      const whole = await withinAsync(own, library.complete(object, '', tiles));
      entries.push({ label: own, marked: setting.solid, body: within(own, () => bodies.ofObject(setting, whole)) });
    }
  }
  const hasShape = (body: BodyDefinition | null): boolean => [body?.shape ?? []].flat().length > 0;
  if (!entries.some(({ body, marked, filled }) => hasShape(body) && (marked || filled))) {
    for (const entry of entries) entry.body ??= entry.filled?.() ?? null;
    if (entries.some(({ body, filled }) => body && filled))
      bodies.warnings.add(
        'The map marks no tile as solid, so all are. To choose, give layers or tiles the property "solid".',
      );
  }
  if (!entries.some(({ body }) => hasShape(body))) bodies.warnings.add('Nothing in the map is solid.');
  return entries.flatMap(({ label, body }) => (body ? [[label, body] as [string, BodyDefinition]] : []));
}

/** Loads a .tmx or .tmj. A bad map throws an error that says where and why, and leaves `options.world` as it was. */
export async function loadTiled(bytes: Bytes, options: TiledOptions = {}): Promise<LoadedMap> {
  const { read, world } = checkOptions(options, 'options') as TiledOptions;
  if (world && !(world instanceof World)) wrongType('options.world', 'a World of kuula/2d', world);
  const files = new Files(bytes, read);
  const map = open(files.main, 'map');
  if (map.orientation !== 'orthogonal')
    throw new RangeError(
      `The map's orientation is ${JSON.stringify(map.orientation)}, but only "orthogonal" is supported.`,
    );
  const bodies = new Bodies(map);
  const definitions = await define(map, new Library(files), bodies);
  const { unitsPerMeter = map.tilewidth, gravity = { x: 0, y: 9.81 * unitsPerMeter } }: WorldOptions = worldFields(
    map.properties,
    bodies.warnings,
  );
  const populate = (target: World): LoadedMap => ({
    world: target,
    bodies: definitions.map(([label, body]) => within(label, () => target.add(body))),
    warnings: [...bodies.warnings],
  });
  // A world of its own shows any fault first.
  const loaded = populate(
    within("The map's properties", () => new World(world?.options ?? { unitsPerMeter, gravity })),
  );
  return world ? populate(world) : loaded;
}
