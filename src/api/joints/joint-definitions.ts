/** The checks of what `addJoint` takes, put together from those of each type. */
import {
  anything,
  boolean,
  type Check,
  type Checks,
  finite,
  listOf,
  nonNegative,
  record,
  text,
  typed,
  wrongType,
} from '../../checks/checks.ts';
import type { Dimension } from '../../checks/dimension.ts';
import { type AnyVector, direction } from '../../checks/vectors.ts';
import type { JointChecks, JointType } from '../../state/joint-type.ts';
import { type FrameSpec, type JointSpec, WINDS } from '../../state/joints.ts';
import type { Conversions } from '../conversions.ts';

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

export interface JointDefinitions {
  readonly definition: Check<CheckedJoint>;
  /** A spec is a definition with no bodies, and with whole frames. */
  readonly spec: Check<JointSpec>;
  /** By type. */
  readonly fields: Readonly<Record<string, JointChecks>>;
}

export function jointDefinitions<D extends Dimension>({ vector, turned, space }: Conversions<D>): JointDefinitions {
  const vectors = { spatial: space.dimensions === 3, vector, axis: direction(vector) };
  const frame = record({}, { position: vector, ...turned });
  const common = { name: text, collide: boolean, breakForce: nonNegative, breakTorque: nonNegative };
  const fields: Record<string, JointChecks> = {};

  function checksOf(type: JointType, name: string): [Checks, Checks] {
    const { joins, flags = 0 } = type;
    const { placing, required, settings } = type.fields(vectors);
    fields[name] = { placing, required, settings: { ...settings, ...common } };
    const own = { ...placing, ...(flags & WINDS && { angle: finite }), ...settings, ...common, userData: anything };
    if (joins === 'joints')
      return [
        { joints: listOf(anything, 2, 2), ...required },
        { a: anything, b: anything, ...own },
      ];
    return [
      { b: anything, ...required },
      { ...(joins !== 'b' && { a: anything }), localFrameA: frame, localFrameB: frame, ...own },
    ];
  }

  const definition: Check<CheckedJoint> = typed('an object', space.jointTypes, checksOf);

  /** It keeps the frame that it was given. The checked copy has its rotation normalised, which might change a bit. */
  function wholeFrame(value: FrameSpec, path: string): FrameSpec {
    if (!frame(value, path).position) wrongType(path, 'a frame', value);
    for (const member of Object.values(value)) Object.freeze(member);
    return Object.freeze(value);
  }

  const spec: Check<JointSpec> = (value, path) => {
    const { localFrameA, localFrameB, ...rest } = value as JointSpec;
    const checked = {
      ...definition(rest, path),
      localFrameA: wholeFrame(localFrameA, `${path}.localFrameA`),
      localFrameB: wholeFrame(localFrameB, `${path}.localFrameB`),
    };
    space.jointTypes[checked.type].check?.(checked);
    // Scene files keep the order of its keys.
    return Object.fromEntries(
      Object.keys(value as object).flatMap((key) => (key in checked ? [[key, checked[key as 'type']]] : [])),
    ) as never;
  };
  return { definition, spec, fields };
}
