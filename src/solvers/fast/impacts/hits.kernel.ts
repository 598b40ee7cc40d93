/** Leaves for single impacts. */
import { abs, add, div, ifLess, inverse, max, mul, neg, sqrt, square, sub } from '../../../lanes/arithmetic.ts';
import { exitIf, less } from '../../../lanes/conditions.ts';
import type { Lane } from '../../../lanes/graph.ts';
import { type Leaf, load } from '../../../lanes/scalar.ts';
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
  tangentsOf,
  turnedBy,
  ZERO,
} from '../../../lanes/vectors.ts';
import type { Scope } from '../../../state/places.kernel.ts';
import { STILL_SPEED, STRIKE_HORIZON } from '../../../state/tolerances.ts';
import { UNIFORM } from '../memory/layouts.ts';
import { angularOf, linearOf } from '../memory/wide.kernel.ts';
import { bodyAt, contactAt, FLOATS, motionOf, pointAt, solverBodyAt } from '../memory/work.kernel.ts';
import { along, type Both, type Jacobian, linearJacobian, push, type Row, response, rowOf } from '../rows.kernel.ts';

const anchorsOf = (scope: Scope): Both => ({
  a: scope.object('hit.anchorA').get(),
  b: scope.object('hit.anchorB').get(),
});
const normalJacobian = (scope: Scope): Jacobian => linearJacobian(scope.object('hit.normal').get(), anchorsOf(scope));

const solverBodiesOf = (scope: Scope, member: 'velocity' | 'moved'): Both => ({
  a: solverBodyAt(scope, 'hit.solverBodyA')[member].get(),
  b: solverBodyAt(scope, 'hit.solverBodyB')[member].get(),
});

/** A blow takes no time, so damping makes a body no heavier to it. */
function inverseMassesOf(scope: Scope): Both {
  const [a, b] = ['A', 'B'].map((side): Lanes => {
    const { linearHeft, angularHeft } = bodyAt(scope, `hit.lane${side}`);
    const [linear, ...angular] = solverBodyAt(scope, `hit.solverBody${side}`).inverseMass.get();
    return [mul(linear, linearHeft.value), ...scaled(angular, angularHeft.value)];
  });
  return { a, b };
}

function setVelocities(scope: Scope, { a, b }: Both): void {
  solverBodyAt(scope, 'hit.solverBodyA').velocity.set(a);
  solverBodyAt(scope, 'hit.solverBodyB').velocity.set(b);
}

/** Reads a point of a contact as it was at the start of the step. */
const locateHit: Leaf<Scope> = {
  parameters: 'hit: Hit, contacts: Contacts',
  body(scope) {
    const [contact, point] = [contactAt(scope, 'hit.contact'), pointAt(scope, 'hit.point')];
    const anchor = point.anchor.get();
    scope.object('hit.normal').set(contact.normal.get());
    scope.object('hit.anchorA').set(plus(anchor, contact.offset.get()));
    scope.object('hit.anchorB').set(anchor);
    scope.number('hit.gap').value = point.gap.value;
  },
};

/** Solves gap + speed·t + acceleration·t²/2 = 0. An overlap closes at once; a gap that never closes has no approach. */
function foresee(scope: Scope, gap: Lane, velocity: Both, acceleration: Both): void {
  const jacobian = normalJacobian(scope);
  const speed = along(jacobian, velocity);
  const pull = dot(jacobian.axis, minus(acceleration.b, acceleration.a));
  const open = max(gap, 0);
  const approach = sqrt(max(sub(square(speed), mul(mul(2, pull), open)), 0));
  scope.number('hit.response').value = response(rowOf(jacobian, inverseMassesOf(scope)));
  scope.number('hit.gap').value = gap;
  scope.number('hit.speed').value = speed;
  scope.number('hit.acceleration').value = pull;
  scope.number('hit.approach').value = ifLess(speed, approach, approach, 0);
  scope.number('hit.time').value = ifLess(speed, approach, div(mul(2, open), sub(approach, speed)), 0);
}

/** From the start of this substep. A body that constraints hold is taken not to accelerate. */
function foreseeInSubstep(scope: Scope, gap: Lane): void {
  const [a, b] = ['hit.laneA', 'hit.laneB'].map((lane): Lanes => {
    const held = linearOf(bodyAt(scope, lane).push.get());
    return eachIfLess(0, dot(held, held), ZERO, linearOf(bodyAt(scope, lane).acceleration.get()));
  });
  foresee(scope, gap, solverBodiesOf(scope, 'velocity'), { a, b });
}

const foreseeHit: Leaf<Scope> = {
  parameters: 'hit: Hit, floats: Float32Array',
  body(scope) {
    const moved = along(normalJacobian(scope), solverBodiesOf(scope, 'moved'));
    foreseeInSubstep(scope, add(scope.number('hit.gap').value, moved));
  },
};

/**
 * A body that has bounced in this step comes to the next face at another place than was foreseen, and the impulse would also be a couple.
 * After `foreseeHit`, this slides the anchor on that face to meet the other.
 */
const meetHit: Leaf<Scope> = {
  parameters: 'hit: Hit, floats: Float32Array, bodies: Bodies, a: number, b: number',
  body(scope) {
    const [anchors, normal, side] = [
      anchorsOf(scope),
      scope.object('hit.normal').get(),
      scope.number('hit.faceSide').value,
    ];
    const [moved, velocity] = [solverBodiesOf(scope, 'moved'), solverBodiesOf(scope, 'velocity')];
    const [a, b] = (['a', 'b'] as const).map((end) => {
      const way = plusScaled(linearOf(moved[end]), linearOf(velocity[end]), scope.number('hit.time').value);
      return plus(scope.body(end).center.get(), plus(way, anchors[end]));
    });
    const miss = plusScaled(minus(b, a), normal, dot(minus(a, b), normal));
    scope.object('hit.anchorA').set(plusScaled(anchors.a, miss, sub(1, side)));
    scope.object('hit.anchorB').set(plusScaled(anchors.b, miss, neg(side)));
    foreseeInSubstep(scope, scope.number('hit.gap').value);
  },
};

/** Sets `change` to 1 if a point may strike in this substep, by the test of `findStrikes`, and else to 0. */
const screenHit: Leaf<Scope> = {
  parameters: 'hit: Hit, floats: Float32Array, contacts: Contacts',
  body(scope) {
    const [contact, point] = [contactAt(scope, 'hit.contact'), pointAt(scope, 'hit.point')];
    const anchor = point.anchor.get();
    const jacobian = linearJacobian(contact.normal.get(), { a: plus(anchor, contact.offset.get()), b: anchor });
    const approach = neg(along(jacobian, solverBodiesOf(scope, 'velocity')));
    scope.number('hit.change').value = 0;
    exitIf(less(approach, mul(contact.size.value, STILL_SPEED)));
    const [substep, fall] = [UNIFORM.substep, UNIFORM.fall].map((index) => load(FLOATS, index));
    const gap = add(point.gap.value, along(jacobian, solverBodiesOf(scope, 'moved')));
    scope.number('hit.change').value = ifLess(gap, add(mul(approach, mul(substep, STRIKE_HORIZON)), fall), 1, 0);
  },
};

/** From the start of the step, whose state the table still holds. What a body last gained beyond its free acceleration was a blow. */
const foreseeLanding: Leaf<Scope> = {
  parameters: 'hit: Hit, floats: Float32Array, bodies: Bodies, a: number, b: number',
  body(scope) {
    const [a, b] = ['a', 'b'].map((end) => {
      const free = linearOf(bodyAt(scope, `hit.lane${end.toUpperCase()}`).acceleration.get());
      return clampLength(scope.body(end).lastAcceleration.get(), length(free));
    });
    foresee(scope, scope.number('hit.gap').value, { a: motionOf(scope, 'a'), b: motionOf(scope, 'b') }, { a, b });
  },
};

/** One Gauss–Seidel update towards the target speed. */
const pushHit: Leaf<Scope> = {
  parameters: 'hit: Hit, floats: Float32Array',
  body(scope) {
    const [row, velocity] = [rowOf(normalJacobian(scope), inverseMassesOf(scope)), solverBodiesOf(scope, 'velocity')];
    const [impulse, give] = [scope.number('hit.impulse'), scope.number('hit.response').value];
    const old = impulse.value;
    const change = max(mul(sub(scope.number('hit.target').value, along(row, velocity)), inverse(give)), neg(old));
    push(row, velocity, change);
    setVelocities(scope, velocity);
    impulse.value = add(old, change);
    scope.number('hit.change').value = abs(mul(change, give));
  },
};

const rowAlong = (scope: Scope, direction: Lanes): Row =>
  rowOf(linearJacobian(direction, anchorsOf(scope)), inverseMassesOf(scope));

/**
 * The impulse within `limit` that takes the most energy from a slip of −`free`. It solves (K + λ)·p = `free` for the least λ ≥ 0,
 * by Moré and Sorensen's iteration (1983). A slender body yields far more in one direction than in the other.
 */
function brake(responses: readonly Lanes[], free: Lanes, limit: Lane): Lanes {
  if (free.length === 1) return clampLength([mul(free[0], inverse(responses[0][0]))], limit);
  const [[xx, xy], [, yy]] = responses;
  const solve = ([x, y]: Lanes, shift: Lane): Lanes => {
    const [a, b] = [add(xx, shift), add(yy, shift)];
    return scaled([sub(mul(b, x), mul(xy, y)), sub(mul(a, y), mul(xy, x))], inverse(sub(mul(a, b), square(xy))));
  };
  let shift: Lane = 0;
  for (let round = 0; round < 2; round++) {
    const p = solve(free, shift);
    const excess = max(sub(mul(length(p), inverse(limit)), 1), 0);
    shift = add(shift, mul(mul(excess, dot(p, p)), inverse(dot(p, solve(p, shift)))));
  }
  return clampLength(solve(free, shift), limit);
}

/** Brakes the slip, as far as Coulomb's law allows with this normal impulse. Returns the whole of the hit's friction. */
function rub(scope: Scope, velocity: Both, impulse: Lane): Lanes {
  const [anchors, normal] = [anchorsOf(scope), scope.object('hit.normal').get()];
  const [contact, old] = [contactAt(scope, 'hit.contact'), scope.object('hit.friction').get()];
  const atPoint = (motion: Lanes, anchor: Lanes): Lanes => plus(linearOf(motion), cross(angularOf(motion), anchor));
  const relative = minus(minus(atPoint(velocity.b, anchors.b), atPoint(velocity.a, anchors.a)), contact.drift.get());
  const tangents = tangentsOf(normal);
  const rows = tangents.map((tangent) => rowAlong(scope, tangent));
  const responses = rows.map((row) => rows.map((other) => response(row, other)));
  const had = tangents.map((tangent) => dot(tangent, old));
  const free = tangents.map((tangent, i) => sub(dot(responses[i], had), dot(tangent, relative)));
  const friction = combination(tangents, brake(responses, free, mul(contact.friction.value, impulse)));
  push(rowAlong(scope, minus(friction, old)), velocity, 1);
  return friction;
}

/** One Gauss–Seidel update of friction. */
const rubHit: Leaf<Scope> = {
  parameters: 'hit: Hit, floats: Float32Array, contacts: Contacts',
  body(scope) {
    const velocity = solverBodiesOf(scope, 'velocity');
    const friction = rub(scope, velocity, scope.number('hit.impulse').value);
    const change = mul(length(minus(friction, scope.object('hit.friction').get())), scope.number('hit.response').value);
    scope.object('hit.friction').set(friction);
    scope.number('hit.change').value = max(scope.number('hit.change').value, change);
    setVelocities(scope, velocity);
  },
};

/** Puts the present speed in `change`. */
const measureHit: Leaf<Scope> = {
  parameters: 'hit: Hit, floats: Float32Array',
  body(scope) {
    scope.number('hit.change').value = along(normalJacobian(scope), solverBodiesOf(scope, 'velocity'));
  },
};

/**
 * Applies `change` as a further normal impulse, and then friction. The bodies will move through the whole substep at
 * their new velocities, so they are also set back by what they would gain that way before the moment of the hit.
 */
const finishHit: Leaf<Scope> = {
  parameters: 'hit: Hit, floats: Float32Array, contacts: Contacts',
  body(scope) {
    const velocity = solverBodiesOf(scope, 'velocity');
    const normalRow = rowOf(normalJacobian(scope), inverseMassesOf(scope));
    const correction = scope.number('hit.change').value;
    const impulse = add(scope.number('hit.impulse').value, correction);
    push(normalRow, velocity, correction);

    const friction = rub(scope, velocity, impulse);
    setVelocities(scope, velocity);
    scope.number('hit.impulse').value = impulse;

    const gained = { a: [...ZERO, ...ZERO], b: [...ZERO, ...ZERO] };
    push(normalRow, gained, impulse);
    push(rowAlong(scope, friction), gained, 1);
    for (const [side, gain] of [
      ['A', gained.a],
      ['B', gained.b],
    ] as const) {
      const [{ moved }, { setback }] = [solverBodyAt(scope, `hit.solverBody${side}`), bodyAt(scope, `hit.lane${side}`)];
      const way = scaled(gain, neg(scope.number('hit.time').value));
      moved.set(plus(moved.get(), way));
      setback.set(plus(setback.get(), angularOf(way)));
    }
  },
};

/** When all hits are finished. Their turns may be large and cancel, which they would not if taken one after another. */
const turnHitBack: Leaf<Scope> = {
  parameters: 'hit: Hit, floats: Float32Array',
  body(scope) {
    for (const side of ['A', 'B']) {
      const [{ turn }, { setback }] = [solverBodyAt(scope, `hit.solverBody${side}`), bodyAt(scope, `hit.lane${side}`)];
      turn.set(turnedBy(turn.get(), setback.get()));
      setback.set(ZERO);
    }
  },
};

/** Where B's anchor is at the moment of the hit, once it is finished. */
const placeHit: Leaf<Scope> = {
  parameters: 'out: Vec, hit: Hit, floats: Float32Array, bodies: Bodies, b: number',
  body(scope) {
    const solverBody = solverBodyAt(scope, 'hit.solverBodyB');
    const moved = plusScaled(
      linearOf(solverBody.moved.get()),
      linearOf(solverBody.velocity.get()),
      scope.number('hit.time').value,
    );
    scope.object('out').set(plus(plus(scope.body('b').center.get(), moved), scope.object('hit.anchorB').get()));
  },
};

export const hitLeaves = {
  screenHit,
  locateHit,
  foreseeHit,
  meetHit,
  foreseeLanding,
  pushHit,
  rubHit,
  measureHit,
  finishHit,
  turnHitBack,
  placeHit,
};
