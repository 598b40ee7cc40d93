/** How a joint's dynamic bodies answer to it. */
import { X_AXIS, Y_AXIS, Z_AXIS } from '../math/axes.ts';
import { loadedQuat, rotate } from '../math/quat.ts';
import { addPointMass, leastMoment, loadTensor, Tensor, transform } from '../math/tensor.ts';
import { cross, dot, length, loaded, Vec, type XYZ } from '../math/vec.ts';
import { DYNAMIC } from '../state/bodies.ts';
import { isAngular, PART_FORMS } from '../state/joints.ts';
import type { PartPlan } from '../state/part-plans.ts';
import type { State } from '../state/state.ts';

interface End {
  readonly body: number;
  readonly mass: number;
  readonly inertia: Tensor;
  readonly anchor: Vec;
  readonly frames: Float64Array;
}

function dynamicEnds({ joints, bodies }: State, joint: number): End[] {
  return [0, 1].flatMap((side) => {
    const body = joints.body[2 * joint + side];
    if (bodies.type[body] !== DYNAMIC) return [];
    const [anchors, frames] = side ? [joints.anchorB, joints.turnFrameB] : [joints.anchorA, joints.turnFrameA];
    const inertia = loadTensor(new Tensor(), bodies.inertia, body);
    return [{ body, mass: bodies.mass[body], inertia, anchor: loaded(anchors, joint), frames }];
  });
}

/** Sets its `size` and `tautness`. */
export function deriveResponse(state: State, joint: number): void {
  const { joints, bodies, space, settings } = state;
  const spec = joints.spec[joint];
  const span = space.jointTypes[spec.type].span?.(spec) ?? 0;
  const ends = dynamicEnds(state, joint);
  let [tautness, size, arms] = [0, Number.POSITIVE_INFINITY, span];
  for (const { body, mass, inertia, anchor } of ends) {
    const arm = length(anchor);
    // About the axes across the arm, which are those that a pull along it shakes.
    const along = arm > 0 ? dot(anchor, transform(new Vec(), inertia, anchor)) / (arm * arm) : 0;
    const moment = space.dimensions === 2 ? inertia.zz : (inertia.xx + inertia.yy + inertia.zz - along) / 2;
    tautness += arm / moment + (span > 0 ? 2 / (mass * span) : 0);
    size = Math.min(size, bodies.size[body]);
    arms += arm;
  }
  joints.tautness[joint] = tautness;
  joints.size[joint] = ends.length > 0 ? Math.max(size, arms) : settings.unitsPerMeter;
}

/** The mean of the two greatest principal moments about the anchor. For a beam, those are the ones that it bends with. */
function bendingMoment({ mass, inertia, anchor }: End): number {
  const whole = addPointMass(inertia, mass, anchor);
  return (whole.xx + whole.yy + whole.zz - leastMoment(whole)) / 2;
}

/** The bodies' reduced mass, or for a part that turns their reduced inertia about the anchor. */
function reducedMass(state: State, joint: number, { form, about }: PartPlan): number {
  const axes = about ? [about] : form === 'twist' ? [X_AXIS] : [Y_AXIS, Z_AXIS];
  const momentOf = ({ mass, inertia, anchor, frames }: End, local: XYZ): number => {
    const axis = state.space.dimensions === 2 ? Z_AXIS : rotate(new Vec(), local, loadedQuat(frames, joint));
    const across = cross(new Vec(), anchor, axis);
    return dot(axis, transform(new Vec(), inertia, axis)) + mass * dot(across, across);
  };
  let inverse = 0;
  for (const end of dynamicEnds(state, joint)) {
    if (!isAngular(PART_FORMS.indexOf(form))) inverse += 1 / end.mass;
    else if (about === null) inverse += 1 / bendingMoment(end);
    else inverse += axes.length / axes.reduce((total, axis) => total + momentOf(end, axis), 0);
  }
  return inverse > 0 ? 1 / inverse : 0;
}

/** A part's stiffness and damping. */
export function springRates(state: State, joint: number, plan: PartPlan): [number, number] {
  if (!plan.spring) return [0, 0];
  const { stiffness, damping = 0, frequency = 0, dampingRatio = 0, perMass } = plan.spring;
  const mass = stiffness === undefined || perMass ? reducedMass(state, joint, plan) : 1;
  const rate = 2 * Math.PI * frequency;
  return stiffness === undefined
    ? [mass * rate * rate, 2 * mass * rate * dampingRatio]
    : [mass * stiffness, mass * damping];
}
