/** Turns the files of other programs into scene files. */
import { readFileSync, statSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { saveScene } from '../scene/index.ts';
import { checkSize } from '../scene/limits.ts';
import { causeOf, Failure, warn } from './failure.ts';

export interface Document {
  readonly scene: Uint8Array;
  /** The other files that went into it. */
  readonly sources: readonly string[];
}

const gltf = async () => (await import('../gltf/index.ts')).loadGltf;
const tiled = async () => (await import('../tiled/index.ts')).loadTiled;
const LOADERS = new Map(Object.entries({ '.gltf': gltf, '.glb': gltf, '.tmx': tiled, '.tmj': tiled }));

/** A scheme of two letters or more, or another computer's share. */
const REMOTE = /^([a-z][a-z\d+.-]+:|[\\/]{2})/i;

/** A file of any other kind is taken to be a scene file already. */
export async function documentOf(file: string, bytes: Uint8Array): Promise<Document> {
  const load = await LOADERS.get(extname(file).toLowerCase())?.();
  const sources: string[] = [];
  function read(name: string): Uint8Array {
    if (REMOTE.test(name)) throw new Error('it is a URL, and only local files are read.');
    const path = resolve(dirname(file), name);
    try {
      const about = statSync(path);
      if (!about.isFile()) throw new Error('it is not a regular file.');
      checkSize(about.size);
      sources.push(path);
      return readFileSync(path);
    } catch (error) {
      throw new Error(causeOf(error));
    }
  }
  if (!load) return { scene: bytes, sources };
  try {
    const { world, warnings } = await load(bytes, { read });
    for (const warning of warnings) warn(`${file}: ${warning}`);
    return { scene: new TextEncoder().encode(saveScene(world)), sources };
  } catch (error) {
    throw new Failure(`${file}: ${causeOf(error)}`);
  }
}
