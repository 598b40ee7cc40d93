/** Reads a scene from a file or from standard input. */
import { createReadStream, statSync } from 'node:fs';
import { type AnyWorld, type LoadOptions, loadScene } from '../scene/index.ts';
import { checkSize } from '../scene/limits.ts';
import { causeOf, Failure } from './failure.ts';

/** The file name that stands for standard input or output. */
export const STANDARD = '-';

/** Counts as it reads, because a pipe has no size to ask for. */
async function readBytes(file: string): Promise<Uint8Array> {
  if (file !== STANDARD) checkSize(statSync(file).size);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of file === STANDARD ? process.stdin : createReadStream(file)) {
    size += chunk.length;
    checkSize(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

const nameOf = (file: string): string => (file === STANDARD ? 'standard input' : file);

export const readInput = (file: string): Promise<Uint8Array> =>
  readBytes(file).catch((error: unknown) => {
    throw new Failure(`Cannot read ${nameOf(file)}: ${causeOf(error)}`);
  });

export function sceneFrom(file: string, bytes: Uint8Array, options?: LoadOptions): AnyWorld {
  try {
    return loadScene(bytes, options);
  } catch (error) {
    throw new Failure(`${nameOf(file)}: ${causeOf(error)}`);
  }
}
