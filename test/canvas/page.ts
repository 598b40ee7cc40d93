export { World } from '../../src/2d.ts';
export { CanvasView } from '../../src/canvas/index.ts';
export { WorldWithEllipses } from '../support/ellipse.ts';
