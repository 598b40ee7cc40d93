/** Arithmetic on lanes. Only operations that IEEE 754 rounds exactly are offered, so every printer agrees. */
import { isNode, type Lane, type Node, pure } from './graph.ts';

const isNegated = (a: Lane): a is Node & { op: 'neg' } => isNode(a) && a.op === 'neg';

export function neg(a: Lane): Lane {
  if (!isNode(a)) return 0 - a;
  return a.op === 'neg' ? a.args[0] : pure('neg', [a]);
}

function commutative(op: 'add' | 'mul', a: Lane, b: Lane): Lane {
  return pure(op, isNode(b) && (!isNode(a) || b.id < a.id) ? [b, a] : [a, b]);
}

export function add(a: Lane, b: Lane): Lane {
  if (!isNode(a) && !isNode(b)) return a + b;
  if (a === 0 || b === 0) return a === 0 ? b : a;
  if (isNegated(a) && isNegated(b)) return neg(add(neg(a), neg(b)));
  if (isNegated(b)) return a === b.args[0] ? 0 : pure('sub', [a, neg(b)]);
  return isNegated(a) ? add(b, a) : commutative('add', a, b);
}

export const sub = (a: Lane, b: Lane): Lane => add(a, neg(b));

export function mul(a: Lane, b: Lane): Lane {
  if (a === 0 || b === 0) return 0;
  if (!isNode(a) && !isNode(b)) return a * b;
  if (a === 1 || b === 1) return a === 1 ? b : a;
  if (isNegated(a) || a === -1) return neg(mul(neg(a), b));
  if (isNegated(b) || b === -1) return neg(mul(a, neg(b)));
  return commutative('mul', a, b);
}

export function div(a: Lane, b: Lane): Lane {
  if (a === 0 || b === 1) return a;
  return isNode(a) || isNode(b) ? pure('div', [a, b]) : a / b;
}

export function min(a: Lane, b: Lane): Lane {
  if (a === b) return a;
  return isNode(a) || isNode(b) ? pure('min', [a, b]) : Math.min(a, b);
}

export function max(a: Lane, b: Lane): Lane {
  if (a === b) return a;
  return isNode(a) || isNode(b) ? pure('max', [a, b]) : Math.max(a, b);
}

export function abs(a: Lane): Lane {
  if (isNegated(a)) return abs(neg(a));
  return isNode(a) ? pure('abs', [a]) : Math.abs(a);
}

export const sqrt = (a: Lane): Lane => (isNode(a) ? pure('sqrt', [a]) : Math.sqrt(a));

/** `a < b ? then : otherwise`, without a branch in the wide kernels. */
export function ifLess(a: Lane, b: Lane, then: Lane, otherwise: Lane): Lane {
  if (then === otherwise) return then;
  if (!isNode(a) && !isNode(b)) return a < b ? then : otherwise;
  return pure('ifLess', [a, b, then, otherwise]);
}

export const square = (a: Lane): Lane => mul(a, a);
export const sum = (terms: readonly Lane[]): Lane => terms.reduce(add, 0);
export const clamp = (a: Lane, low: Lane, high: Lane): Lane => min(max(a, low), high);
export const sign = (a: Lane): Lane => ifLess(a, 0, -1, 1);

/** The angle of (x, y), to 1e-13: turns it to within π/8 of the x axis, then sums Gregory's series. */
export function atan2(y: Lane, x: Lane): Lane {
  const [up, across] = [abs(y), abs(x)];
  const [small, large] = [min(up, across), max(up, across)];
  const ifSteep = (then: Lane, otherwise: Lane): Lane => ifLess(mul(large, Math.SQRT2 - 1), small, then, otherwise);
  const tangent = div(ifSteep(sub(small, large), small), max(ifSteep(add(small, large), large), 1e-30));
  // Its even and odd terms are summed apart, so that the processor can do both at once.
  const terms = (last: number): Lane =>
    Array.from({ length: 8 }, (_, i) => 1 / (last - 4 * i)).reduce<Lane>(
      (rest, term) => add(term, mul(rest, square(square(tangent)))),
      0,
    );
  const octant = add(ifSteep(Math.PI / 4, 0), mul(tangent, sub(terms(29), mul(square(tangent), terms(31)))));
  const quadrant = ifLess(across, up, sub(Math.PI / 2, octant), octant);
  return mul(sign(y), ifLess(x, 0, sub(Math.PI, quadrant), quadrant));
}

/** The inverse of anything less may overflow a float64. In float32 it is 0. */
const LEAST_NORMAL = 2 ** -1022;

/** 1/a for a positive number, and 0 for 0: the mass that goes with an inverse mass. */
export const inverse = (a: Lane): Lane => (a === 0 ? 0 : ifLess(LEAST_NORMAL, a, div(1, a), 0));
