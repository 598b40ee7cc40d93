/** Makes a scene of a glTF file or a Tiled map. It has a thread of its own, as a concave mesh takes seconds. */
import { convertDocument } from '../src/formats/documents.ts';

addEventListener('message', async ({ data: [main, files] }: MessageEvent<[File, readonly File[]]>) => {
  // A page is told no folders, so the files that a document names are found by their last names.
  const read = (path: string): Promise<ArrayBuffer> =>
    files.find(({ name }) => name === path.split('/').at(-1))?.arrayBuffer() ??
    Promise.reject(new Error(`choose or drop it together with ${main.name}.`));
  try {
    postMessage({ result: await convertDocument(main.name, new Uint8Array(await main.arrayBuffer()), read) });
  } catch (error) {
    postMessage({ error });
  }
});
