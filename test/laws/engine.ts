/** The engine under test: this checkout's, or another's. */
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { coreOf } from '../../src/api/world/world.ts';
import { loadScene } from '../../src/scene/index.ts';

function engineOf(load, core) {
  return {
    load: (scene, world) => load(JSON.stringify(scene), { world }),
    /** The counted work of the last step. */
    work: (world) => core(world).state.work,
  };
}

export const ownEngine = engineOf(loadScene, coreOf);

export async function engineAt(folder) {
  const source = (file) => import(pathToFileURL(resolve(folder, 'src', file)).href);
  return engineOf((await source('scene/index.ts')).loadScene, (await source('api/world/world.ts')).coreOf);
}
