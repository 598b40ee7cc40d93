export type { Camera } from './camera.ts';
export type { Overlays } from './overlays.ts';
export { CanvasView, type CanvasViewOptions } from './view.ts';
