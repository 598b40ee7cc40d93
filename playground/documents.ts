/** The scene in some files that were chosen or dropped together. */
import { saveScene } from '../src/scene/index.ts';

const DOCUMENT = /\.(gltf|glb|tmx|tmj)$/i;

export const mainOf = (files: readonly File[]): File | undefined =>
  files.find(({ name }) => DOCUMENT.test(name)) ?? files[0];

/** A page is told no folders, so the files that a document names are found by their last names. */
export async function sceneIn(main: File, files: readonly File[]): Promise<{ bytes: Uint8Array; warnings: string[] }> {
  const bytes = new Uint8Array(await main.arrayBuffer());
  if (!DOCUMENT.test(main.name)) return { bytes, warnings: [] };
  const read = (path: string): Promise<ArrayBuffer> =>
    files.find(({ name }) => name === path.split('/').at(-1))?.arrayBuffer() ??
    Promise.reject(new Error(`choose or drop it together with ${main.name}.`));
  const load = /\.tm.$/i.test(main.name)
    ? (await import('../src/tiled/index.ts')).loadTiled
    : (await import('../src/gltf/index.ts')).loadGltf;
  const { world, warnings } = await load(bytes, { read });
  return { bytes: new TextEncoder().encode(saveScene(world)), warnings };
}
