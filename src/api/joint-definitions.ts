/** The checks of what `addJoint` takes, and the way from anchors and axes in the world to frames on the bodies. */
import {
  anything,
  boolean,
  type Check,
  type Checks,
  finite,
  isRecord,
  nonNegative,
  numberWhere,
  oneOf,
  positive,
  record,
  text,
  wrongType,
} from '../checks/checks.ts';
import { type AnyVector, direction } from '../checks/vectors.ts';
import { turnOf } from '../edits/turns.ts';
import { X_AXIS, Y_AXIS } from '../math/axes.ts';
import { between, conjugate, loadedQuat, multiply, NO_TURN, Quat, rotate, unrotate, type XYZW } from '../math/quat.ts';
import { add, cross, isZero, length, loaded, normalize, ORIGIN, subtract, toVec, Vec, type XYZ } from '../math/vec.ts';
import { originOf } from '../state/bodies.ts';
import type { FrameSpec, JointSpec, JointType, LimitsSpec, SpringSpec } from '../state/joints.ts';
import type { State } from '../state/state.ts';
import type { Dialect } from './dialect.ts';
import type { Dimension } from './dimension.ts';

/** The sine of the least angle between a wheel's axis and its axle. */
const LEAST_SINE = 1e-3;

/** An infinite end is the same as none. */
function limitsOf(end: Check<number>): Check<LimitsSpec> {
  const ends = record({}, { min: end, max: end });
  return (value, path) => {
    if (!isRecord(value)) return wrongType(path, 'an object { min, max }', value);
    const open = { ...(value.min === -Infinity && { min: null }), ...(value.max === Infinity && { max: null }) };
    const checked = ends({ ...value, ...open }, path);
    if ((checked.min ?? -Infinity) <= (checked.max ?? Infinity)) return checked;
    throw new RangeError(
      `${path}.min must be at most ${path}.max, but got ${checked.min} and ${checked.max}. Swap them.`,
    );
  };
}

const byStiffness = record({ stiffness: nonNegative }, { damping: nonNegative, target: finite });
const byFrequency = record({ frequency: nonNegative }, { dampingRatio: nonNegative, target: finite });
const spring: Check<SpringSpec> = (value, path) =>
  isRecord(value) && (value.frequency ?? value.dampingRatio) !== undefined
    ? byFrequency(value, path)
    : byStiffness(value, path);

const driven = { limits: limitsOf(finite), motor: record({ speed: finite, maxForce: nonNegative }, {}), spring };
const halfTurn = numberWhere('an angle from −π to π', (angle) => Math.abs(angle) <= Math.PI);
const swing = numberWhere('an angle from 0 to π', (angle) => angle >= 0 && angle <= Math.PI);

/** A definition after its checks. */
export interface CheckedJoint extends Omit<JointSpec, 'localFrameA' | 'localFrameB'> {
  readonly a?: unknown;
  readonly b: unknown;
  readonly userData?: unknown;
  readonly localFrameA?: Partial<FrameSpec>;
  readonly localFrameB?: Partial<FrameSpec>;
  readonly anchor?: AnyVector;
  readonly anchorA?: AnyVector;
  readonly anchorB?: AnyVector;
  readonly axis?: AnyVector;
  readonly axle?: AnyVector;
  readonly target?: AnyVector;
  readonly angle?: number;
}

export interface JointChecks {
  readonly definition: Check<CheckedJoint>;
  /** The check of each field that can be assigned, by the joint's type. */
  readonly settings: Readonly<Partial<Record<JointType, Checks>>>;
}

export function jointChecks<D extends Dimension>({ vector, turned, space }: Dialect<D>): JointChecks {
  const [axis, anchor] = [direction(vector), vector];
  const frame = record({}, { position: vector, ...turned });
  const inSpace = (checks: Checks): Checks => (space.dimensions === 3 ? checks : {});
  const common = { name: text, collide: boolean, breakForce: nonNegative };
  // For each type: what only its definition has, and what can also be assigned.
  const types: Partial<Record<JointType, [Checks, Checks]>> = {
    hinge: [{ anchor, angle: finite, ...inSpace({ axis }) }, driven],
    slider: [{ anchor, axis }, driven],
    distance: [
      { anchorA: anchor, anchorB: anchor },
      { ...driven, limits: limitsOf(nonNegative), length: nonNegative },
    ],
    weld: [{ anchor }, {}],
    wheel: [
      { anchor, axis, angle: finite, ...inSpace({ axle: axis, localAxle: axis }) },
      { ...driven, ...inSpace({ steer: finite }) },
    ],
    ...(space.dimensions === 3 && {
      ball: [
        { anchor, axis },
        { swing, twist: limitsOf(halfTurn) },
      ],
    }),
    drag: [{ anchor, target: vector }, { maxForce: positive }],
  };
  const type = oneOf(Object.keys(types));
  const byType = new Map(
    Object.entries(types).map(([name, [placing, settings]]) => {
      const bodies: Checks = name === 'drag' ? {} : { a: anything };
      const optional = {
        ...bodies,
        ...placing,
        localFrameA: frame,
        localFrameB: frame,
        ...settings,
        ...common,
        userData: anything,
      };
      return [name, record({ type, b: anything }, optional)];
    }),
  );
  return {
    definition(value, path) {
      if (!isRecord(value)) return wrongType(path, 'an object', value);
      return (byType.get(type(value.type, `${path}.type`)) as Check<unknown>)(value, path) as CheckedJoint;
    },
    settings: Object.fromEntries(
      Object.entries(types).map(([name, [, settings]]) => [name, { ...settings, ...common }]),
    ),
  };
}

/** Where a frame's anchor is in the world. */
export function anchorInWorld({ bodies }: State, body: number, { position }: FrameSpec): Vec {
  const arm = rotate(new Vec(), toVec(position), loadedQuat(bodies.rotation, body));
  return add(arm, arm, originOf(new Vec(), bodies, body));
}

export function frameAt<D extends Dimension>(dialect: Dialect<D>, position: XYZ, turn: XYZW): FrameSpec {
  return Object.freeze({ position: dialect.fromVector(position), ...dialect.fromTurn(turn) });
}

function frameOn<D extends Dimension>(
  dialect: Dialect<D>,
  { bodies }: State,
  body: number,
  anchor: AnyVector,
  turn: XYZW,
): FrameSpec {
  const rotation = loadedQuat(bodies.rotation, body);
  const offset = subtract(new Vec(), toVec(anchor), originOf(new Vec(), bodies, body));
  return frameAt(
    dialect,
    unrotate(offset, offset, rotation),
    multiply(new Quat(), conjugate(rotation, rotation), turn),
  );
}

function required<T>(value: T | undefined, key: string, type: string): T {
  if (value !== undefined) return value;
  throw new TypeError(
    `joint.${key} must be given for a ${type} joint, as a vector in the world; or else give localFrameA and localFrameB.`,
  );
}

/** The turn in the world whose x is the joint's axis. */
function turnFor(state: State, { type, axis, anchor }: CheckedJoint, b: number): XYZW {
  const needed = type === 'slider' || (type === 'hinge' && state.space.dimensions === 3);
  let along: XYZ = type === 'wheel' ? Y_AXIS : X_AXIS;
  if (axis || needed) along = toVec(required(axis, 'axis', type));
  else if (type === 'ball' && anchor) along = subtract(new Vec(), loaded(state.bodies.center, b), toVec(anchor));
  return isZero(along) ? NO_TURN : between(X_AXIS, normalize(new Vec(), along));
}

type Frames = Pick<JointSpec, 'localFrameA' | 'localFrameB' | 'localAxle'>;

function framesFromWorld<D extends Dimension>(
  dialect: Dialect<D>,
  state: State,
  joint: CheckedJoint,
  a: number,
  b: number,
): Frames {
  const { type } = joint;
  const turn = turnFor(state, joint, b);
  const [anchorA, anchorB] = (['anchorA', 'anchorB'] as const).map((key) =>
    type === 'distance' ? required(joint[key], key, type) : required(joint.anchor, 'anchor', type),
  );
  const frames = {
    localFrameA: frameOn(dialect, state, a, anchorA, turn),
    localFrameB: frameOn(dialect, state, b, anchorB, turn),
  };
  if (type !== 'wheel' || state.space.dimensions === 2) return frames;
  const axle = normalize(new Vec(), toVec(required(joint.axle, 'axle', type)));
  return { ...frames, localAxle: dialect.fromVector(unrotate(axle, axle, turn)) };
}

function givenFrames<D extends Dimension>(dialect: Dialect<D>, joint: CheckedJoint): Frames {
  const clash = (['anchor', 'anchorA', 'anchorB', 'axis', 'axle'] as const).find((key) => joint[key]);
  if (clash)
    throw new TypeError(
      `joint.${clash} cannot be given with local frames, which already place the joint. Give one or the other.`,
    );
  const [localFrameA, localFrameB] = (['localFrameA', 'localFrameB'] as const).map((key): FrameSpec => {
    if (!joint[key]) return wrongType(`joint.${key}`, 'given when the other frame is', joint[key]);
    return Object.freeze({ ...frameAt(dialect, ORIGIN, NO_TURN), ...joint[key] });
  });
  const steerable = joint.type === 'wheel' && dialect.space.dimensions === 3;
  return { localFrameA, localFrameB, ...(steerable && { localAxle: joint.localAxle ?? dialect.fromVector(Y_AXIS) }) };
}

/** Throws if the fields of a spec, each right by itself, make no joint together. */
export function checkJointSpec(spec: JointSpec): JointSpec {
  const { type, length: rest, limits, spring, motor, localAxle } = spec;
  if (type === 'distance' && rest === 0 && !limits && !spring && !motor) {
    throw new RangeError(
      'joint.length must be above 0 for a rod, but got 0. To hold two points together, use a hinge or a ball joint.',
    );
  }
  if (localAxle && length(cross(new Vec(), X_AXIS, normalize(new Vec(), toVec(localAxle)))) < LEAST_SINE) {
    throw new RangeError(
      'joint.axle must not lie along joint.axis: a wheel rides on the axis and turns about the axle.',
    );
  }
  return spec;
}

/** The spec of a definition, for the bodies in these rows as they stand. */
export function jointSpecOf<D extends Dimension>(
  dialect: Dialect<D>,
  state: State,
  joint: CheckedJoint,
  a: number,
  b: number,
): JointSpec {
  const { a: _a, b: _b, userData, anchor, anchorA, anchorB, axis, axle, target, angle, ...settings } = joint;
  const frames =
    joint.localFrameA || joint.localFrameB ? givenFrames(dialect, joint) : framesFromWorld(dialect, state, joint, a, b);
  const spec = {
    ...settings,
    ...frames,
    ...(target && { localFrameA: frameAt(dialect, toVec(target), turnOf(frames.localFrameA)) }),
  };
  if (spec.type !== 'distance' || spec.length !== undefined) return checkJointSpec(spec);
  const apart = subtract(
    new Vec(),
    anchorInWorld(state, b, spec.localFrameB),
    anchorInWorld(state, a, spec.localFrameA),
  );
  return checkJointSpec({ ...spec, length: length(apart) });
}
