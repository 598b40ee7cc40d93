/** The unit vectors along the axes. */
import { vec, type XYZ } from './vec.ts';

export const X_AXIS: XYZ = vec(1, 0, 0);
export const Y_AXIS: XYZ = vec(0, 1, 0);
export const Z_AXIS: XYZ = vec(0, 0, 1);
export const AXES: readonly XYZ[] = [X_AXIS, Y_AXIS, Z_AXIS];
