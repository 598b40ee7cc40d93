/**
 * Friction over the patch between a contact's points, whose arm is that of an even pressure. Sliding and twisting share one
 * bound, the ellipsoidal limit surface of Howe and Cutkosky (1996): a box that spins is easier to push, and both stop together.
 */
import { abs, add, div, ifLess, inverse, max, min, mul, sqrt, square, sub, sum } from '../../../lanes/arithmetic.ts';
import { uniform } from '../../../lanes/bundle.ts';
import type { Lane } from '../../../lanes/graph.ts';
import {
  clampLength,
  combination,
  cross,
  dot,
  eachIfLess,
  type Lanes,
  length,
  minus,
  plus,
  plusScaled,
  scaled,
} from '../../../lanes/vectors.ts';
import type { CONTACT } from '../../../state/contacts.ts';
import type { Places } from '../../../state/places.kernel.ts';
import { LARGEST, LINE_SPREAD } from '../../../state/tolerances.ts';
import { UNIFORM } from '../memory/layouts.ts';
import { angularOf, linearOf, SUBSTEP_RATE, type WideScope } from '../memory/wide.kernel.ts';
import {
  along,
  type Both,
  type Friction,
  linearJacobian,
  push,
  type Row,
  readBoth,
  response,
  rowOf,
} from '../rows.kernel.ts';

/** Of the greatest distance from a contact's first point to another. One that is higher than the lowest by this much takes no part in friction. */
const FRICTION_BAND = 0.02;
/** In newtons. A load that has only begun to spread through a pile can be so slight that its inverse overflows a float32. */
const LEAST_PRESSURE = 1e-30;
/** The points of an upright capsule leave an arm of mere rounding, and the mass of its row would overflow. */
const LEAST_ARM = 1e-12;

export interface Patch {
  /** The weights of the points that are down. */
  readonly shares: Lanes;
  /** Where friction acts: at the centre of the last step's pressure, or else at the mean of those points. */
  readonly center: Lanes;
  /** At which friction acts against twisting. */
  readonly arm: Lane;
}

export function patchOf(anchors: readonly Lanes[], gaps: Lanes, forces: Lanes, normal: Lanes, spread: Lane): Patch {
  if (anchors.length === 1) return { shares: [1], center: anchors[0], arm: 0 };
  const lowest = gaps.reduce(min);
  const spans = anchors.slice(1).map((anchor, i) => {
    const between = minus(anchor, anchors[0]);
    return i === 0 ? dot(between, between) : ifLess(gaps[i + 1], LARGEST / 2, dot(between, between), 0);
  });
  const band = max(mul(sqrt(spans.reduce(max)), FRICTION_BAND), 1e-20);
  const weights = gaps.map((gap) => max(sub(band, sub(gap, lowest)), 0));
  const shares = scaled(weights, div(1, sum(weights)));
  const middle = combination(anchors, shares);
  const distances = anchors.map((anchor) => length(cross(minus(anchor, middle), normal)));
  // 0 for two points, and 1 for four.
  const fullness = max(sub(2, mul(dot(shares, shares), 4)), 0);
  const pressure = sum(forces);
  const center = eachIfLess(LEAST_PRESSURE, pressure, combination(anchors, scaled(forces, inverse(pressure))), middle);
  const arm = mul(dot(shares, distances), add(LINE_SPREAD, mul(sub(spread, LINE_SPREAD), fullness)));
  return { shares, center, arm: ifLess(LEAST_ARM, arm, arm, 0) };
}

/**
 * Friction stays at the patch's centre for the step, while the pressure moves among the points, and among the pieces of a floor.
 * So where a patch slides on a level, a point's row also applies the torque about the normal that its share of friction has from there.
 * Returns a function that makes the row of the point at some anchors.
 */
export function followPressure(
  scope: WideScope,
  contact: Places<typeof CONTACT>,
  { arm }: Patch,
  center: Both,
  pressure: Lane,
): (anchors: Both) => Row {
  const [normal, friction, inverseMass] = [
    contact.normal.get(),
    contact.friction.value,
    readBoth(scope, 'inverseMass'),
  ];
  if (scope.dimensions === 2 || arm === 0) return (anchors) => rowOf(linearJacobian(normal, anchors), inverseMass);
  const { a, b } = readBoth(scope, 'moved');
  const at = (motion: Lanes, anchor: Lanes): Lanes => plus(linearOf(motion), cross(angularOf(motion), anchor));
  const slip = minus(minus(at(b, center.b), at(a, center.a)), contact.drift.get());
  const aside = cross(normal, slip);
  const twisting = mul(arm, dot(normal, angularOf(minus(b, a))));
  // What friction could stop within the step may not slide to its end.
  const borne = add(mul(pressure, add(inverseMass.a[0], inverseMass.b[0])), mul(uniform(UNIFORM.fall), SUBSTEP_RATE));
  const braking = mul(friction, add(mul(borne, uniform(UNIFORM.substeps)), abs(dot(normal, slip))));
  const share = ifLess(square(braking), dot(aside, aside), mul(friction, inverse(length([...aside, twisting]))), 0);
  // Between loose bodies a blow soon turns the slip, and the torque would then add energy.
  const drag = scaled(aside, ifLess(0, mul(inverseMass.a[0], inverseMass.b[0]), 0, share));
  return (anchors) => {
    const jacobian = linearJacobian(normal, anchors);
    const lever = sub(dot(drag, anchors.b), dot(drag, center.b));
    const [armA, armB] = [jacobian.armA, jacobian.armB].map((own) => plusScaled(own, normal, lever));
    return { ...rowOf({ axis: normal, armA, armB }, inverseMass), ...jacobian };
  };
}

/** Friction against twisting, as a force at the patch's arm. */
export interface Twist extends Friction {
  /** The speed that a unit of it gives along each row of sliding. */
  readonly couplings: Lanes;
  /** One mass for all three rows, small enough for any direction among them. */
  readonly sharedMass: Lane;
}

export function coupleTwist(scope: WideScope, twisting: Friction, sliding: Friction): Twist {
  const couplings = sliding.rows.map((row) => response(twisting.rows[0], row));
  const greatest = max(inverse(twisting.mass), inverse(sliding.mass));
  const sharedMass = inverse(add(greatest, sum(couplings.map(abs))));
  return { ...twisting, couplings: scope.keepAll(couplings), sharedMass: scope.keep(sharedMass) };
}

/**
 * Each row takes the force that would stop it, if those are within the bound. Else all take a step with one mass, and are
 * clipped. With unequal masses, friction would not come to oppose the slip.
 */
export function solvePatch(sliding: Friction, twist: Twist, velocity: Both, limit: Lane): void {
  const [rows, forces] = [
    [...twist.rows, ...sliding.rows],
    [...twist.forces, ...sliding.forces],
  ];
  const old = forces.map((force) => force.get());
  const slips = rows.map((row, i) => sub(along(row, velocity), i === 0 ? 0 : sliding.targets[i - 1]));
  const stop = mul(twist.mass, slips[0]);
  const stops = twist.couplings.map((coupling, i) => mul(sliding.mass, sub(slips[i + 1], mul(coupling, stop))));
  const sticking = minus(old, [stop, ...stops]);
  const slipping = minus(old, scaled(slips, twist.sharedMass));
  clampLength(eachIfLess(mul(limit, limit), dot(sticking, sticking), slipping, sticking), limit).forEach((total, i) => {
    forces[i].set(total);
    push(rows[i], velocity, sub(total, old[i]));
  });
}

/** The force against twisting that a patch starts with. */
export const startingTwist = ({ arm }: Patch, force: Lane): Lane => ifLess(0, arm, force, 0);
