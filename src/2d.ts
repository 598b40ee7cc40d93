export { Body } from './api/2d/planar.ts';
export type * from './api/2d/shapes.ts';
export type * from './api/2d/types.ts';
export { vec2 } from './api/2d/vectors.ts';
export { World } from './api/2d/world.ts';
export { degrees, radians } from './api/angles.ts';
export type { BodyType, CombineRule, Energy, MaterialPair, Stats } from './api/types.ts';
