/**
 * The tolerances of collision and of the fast solver. None is a fixed length: each is a share of the size of the shapes
 * in question, so that marbles and boulders behave alike. Speeds in m/s are scaled by `unitsPerMeter`.
 */

/** Of a pair's size. Points this near become constraints, so that a resting contact does not flicker. */
export const CONTACT_MARGIN = 0.02;
/** Of a pair's size. Shapes this near count as touching, and they stop touching at twice as far. */
export const TOUCH_GAP = 0.001;
/** Of a pair's size. A manifold is kept until the bodies have moved this far; its error is of the order of the square. */
export const MANIFOLD_SLACK = 0.02;
/** Of a pair's size. Shapes with no greater step or crack between them form one surface. */
export const FLUSH = 0.01;
/** Of the speed of what comes over them. Loose bodies that move slower lie still, and may form one surface. */
export const LYING_STILL = 0.1;
/** In radians. Normals this near are the same, even in float32 or from a search on a curved shape. */
export const SAME_NORMAL = 1e-5;
/** A cosine. Contacts whose normals are this near can be on one flat surface. */
export const ONE_SURFACE = 0.999;
/** A cosine. Contacts whose normals are further apart than this push against each other. */
export const OPPOSED = -0.5;
/** Of a pair's size. The widest gap that is given a contact in case one of two bodies that move together is stopped. */
export const FOLLOWING_GAP = 0.5;
/** Of a pair's size. Shapes that move less on each other in a step, and do not bounce, keep their normal to within as many radians. */
export const FORESEEN_MOTION = 0.05;
/** Of a pair's size. Shapes that move less in a step meet with the features that face each other now. */
export const SLIGHT_MOTION = 0.1;
/** Of a pair's size. Turning that moves a surface further than this in a step is followed when looking for the touch. */
export const FAST_TURN = 0.25;
/** Of a pair's size. Of two separating axes this nearly as good, the same is always chosen, so that it does not flicker. */
export const AXIS_PREFERENCE = 0.007;

/** Of a shape's thickness. Bounds have this much room on each side, so that they are seldom set. */
export const BOUNDS_PADDING = 0.08;
/** Bounds reach this many further steps along a body's motion, though at most by its thickness. */
export const BOUNDS_LOOKAHEAD = 3;
/** Of a body's size. At this stride or less its bounds have not been stretched to speak of. */
export const SLOW_STRIDE = 0.02;
/** Of a body's size. One that moves further than this in a step is checked for having passed through something. */
export const SWEEP_MOTION = 0.25;
/** Of a pair's size. Shapes that end a step deeper in each other, and sank by a tenth of this in it, take it again in halves. */
export const SINKING = 0.05;
/** Of a body's size. One that leaves its course by less is not looked at for that. */
export const STRAYING = SINKING / 4;
/** The most that such a retake may cost: its bodies, contacts and joints, times the parts that the step is cut into. */
export const RETAKE_BUDGET = 512;

/** Of a pair's size, per second. A slower approach is rounding or jitter, and no impact. */
export const STILL_SPEED = 0.005;
/** The same for an impact without a bounce, which is only reported. */
export const LANDING_SPEED = 0.05;
/** Of a pair's size. A point that is nearer than this when another strikes, strikes with it. */
export const SIMULTANEOUS = 0.05;
/** In substeps. A point that closes within this time strikes now, lest rounding leave it to a constraint that cannot bounce. */
export const STRIKE_HORIZON = 1.02;
/** Of a strike's speed, or of a weight. A contact whose load would give less in a step passes the blow on, rather than holding against it. */
export const SUPPORTING = 0.1;
/** Of a pair's size, in a step. A faster approach is stopped like a bounce, by iterating to the end, even if it does not bounce. */
export const VIOLENT_APPROACH = 0.5;
/** In m/s, or sizes per second for a pair larger than a metre. Overlap is pushed apart no faster than this. */
export const PUSH_OUT_SPEED = 1.5;
/**
 * A contact's natural frequency times the substep, in radians: 32 Hz at 240 substeps a second. The slow swaying of a tall
 * pile is damped in proportion to 2 less the square of this, so a stiffer pile stands higher but never comes to rest.
 */
export const CONTACT_STIFFNESS = 0.84;
/** Contacts are heavily overdamped, so that overlap is undone without a bounce. */
export const CONTACT_DAMPING_RATIO = 10;
/** The same for joints, which undo their errors sooner. */
export const JOINT_STIFFNESS = 1.2;
export const JOINT_DAMPING_RATIO = 4;
/**
 * In the direct solver, what is rigid is a spring on which its whole island would bounce at so many radians a substep,
 * and which that island's weight would strain by no more than the next, as a share of its smallest body.
 */
export const RIGID_FREQUENCY = 4;
export const RIGID_STRAIN = 4e-4;
/** In seconds. Its damper is this times as strong: an error dies away in this time, and a taut bridge does not ring. */
export const RELAXATION_TIME = 0.1;
/** In hertz: the spring of a drag joint. */
export const DRAG_FREQUENCY = 6;
/** The share of a step's load that enters `squeeze`, so that a blow does not pass for a lasting load. */
export const SQUEEZE_RATE = 0.1;
/** A joint to what is not dynamic forgets its load this slowly. Substeps that came and went with each swing of a pendulum would pump it up. */
export const EASING_RATE = 0.005;
/** A step starts from forces of at most this many times the lasting load. From those of a blow, the pile would spring back. */
export const LASTING_LOAD = 3;
/** Of a pair's size. The force that undoes a deeper overlap never counts as a lasting load, or the bodies would fly apart. */
export const DEEP_OVERLAP = 0.15;
/** Of its bodies' length. An island gets more substeps until its constraints give by less than this on average. */
export const GROSS_STRAIN = 0.015;
/** Of a constraint's size. As far as `STRAIN_BUDGET` goes it gets more still, until they give by this on average and none by more than the next. */
export const MEAN_STRAIN = 0.005;
export const WORST_STRAIN = 0.007;
/** Constraints × the multiple of the world's substeps. */
export const STRAIN_BUDGET = 2048;
/** An island of so few constraints can afford what it may need, before it has shown that it does. */
export const FEW_CONSTRAINTS = 64;
/** From this ratio of masses iteration is too slow and the direct solver is worth its cost. */
export const UNEVEN = 30;

/** In seconds. An island sleeps when all its bodies have been quiet for this long. */
export const SLEEP_TIME = 0.5;
/** Of a body's size per second, for sizes up to `SLEEP_SIZE`. A body whose surface moves slower is quiet. */
export const SLEEP_SPEED = 0.06;
/** In metres. */
export const SLEEP_SIZE = 0.8;

/** A length or speed beyond this has overflowed: its square must still be a float32. */
export const LARGEST = 1e18;

/** Of a pair's size per second. A slower slip is none. */
export const STUCK = 1e-3;
/** The mean distance of a line, a square and a disc from its middle, over the greatest: the arm of its friction against twisting. */
export const [LINE_SPREAD, SQUARE_SPREAD, DISC_SPREAD] = [0.5, 0.541, 2 / 3];
