/** Leaves that carry the parts of joints into the working memory and back. */
import { add, atan2, div, ifLess, max, min, mul, sub, sum } from '../../../lanes/arithmetic.ts';
import type { Lane } from '../../../lanes/graph.ts';
import { type Leaf, load } from '../../../lanes/scalar.ts';
import { cross, dot, eachIfLess, type Lanes, length, minus, plus, rotated, scaled } from '../../../lanes/vectors.ts';
import type { Places, Scope } from '../../../state/places.kernel.ts';
import { EASING_RATE, SQUEEZE_RATE } from '../../../state/tolerances.ts';
import { PART, UNIFORM } from '../memory/layouts.ts';
import { FLOATS, laneAt, solverBodyAt, stepOf } from '../memory/work.kernel.ts';

/** The share by which a lax joint grows stiffer in a step. */
const STIFFENING = 0.02;

const LANE = 'floats: Float32Array, lane: number';
const [JOINT, ROW] = ['joints: Joints, joint: number', 'parts: Parts, row: number'];

const laneOf = (scope: Scope): Places<typeof PART> => laneAt(scope, 'lane', PART, ({ part }) => part);

/** In the world. */
const axisOf = (scope: Scope, side: 'a' | 'b'): Lanes =>
  rotated(scope.part('row')[side === 'a' ? 'axisA' : 'axisB'].get(), scope.body(side).rotation.get());

/**
 * A pull of F on an arm r shakes a link at ω² = F·r/I. Where that is still too fast for the substep, the link is given
 * just enough more inertia to be stable (after Andrews, Teichmann and Kry, 2017), unless another joint has given it more.
 */
const steadyLink: Leaf<Scope> = {
  parameters: `work: Work, floats: Float32Array, solverBody: number, ${JOINT}, bodies: Bodies, body: number`,
  body(scope) {
    const shake = mul(scope.joint('joint').whip.value, stepOf(scope).substep.value);
    const trace = (tensor: Lanes): Lane => sum(tensor.slice(0, 3));
    const { inverseMass } = solverBodyAt(scope, 'solverBody');
    const [slide, ...turn] = inverseMass.get();
    const bearable = scaled(scope.body('body').inverseInertia.get(), div(1, shake));
    inverseMass.set([slide, ...eachIfLess(trace(bearable), trace(turn), bearable, turn)]);
  },
};

const loadPartForce: Leaf<Scope> = {
  parameters: `${LANE}, ${ROW}`,
  body(scope) {
    const [part, lane] = [scope.part('row'), laneOf(scope)];
    lane.law.value = part.law.value;
    lane.maxForce.value = part.maxForce.value;
    lane.force.set(part.force.get());
  },
};

const loadPartArms: Leaf<Scope> = {
  parameters: `${LANE}, ${JOINT}, bodies: Bodies, a: number, b: number`,
  body(scope) {
    const [joint, lane, a, b] = [scope.joint('joint'), laneOf(scope), scope.body('a'), scope.body('b')];
    const [armA, armB] = [
      rotated(joint.anchorA.get(), a.rotation.get()),
      rotated(joint.anchorB.get(), b.rotation.get()),
    ];
    lane.armA.set(armA);
    lane.armB.set(armB);
    lane.offset.set(minus(plus(b.center.get(), armB), plus(a.center.get(), armA)));
    lane.tautness.value = joint.tautness.value;
    lane.bias.value = div(load(FLOATS, UNIFORM.jointSoftness), add(1, joint.laxity.value));
  },
};

const loadPartAngle: Leaf<Scope> = {
  parameters: `${LANE}, ${JOINT}, ${ROW}, bodies: Bodies, b: number`,
  body(scope) {
    laneOf(scope).angle.value = scope.joint('joint').angle.value;
    if (scope.dimensions === 3) laneOf(scope).axisB.set(axisOf(scope, 'b'));
  },
};

const loadPartBend: Leaf<Scope> = {
  parameters: `${LANE}, ${ROW}, bodies: Bodies, a: number, b: number`,
  body(scope) {
    const [axisA, axisB] = [axisOf(scope, 'a'), axisOf(scope, 'b')];
    if (scope.dimensions === 3) laneOf(scope).angle.value = atan2(length(cross(axisA, axisB)), dot(axisA, axisB));
  },
};

const loadPartLaw: Leaf<Scope> = {
  parameters: `${LANE}, ${ROW}, bodies: Bodies, a: number`,
  body(scope) {
    const [part, lane] = [scope.part('row'), laneOf(scope)];
    lane.axisA.set(axisOf(scope, 'a'));
    for (const name of ['low', 'high', 'stiffness', 'damping', 'speed'] as const) lane[name].value = part[name].value;
  },
};

/** After `loadPartLaw`. In its lane a motor has a `speed`, and the limits that it keeps to as `low` and `high`. */
const loadPartMotor: Leaf<Scope> = {
  parameters: `${LANE}, ${ROW}`,
  body(scope) {
    const [part, lane] = [scope.part('row'), laneOf(scope)];
    lane.speed.value = part.low.value;
    lane.low.value = part.least.value;
    lane.high.value = part.most.value;
  },
};

const storePart: Leaf<Scope> = {
  parameters: `${LANE}, ${JOINT}, ${ROW}`,
  body(scope) {
    const [{ force, torque }, lane] = [scope.joint('joint'), laneOf(scope)];
    scope.part('row').force.set(lane.force.get());
    force.set(plus(force.get(), lane.total.get()));
    torque.set(plus(torque.get(), lane.torque.get()));
  },
};

/** Notes how hard a joint's force squeezes and shakes its bodies. */
const weighJoint: Leaf<Scope> = {
  parameters: `${JOINT}, bodies: Bodies`,
  body(scope) {
    const joint = scope.joint('joint');
    const [a, b] = joint.body.get().map((body) => scope.body(body).inverseMass.value);
    const [force, squeeze] = [length(joint.force.get()), joint.squeeze.value];
    const easing = ifLess(0, min(a, b), SQUEEZE_RATE, EASING_RATE);
    const change = sub(mul(force, div(add(a, b), joint.size.value)), squeeze);
    joint.squeeze.value = add(squeeze, max(mul(change, SQUEEZE_RATE), mul(change, easing)));
    joint.whip.value = max(mul(force, joint.tautness.value), mul(joint.whip.value, sub(1, easing)));
    joint.laxity.value = max(sub(mul(add(1, joint.laxity.value), 1 - STIFFENING), 1), 0);
  },
};

export const jointLeaves = {
  steadyLink,
  loadPartForce,
  loadPartArms,
  loadPartAngle,
  loadPartBend,
  loadPartLaw,
  loadPartMotor,
  storePart,
  weighJoint,
};
