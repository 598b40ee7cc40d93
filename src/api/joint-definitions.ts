/** The checks of what `addJoint` takes. */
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
import { X_AXIS } from '../math/axes.ts';
import { cross, length, normalize, toVec, Vec } from '../math/vec.ts';
import type { FrameSpec, JointSpec, JointType, LimitsSpec, SpringSpec } from '../state/joints.ts';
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

const driven = {
  limits: limitsOf(finite),
  motor: record({ speed: finite, maxForce: nonNegative }, {}),
  spring,
  friction: nonNegative,
};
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
        { swing, twist: limitsOf(halfTurn), friction: nonNegative },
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
