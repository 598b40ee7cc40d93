export type { AnyWorld } from './format.ts';
export { type LoadOptions, loadScene } from './load.ts';
export { saveScene } from './save.ts';
