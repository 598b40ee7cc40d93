import { positive } from '../../checks/checks.ts';
import { vector3 } from '../../checks/vectors.ts';
import { buildBox } from '../box.ts';
import { gridOf } from '../grid.ts';
import { planeOf } from '../plane.ts';
import { type ShapeTypes, shapeType } from '../shape-type.ts';
import { capsule } from './capsule.ts';
import { cone, cylinder } from './cylinder.ts';
import { heightfield } from './heightfield.ts';
import { hull } from './hull.ts';
import { mesh } from './mesh.ts';
import { sphere } from './sphere.ts';

export const shapeTypes: ShapeTypes = {
  sphere,
  box: shapeType({
    required: { width: positive, height: positive, depth: positive },
    build: ({ width, height, depth }) => buildBox(width, height, depth),
  }),
  plane: planeOf(vector3),
  capsule,
  cylinder,
  cone,
  hull,
  mesh,
  heightfield,
  grid: gridOf(3),
};
