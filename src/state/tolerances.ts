/**
 * The tolerances of collision and of the fast solver. None is a fixed length: each is a share of the size of the shapes
 * in question, so that marbles and boulders behave alike. Speeds in m/s are scaled by `unitsPerMeter`.
 */

/** Of a pair's size. Points this near become constraints, so that a resting contact does not flicker. */
export const CONTACT_MARGIN = 0.02;
/** Of a pair's size. Shapes this near count as touching, and they stop touching at twice as far. */
export const TOUCH_GAP = 0.001;
/** Of a pair's size. A manifold is kept until the bodies have moved this far; its error is of the order of the square. */
export const MANIFOLD_SLACK = 0.005;
/** Of a pair's size. A shape that would clip another by less than this, as at a seam between tiles, slides past. */
export const GRAZE_DEPTH = 0.01;
/** Of a pair's size. How far ahead to look for a graze: from where a ball sunk by `GRAZE_DEPTH` meets an edge, to the edge. */
export const GRAZE_LOOKAHEAD = 0.1;
/** Of a pair's size. The widest gap that is given a contact in case one of two bodies that move together is stopped. */
export const FOLLOWING_GAP = 0.5;
/** Of a pair's size. Turning that moves a surface further than this in a step is followed when looking for the touch. */
export const FAST_TURN = 0.25;
/** Of a pair's size. Of two separating axes this nearly as good, the same is always chosen, so that it does not flicker. */
export const AXIS_PREFERENCE = 0.001;

/** Of a shape's thickness. Bounds have this much room on each side, so that they are seldom set. */
export const BOUNDS_PADDING = 0.08;
/** Bounds reach this many further steps along a body's motion, though at most by its thickness. */
export const BOUNDS_LOOKAHEAD = 3;
/** Of a body's size. One that moves further than this in a step is checked for having passed through something. */
export const SWEEP_MOTION = 0.25;

/** Of a pair's size, per second. A slower approach is rounding or jitter, and no impact. */
export const STILL_SPEED = 0.005;
/** In m/s. Overlap is pushed apart no faster than this. */
export const PUSH_OUT_SPEED = 3;
/** A contact's natural frequency times the substep, in radians: 60 Hz at 240 substeps a second. 2.9 is unstable. */
export const CONTACT_STIFFNESS = Math.PI / 2;
/** Contacts are heavily overdamped, so that overlap is undone without a bounce. */
export const CONTACT_DAMPING_RATIO = 10;
/** The same for joints, which undo their errors sooner. */
export const JOINT_STIFFNESS = Math.PI / 2;
export const JOINT_DAMPING_RATIO = 2;
/** In hertz: the spring of a drag joint. */
export const DRAG_FREQUENCY = 6;
/** The share of a step's load that enters `squeeze`, so that a blow does not pass for a lasting load. */
export const SQUEEZE_RATE = 0.1;
/** Of a pair's size. An island gets more substeps until its contacts give by less than this on average, */
export const MEAN_STRAIN = 0.005;
/** and, as far as `STRAIN_BUDGET` goes, none by more than this. */
export const WORST_STRAIN = 0.008;
/** Constraints × substep multiplier that an island may spend on its worst constraint. */
export const STRAIN_BUDGET = 4096;

/** In seconds. An island sleeps when all its bodies have been quiet for this long. */
export const SLEEP_TIME = 0.5;
/** Of a body's size per second, for sizes up to `SLEEP_SIZE`. A body whose surface moves slower is quiet. */
export const SLEEP_SPEED = 0.03;
/** In metres. */
export const SLEEP_SIZE = 1;

/** A length or speed beyond this has overflowed: its square must still be a float32. */
export const LARGEST = 1e18;
