/** The way from a joint's anchors and axes in the world to its frames on the bodies. */
import { type Checks, wrongType } from '../../checks/checks.ts';
import type { Dimension } from '../../checks/dimension.ts';
import type { AnyVector } from '../../checks/vectors.ts';
import { turnOf } from '../../edits/turns.ts';
import { X_AXIS, Y_AXIS } from '../../math/axes.ts';
import {
  between,
  conjugate,
  loadedQuat,
  multiply,
  NO_TURN,
  Quat,
  rotate,
  unrotate,
  type XYZW,
} from '../../math/quat.ts';
import { add, isZero, length, loaded, normalize, ORIGIN, subtract, toVec, Vec, type XYZ } from '../../math/vec.ts';
import { originOf } from '../../state/bodies.ts';
import type { JointChecks } from '../../state/joint-type.ts';
import type { FrameSpec, JointSpec } from '../../state/joints.ts';
import type { State } from '../../state/state.ts';
import type { Conversions } from '../conversions.ts';
import type { CheckedJoint } from './joint-definitions.ts';

/** Where a frame's anchor is in the world. */
export function anchorInWorld({ bodies }: State, body: number, { position }: FrameSpec): Vec {
  const arm = rotate(new Vec(), toVec(position), loadedQuat(bodies.rotation, body));
  return add(arm, arm, originOf(new Vec(), bodies, body));
}

export function frameAt<D extends Dimension>(conversions: Conversions<D>, position: XYZ, turn: XYZW): FrameSpec {
  return Object.freeze({ position: conversions.fromVector(position), ...conversions.fromTurn(turn) });
}

function frameOn<D extends Dimension>(
  conversions: Conversions<D>,
  { bodies }: State,
  body: number,
  anchor: AnyVector,
  turn: XYZW,
): FrameSpec {
  const rotation = loadedQuat(bodies.rotation, body);
  const offset = subtract(new Vec(), toVec(anchor), originOf(new Vec(), bodies, body));
  return frameAt(
    conversions,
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
  const { space, bodies } = state;
  const toCenter = anchor ? subtract(new Vec(), loaded(bodies.center, b), toVec(anchor)) : X_AXIS;
  const usual = space.jointTypes[type].axis?.(space.dimensions === 3, toCenter);
  const along = axis || usual === null ? toVec(required(axis, 'axis', type)) : (usual ?? X_AXIS);
  return isZero(along) ? loadedQuat(bodies.rotation, b) : between(X_AXIS, normalize(new Vec(), along));
}

type Frames = Pick<JointSpec, 'localFrameA' | 'localFrameB' | 'localAxle'>;

function framesFromWorld<D extends Dimension>(
  conversions: Conversions<D>,
  state: State,
  joint: CheckedJoint,
  placing: Checks,
  a: number,
  b: number,
): Frames {
  const { type } = joint;
  const turn = turnFor(state, joint, b);
  const [anchorA, anchorB] = (['anchorA', 'anchorB'] as const).map((key) =>
    placing[key] ? required(joint[key], key, type) : required(joint.anchor, 'anchor', type),
  );
  const frames = {
    localFrameA: frameOn(conversions, state, a, anchorA, turn),
    localFrameB: frameOn(conversions, state, b, anchorB, turn),
  };
  if (!placing.axle) return frames;
  const axle = normalize(new Vec(), toVec(required(joint.axle, 'axle', type)));
  return { ...frames, localAxle: conversions.fromVector(unrotate(axle, axle, turn)) };
}

function givenFrames<D extends Dimension>(conversions: Conversions<D>, joint: CheckedJoint, placing: Checks): Frames {
  const clash = Object.keys(placing).find((key) => key in joint);
  if (clash)
    throw new TypeError(
      `joint.${clash} cannot be given with local frames, which already place the joint. Give one or the other.`,
    );
  const [localFrameA, localFrameB] = (['localFrameA', 'localFrameB'] as const).map((key): FrameSpec => {
    if (!joint[key]) return wrongType(`joint.${key}`, 'given when the other frame is', joint[key]);
    return Object.freeze({ ...frameAt(conversions, ORIGIN, NO_TURN), ...joint[key] });
  });
  return {
    localFrameA,
    localFrameB,
    ...(placing.axle && { localAxle: joint.localAxle ?? conversions.fromVector(Y_AXIS) }),
  };
}

/** The spec of a definition, for the bodies in these rows as they stand. */
export function jointSpecOf<D extends Dimension>(
  conversions: Conversions<D>,
  state: State,
  joint: CheckedJoint,
  fields: JointChecks,
  a: number,
  b: number,
): JointSpec {
  const { a: _a, b: _b, userData, anchor, anchorA, anchorB, axis, axle, target, angle, ...settings } = joint;
  const frames =
    joint.localFrameA || joint.localFrameB
      ? givenFrames(conversions, joint, fields.placing)
      : framesFromWorld(conversions, state, joint, fields.placing, a, b);
  const spec = {
    ...settings,
    ...frames,
    ...(target && { localFrameA: frameAt(conversions, toVec(target), turnOf(frames.localFrameA)) }),
  };
  return fields.settings.length && spec.length === undefined ? { ...spec, length: lengthOf(state, spec, a, b) } : spec;
}

/** The distance between its anchors, or a pulley's length of rope. */
export function lengthOf(state: State, spec: JointSpec, a: number, b: number): number {
  const [onA, onB] = [anchorInWorld(state, a, spec.localFrameA), anchorInWorld(state, b, spec.localFrameB)];
  const { overA, overB, ratio = 1 } = spec;
  const apart = (from: XYZ, to: XYZ): number => length(subtract(new Vec(), to, from));
  return overA && overB ? apart(onA, toVec(overA)) + ratio * apart(onB, toVec(overB)) : apart(onA, onB);
}
