/** Leaves that measure joints, and load their parts into the working memory. */
import { add, atan2, div, ifLess, max, min, mul, sign, sub, sum } from '../../lanes/arithmetic.ts';
import type { Lane } from '../../lanes/graph.ts';
import type { Leaf } from '../../lanes/leaf.ts';
import {
  conjugate,
  cross,
  dot,
  eachIfLess,
  type Lanes,
  length,
  minus,
  plus,
  product,
  rotated,
  scaled,
  ZERO,
} from '../../lanes/vectors.ts';
import { jointColumns, type PartForm, partColumns } from '../../state/joints.ts';
import type { Scope } from '../../state/places.kernel.ts';
import { EASING_RATE, SQUEEZE_RATE } from '../../state/tolerances.ts';
import { LANES, layoutsFor, PART } from './layouts.ts';
import { moverAt } from './transfer.kernel.ts';

const JOINT = 'joints: Joints, joint: number, bodies: Bodies, a: number, b: number';

/** The twist of one frame from the other, and what the bodies' spins add to it in a step. */
const measureTwist: Leaf<Scope> = {
  parameters: `out: Twist, ${JOINT}, step: { readonly dt: number }`,
  body(scope) {
    const [joint, a, b] = [scope.row('joints', jointColumns, 'joint'), scope.body('a'), scope.body('b')];
    const frameA = product(a.rotation.get(), joint.turnFrameA.get());
    const between = product(conjugate(frameA), product(b.rotation.get(), joint.turnFrameB.get()));
    const [axis, sine] = scope.dimensions === 2 ? [[0, 0, 1], between[2]] : [rotated([1, 0, 0], frameA), between[0]];
    const side = sign(between[3]);
    scope.number('out.angle').value = mul(2, atan2(mul(side, sine), mul(side, between[3])));
    const spin = minus(b.angularVelocity.get(), a.angularVelocity.get());
    scope.number('out.turn').value = mul(dot(axis, spin), scope.number('step.dt').value);
  },
};

/** It writes only what the form's kernels read. */
const loadPart = (form: PartForm): Leaf<Scope> => ({
  parameters: `floats: Float32Array, lane: number, parts: Parts, part: number, ${JOINT}`,
  body(scope) {
    const [joint, part] = [scope.row('joints', jointColumns, 'joint'), scope.row('parts', partColumns, 'part')];
    const lane = scope.record('floats', 'lane', PART, layoutsFor(scope.dimensions).part, LANES);
    const [a, b] = [scope.body('a'), scope.body('b')];
    const [turnA, turnB] = [a.rotation.get(), b.rotation.get()];
    const [axisA, axisB] = [rotated(part.axisA.get(), turnA), rotated(part.axisB.get(), turnB)];
    if (form === 'align') lane.axisB.set(axisB);
    else if (form === 'twist' || form === 'bend') {
      if (scope.dimensions === 3) lane.axisB.set(axisB);
      lane.angle.value = form === 'twist' ? joint.angle.value : atan2(length(cross(axisA, axisB)), dot(axisA, axisB));
    } else {
      const [armA, armB] = [rotated(joint.anchorA.get(), turnA), rotated(joint.anchorB.get(), turnB)];
      lane.armA.set(armA);
      lane.armB.set(armB);
      lane.offset.set(minus(plus(b.center.get(), armB), plus(a.center.get(), armA)));
      lane.tautness.value = joint.tautness.value;
    }
    lane.law.value = part.law.value;
    lane.maxForce.value = part.maxForce.value;
    lane.force.set(part.force.get());
    if (form === 'pin') return;
    lane.axisA.set(axisA);
    if (form === 'align') return;
    lane.low.value = part.low.value;
    lane.high.value = part.high.value;
    lane.stiffness.value = joint.stiffness.value;
    lane.damping.value = joint.damping.value;
  },
});

/** Keeps a part's force, and adds what it does to B to its joint's. */
const storePart = (first: boolean): Leaf<Scope> => ({
  parameters: 'floats: Float32Array, lane: number, parts: Parts, part: number, joints: Joints, joint: number',
  body(scope) {
    const joint = scope.row('joints', jointColumns, 'joint');
    const lane = scope.record('floats', 'lane', PART, layoutsFor(scope.dimensions).part, LANES);
    scope.row('parts', partColumns, 'part').force.set(lane.force.get());
    joint.force.set(plus(first ? ZERO : joint.force.get(), lane.total.get()));
    joint.torque.set(plus(first ? ZERO : joint.torque.get(), lane.torque.get()));
  },
});

/** Lowers a body's inverse inertia to what one of its joints can bear, unless another has lowered it further. */
const steadyLink: Leaf<Scope> = {
  parameters:
    'floats: Float32Array, mover: number, bodies: Bodies, body: number, joints: Joints, joint: number, pace: Pace',
  body(scope) {
    const { mobility } = moverAt(scope, 'mover');
    const [slide, ...turn] = mobility.get();
    const whip = scope.row('joints', jointColumns, 'joint').whip.value;
    const bearable = scaled(
      scope.body('body').inverseInertia.get(),
      div(1, mul(whip, scope.number('pace.substep').value)),
    );
    const trace = (tensor: Lanes): Lane => sum(tensor.slice(0, 3));
    mobility.set([slide, ...eachIfLess(trace(bearable), trace(turn), bearable, turn)]);
  },
};

/** Notes how hard a joint's force squeezes and shakes its bodies. */
const weighJoint: Leaf<Scope> = {
  parameters: JOINT,
  body(scope) {
    const joint = scope.row('joints', jointColumns, 'joint');
    const [load, squeeze] = [length(joint.force.get()), joint.squeeze.value];
    const give = div(add(scope.body('a').inverseMass.value, scope.body('b').inverseMass.value), joint.size.value);
    const easing = ifLess(
      0,
      min(scope.body('a').inverseMass.value, scope.body('b').inverseMass.value),
      SQUEEZE_RATE,
      EASING_RATE,
    );
    const change = sub(mul(load, give), squeeze);
    joint.squeeze.value = add(squeeze, max(mul(change, SQUEEZE_RATE), mul(change, easing)));
    joint.whip.value = max(mul(load, joint.tautness.value), mul(joint.whip.value, sub(1, easing)));
  },
};

export const jointLeaves = {
  measureTwist,
  loadTwistPart: loadPart('twist'),
  loadBendPart: loadPart('bend'),
  loadAlignPart: loadPart('align'),
  loadLinePart: loadPart('slide'),
  loadPinPart: loadPart('pin'),
  storeFirstPart: storePart(true),
  storeNextPart: storePart(false),
  steadyLink,
  weighJoint,
};
