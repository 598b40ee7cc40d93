/** The unit vectors along the axes. */
import { vec, type XYZ } from './vec.ts';

export const AXES: readonly XYZ[] = [vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)];
export const [X_AXIS, Y_AXIS, Z_AXIS] = AXES;
