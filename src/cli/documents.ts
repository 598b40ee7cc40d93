/** Opens a scene file, or a document with the local files that it names. */
import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { convertDocument } from '../formats/documents.ts';
import { checkSize } from '../scene/limits.ts';
import { isInput, isSameOutput } from './destination.ts';
import { causeOf, Failure, warn } from './failure.ts';

export interface Document {
  readonly scene: Uint8Array;
  /** Whether writing to `output` would change it, or a file that went into it. */
  isOverwrittenBy(output: string): boolean;
}

/** A scheme of two letters or more, or another computer's share. */
const REMOTE = /^([a-z][a-z\d+.-]+:|[\\/]{2})/i;

export async function documentOf(file: string, bytes: Uint8Array): Promise<Document> {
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
  const isOverwrittenBy = (output: string): boolean =>
    isInput(output, file, bytes) || sources.some((source) => isSameOutput(output, source));
  try {
    const { scene, warnings } = await convertDocument(file, bytes, read);
    for (const warning of warnings) warn(`${file}: ${warning}`);
    return { scene, isOverwrittenBy };
  } catch (error) {
    throw new Failure(`${file}: ${causeOf(error)}`);
  }
}
