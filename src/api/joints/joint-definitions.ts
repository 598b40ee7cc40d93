/** The checks of what `addJoint` takes. */
import {
  anything,
  boolean,
  type Check,
  type Checks,
  finite,
  isRecord,
  listOf,
  nonNegative,
  numberWhere,
  oneOf,
  positive,
  record,
  text,
  wrongType,
} from '../../checks/checks.ts';
import { type AnyVector, direction, quaternion } from '../../checks/vectors.ts';
import { X_AXIS } from '../../math/axes.ts';
import { cross, length, normalize, toVec, Vec } from '../../math/vec.ts';
import type {
  AxisName,
  FrameSpec,
  JointSpec,
  JointType,
  LimitsSpec,
  RangeSpec,
  SpringSpec,
} from '../../state/joints.ts';
import type { Dialect } from '../dialect.ts';
import type { Dimension } from '../dimension.ts';

/** The sine of the least angle between a wheel's axis and its axle. */
const LEAST_SINE = 1e-3;
const MOST_RANGES = 32;
/** Beyond this either way, the slower side of a gear or pulley is lost in the rounding of the faster. */
const MOST_RATIO = 1e6;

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

/** With these fields beside its rates. */
function springOf(others: Checks): Check<SpringSpec> {
  const optional = { ...others, maxForce: nonNegative };
  const byStiffness = record({ stiffness: nonNegative }, { damping: nonNegative, perMass: boolean, ...optional });
  const byFrequency = record({ frequency: nonNegative }, { dampingRatio: nonNegative, ...optional });
  return (value, path) =>
    isRecord(value) && (value.frequency ?? value.dampingRatio) !== undefined
      ? byFrequency(value, path)
      : byStiffness(value, path);
}

const motorOf = (speed: Check<unknown>): Check<unknown> => record({ speed, maxForce: nonNegative }, {});
const drives = {
  limits: limitsOf(finite),
  motor: motorOf(finite),
  spring: springOf({ target: finite, speed: finite }),
};
const driven = { ...drives, friction: nonNegative };

const [drivenAxis, plainAxis] = [record({}, drives), oneOf(['locked', 'free'])];
const genericAxis: Check<unknown> = (value, path) => (isRecord(value) ? drivenAxis : plainAxis)(value, path);

function genericSettings(names: readonly AxisName[]): Checks {
  const fields = record({ axes: listOf(oneOf(names), 1, 3) }, { min: anything, max: anything, spring: springOf({}) });
  const range: Check<RangeSpec> = (value, path) => {
    const { min, max, ...rest } = fields(value, path);
    const { axes } = rest;
    if (new Set(axes).size < axes.length || new Set(axes.map((name) => name.startsWith('about'))).size > 1)
      throw new RangeError(
        `${path}.axes must be different axes that all slide or all turn, but got ${axes.join(', ')}.`,
      );
    return Object.freeze({ ...rest, ...limitsOf(axes.length > 1 ? nonNegative : finite)({ min, max }, path) });
  };
  return {
    axes: record({}, Object.fromEntries(names.map((name) => [name, genericAxis]))),
    ranges: listOf(range, 0, MOST_RANGES),
  };
}

const halfTurn = numberWhere('an angle from −π to π', (angle) => Math.abs(angle) <= Math.PI);
const swing = numberWhere('an angle from 0 to π', (angle) => angle >= 0 && angle <= Math.PI);

const inRatio = (size: number): boolean => size >= 1 / MOST_RATIO && size <= MOST_RATIO;
const gearRatio = numberWhere('a number of either sign, from 0.000001 to 1,000,000 in size', (ratio) =>
  inRatio(Math.abs(ratio)),
);
const ropeRatio = numberWhere('a number from 0.000001 to 1,000,000', inRatio);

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
  /** The same, but that a gear has frames too. */
  readonly spec: Check<CheckedJoint>;
  /** The check of each field that can be assigned, by the joint's type. */
  readonly settings: Readonly<Partial<Record<JointType, Checks>>>;
}

export function jointChecks<D extends Dimension>({ vector, turned, space }: Dialect<D>): JointChecks {
  const [axis, anchor] = [direction(vector), vector];
  const frame = record({}, { position: vector, ...turned });
  const inSpace = (checks: Checks): Checks => (space.dimensions === 3 ? checks : {});
  const common = { name: text, collide: boolean, breakForce: nonNegative, breakTorque: nonNegative };
  // For each type: what only its definition has, and what can also be assigned.
  const types: Partial<Record<JointType, [Checks, Checks]>> = {
    hinge: [{ anchor, angle: finite, ...inSpace({ axis }) }, driven],
    slider: [{ anchor, axis }, driven],
    distance: [
      { anchorA: anchor, anchorB: anchor },
      { ...driven, limits: limitsOf(nonNegative), length: nonNegative },
    ],
    weld: [{ anchor }, { spring: springOf({}) }],
    wheel: [
      { anchor, axis, angle: finite, ...inSpace({ axle: axis, localAxle: axis }) },
      { ...driven, ...inSpace({ steer: finite }) },
    ],
    ...(space.dimensions === 3 && {
      ball: [
        { anchor, axis },
        {
          swing,
          twist: limitsOf(halfTurn),
          friction: nonNegative,
          motor: motorOf(vector),
          spring: springOf({ target: quaternion }),
        },
      ],
    }),
    drag: [{ anchor, target: vector }, { maxForce: positive }],
    generic: [
      { anchor, axis, angle: finite },
      genericSettings(space.dimensions === 2 ? ['x', 'y', 'about'] : ['x', 'y', 'z', 'aboutX', 'aboutY', 'aboutZ']),
    ],
    gear: [{}, { ratio: gearRatio }],
    pulley: [
      { anchorA: anchor, anchorB: anchor },
      { overA: vector, overB: vector, ratio: ropeRatio, length: nonNegative },
    ],
  };
  const type = oneOf(Object.keys(types));
  const frames = { localFrameA: frame, localFrameB: frame };
  const required: Partial<Record<string, Checks>> = {
    gear: { joints: listOf(anything, 2, 2) },
    pulley: { b: anything, overA: vector, overB: vector },
  };
  function checkOf(gearFrames: Checks): Check<CheckedJoint> {
    const byType = new Map(
      Object.entries(types).map(([name, [placing, settings]]) => {
        const bodies: Checks =
          name === 'gear'
            ? { a: anything, b: anything, ...gearFrames }
            : { ...(name !== 'drag' && { a: anything }), ...frames };
        const optional = { ...bodies, ...placing, ...settings, ...common, userData: anything };
        return [name, record({ type, ...(required[name] ?? { b: anything }) }, optional)];
      }),
    );
    return (value, path) => {
      if (!isRecord(value)) return wrongType(path, 'an object', value);
      return (byType.get(type(value.type, `${path}.type`)) as Check<unknown>)(value, path) as CheckedJoint;
    };
  }
  return {
    definition: checkOf({}),
    spec: checkOf(frames),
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
