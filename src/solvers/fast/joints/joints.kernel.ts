/**
 * The kernels of the parts that joints are assembled from. Their rows are built again in each substep.
 *
 * A row aims not at a speed of zero but at the one that cancels the curve of its measure over the substep, as in SHAKE
 * (Ryckaert, Ciccotti and Berendsen, 1977). A swinging body then keeps its speed when its joint turns it.
 */
import { add, clamp, div, ifLess, inverse, max, min, mul, neg, square, sub } from '../../../lanes/arithmetic.ts';
import { type KernelSet, uniform, variableField } from '../../../lanes/bundle.ts';
import { type Lane, trace } from '../../../lanes/graph.ts';
import {
  AXES,
  clampLength,
  combination,
  cross,
  dot,
  ENTRIES,
  eachIfLess,
  inverted,
  type Lanes,
  length,
  minus,
  normalized,
  plus,
  plusScaled,
  rotated,
  scaled,
  tangentsOf,
  transformed,
  ZERO,
} from '../../../lanes/vectors.ts';
import type { Dimensions } from '../../../math/layout.ts';
import { LIMIT, MOTOR, type WideForm } from '../../../state/joints.ts';
import type { Places } from '../../../state/places.kernel.ts';
import { PART, UNIFORM } from '../memory/layouts.ts';
import { angularOf, linearOf, SUBSTEP, SUBSTEP_RATE, softnessAt, WideScope } from '../memory/wide.kernel.ts';
import {
  along,
  angularJacobian,
  type Both,
  type Jacobian,
  keepRow,
  linearJacobian,
  push,
  type Row,
  readBoth,
  recallRow,
  response,
  rowOf,
  withVelocities,
} from '../rows.kernel.ts';

const JOINT_SOFTNESS = softnessAt(UNIFORM.jointSoftness);
const FIRMNESS = JOINT_SOFTNESS.massScale;
/** That of the spring which a rigid joint is, for each unit of a row's mass. */
const RIGID_STIFFNESS = mul(mul(JOINT_SOFTNESS.bias, SUBSTEP_RATE), div(FIRMNESS, sub(1, FIRMNESS)));
const DRAG = softnessAt(UNIFORM.dragSoftness);
const HAS_ROWS = uniform(UNIFORM.hasRows);

type Input = Places<typeof PART>;

/** The two anchors in this substep. */
interface Anchors {
  readonly arms: Both;
  /** From A's to B's, with its rate of change and the part of its acceleration that turning alone gives. */
  readonly offset: Lanes;
  readonly rate: Lanes;
  readonly bend: Lanes;
}

function anchorsOf(input: Input, turn: Both, moved: Both, velocity: Both): Anchors {
  const arms = { a: rotated(input.armA.get(), turn.a), b: rotated(input.armB.get(), turn.b) };
  const swept = minus(minus(arms.b, input.armB.get()), minus(arms.a, input.armA.get()));
  const [swingA, swingB] = [cross(angularOf(velocity.a), arms.a), cross(angularOf(velocity.b), arms.b)];
  return {
    arms,
    offset: plus(input.offset.get(), plus(linearOf(minus(moved.b, moved.a)), swept)),
    rate: plus(linearOf(minus(velocity.b, velocity.a)), minus(swingB, swingA)),
    bend: minus(cross(angularOf(velocity.b), swingB), cross(angularOf(velocity.a), swingA)),
  };
}

/** What a part of one row measures: its value, and its second derivative at constant velocities. Angles leave the value out. */
interface Measure {
  readonly jacobian: Jacobian;
  readonly value?: Lane;
  readonly curvature: Lane;
}

function measureOf(form: WideForm, scope: WideScope, input: Input, moved: Both, velocity: Both): Measure {
  const turn = readBoth(scope, 'turn');
  const [axisA, axisB] = [rotated(input.axisA.get(), turn.a), rotated(input.axisB.get(), turn.b)];
  if (form === 'bend') return { jacobian: angularJacobian(normalized(cross(axisA, axisB))), curvature: 0 };
  if (form === 'twist') {
    const axis =
      scope.dimensions === 2 ? AXES[2] : scaled(plus(axisA, axisB), div(1, max(add(1, dot(axisA, axisB)), 0.1)));
    return { jacobian: angularJacobian(axis), curvature: 0 };
  }
  const { arms, offset, rate, bend } = anchorsOf(input, turn, moved, velocity);
  if (form === 'distance') {
    const value = length(offset);
    const axis = eachIfLess(0, value, normalized(offset), AXES[1]);
    const across = length(plusScaled(rate, axis, neg(dot(axis, rate))));
    // No more than the anchors could gain in a substep, which matters when they nearly meet.
    const turning = min(mul(square(across), inverse(value)), mul(across, SUBSTEP_RATE));
    return { jacobian: linearJacobian(axis, arms), value, curvature: add(dot(axis, bend), turning) };
  }
  const sway = cross(angularOf(velocity.a), axisA);
  return {
    jacobian: linearJacobian(axisA, { a: plus(arms.a, offset), b: arms.b }),
    value: dot(axisA, offset),
    curvature: add(dot(axisA, bend), dot(sway, plusScaled(cross(offset, angularOf(velocity.a)), rate, 2))),
  };
}

/** The lead is gone when a chain's fastest shake turns by the root of the inverse of this in a substep: 0.22 rad. */
const SHAKE_DAMPING = 20;

/**
 * How far a row must be ahead, for each unit of its curvature. In a taut chain of light links that is nothing: the loss
 * is then small, as the substeps are short, and it falls on the fast shakes that would otherwise grow.
 */
function leadOf(input: Input, inverseMass: Both, force: Lane): Lane {
  const shake = mul(mul(force, input.tautness.value), square(SUBSTEP));
  const share = ifLess(0, min(inverseMass.a[0], inverseMass.b[0]), max(sub(1, mul(shake, SHAKE_DAMPING)), 0), 1);
  return mul(mul(SUBSTEP, -0.5), share);
}

/** Keeps new rows, and moves the forces that the bodies already feel from the old rows to them. At first there are none. */
function renewRows(scope: WideScope, rows: readonly Row[], forces: Lanes, velocity: Both, renewed = forces): Row[] {
  const kept = rows.map((row) => keepRow(scope, row));
  const relieved = { ...velocity };
  kept.forEach((row, i) => void push(recallRow(scope, row), relieved, neg(forces[i])));
  for (const side of ['a', 'b'] as const) velocity[side] = eachIfLess(0, HAS_ROWS, relieved[side], velocity[side]);
  rows.forEach((row, i) => void push(row, velocity, renewed[i]));
  return kept;
}

/** In one iteration: force = preload + gain · (the change that brings the free speed between `low` and `high`). */
interface Law {
  readonly low: Lane;
  readonly high: Lane;
  readonly gain: Lane;
  readonly preload: Lane;
}

/** A spring's ω² times the square of the substep, up to which it is explicit and loses no energy. */
const FOLLOWED = 0.25;

/**
 * The stiffness and damping that a spring is solved with. Two iterations do not settle a web of springs, and what they leave
 * grows unless each is as mild as a rigid joint: no stiffer, and beyond `FOLLOWED` no quicker to undo its error.
 */
function bearableRates({ stiffness, damping }: Input, mass: Lane): [Lane, Lane] {
  const stiffest = mul(mass, RIGID_STIFFNESS);
  const share = ifLess(stiffest, stiffness.value, mul(stiffest, inverse(stiffness.value)), 1);
  const borne = mul(stiffness.value, share);
  const unfollowed = sub(mul(borne, SUBSTEP), mul(mass, FOLLOWED));
  return [borne, max(mul(damping.value, share), div(unfollowed, JOINT_SOFTNESS.bias))];
}

/** The laws of the two iterations. A limit undoes its error only in `solve`; motors and springs are the same in both. */
function lawsOf(input: Input, value: Lane, drift: Lane, give: Lane, bias: Lane): Law[] {
  const [law, low, high] = [input.law.value, input.low.value, input.high.value];
  const byLaw = (limit: Lane, motor: Lane, spring: Lane): Lane =>
    ifLess(law, LIMIT + 0.5, limit, ifLess(law, MOTOR + 0.5, motor, spring));
  const [speed, mass] = [input.speed.value, inverse(give)];
  const [stiffness, damping] = bearableRates(input, mass);
  const yielding = div(1, add(1, mul(damping, give)));
  const preload = byLaw(0, 0, mul(mul(stiffness, sub(low, value)), yielding));
  return [true, false].map((solving) => {
    const allowed = (gap: Lane): Lane => mul(max(gap, mul(gap, solving ? bias : 0)), SUBSTEP_RATE);
    const [below, above] = [sub(value, low), sub(high, value)];
    const [least, most] = [neg(allowed(below)), allowed(above)];
    // Beyond one end, the other end's room is of no use: a rod has both ends in one place.
    const speeds = ifLess(low, high, 0, 1);
    const held = ifLess(below, 0, least, most);
    const firm = solving ? ifLess(0, min(below, above), 1, FIRMNESS) : 1;
    // A motor drives no further than its joint's limits, so that no strength can force them.
    const driven = clamp(speed, min(least, 0), max(most, 0));
    return {
      low: add(drift, byLaw(ifLess(0, speeds, held, least), driven, speed)),
      high: add(drift, byLaw(ifLess(0, speeds, held, most), driven, speed)),
      gain: byLaw(mul(mass, firm), mass, mul(damping, yielding)),
      preload,
    };
  });
}

/** Says what the part does to B. */
function report(output: Input, force: Lanes, torque: Lanes): void {
  output.total.set(force);
  output.torque.set(torque);
}

function partScope(dimensions: Dimensions): { scope: WideScope; input: Input; output: Input } {
  const scope = new WideScope(dimensions, (layouts) => layouts.part.end);
  return { scope, input: scope.inputs(PART, scope.layouts.part), output: scope.variables(PART, scope.layouts.part) };
}

export function rowPartKernels(dimensions: Dimensions, form: WideForm): KernelSet {
  const { scope, input, output } = partScope(dimensions);
  const force = variableField(scope.layouts.part.force);
  const angular = form === 'twist' || form === 'bend';
  let [row, give, pulling, laws]: [Row, Lane, Lane, Law[]] = [] as never;

  function refresh(velocity: Both): void {
    const [moved, inverseMass, old] = [readBoth(scope, 'moved'), readBoth(scope, 'inverseMass'), force.get()];
    const measure = measureOf(form, scope, input, moved, velocity);
    const fresh = rowOf(measure.jacobian, inverseMass);
    [row] = renewRows(scope, [fresh], [old], velocity);
    // An angle goes on from its value at the start of the step, along the row of each substep.
    const value = measure.value ?? add(output.angle.value, ifLess(0, HAS_ROWS, along(recallRow(scope, row), moved), 0));
    if (angular) output.angle.value = sub(value, along(fresh, moved));
    give = scope.keep(response(fresh));
    // A spring that is slack above its low end only pushes.
    if (form === 'slide')
      pulling = scope.keep(ifLess(MOTOR, input.law.value, ifLess(input.low.value, input.high.value, 0, -1), -1));
    const drift = mul(measure.curvature, leadOf(input, inverseMass, length([old])));
    laws = lawsOf(input, value, drift, response(fresh), angular ? JOINT_SOFTNESS.bias : input.bias.value).map((law) => {
      const [low, high, gain, preload] = scope.keepAll([law.low, law.high, law.gain, law.preload]);
      return { low, high, gain, preload };
    });
  }

  const iteration =
    (index: number) =>
    (velocity: Both): void => {
      const [{ low, high, gain, preload }, old, limit] = [laws[index], force.get(), input.maxForce.value];
      const free = sub(along(row, velocity), mul(old, give));
      const least = form === 'slide' ? mul(limit, pulling) : neg(limit);
      const total = clamp(add(preload, mul(gain, sub(clamp(free, low, high), free))), least, limit);
      force.set(total);
      push(row, velocity, sub(total, old));
    };

  const kernels = {
    refresh: trace(() => withVelocities(scope, refresh)),
    solve: trace(() => withVelocities(scope, iteration(0))),
    relax: trace(() => withVelocities(scope, iteration(1))),
    finish: trace(() =>
      angular
        ? report(output, ZERO, scaled(row.armB, force.get()))
        : report(output, scaled(row.axis, force.get()), ZERO),
    ),
  };
  return { kernels, fields: scope.size };
}

/** Holds two anchors together. Its rows are solved as one block. */
export function pinKernels(dimensions: Dimensions): KernelSet {
  const { scope, input, output } = partScope(dimensions);
  const axes = AXES.slice(0, dimensions);
  const ifSpring = (spring: Lane, limit: Lane): Lane => ifLess(MOTOR, input.law.value, spring, limit);
  let [rows, mass, targets, massScale]: [Row[], Lanes, Lanes[], Lanes] = [] as never;

  function refresh(velocity: Both): void {
    const { arms, offset, bend } = anchorsOf(input, readBoth(scope, 'turn'), readBoth(scope, 'moved'), velocity);
    const old = output.force.get();
    const inverseMass = readBoth(scope, 'inverseMass');
    const fresh = axes.map((axis) => rowOf(linearJacobian(axis, arms), inverseMass));
    rows = renewRows(scope, fresh, old, velocity);
    mass = scope.keepAll(inverted(ENTRIES.map(([i, j]) => (j < dimensions ? response(fresh[i], fresh[j]) : 0))));
    const drift = scaled(bend, leadOf(input, inverseMass, length(old)));
    const pulling = (bias: Lane): Lanes => scope.keepAll(plusScaled(drift, offset, neg(mul(bias, SUBSTEP_RATE))));
    targets = [pulling(ifSpring(DRAG.bias, input.bias.value)), pulling(ifSpring(DRAG.bias, 0))];
    massScale = scope.keepAll([ifSpring(DRAG.massScale, FIRMNESS), ifSpring(DRAG.massScale, 1)]);
  }

  const iteration =
    (index: number) =>
    (velocity: Both): void => {
      const old = output.force.get();
      const speeds = combination(
        axes,
        rows.map((row) => along(row, velocity)),
      );
      const rigid = plus(old, transformed(mass, minus(targets[index], speeds)));
      const total = clampLength(scaled(rigid, massScale[index]), input.maxForce.value);
      output.force.set(total);
      rows.forEach((row, k) => void push(row, velocity, sub(total[k], old[k])));
    };

  const kernels = {
    refresh: trace(() => withVelocities(scope, refresh)),
    solve: trace(() => withVelocities(scope, iteration(0))),
    relax: trace(() => withVelocities(scope, iteration(1))),
    finish: trace(() => report(output, output.force.get(), ZERO)),
  };
  return { kernels, fields: scope.size };
}

/**
 * Keeps an axis on each body in line, in 3D. Its two rows do not turn with the bodies about that axis: rows that did
 * would feed a wobble once the bodies spun by half a radian in a substep.
 */
export function alignKernels(): KernelSet {
  const { scope, input, output } = partScope(3);
  const forces = [scope.variable(), scope.variable()];
  let [rows, mass, targets]: [Row[], Lanes, Lanes] = [] as never;

  function refresh(velocity: Both): void {
    const [turn, inverseMass, torque] = [readBoth(scope, 'turn'), readBoth(scope, 'inverseMass'), output.force.get()];
    const [axisA, axisB] = [rotated(input.axisA.get(), turn.a), rotated(input.axisB.get(), turn.b)];
    const tangents = tangentsOf(axisA);
    const fresh = tangents.map((tangent) => rowOf(angularJacobian(tangent), inverseMass));
    const [before, after] = [forces.map((force) => force.get()), tangents.map((tangent) => dot(tangent, torque))];
    rows = renewRows(scope, fresh, before, velocity, after);
    forces.forEach((force, k) => void force.set(after[k]));
    mass = scope.keepAll(inverted([response(fresh[0]), response(fresh[1]), 0, response(fresh[0], fresh[1]), 0, 0]));
    const correction = scaled(cross(axisB, axisA), mul(JOINT_SOFTNESS.bias, SUBSTEP_RATE));
    targets = scope.keepAll(tangents.map((tangent) => dot(tangent, correction)));
  }

  const iteration =
    (aims: Lanes, massScale: Lane) =>
    (velocity: Both): void => {
      const old = forces.map((force) => force.get());
      const change = transformed(mass, [...rows.map((row, k) => sub(aims[k], along(row, velocity))), 0]);
      const wanted = old.map((force, k) => mul(add(force, change[k]), massScale));
      clampLength(wanted, input.maxForce.value).forEach((total, k) => {
        forces[k].set(total);
        push(rows[k], velocity, sub(total, old[k]));
      });
    };

  const torque = (): Lanes =>
    combination(
      rows.map((row) => row.armB),
      forces.map((force) => force.get()),
    );
  const kernels = {
    refresh: trace(() => withVelocities(scope, refresh)),
    solve: trace(() => withVelocities(scope, iteration(targets, FIRMNESS))),
    relax: trace(() => withVelocities(scope, iteration([0, 0], 1))),
    total: trace(() => output.force.set(torque())),
    finish: trace(() => report(output, ZERO, output.force.get())),
  };
  return { kernels, fields: scope.size };
}
