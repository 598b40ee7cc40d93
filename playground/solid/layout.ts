/** How many numbers a frame from the worker has for each thing. */

/** x, y, z, qx, qy, qz, qw. */
export const POSE_SIZE = 7;
/** A point and a vector. */
export const FORCE_SIZE = 6;
