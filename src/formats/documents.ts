/** Turns glTF files and Tiled maps into scene files. Each importer is loaded only when it is needed. */
import { saveScene } from '../scene/index.ts';
import type { Read } from './files.ts';

/** The endings of the files that are imported. */
export const DOCUMENT = /\.(gltf|glb|tmx|tmj)$/i;

export interface Converted {
  readonly scene: Uint8Array;
  readonly warnings: readonly string[];
}

/** A file of any other kind is taken to be a scene file already. */
export async function convertDocument(name: string, bytes: Uint8Array, read: Read): Promise<Converted> {
  if (!DOCUMENT.test(name)) return { scene: bytes, warnings: [] };
  const load = /\.tm.$/i.test(name)
    ? (await import('../tiled/index.ts')).loadTiled
    : (await import('../gltf/index.ts')).loadGltf;
  const { world, warnings } = await load(bytes, { read });
  return { scene: new TextEncoder().encode(saveScene(world)), warnings };
}
