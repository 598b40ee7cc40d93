/**
 * Vectors, quaternions and symmetric matrices of lanes. All have three dimensions: a planar vector is one
 * whose z is the known number 0, and the terms that it would take part in fold away.
 */
import {
  abs,
  add,
  clamp,
  div,
  ifLess,
  inverse,
  max,
  min,
  mul,
  neg,
  sign,
  sqrt,
  square,
  sub,
  sum,
} from './arithmetic.ts';
import type { Lane } from './graph.ts';

export type Lanes = readonly Lane[];

export const ZERO: Lanes = [0, 0, 0];
export const AXES: readonly Lanes[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** The row and column of each entry of a symmetric matrix, in the order in which they are kept. */
export const ENTRIES = [0, 4, 8, 1, 2, 5].map((at) => [Math.floor(at / 3), at % 3]);

/** Stands in for a length of zero under a division. It is a normal float32, and so is its inverse. */
const TINY = 1e-30;

export const plus = (a: Lanes, b: Lanes): Lanes => a.map((x, i) => add(x, b[i]));
export const minus = (a: Lanes, b: Lanes): Lanes => a.map((x, i) => sub(x, b[i]));
export const negated = (a: Lanes): Lanes => a.map(neg);
export const scaled = (a: Lanes, factor: Lane): Lanes => a.map((x) => mul(x, factor));
export const plusScaled = (a: Lanes, b: Lanes, factor: Lane): Lanes => plus(a, scaled(b, factor));
export const dot = (a: Lanes, b: Lanes): Lane => sum(a.map((x, i) => mul(x, b[i])));

export function length(a: Lanes): Lane {
  const unknown = a.filter((x) => x !== 0);
  return unknown.length === 1 ? abs(unknown[0]) : sqrt(dot(a, a));
}

export const normalized = (a: Lanes): Lanes => scaled(a, div(1, max(length(a), TINY)));

export function cross([ax, ay, az]: Lanes, [bx, by, bz]: Lanes): Lanes {
  return [sub(mul(ay, bz), mul(az, by)), sub(mul(az, bx), mul(ax, bz)), sub(mul(ax, by), mul(ay, bx))];
}

/** Σ weights[i] · vectors[i]. */
export const combination = (vectors: readonly Lanes[], weights: Lanes): Lanes =>
  vectors.map((vector, i) => scaled(vector, weights[i])).reduce(plus, ZERO);

/** `ifLess` for each component. */
export const eachIfLess = (a: Lane, b: Lane, then: Lanes, otherwise: Lanes): Lanes =>
  then.map((x, i) => ifLess(a, b, x, otherwise[i]));

export function clampLength(a: Lanes, limit: Lane): Lanes {
  if (a.length === 1) return [clamp(a[0], neg(limit), limit)];
  // In this form JavaScript takes the root only when it must.
  return scaled(a, ifLess(square(limit), dot(a, a), div(limit, sqrt(dot(a, a))), 1));
}

/** Unit vectors across a unit vector: one if it is planar, else two (Duff and others, 2017). */
export function tangentsOf([x, y, z]: Lanes): Lanes[] {
  if (z === 0) return [[neg(y), x, 0]];
  const side = sign(z);
  const a = div(-1, add(side, z));
  const b = mul(mul(x, y), a);
  return [
    [add(1, mul(mul(side, square(x)), a)), mul(side, b), neg(mul(side, x))],
    [b, add(side, mul(square(y), a)), neg(y)],
  ];
}

/** A symmetric matrix, given as xx, yy, zz, xy, xz, yz, times a vector. */
export function transformed([xx, yy, zz, xy, xz, yz]: Lanes, a: Lanes): Lanes {
  return [dot([xx, xy, xz], a), dot([xy, yy, yz], a), dot([xz, yz, zz], a)];
}

/** The inverse of a positive definite matrix; in the plane, if its zz is the known 0. It is scaled first, to stay in float32's range. */
export function inverted(matrix: Lanes): Lanes {
  const unit = inverse(add(matrix[0], matrix[1]));
  const [xx, yy, given, xy, xz, yz] = scaled(matrix, unit);
  const zz = given === 0 ? 1 : given;
  const [x, y, z] = [
    [xx, xy, xz],
    [xy, yy, yz],
    [xz, yz, zz],
  ];
  const [first, second, third] = [cross(y, z), cross(z, x), cross(x, y)];
  const cofactors = [first[0], second[1], given === 0 ? 0 : third[2], first[1], first[2], second[2]];
  return scaled(cofactors, mul(unit, inverse(dot(x, first))));
}

/** The turn `second` after the turn `first`. */
export function product(second: Lanes, first: Lanes): Lanes {
  const [a, b] = [second.slice(0, 3), first.slice(0, 3)];
  return [...plus(combination([a, b], [first[3], second[3]]), cross(a, b)), sub(mul(second[3], first[3]), dot(a, b))];
}

export const conjugate = ([x, y, z, w]: Lanes): Lanes => [neg(x), neg(y), neg(z), w];

/** The x, y and z axes after a turn. */
export function axesOf([x, y, z, w]: Lanes): Lanes[] {
  const twice = (a: Lane, b: Lane): Lane => mul(add(a, a), b);
  const diagonal = (a: Lane, b: Lane): Lane => sub(1, add(twice(a, a), twice(b, b)));
  return [
    [diagonal(y, z), add(twice(x, y), twice(z, w)), sub(twice(x, z), twice(y, w))],
    [sub(twice(x, y), twice(z, w)), diagonal(x, z), add(twice(y, z), twice(x, w))],
    [add(twice(x, z), twice(y, w)), sub(twice(y, z), twice(x, w)), diagonal(x, y)],
  ];
}

export const rotated = (a: Lanes, rotation: Lanes): Lanes => combination(axesOf(rotation), a);

/** R·T·Rᵀ, for the rotation R that has these axes. */
export function turnedTensor(tensor: Lanes, axes: readonly Lanes[]): Lanes {
  const rows = [0, 1, 2].map((k) => axes.map((axis) => axis[k]));
  return ENTRIES.map(([i, j]) => dot(rows[i], transformed(tensor, rows[j])));
}

export const unrotated = (a: Lanes, rotation: Lanes): Lanes => axesOf(rotation).map((axis) => dot(axis, a));

/** The quaternion of a rotation vector, scaled so that its w is 1. */
export function unscaledTurn(turn: Lanes): Lanes {
  const xx = mul(0.25, dot(turn, turn));
  const tangentOverAngle = [31 / 2835, 17 / 630, 1 / 15, 1 / 6, 1 / 2].reduce<Lane>((a, c) => add(mul(a, xx), c), 0);
  return [...scaled(turn, min(tangentOverAngle, 1e6)), 1];
}

/**
 * A rotation turned further by a rotation vector. With x half the angle, the turn is (tan x, 1) normalised;
 * the series of tan x gives the angle to 6e-5 up to one radian, and never passes half a turn.
 */
export const turnedBy = (rotation: Lanes, turn: Lanes): Lanes => normalized(product(unscaledTurn(turn), rotation));
