import { positive } from '../../checks/checks.ts';
import { vector2 } from '../../checks/vectors.ts';
import { buildBox } from '../box.ts';
import { gridOf } from '../grid.ts';
import { planeOf } from '../plane.ts';
import { type ShapeTypes, shapeType } from '../shape-type.ts';
import { capsule } from './capsule.ts';
import { chain } from './chain.ts';
import { circle } from './circle.ts';
import { polygon } from './polygon.ts';
import { segment } from './segment.ts';

export const shapeTypes: ShapeTypes = {
  circle,
  box: shapeType({
    required: { width: positive, height: positive },
    build: ({ width, height }) => buildBox(width, height),
  }),
  plane: planeOf(vector2),
  segment,
  capsule,
  polygon,
  chain,
  grid: gridOf(2),
};
