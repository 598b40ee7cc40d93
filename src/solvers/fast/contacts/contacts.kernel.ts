/**
 * The contact kernels: the soft step of Erin Catto's Box2D v3. `solve` pushes overlap apart like a damped spring; after
 * the bodies have moved, `relax` takes the speed of that push away again.
 *
 * The rows are fixed for the step. So a gap is its value at the start plus the row's measure of the motion since.
 */
import { add, div, ifLess, inverse, max, min, mul, neg, sub, sum } from '../../../lanes/arithmetic.ts';
import { gather, type KernelSet, scatter, uniform, type Variable, variableField } from '../../../lanes/bundle.ts';
import { type Lane, trace } from '../../../lanes/graph.ts';
import { combination, dot, type Lanes, plus, scaled, tangentsOf, ZERO } from '../../../lanes/vectors.ts';
import type { Dimensions } from '../../../math/layout.ts';
import { CONTACT, CONTACT_POINT, contactLayout } from '../../../state/contacts.ts';
import type { Place } from '../../../state/places.kernel.ts';
import {
  DEEP_OVERLAP,
  LASTING_LOAD,
  PUSH_OUT_SPEED,
  STILL_SPEED,
  STRIKE_HORIZON,
  TOUCH_GAP,
} from '../../../state/tolerances.ts';
import { CONTACT_HEAD, RESISTANCE, UNIFORM } from '../memory/layouts.ts';
import { SUBSTEP, SUBSTEP_RATE, softnessAt, WideScope } from '../memory/wide.kernel.ts';
import type { ContactForm } from '../memory/work.ts';
import {
  along,
  angularJacobian,
  type Both,
  type Friction,
  keepRow,
  linearJacobian,
  prepareFriction,
  push,
  type Row,
  readBoth,
  response,
  rowOf,
  solveFriction,
  withVelocities,
} from '../rows.kernel.ts';
import { coupleTwist, followPressure, patchOf, solvePatch, startingTwist, type Twist } from './patch.kernel.ts';

const CONTACT_SOFTNESS = softnessAt(UNIFORM.contactSoftness);
/** Of a force. One that has just stopped a point at a gap of nothing may fall by this much, and is still needed. */
const ROUNDING = 1e-3;

interface Point {
  readonly row: Row;
  readonly mass: Lane;
  readonly startGap: Lane;
  readonly gap: Place;
  readonly force: Place;
}

interface Contact {
  readonly points: readonly Point[];
  readonly friction: Friction;
  readonly twist?: Twist;
}

/** Sets a point's force, which can only push, and applies the change. */
function press({ row, force }: Point, velocity: Both, old: Lane, wanted: Lane): Lane {
  const total = max(wanted, 0);
  force.value = total;
  push(row, velocity, sub(total, old));
  return total;
}

/** An open gap may close in this substep but no more; an overlap is a spring. */
function solvePoint(point: Point, velocity: Both, pushOutSpeed: Lane): Lane {
  const [gap, old] = [point.gap.value, point.force.value];
  const closing = mul(gap, SUBSTEP_RATE);
  const bias = max(closing, max(mul(closing, CONTACT_SOFTNESS.bias), neg(pushOutSpeed)));
  const rigid = sub(old, mul(point.mass, add(along(point.row, velocity), bias)));
  return press(point, velocity, old, mul(rigid, ifLess(0, gap, 1, CONTACT_SOFTNESS.massScale)));
}

/**
 * Iteration is slow to take back the force of a blow, and a stack would spring up from it. So a force that falls drops to the
 * lasting load at once. Without gravity that load starts at zero, and the force would never stop its bodies. So there it is
 * spared if it has only lost the push out of an overlap.
 */
function easeBlow({ mass }: Point, gap: Lane, old: Lane, rigid: Lane, lasting: Lane): Lane {
  const pushOut = mul(mul(min(gap, 0), mass), mul(SUBSTEP_RATE, mul(1.1, CONTACT_SOFTNESS.bias)));
  const spared = ifLess(0, uniform(UNIFORM.fall), 0, pushOut);
  return ifLess(rigid, add(mul(old, 1 - ROUNDING), spared), min(rigid, mul(lasting, mass)), rigid);
}

/** A point that is open and carried no force is left to the next substep, which may find that it bounces. */
function relaxPoint(point: Point, velocity: Both, moved: Both, lasting: Lane): Lane {
  const [gap, old] = [measureGap(point, moved), point.force.value];
  const rigid = sub(old, mul(point.mass, add(along(point.row, velocity), mul(max(gap, 0), SUBSTEP_RATE))));
  const eased = easeBlow(point, gap, old, rigid, lasting);
  return press(point, velocity, old, ifLess(0, old, eased, ifLess(0, gap, 0, rigid)));
}

function measureGap(point: Point, moved: Both): Lane {
  const gap = add(point.startGap, along(point.row, moved));
  point.gap.value = gap;
  return gap;
}

export function contactKernels(dimensions: Dimensions, form: ContactForm): KernelSet {
  const record = contactLayout(dimensions);
  const count = form === 'face' ? record.mostPoints : 1;
  const scope = new WideScope(dimensions, (layouts) => layouts.contactHead.end + record.end + count * record.point.end);
  const start = scope.layouts.contactHead.end;
  const head = scope.variables(CONTACT_HEAD, scope.layouts.contactHead);
  const input = scope.inputs(CONTACT, record, start);
  const output = scope.variables(CONTACT, record, start);
  const pointStarts = Array.from({ length: count }, (_, i) => start + record.end + i * record.point.end);
  const normal = input.normal.get();
  let contact: Contact;

  const recordFields = Array.from({ length: record.end + count * record.point.end }, (_, k) =>
    variableField(start + k),
  );
  const pointFields = pointStarts.map((at) => scope.variables(CONTACT_POINT, record.point, at));

  /** Copies the contact's record into the bundle, with the forces of a passing blow left out. */
  function load(): void {
    const values = gather(scope.layouts.contactHead.record, 0, recordFields.length);
    head.impulse.value = 0;
    const isForce = (k: number): boolean =>
      k < record.end
        ? k >= record.frictionForce && k < record.latePressure
        : (k - record.end) % record.point.end === record.point.force;
    recordFields.forEach((field, k) => void field.set(mul(values[k], isForce(k) ? sub(1, values[record.blow]) : 1)));
  }

  function save(): void {
    const first = record.frictionForce - (record.frictionForce % 4);
    scatter(
      scope.layouts.contactHead.record,
      first,
      recordFields.slice(first).map((field) => field.get()),
    );
  }

  function prepare(velocity: Both): Contact {
    const inverseMass = readBoth(scope, 'inverseMass');
    const anchorsAt = (anchor: Lanes): Both => ({ a: plus(anchor, input.offset.get()), b: anchor });
    const anchors = pointStarts.map((at) => scope.inputs(CONTACT_POINT, record.point, at).anchor.get());
    const gaps = pointFields.map(({ gap }) => gap.value);
    const pressures = pointFields.map(({ force }) => force.value);
    const patch = patchOf(anchors, gaps, pressures, normal, input.spread.value);
    const pressingRow = followPressure(scope, input, patch, anchorsAt(patch.center), sum(pressures));
    const points = pointFields.map(({ gap, force }, i): Point => {
      const row = pressingRow(form === 'round' ? { a: ZERO, b: ZERO } : anchorsAt(anchors[i]));
      push(row, velocity, force.value);
      return {
        row: keepRow(scope, row),
        mass: scope.keep(inverse(response(row))),
        startGap: scope.keep(gaps[i]),
        gap,
        force,
      };
    });

    const tangents = tangentsOf(normal);
    const across = (vector: Lanes): Lanes => tangents.map((tangent) => dot(tangent, vector));
    const rows = tangents.map((tangent) => rowOf(linearJacobian(tangent, anchorsAt(patch.center)), inverseMass));
    const friction = prepareFriction(
      scope,
      rows,
      across(output.frictionForce.get()),
      velocity,
      across(input.drift.get()),
    );
    if (dimensions === 2 || count === 1) return { points, friction };

    const row = rowOf(angularJacobian(scaled(normal, patch.arm)), inverseMass);
    const twisting = prepareFriction(scope, [row], [startingTwist(patch, output.twistForce.value)], velocity);
    return { points, friction, twist: coupleTwist(scope, twisting, friction) };
  }

  /** Friction comes before the bodies move. After it, a tall pile would creep and sway for seconds. */
  function solve(velocity: Both): void {
    const pushOutSpeed = mul(max(input.size.value, uniform(UNIFORM.meter)), PUSH_OUT_SPEED);
    const forces = contact.points.map((point) => solvePoint(point, velocity, pushOutSpeed));
    const limit = mul(input.friction.value, max(add(sum(forces), output.latePressure.value), 0));
    head.pressure.value = sum(forces);
    if (contact.twist) solvePatch(contact.friction, contact.twist, velocity, limit);
    else solveFriction(contact.friction, velocity, limit);
  }

  /** It takes the points in the other order, so that none is favoured. */
  function relax(velocity: Both): void {
    const moved = readBoth(scope, 'moved');
    const lasting = mul(mul(output.squeeze.value, input.size.value), mul(SUBSTEP, LASTING_LOAD));
    const forces = contact.points.toReversed().map((point) => relaxPoint(point, velocity, moved, lasting));
    head.impulse.value = add(head.impulse.value, sum(forces));
    output.latePressure.value = sub(sum(forces), head.pressure.value);
  }

  /** Marks contacts with a point that closes in this substep, faster than its load would drive it in a step. */
  function findStrikes(): void {
    const velocity = readBoth(scope, 'velocity');
    const strikes = contact.points.map(({ row, mass, gap, force }) => {
      const approach = neg(along(row, velocity));
      const fast = ifLess(
        mul(force.value, uniform(UNIFORM.substeps)),
        mul(mass, sub(approach, mul(input.size.value, STILL_SPEED))),
        1,
        0,
      );
      return ifLess(gap.value, add(mul(approach, mul(SUBSTEP, STRIKE_HORIZON)), uniform(UNIFORM.fall)), fast, 0);
    });
    head.striking.value = strikes.reduce(max);
  }

  function measure(): void {
    const moved = readBoth(scope, 'moved');
    for (const point of contact.points) measureGap(point, moved);
  }

  function finish(): void {
    output.frictionForce.set(totalOf(contact.friction, 'axis'));
    if (contact.twist) output.twistForce.value = contact.twist.forces[0].get();

    const [gaps, forces] = [pointFields.map(({ gap }) => gap.value), pointFields.map(({ force }) => force.value)];
    const [size, squeeze] = [input.size.value, output.squeeze.value];
    const near = mul(size, ifLess(0, output.touching.value, 2 * TOUCH_GAP, TOUCH_GAP));
    output.touching.value = sum(gaps.map((gap, i) => ifLess(0, forces[i], 1, ifLess(near, gap, 0, 1))));
    const burden = div(
      mul(contact.points.map(({ mass }, i) => mul(forces[i], inverse(mass))).reduce(max), SUBSTEP_RATE),
      size,
    );
    const lasting = mul(squeeze, LASTING_LOAD);
    output.blow.value = ifLess(lasting, burden, sub(1, div(lasting, burden)), 0);
    const smoothed = add(squeeze, mul(sub(burden, squeeze), uniform(UNIFORM.squeezeRate)));
    output.squeeze.value = ifLess(gaps.reduce(min), mul(size, -DEEP_OVERLAP), squeeze, smoothed);
  }

  const kernels = {
    save: trace(save),
    prepare: trace(() => {
      load();
      contact = withVelocities(scope, prepare);
    }),
    solve: trace(() => withVelocities(scope, solve)),
    relax: trace(() => withVelocities(scope, relax)),
    findStrikes: trace(findStrikes),
    measure: trace(measure),
    finish: trace(finish),
  };
  return { kernels, fields: scope.size };
}

/** A friction constraint's force, or torque, as a vector. */
function totalOf({ rows, forces }: Friction, direction: 'axis' | 'armB'): Lanes {
  return combination(
    rows.map((row) => row[direction]),
    forces.map((force: Variable) => force.get()),
  );
}

/** Rolling and spin resistance: torques against a contact's turning, up to an arm times its pressure. */
export function resistanceKernels(dimensions: Dimensions): KernelSet {
  const scope = new WideScope(dimensions, (layouts) => layouts.resistance.end);
  const input = scope.inputs(RESISTANCE, scope.layouts.resistance);
  const { torque } = scope.variables(RESISTANCE, scope.layouts.resistance);
  const normal = input.normal.get();
  const arms = [input.rollingArm.value, input.spinArm.value];
  let frictions: Friction[];

  function prepare(velocity: Both): void {
    const [inverseMass, starting] = [readBoth(scope, 'inverseMass'), torque.get()];
    frictions = (dimensions === 2 ? [[[0, 0, 1]]] : [tangentsOf(normal), [normal]]).map((axes) => {
      const rows = axes.map((axis) => rowOf(angularJacobian(axis), inverseMass));
      return prepareFriction(
        scope,
        rows,
        axes.map((axis) => dot(axis, starting)),
        velocity,
      );
    });
  }

  function solve(velocity: Both): void {
    const [pressure] = gather(scope.layouts.resistance.contact, 0, 1);
    frictions.forEach((constraint, i) => void solveFriction(constraint, velocity, mul(arms[i], pressure)));
  }

  const kernels = {
    prepare: trace(() => withVelocities(scope, prepare)),
    solve: trace(() => withVelocities(scope, solve)),
    finish: trace(() => torque.set(frictions.map((constraint) => totalOf(constraint, 'armB')).reduce(plus))),
  };
  return { kernels, fields: scope.size };
}
