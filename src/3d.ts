export { Body } from './api/3d/body.ts';
export type * from './api/3d/shapes.ts';
export type * from './api/3d/types.ts';
export { quat, vec3 } from './api/3d/vectors.ts';
export { World } from './api/3d/world.ts';
export { degrees, radians } from './api/angles.ts';
export type { BodyType, CombineRule, Energy, MaterialPair, Stats } from './api/types.ts';
