export { type LoadOptions, loadScene } from './load.ts';
export { saveScene } from './save.ts';
export type { AnyWorld } from './types.ts';
