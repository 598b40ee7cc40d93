/** The tiles of a layer, from any of the ways in which they are stored. */
import { Decompress } from 'fzstd';
import { withinAsync } from '../formats/files.ts';
import { asNumber, type Layer, type TiledMap } from './schema.ts';

/** A rectangle of global ids with their flags, row by row. */
export interface Chunk {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly gids: Uint32Array;
}

/** It stops at the first byte too many. */
async function unpack(text: string, compression: Layer['compression'], size: number): Promise<DataView> {
  const packed = Uint8Array.from(atob(text.replace(/\s+/g, '')), (character) => character.charCodeAt(0));
  const bytes = new Uint8Array(size);
  let filled = 0;
  const take = (piece: Uint8Array): void => {
    if (filled + piece.length > size)
      throw new RangeError(`there are more than the ${size / 4} tiles that its size gives.`);
    bytes.set(piece, filled);
    filled += piece.length;
  };
  if (compression === 'zstd') new Decompress(take).push(packed, true);
  else if (compression) {
    const unpacker = new DecompressionStream(compression === 'zlib' ? 'deflate' : 'gzip');
    await new Blob([packed])
      .stream()
      .pipeThrough(unpacker)
      .pipeTo(new WritableStream({ write: take }));
  } else take(packed);
  if (filled < size) throw new RangeError(`there are ${filled / 4} tiles, but its size gives ${size / 4}.`);
  return new DataView(bytes.buffer);
}

async function gidsOf(data: string | unknown[], { compression }: Layer, count: number): Promise<Uint32Array> {
  if (typeof data === 'string') {
    const view = await unpack(data, compression, 4 * count);
    return new Uint32Array(count).map((_, i) => view.getUint32(4 * i, true));
  }
  if (data.length !== count) throw new RangeError(`there are ${data.length} tiles, but its size gives ${count}.`);
  return Uint32Array.from(data, (cell) => {
    const gid = asNumber(cell);
    if (typeof gid === 'number' && gid >>> 0 === gid) return gid;
    throw new TypeError(`${JSON.stringify(cell)?.slice(0, 40)} is not the id of a tile.`);
  });
}

export async function chunksOf(layer: Layer, map: TiledMap, countTiles: (count: number) => void): Promise<Chunk[]> {
  const { width = map.width, height = map.height, data = [] } = layer;
  const isEmpty = data.length === 0 && Number(map.infinite) === 1;
  const stored = layer.chunks ?? (isEmpty ? [] : [{ x: 0, y: 0, width, height, data }]);
  for (const chunk of stored) countTiles(chunk.width * chunk.height);
  const chunks: Chunk[] = [];
  for (const chunk of stored) {
    const gids = await withinAsync('Its data is damaged', gidsOf(chunk.data, layer, chunk.width * chunk.height));
    chunks.push({ x: chunk.x, y: chunk.y, width: chunk.width, gids });
  }
  return chunks;
}
