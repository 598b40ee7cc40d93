/** The definitions of the bodies of tile layers and of objects. */
import { type BodyDefinition, radians, type ShapeDefinition, type Vector, vec2 } from '../2d.ts';
import { budget } from '../formats/files.ts';
import type { Chunk } from './cells.ts';
import { ID, type Tile, type Tiles, type WholeObject } from './library.ts';
import { frameOf, intoBox, isTransposed, type Placement, shapesOf } from './outlines.ts';
import { bodyFields, markOf, shapeFields } from './properties.ts';
import type { Properties, TiledMap } from './schema.ts';

/** A layer, with what it has from the groups that it is in. */
export interface Setting {
  readonly name: string;
  readonly offset: Vector;
  readonly properties: Properties;
  readonly solid?: boolean;
}

/** The solid cells of a layer that have one surface: the column, row and tile of each. */
interface Slab {
  readonly surface: object;
  readonly cells: number[];
}

export const MOST_TILES = 2 ** 24;
const ORIGIN = { x: 0, y: 0 };

const moved = (shape: ShapeDefinition, by: Vector): ShapeDefinition => ({
  ...shape,
  offset: vec2.add(shape.offset ?? ORIGIN, by),
});

export class Bodies {
  readonly warnings = new Set<string>();
  readonly #map: TiledMap;
  readonly #countShapes = budget(500_000, 'shapes');
  readonly #countCells = budget(4 * MOST_TILES, 'cells in the grids that hold the solid tiles');

  constructor(map: TiledMap) {
    this.#map = map;
  }

  #tileShapes(tile: Tile, solid: boolean | undefined, place: Placement): ShapeDefinition[] {
    const drawn = tile.objects.flatMap((object) => {
      if (solid === false || markOf(object.properties) === false) return [];
      const surface = shapeFields({ ...tile.properties, ...object.properties }, this.warnings);
      return shapesOf(object, (point) => place(frameOf(object)(point))).map((shape) => ({ ...shape, ...surface }));
    });
    if (!solid || drawn.length > 0) return drawn;
    return shapesOf(tile, place).map((shape) => ({ ...shape, ...shapeFields(tile.properties, this.warnings) }));
  }

  /** From the top left corner of its cell. An image stands on the cell's bottom left, unless it is fitted to the cell. */
  #shapesInCell(tile: Tile, gid: number, layer: Setting): ShapeDefinition[] {
    const [{ tilewidth, tileheight }, { tileoffset, tilerendersize, fillmode }] = [this.#map, tile.tileset];
    const fits = [tilewidth / tile.width, tileheight / tile.height];
    const [x, y] =
      tilerendersize === 'grid'
        ? fits.map((fit) => (fillmode === 'preserve-aspect-fit' ? Math.min(...fits) : fit))
        : [1, 1];
    const [width, height] = [x * tile.width, y * tile.height];
    const size = isTransposed(gid) ? { x: height, y: width } : { x: width, y: height };
    const margin = tilerendersize === 'grid' ? { x: (tilewidth - width) / 2, y: (height - tileheight) / 2 } : ORIGIN;
    const corner = vec2.add(margin, { x: x * tileoffset.x, y: y * tileoffset.y + tileheight - size.y });
    const solid = layer.solid === false ? false : (markOf(tile.properties, tile.class) ?? layer.solid);
    return this.#tileShapes(tile, solid, intoBox(tile, gid, corner, size));
  }

  /** The surface of a tile whose one shape is its whole, square cell. */
  #wholeSurface([shape, ...others]: readonly ShapeDefinition[]): object | undefined {
    const { tilewidth: size, tileheight } = this.#map;
    if (shape?.type !== 'box' || others.length > 0 || size !== tileheight) return undefined;
    const { type: _, width, height, offset = ORIGIN, angle = 0, ...surface } = shape;
    const errors = [
      width - size,
      height - size,
      offset.x - size / 2,
      offset.y - size / 2,
      size * vec2.fromAngle(2 * angle).y,
    ];
    return errors.every((error) => Math.abs(error) < 1e-6 * size) ? surface : undefined;
  }

  #gridOf({ surface, cells: list }: Slab): ShapeDefinition {
    const [low, high] = [
      [Infinity, Infinity],
      [-Infinity, -Infinity],
    ];
    list.forEach((at, i) => {
      if (i % 3 < 2) [low[i % 3], high[i % 3]] = [Math.min(low[i % 3], at), Math.max(high[i % 3], at)];
    });
    const [size, columns, rows] = [this.#map.tilewidth, high[0] - low[0] + 1, high[1] - low[1] + 1];
    this.#countCells(columns * rows);
    const cells = new Uint32Array(columns * rows);
    for (let i = 0; i < list.length; i += 3) cells[(list[i + 1] - low[1]) * columns + list[i] - low[0]] = list[i + 2];
    return { type: 'grid', size, columns, rows, cells, offset: { x: size * low[0], y: size * low[1] }, ...surface };
  }

  /** Null if none of it is solid. */
  ofTiles(layer: Setting, chunks: readonly Chunk[], tiles: Tiles): BodyDefinition | null {
    const { tilewidth, tileheight } = this.#map;
    const [slabs, kinds] = [new Map<string, Slab>(), new Map<number, Slab | ShapeDefinition[]>()];
    const kindOf = (gid: number): Slab | ShapeDefinition[] => {
      const shapes = this.#shapesInCell(tiles(gid & ID), gid, layer);
      const surface = this.#wholeSurface(shapes);
      const key = JSON.stringify(surface);
      // A grid holds all of a finite map, so that a cell's place in it is its tile's.
      const corners =
        Number(this.#map.infinite) === 1
          ? []
          : [0, 0, 0, chunks[0].width - 1, chunks[0].gids.length / chunks[0].width - 1, 0];
      if (surface && !slabs.has(key)) slabs.set(key, { surface, cells: corners });
      return slabs.get(key) ?? shapes;
    };
    const loose: ShapeDefinition[] = [];
    for (const { x, y, width, gids } of chunks) {
      gids.forEach((gid, i) => {
        if ((gid & ID) === 0) return;
        if (!kinds.has(gid)) kinds.set(gid, kindOf(gid));
        const [kind, column, row] = [
          kinds.get(gid) as Slab | ShapeDefinition[],
          x + (i % width),
          y + Math.floor(i / width),
        ];
        if (!Array.isArray(kind)) {
          kind.cells.push(column, row, gid & ID);
          return;
        }
        this.#countShapes(kind.length);
        for (const shape of kind) loose.push(moved(shape, { x: column * tilewidth, y: row * tileheight }));
      });
    }
    const shape = Array.from(slabs.values(), (slab) => this.#gridOf(slab)).concat(loose);
    const { name, offset: position, properties } = layer;
    const fields = { ...shapeFields(properties, this.warnings), ...bodyFields(properties, this.warnings) };
    return shape.length > 0
      ? { type: 'static', name, shape, position, ...fields, userData: { layer: name, properties } }
      : null;
  }

  /** Its body is at the middle of its box, or at the origin of its points. */
  ofObject(layer: Setting, object: WholeObject): BodyDefinition {
    const { tile, gid = 0, id, name, rotation = 0 } = object;
    const [width, height] = [object.width || (tile?.width ?? 0), object.height || (tile?.height ?? 0)];
    const kind = object.type || object.class || tile?.class;
    const solid =
      markOf(object.properties, kind) ??
      (layer.solid === false ? false : (markOf(tile?.properties ?? {}) ?? layer.solid));
    const properties = { ...layer.properties, ...tile?.properties, ...object.properties };
    const [surface, fields] = [shapeFields(properties, this.warnings), bodyFields(properties, this.warnings)];
    let middle = object.polygon || object.polyline ? ORIGIN : { x: width / 2, y: height / 2 };
    let shape: ShapeDefinition[] = [];
    if (tile) {
      const { objectalignment, tileoffset } = tile.tileset;
      const alignment = objectalignment === 'unspecified' ? 'bottomleft' : objectalignment;
      const side = (low: string, high: string): number => (+alignment.includes(low) - +alignment.includes(high)) / 2;
      middle = {
        x: width * (side('left', 'right') + tileoffset.x / tile.width),
        y: height * (side('top', 'bottom') + tileoffset.y / tile.height),
      };
      const place = intoBox(tile, gid, { x: -width / 2, y: -height / 2 }, { x: width, y: height });
      const isBody = 'type' in fields || !!surface.sensor || undefined;
      shape = this.#tileShapes({ ...tile, properties: {} }, solid ?? isBody, place);
    } else if (solid !== false || surface.sensor) shape = shapesOf(object, (point) => vec2.subtract(point, middle));
    this.#countShapes(shape.length + 1);
    return {
      type: 'static',
      name: name || undefined,
      shape,
      position: vec2.add(layer.offset, frameOf(object)(middle)),
      angle: radians(rotation),
      ...surface,
      ...fields,
      userData: { layer: layer.name, id, class: kind, tile: gid & ID || undefined, width, height, properties },
    };
  }
}
