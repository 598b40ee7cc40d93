import { type Check, finite, listOf } from '../../checks/checks.ts';
import { axisLock, quaternion, vector3 } from '../../checks/vectors.ts';
import { clipBoxes, separateBoxes } from '../../collision/narrow-phase/boxes.ts';
import { expandPolyhedron } from '../../collision/narrow-phase/epa-polyhedron.ts';
import { kernels } from '../../generated/kernels-3d.ts';
import { leaves } from '../../generated/leaves-3d.ts';
import { spatialJoints } from '../../joints/index.ts';
import { toVec, type XYZ } from '../../math/vec.ts';
import { CapsuleOnMesh } from '../../shapes/3d/capsule-on-mesh.ts';
import { shapeTypes } from '../../shapes/3d/index.ts';
import type { Conversions } from '../conversions.ts';
import type { Spatial } from './spatial.ts';
import { frozenRotation } from './spatial.ts';
import type { Vector } from './types.ts';

/** Of an inertia's trace: how far from symmetric rounding may leave it. */
const ASYMMETRY = 1e-6;

const nineNumbers = listOf(finite, 9, 9);

const inertia: Check<readonly number[]> = (value, path) => {
  const numbers = nineNumbers(value, path);
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz] = numbers;
  const symmetric = Math.abs(xy - yx) + Math.abs(xz - zx) + Math.abs(yz - zy) <= ASYMMETRY * (xx + yy + zz);
  const determinant = xx * (yy * zz - yz * yz) + xy * (yz * xz - xy * zz) + xz * (xy * yz - yy * xz);
  if (symmetric && xx > 0 && xx * yy > xy * xy && determinant > 0) return numbers;
  throw new RangeError(`${path} must be a symmetric, positive definite 3 × 3 matrix, but got [${numbers.join(', ')}].`);
};

/** Adding zero turns −0 into 0. */
const fromVector = ({ x, y, z }: XYZ): Vector => Object.freeze({ x: x + 0, y: y + 0, z: z + 0 });

export const conversions: Conversions<Spatial> = {
  space: {
    dimensions: 3,
    shapeTypes,
    jointTypes: spatialJoints,
    leaves,
    collideSides: separateBoxes,
    clipSides: clipBoxes,
    penetrate: expandPolyhedron,
    createMeshProbe: () => new CapsuleOnMesh(),
    kernels,
  },
  vector: vector3,
  spin: (value, path) => toVec(vector3(value, path)),
  turned: { rotation: quaternion },
  inertia,
  rotationLock: axisLock(3),
  fromVector,
  fromSpin: fromVector,
  fromTurn: (turn) => ({ rotation: frozenRotation(turn) }),
  fromInertia: ({ xx, yy, zz, xy, xz, yz }) => Object.freeze([xx, xy, xz, xy, yy, yz, xz, yz, zz].map((x) => x + 0)),
  transformSize: 7,
  writeTransform(out, at, position, rotation) {
    out[at] = position.x;
    out[at + 1] = position.y;
    out[at + 2] = position.z;
    out[at + 3] = rotation.x;
    out[at + 4] = rotation.y;
    out[at + 5] = rotation.z;
    out[at + 6] = rotation.w;
  },
};
