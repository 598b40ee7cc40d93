import { boolean, finite, positive } from '../../checks/checks.ts';
import { vector2 } from '../../checks/vectors.ts';
import { expandPolygon } from '../../collision/narrow-phase/epa-polygon.ts';
import { collidePolygons } from '../../collision/narrow-phase/polygons.ts';
import { kernels } from '../../generated/kernels-2d.ts';
import { leaves } from '../../generated/leaves-2d.ts';
import { planarJoints } from '../../joints/index.ts';
import { toAngle } from '../../math/quat.ts';
import { vec } from '../../math/vec.ts';
import { shapeTypes } from '../../shapes/2d/index.ts';
import type { Conversions } from '../conversions.ts';
import type { Planar } from './planar.ts';

export const conversions: Conversions<Planar> = {
  space: {
    dimensions: 2,
    shapeTypes,
    jointTypes: planarJoints,
    leaves,
    collideSides: collidePolygons,
    clipSides: collidePolygons,
    penetrate: expandPolygon,
    createMeshProbe: null,
    kernels,
  },
  vector: vector2,
  spin: (value, path) => vec(0, 0, finite(value, path)),
  turned: { angle: finite },
  inertia: positive,
  rotationLock: boolean,
  // Adding zero turns −0 into 0.
  fromVector: ({ x, y }) => Object.freeze({ x: x + 0, y: y + 0 }),
  fromSpin: ({ z }) => z + 0,
  fromTurn: (turn) => ({ angle: toAngle(turn) }),
  fromInertia: ({ zz }) => zz,
  transformSize: 3,
  writeTransform(out, at, position, rotation) {
    out[at] = position.x;
    out[at + 1] = position.y;
    out[at + 2] = toAngle(rotation);
  },
};
