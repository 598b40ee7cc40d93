export { DebugLines } from './debug-lines.ts';
export { bodyFrom, type ShapeKind, shapeFrom } from './shapes.ts';
export { MeshSync } from './sync.ts';
