/** How the fast solver lays out its working memory. The kernels and the plain code both go by this file. */
import {
  type Dimensions,
  INVERSE_MASS,
  layOut,
  MOTION,
  ROTATION,
  SCALAR,
  SPIN,
  TENSOR,
  VECTOR,
} from '../../../math/layout.ts';

/** The floats of one field of a bundle. */
export const LANES = 4;
export const FLOAT_BYTES = 4;

/**
 * A body as its constraints see it, one record each. Inverse mass is multiplied by the substep, so that the kernels deal
 * in forces rather than impulses, and these hold when the substep changes.
 */
export const SOLVER_BODY = {
  velocity: MOTION,
  /** Since the step began: the sum of velocity × substep. While constraints are prepared, it holds the velocity. */
  moved: MOTION,
  inverseMass: INVERSE_MASS,
  /** The rotation since the step began. */
  turn: ROTATION,
};

/** The rest of a body, in bundles. */
export const BODY = {
  solverBody: SCALAR,
  /** Its velocity when the step began. */
  initial: MOTION,
  /** From gravity, forces and fields. */
  acceleration: MOTION,
  /** The acceleration, if all of it is constant. Free flight then follows the parabola exactly. */
  steadyAcceleration: VECTOR,
  linearDamping: SCALAR,
  angularDamping: SCALAR,
  /** The time for which an acceleration counts in a substep, under those. */
  linearSpan: SCALAR,
  angularSpan: SCALAR,
  /** The substep over those. Its solver body is so many times as heavy, since its constraints' forces count for as long. */
  linearHeft: SCALAR,
  angularHeft: SCALAR,
  /** The velocity that it would have in this substep without its constraints. */
  unconstrained: MOTION,
  /** What its constraints added to that in the last substep. */
  push: MOTION,
  /** The turn that it is to be set back by, summed over the hits of one moment. */
  setback: SPIN,
};

export const GYROSCOPE = { solverBody: SCALAR, inertia: TENSOR };

/** Every constraint starts with the addresses of its solver bodies. One that is not dynamic is written to `WASTE`. */
const POINTERS = { readA: SCALAR, readB: SCALAR, writeA: SCALAR, writeB: SCALAR };

/** A contact's bundle starts with these, and goes on with its record. */
export const CONTACT_HEAD = {
  ...POINTERS,
  /** The address of that record in the table of contacts. */
  record: SCALAR,
  /** The sum of the normal forces. */
  pressure: SCALAR,
  /** That, summed over the substeps so far. */
  impulse: SCALAR,
  /** 1 if a point may strike in this substep. */
  striking: SCALAR,
};

export const RESISTANCE = {
  ...POINTERS,
  /** The address of the contact's `pressure`. */
  contact: SCALAR,
  normal: VECTOR,
  rollingArm: SCALAR,
  spinArm: SCALAR,
  torque: SPIN,
};

/** A part of a joint, as things stand at the start of the step. Each form uses some of these. */
export const PART = {
  ...POINTERS,
  /** From each body's centre to its anchor, and from A's anchor to B's. */
  armA: VECTOR,
  armB: VECTOR,
  offset: VECTOR,
  tautness: SCALAR,
  /** The share of an error that it aims to undo in a substep. */
  bias: SCALAR,
  law: SCALAR,
  maxForce: SCALAR,
  /** As in the table of parts. */
  force: VECTOR,
  /** What it does to B in the end. */
  total: VECTOR,
  torque: SPIN,
  /** A pin, the commonest part, uses none of the rest. */
  axisA: VECTOR,
  axisB: VECTOR,
  angle: SCALAR,
  low: SCALAR,
  high: SCALAR,
  stiffness: SCALAR,
  damping: SCALAR,
  speed: SCALAR,
};

/** The byte address of a record that nothing reads in earnest. Unused lanes are zeroed, so they point here too. */
export const WASTE = 0;

export const FIRST_UNIFORM = 48;

/** Numbers that are the same for all lanes, by their index among the floats. */
export const UNIFORM = {
  substep: FIRST_UNIFORM,
  substepRate: FIRST_UNIFORM + 1,
  substeps: FIRST_UNIFORM + 2,
  /** `unitsPerMeter`. */
  meter: FIRST_UNIFORM + 3,
  /** How far gravity can close a gap in one substep. */
  fall: FIRST_UNIFORM + 4,
  /** 1 once the joints' rows have been built in this step. */
  hasRows: FIRST_UNIFORM + 5,
  /** Each is a bias and a mass scale, as `setSoftness` writes them. */
  contactSoftness: FIRST_UNIFORM + 6,
  jointSoftness: FIRST_UNIFORM + 8,
  dragSoftness: FIRST_UNIFORM + 10,
  /** `SQUEEZE_RATE`, for a step of this length. */
  squeezeRate: FIRST_UNIFORM + 12,
};

/** Integers for the phases, by their index: the effort being solved, the floats at which things start, and the slabs. */
export const PLAN = {
  effort: FIRST_UNIFORM + 13,
  firstRecord: FIRST_UNIFORM + 14,
  firstSolverBody: FIRST_UNIFORM + 15,
  firstBodyLane: FIRST_UNIFORM + 16,
  slabs: FIRST_UNIFORM + 17,
  slabAxis: FIRST_UNIFORM + 18,
  /** From this colour on, a constraint belongs to the border wherever it is. */
  borderColour: FIRST_UNIFORM + 19,
};

/** In place of an effort, if all islands have the same. */
export const EVERY_EFFORT = -1;

/** From this index on are the byte addresses of the arrays that compiled code uses. */
export const DIRECTORY = 68;
/** From these on are the scratch objects of the direct solver, those of the narrow phase, and its outcomes, which end the header. */
export const SCRATCH = 256;
const NARROW_SCRATCH = 2048;
export const OUTCOMES = 15360;
export const HEADER = 19456;
/** For each module: its place among the workers' rooms, and the floats between which the caller's scratch objects lie. */
export const ROOMS = { direct: [0, SCRATCH, NARROW_SCRATCH], narrow: [1, NARROW_SCRATCH, OUTCOMES] };

export const layoutsFor = (dimensions: Dimensions) => ({
  solverBody: layOut(SOLVER_BODY, dimensions, LANES),
  body: layOut(BODY, dimensions),
  gyroscope: layOut(GYROSCOPE, dimensions),
  ends: layOut(POINTERS, dimensions),
  contactHead: layOut(CONTACT_HEAD, dimensions),
  resistance: layOut(RESISTANCE, dimensions),
  part: layOut(PART, dimensions),
});

export type Layouts = ReturnType<typeof layoutsFor>;
