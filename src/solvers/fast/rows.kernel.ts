/**
 * Constraint rows. A row limits one speed of body B relative to body A: axis·(vB − vA) + armB·ωB − armA·ωA.
 * Contacts and joints are both made of them.
 */
import { abs, add, inverse, max, mul, neg, sub } from '../../lanes/arithmetic.ts';
import type { Variable } from '../../lanes/bundle.ts';
import type { Lane } from '../../lanes/graph.ts';
import { clampLength, cross, dot, type Lanes, minus, plusScaled, transformed, ZERO } from '../../lanes/vectors.ts';
import { angularOf, linearOf, type WideScope } from './memory/wide.kernel.ts';

export interface Jacobian {
  readonly axis: Lanes;
  readonly armA: Lanes;
  readonly armB: Lanes;
}

/** A Jacobian, with what a unit force along it does to each body in a substep. */
export interface Row extends Jacobian {
  readonly slideA: Lane;
  readonly slideB: Lane;
  readonly turnA: Lanes;
  readonly turnB: Lanes;
}

/** A quantity of each of two bodies. */
export interface Both {
  a: Lanes;
  b: Lanes;
}

/** Along `axis`, at a point that is at `anchors` from the two centres. */
export const linearJacobian = (axis: Lanes, anchors: Both): Jacobian => ({
  axis,
  armA: cross(anchors.a, axis),
  armB: cross(anchors.b, axis),
});

export const angularJacobian = (axis: Lanes): Jacobian => ({ axis: ZERO, armA: axis, armB: axis });

export function rowOf(jacobian: Jacobian, inverseMass: Both): Row {
  const [slideA, ...inverseInertiaA] = inverseMass.a;
  const [slideB, ...inverseInertiaB] = inverseMass.b;
  const [turnA, turnB] = [transformed(inverseInertiaA, jacobian.armA), transformed(inverseInertiaB, jacobian.armB)];
  return { ...jacobian, slideA, slideB, turnA, turnB };
}

function mapRow(row: Row, each: (lane: Lane) => Lane): Row {
  const [axis, armA, armB, turnA, turnB] = [row.axis, row.armA, row.armB, row.turnA, row.turnB].map((part) =>
    part.map(each),
  );
  return { axis, armA, armB, turnA, turnB, slideA: each(row.slideA), slideB: each(row.slideB) };
}

export const keepRow = (scope: WideScope, row: Row): Row => mapRow(row, (lane) => scope.keep(lane));

/** A kept row as it was before this run of the kernel that keeps it. */
export const recallRow = (scope: WideScope, row: Row): Row => mapRow(row, (lane) => scope.recall(lane));

/** The speed along `other` that a unit force along `row` gives. Their axes are the same unit vector, or at right angles. */
export function response(row: Row, other: Jacobian = row): Lane {
  const slides = row.axis === other.axis && row.axis.some((x) => x !== 0);
  return add(slides ? add(row.slideA, row.slideB) : 0, add(dot(other.armA, row.turnA), dot(other.armB, row.turnB)));
}

/** One mass for up to two rows at right angles, small enough for any direction between them (Gershgorin's bound). */
function sharedMass([first, second]: readonly Row[]): Lane {
  return inverse(second ? add(max(response(first), response(second)), abs(response(first, second))) : response(first));
}

export function along({ axis, armA, armB }: Jacobian, { a, b }: Both): Lane {
  return add(dot(axis, minus(linearOf(b), linearOf(a))), sub(dot(armB, angularOf(b)), dot(armA, angularOf(a))));
}

export function push(row: Row, velocity: Both, force: Lane): void {
  const pushed = (motion: Lanes, slide: Lane, turn: Lanes, by: Lane): Lanes => [
    ...plusScaled(linearOf(motion), row.axis, mul(slide, by)),
    ...plusScaled(angularOf(motion), turn, by),
  ];
  velocity.a = pushed(velocity.a, row.slideA, row.turnA, neg(force));
  velocity.b = pushed(velocity.b, row.slideB, row.turnB, force);
}

/** Rows that resist motion together, up to a limit on the size of their force: friction of any kind. */
export interface Friction {
  readonly rows: readonly Row[];
  readonly forces: readonly Variable[];
  readonly mass: Lane;
  /** The speeds that the rows aim at. */
  readonly targets: Lanes;
}

/** Sets up a friction constraint and applies the forces that it starts with. */
export function prepareFriction(
  scope: WideScope,
  rows: readonly Row[],
  starting: Lanes,
  velocity: Both,
  targets: Lanes = ZERO,
): Friction {
  const forces = rows.map(() => scope.variable());
  rows.forEach((row, i) => {
    forces[i].set(starting[i]);
    push(row, velocity, starting[i]);
  });
  return {
    rows: rows.map((row) => keepRow(scope, row)),
    forces,
    mass: scope.keep(sharedMass(rows)),
    targets: scope.keepAll(targets),
  };
}

/** Coulomb's law: the force that would stop the slip, clipped to a disc of radius `limit`. */
export function solveFriction({ rows, forces, mass, targets }: Friction, velocity: Both, limit: Lane): void {
  const old = forces.map((force) => force.get());
  const sticking = rows.map((row, i) => sub(old[i], mul(mass, sub(along(row, velocity), targets[i]))));
  clampLength(sticking, limit).forEach((total, i) => {
    forces[i].set(total);
    push(rows[i], velocity, sub(total, old[i]));
  });
}

export const readBoth = (scope: WideScope, member: Parameters<WideScope['read']>[1]): Both => ({
  a: scope.read(scope.layouts.ends.readA, member),
  b: scope.read(scope.layouts.ends.readB, member),
});

/** Runs `work` on the two bodies' velocities, and writes them back. */
export function withVelocities<T>(scope: WideScope, work: (velocity: Both) => T): T {
  const velocity = readBoth(scope, 'velocity');
  const result = work(velocity);
  scope.write(scope.layouts.ends.writeA, 'velocity', velocity.a);
  scope.write(scope.layouts.ends.writeB, 'velocity', velocity.b);
  return result;
}
