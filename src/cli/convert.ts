/** `kuula convert`: saves a glTF file or a Tiled map as a scene file. */
import { Command } from 'commander';
import { saveScene } from '../scene/index.ts';
import { documentOf } from './documents.ts';
import { Failure } from './failure.ts';
import { fileName } from './flags.ts';
import { readInput, STANDARD, sceneFrom } from './input.ts';
import { write } from './output.ts';

async function convert(file: string, { out }: { out: string }): Promise<void> {
  const { scene, isOverwrittenBy } = await documentOf(file, await readInput(file));
  if (isOverwrittenBy(out)) throw new Failure('The output would overwrite the input. Name another file.');
  await write([saveScene(sceneFrom(file, scene))], out);
}

export const convertCommand = (): Command =>
  new Command('convert')
    .description('save a glTF file or a Tiled map as a scene file')
    .argument('<file>', 'a .gltf, .glb, .tmx or .tmj')
    .option('--out <file>', 'where to write, or - for standard output', fileName, STANDARD)
    .action(convert);
