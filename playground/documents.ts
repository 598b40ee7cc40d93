/** The scene in some files that were chosen or dropped together. */
import { type Converted, DOCUMENT } from '../src/formats/documents.ts';

export const mainOf = (files: readonly File[]): File | undefined =>
  files.find(({ name }) => DOCUMENT.test(name)) ?? files[0];

/** Aborting stops an import, and rejects. */
export async function sceneIn(main: File, files: readonly File[], signal: AbortSignal): Promise<Converted> {
  if (!DOCUMENT.test(main.name)) return { scene: new Uint8Array(await main.arrayBuffer()), warnings: [] };
  const worker = new Worker(new URL('./import-worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Converted>((resolve, reject) => {
    worker.onmessage = ({ data }) => ('error' in data ? reject(data.error) : resolve(data.result));
    worker.onerror = ({ message = 'The importer could not be loaded.' }) => reject(new Error(message));
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.postMessage([main, files]);
  }).finally(() => worker.terminate());
}
