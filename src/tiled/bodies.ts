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

/** The whole, solid tiles of a layer that have one surface. They become one grid. */
interface TileGroup {
  readonly surface: object;
  /** The column, row and tile of each, in turn. */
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

  #gridOf({ surface, cells: list }: TileGroup): ShapeDefinition {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let i = 0; i < list.length; i += 3) {
      [left, right] = [Math.min(left, list[i]), Math.max(right, list[i])];
      [top, bottom] = [Math.min(top, list[i + 1]), Math.max(bottom, list[i + 1])];
    }
    const [size, columns, rows] = [this.#map.tilewidth, right - left + 1, bottom - top + 1];
    this.#countCells(columns * rows);
    const cells = new Uint32Array(columns * rows);
    for (let i = 0; i < list.length; i += 3) cells[(list[i + 1] - top) * columns + list[i] - left] = list[i + 2];
    return { type: 'grid', size, columns, rows, cells, offset: { x: size * left, y: size * top }, ...surface };
  }

  /** Two empty cells that stretch a grid over all of a finite map, so that a cell's place in it is its tile's. */
  #emptyCorners({ width, gids }: Chunk): number[] {
    return Number(this.#map.infinite) === 1 ? [] : [0, 0, 0, width - 1, gids.length / width - 1, 0];
  }

  /** Null if none of it is solid. */
  ofTiles(layer: Setting, chunks: readonly Chunk[], tiles: Tiles): BodyDefinition | null {
    const { tilewidth, tileheight } = this.#map;
    const [groups, kinds] = [new Map<string, TileGroup>(), new Map<number, TileGroup | ShapeDefinition[]>()];
    const kindOf = (gid: number): TileGroup | ShapeDefinition[] => {
      const shapes = this.#shapesInCell(tiles(gid & ID), gid, layer);
      const surface = this.#wholeSurface(shapes);
      const key = JSON.stringify(surface);
      if (surface && !groups.has(key)) groups.set(key, { surface, cells: this.#emptyCorners(chunks[0]) });
      return groups.get(key) ?? shapes;
    };
    const loose: ShapeDefinition[] = [];
    for (const { x, y, width, gids } of chunks) {
      gids.forEach((gid, i) => {
        if ((gid & ID) === 0) return;
        if (!kinds.has(gid)) kinds.set(gid, kindOf(gid));
        const [kind, column, row] = [
          kinds.get(gid) as TileGroup | ShapeDefinition[],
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
    const shape = Array.from(groups.values(), (group) => this.#gridOf(group)).concat(loose);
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
