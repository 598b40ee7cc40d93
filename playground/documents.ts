/** The scene in some files that were chosen or dropped together. */
import { type Converted, convertDocument, DOCUMENT } from '../src/formats/documents.ts';

export const mainOf = (files: readonly File[]): File | undefined =>
  files.find(({ name }) => DOCUMENT.test(name)) ?? files[0];

/** A page is told no folders, so the files that a document names are found by their last names. */
export async function sceneIn(main: File, files: readonly File[]): Promise<Converted> {
  const read = (path: string): Promise<ArrayBuffer> =>
    files.find(({ name }) => name === path.split('/').at(-1))?.arrayBuffer() ??
    Promise.reject(new Error(`choose or drop it together with ${main.name}.`));
  return convertDocument(main.name, new Uint8Array(await main.arrayBuffer()), read);
}
