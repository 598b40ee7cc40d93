/** Reads a map, and the tilesets and templates that it names, each once. */
import type * as v from 'valibot';
import { type Files, within, withinAsync } from '../formats/files.ts';
import { parse } from '../formats/parse.ts';
import { decode } from '../scene/decode.ts';
import * as schema from './schema.ts';
import { fromXml } from './xml.ts';

export interface Tile {
  readonly tileset: schema.Tileset;
  /** Of its image. */
  readonly width: number;
  readonly height: number;
  readonly class?: string;
  /** Its own, over its tileset's. */
  readonly properties: schema.Properties;
  /** Its collision shapes, from its image's top left corner. */
  readonly objects: readonly schema.MapObject[];
}

/** Gives the tile of an id that has no flags. */
export type Tiles = (id: number) => Tile;

export interface WholeObject extends schema.MapObject {
  readonly tile?: Tile;
}

/** A global id's other four bits are flags. */
export const ID = 0x0fffffff;
const SCHEMAS = { map: schema.map, tileset: schema.tileset, template: schema.template };
const KINDS = ['ellipse', 'capsule', 'point', 'text', 'polygon', 'polyline'] as const;

export function open<Kind extends keyof typeof SCHEMAS>(
  bytes: Uint8Array,
  kind: Kind,
): v.InferOutput<(typeof SCHEMAS)[Kind]> {
  const text = decode(bytes).trimStart();
  if (text === '') throw new SyntaxError('The file is empty.');
  const data = text.startsWith('<')
    ? fromXml(text, kind)
    : within(`The file is not a ${kind} of Tiled`, () => JSON.parse(text));
  return parse(SCHEMAS[kind], data);
}

/** The path from the map's folder of what a file names. */
function pathOf(name: string, namer: string): string {
  const steps: string[] = [];
  if (/^([a-z][\w+.-]*:|[\\/])/i.test(name)) return name;
  for (const step of [...namer.split('/').slice(0, -1), ...name.split(/[\\/]/)]) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return steps.join('/');
}

export class Library {
  readonly #files: Files;
  readonly #tilesets = new Map<string, Tiles>();
  readonly #templates = new Map<string, WholeObject>();
  readonly #underWay = new Set<string>();

  constructor(files: Files) {
    this.#files = files;
  }

  async #named<Value>(
    known: Map<string, Value>,
    path: string,
    make: (bytes: Uint8Array) => Promise<Value>,
  ): Promise<Value> {
    if (known.has(path)) return known.get(path) as Value;
    if (this.#underWay.has(path) || this.#underWay.size > 16)
      throw new RangeError(`${path} names itself, by way of others.`);
    this.#underWay.add(path);
    const value = await withinAsync(path, make(await this.#files.read(path)));
    this.#underWay.delete(path);
    known.set(path, value);
    return value;
  }

  /** By their ids within it. */
  async #tilesIn(tileset: schema.Tileset, path: string): Promise<Tiles> {
    const { tilewidth, tileheight, properties } = tileset;
    const plain: Tile = { tileset, width: tilewidth, height: tileheight, properties, objects: [] };
    const tiles = new Map<number, Tile>();
    for (const own of tileset.tiles) {
      const { objects = [], offsetx = 0, offsety = 0 } = own.objectgroup ?? {};
      const shapes: schema.MapObject[] = [];
      for (const object of objects) {
        const shape = await this.complete({ ...object, gid: undefined }, path, () => plain);
        shapes.push({
          ...shape,
          x: shape.x + offsetx,
          y: shape.y + offsety,
          properties: { ...own.objectgroup?.properties, ...shape.properties },
        });
      }
      const [width, height] = [own.width ?? own.imagewidth ?? tilewidth, own.height ?? own.imageheight ?? tileheight];
      tiles.set(own.id, {
        tileset,
        width,
        height,
        class: own.type || own.class,
        properties: { ...properties, ...own.properties },
        objects: shapes,
      });
    }
    return (id) => tiles.get(id) ?? plain;
  }

  /** By their global ids in the file at `namer`. */
  async tilesOf(uses: readonly schema.TilesetUse[], namer: string): Promise<Tiles> {
    const sets: { firstgid: number; tiles: Tiles }[] = [];
    for (const [k, use] of uses.entries()) {
      const path = use.source === undefined ? undefined : pathOf(use.source, namer);
      const tiles = await (path === undefined
        ? this.#tilesIn(
            within(`tilesets[${k}]`, () => parse(schema.tileset, use)),
            namer,
          )
        : this.#named(this.#tilesets, path, async (bytes) => this.#tilesIn(open(bytes, 'tileset'), path)));
      sets.push({ firstgid: use.firstgid, tiles });
    }
    sets.sort((a, b) => b.firstgid - a.firstgid);
    return (id) => {
      const set = sets.find(({ firstgid }) => firstgid <= id);
      if (!set) throw new RangeError(`Tile ${id} is in no tileset.`);
      return set.tiles(id - set.firstgid);
    };
  }

  /** An object with its tile, and with what it leaves to its template. */
  async complete(object: schema.MapObject, namer: string, tiles: Tiles): Promise<WholeObject> {
    const own: WholeObject = object.gid ? { ...object, tile: tiles(object.gid & ID) } : object;
    if (object.template === undefined) return own;
    const path = pathOf(object.template, namer);
    const base = await this.#named(this.#templates, path, async (bytes) => {
      const { tileset, object: model } = open(bytes, 'template');
      return this.complete(model, path, await this.tilesOf(tileset ? [tileset] : [], path));
    });
    const hasKind = KINDS.some((kind) => object[kind]);
    const inherited = Object.entries(base).filter(([key]) => !(hasKind && (KINDS as readonly string[]).includes(key)));
    const given = Object.entries(own).filter(([, value]) => value !== undefined);
    return {
      ...(Object.fromEntries([...inherited, ...given]) as WholeObject),
      properties: { ...base.properties, ...own.properties },
    };
  }
}
