/** Leaves that place a vehicle's wheels, and that measure and press each wheel's three rows. */
import { axesOfWheel, resolved } from '../../collision/wheels/wheel-frame.kernel.ts';
import { abs, add, div, max, mul, neg, sqrt, square, sub } from '../../lanes/arithmetic.ts';
import { and, exitIf, less, not, or } from '../../lanes/conditions.ts';
import type { Lane } from '../../lanes/graph.ts';
import { array, given, type Leaf, load, save } from '../../lanes/scalar.ts';
import {
  axesOf,
  combination,
  cross,
  dot,
  type Lanes,
  length,
  minus,
  normalized,
  plus,
  plusScaled,
  scaled,
  transformed,
} from '../../lanes/vectors.ts';
import { BOUNDS } from '../../math/layout.ts';
import type { Place, Scope } from '../../state/places.kernel.ts';
import { MOUNT_FIELDS } from './suspension.ts';

const STEP = 'step: { readonly dt: number }';
const ROWS = ['normal', 'along', 'across'] as const;

type RowPlaces = Record<'axis' | 'lever' | 'turn' | 'response' | 'drift' | 'speed' | 'force', Place>;

function rowOf(scope: Scope, name: string): RowPlaces {
  const [axis, lever, turn] = ['axis', 'lever', 'turn'].map((field) => scope.object(`rows.${name}.${field}`));
  const [response, drift, speed, force] = ['response', 'drift', 'speed', 'force'].map((field) =>
    scope.number(`rows.${name}.${field}`),
  );
  return { axis, lever, turn, response, drift, speed, force };
}

const RECORD = 'mount: Mount, records: Float64Array, at: number';

const packMount: Leaf<Scope> = {
  parameters: RECORD,
  body(scope) {
    for (const [k, field] of MOUNT_FIELDS.entries())
      save(array('records', 'Float64'), add(given('at'), k), scope.number(`mount.${field}`).value);
  },
};

const unpackMount: Leaf<Scope> = {
  parameters: RECORD,
  body(scope) {
    for (const [k, field] of MOUNT_FIELDS.entries())
      scope.number(`mount.${field}`).value = load(array('records', 'Float64'), add(given('at'), k));
  },
};

/** A box round all the wheels, wherever they ride and steer, and wherever the step takes them. */
const boundWheels: Leaf<Scope> = {
  parameters: `out: Float64Array, bodies: Bodies, body: number, suspension: MountCache, ${STEP}`,
  body(scope) {
    const body = scope.body('body');
    const axes = axesOf(body.rotation.get());
    const [middle, half] = [scope.object('suspension.middle').get(), scope.object('suspension.half').get()];
    const swing = mul(length(body.angularVelocity.get()), add(length(middle), length(half)));
    const stride = mul(scope.number('step.dt').value, add(length(body.velocity.get()), swing));
    const center = plus(body.center.get(), combination(axes, middle));
    const upright = axes.map((axis) => axis.map(abs));
    const extent = combination(upright, half).map((x) => add(x, stride));
    scope.array('out', 0, BOUNDS).set([...minus(center, extent), ...plus(center, extent)]);
  },
};

/** A wheel's frame, and in that frame its hub's way through the step. */
const placeWheel: Leaf<Scope> = {
  parameters: `frame: WheelFrame, way: Vec, bodies: Bodies, body: number, mount: Mount, ${STEP}`,
  body(scope) {
    const body = scope.body('body');
    const own = axesOf(body.rotation.get());
    const arm = combination(own, scope.object('mount.hub').get());
    const [x, , z] = scope.object('mount.heading').get();
    const axes = [combination(own, [x, 0, z]), own[1], combination(own, [neg(z), 0, x])];
    const velocity = plus(body.velocity.get(), cross(body.angularVelocity.get(), arm));
    scope.object('frame.hub').set(plus(body.center.get(), arm));
    for (const [k, axis] of axesOfWheel(scope, 'frame').entries()) axis.set(axes[k]);
    scope.object('way').set(scaled(resolved(velocity, axes), scope.number('step.dt').value));
  },
};

/** Takes a cast's normal into the world, with the point where the middle of the tread faces the ground. */
const placeFooting: Leaf<Scope> = {
  parameters: 'footing: Footing, cast: WheelCast, wheel: Mount',
  body(scope) {
    const axes = axesOfWheel(scope, 'footing.frame').map((axis) => axis.get());
    const [x, y, z] = scope.object('cast.normal').get();
    const spoke = scaled([x, y, 0], div(scope.number('wheel.radius').value, sqrt(add(square(x), square(y)))));
    const point = minus([0, scope.number('cast.compression').value, 0], spoke);
    scope.object('footing.normal').set(combination(axes, [x, y, z]));
    scope.object('footing.point').set(plus(scope.object('footing.frame.hub').get(), combination(axes, point)));
  },
};

/** Places the rows, and the footing's point, where they will be in the middle of the step. `belt` is a conveyor's velocity. */
const placeWheelRows: Leaf<Scope> = {
  parameters: `rows: WheelRows, footing: Footing, bodies: Bodies, body: number, ground: number, belt: XYZ, ${STEP}`,
  body(scope) {
    const [body, ground, dt] = [scope.body('body'), scope.body('ground'), scope.number('step.dt').value];
    const [center, velocity, spin] = [body.center.get(), body.velocity.get(), body.angularVelocity.get()];
    const [inverseMass, inverseInertia] = [mul(dt, body.inverseMass.value), scaled(body.inverseInertia.get(), dt)];
    const midway = (vector: Lanes): Lanes => plusScaled(vector, cross(spin, vector), mul(0.5, dt));
    const arm = midway(minus(scope.object('footing.point').get(), center));
    const point = plus(center, arm);
    const underfoot = plus(
      ground.velocity.get(),
      cross(ground.angularVelocity.get(), minus(point, ground.center.get())),
    );
    const tread = plus(underfoot, scope.object('belt').get());
    const normal = scope.object('footing.normal').get();
    const along = normalized(cross(normal, scope.object('footing.frame.right').get()));
    const axes = [normal, along, cross(along, normal)];
    const levers = axes.map((axis) => cross(arm, axis));
    const turns = levers.map((lever) => transformed(inverseInertia, lever));
    scope.object('footing.point').set(point);
    scope.number('rows.slope').value = dot(normal, midway(scope.object('footing.frame.up').get()));
    ROWS.forEach((name, k) => {
      const row = rowOf(scope, name);
      const drift = dot(axes[k], k === 0 ? underfoot : tread);
      row.axis.set(axes[k]);
      row.lever.set(levers[k]);
      row.turn.set(turns[k]);
      row.response.value = add(inverseMass, dot(levers[k], turns[k]));
      row.drift.value = drift;
      row.force.value = 0;
      scope.number(`rows.${name}.start`).value = sub(add(dot(axes[k], velocity), dot(levers[k], spin)), drift);
      if (k > 0) scope.number(`rows.${name}.coupling`).value = dot(levers[k], turns[0]);
    });
  },
};

const WHEEL = 'rows: WheelRows, tyre: Tyre, chassis: Chassis';
const TYRE_FORCES = ['tyre.load', 'tyre.along.force', 'tyre.across.force'];

/** What a wheel's rows and its chassis hold, read once. */
function readRows(scope: Scope): { speeds: Lanes; forces: Lanes; axes: Lanes[]; press(forces: Lanes): void } {
  const rows = ROWS.map((name) => rowOf(scope, name));
  const [velocity, spin] = [scope.object('chassis.velocity').get(), scope.object('chassis.spin').get()];
  const [axes, forces] = [rows.map(({ axis }) => axis.get()), rows.map(({ force }) => force.value)];
  const speeds = rows.map(({ lever, drift }, k) =>
    sub(add(dot(axes[k], velocity), dot(lever.get(), spin)), drift.value),
  );
  const press = (next: Lanes): void => {
    const gains = minus(next, forces);
    const turns = rows.map(({ turn }) => turn.get());
    const inverseMass = scope.number('chassis.inverseMass').value;
    scope.object('chassis.velocity').set(plusScaled(velocity, combination(axes, gains), inverseMass));
    scope.object('chassis.spin').set(plus(spin, combination(turns, gains)));
    for (const [k, { force }] of rows.entries()) force.value = next[k];
    scope.number('rows.change').value = gains.map(abs).reduce((a, b) => max(a, b));
  };
  return { speeds, forces, axes, press };
}

/** Gives the chassis what the tyre's forces have gained since they were last pressed. */
const pressWheelRows: Leaf<Scope> = {
  parameters: WHEEL,
  body: (scope) => readRows(scope).press(TYRE_FORCES.map((force) => scope.number(force).value)),
};

/** A round of Gauss–Seidel. It finds the load and the tyre's speeds, and goes on to its forces if it turns freely and grips. */
const rollWheel: Leaf<Scope> = {
  parameters: WHEEL,
  body(scope) {
    const read = (name: string): Lane => scope.number(name).value;
    const { speeds, forces, press } = readRows(scope);
    const responses = ROWS.map((name) => read(`rows.${name}.response`));
    const free = speeds.map((speed, k) => sub(speed, mul(responses[k], forces[k])));
    const damping = read('rows.damping');
    // Dividing first keeps that out of the chain of results on which each next wheel waits.
    const sprung = mul(sub(read('rows.preload'), mul(damping, free[0])), div(1, add(1, mul(damping, responses[0]))));
    const load = max(max(sprung, mul(sub(read('rows.leastSpeed'), free[0]), div(1, responses[0]))), 0);
    const [along, across] = [1, 2].map((k) =>
      add(free[k], mul(read(`rows.${ROWS[k]}.coupling`), sub(load, forces[0]))),
    );
    scope.number('tyre.load').value = load;
    scope.number('tyre.along.speed').value = along;
    scope.number('tyre.across.speed').value = across;
    scope.number('rows.change').value = -1;

    const [stiffness, give, drive] = ['stiffness', 'give', 'drive'].map((name) => read(`tyre.${name}`));
    const gripping = (name: string, slip: Lane, response: Lane): Lane =>
      mul(div(-1, add(1, mul(stiffness, response))), add(mul(stiffness, slip), read(`tyre.${name}.preload`)));
    const driven = add(read('tyre.startSpeed'), mul(give, drive));
    const [x, y] = [
      gripping('along', sub(along, driven), add(responses[1], give)),
      gripping('across', across, responses[2]),
    ];
    const rimSpeed = sub(driven, mul(give, x));
    const [gripX, gripY] = [read('tyre.along.grip'), read('tyre.across.grip')];
    const grips = less(add(square(mul(x, gripY)), square(mul(y, gripX))), square(mul(mul(gripX, gripY), load)));
    const isBraked = less(0, add(read('tyre.brake'), read('tyre.rollingResistance')));
    const isAtTopSpeed = less(0, mul(drive, sub(rimSpeed, read('tyre.topSpeed'))));
    exitIf(or(isBraked, isAtTopSpeed, not(and(grips, less(0, stiffness)))));
    scope.number('tyre.rimSpeed').value = rimSpeed;
    scope.number('tyre.yielding').value = give;
    press([load, x, y]);
  },
};

/** Measures the rows' speeds at the end of the step, and sums their forces. */
const closeWheelRows: Leaf<Scope> = {
  parameters: 'out: Vec, rows: WheelRows, chassis: Chassis',
  body(scope) {
    const { speeds, forces, axes } = readRows(scope);
    for (const [k, name] of ROWS.entries()) rowOf(scope, name).speed.value = speeds[k];
    scope.object('out').set(combination(axes, forces));
  },
};

/** The chassis under the forces that are known before the step. Those of joints and contacts reach the wheels through their springs. */
const foreseeChassis: Leaf<Scope> = {
  parameters: 'chassis: Chassis, bodies: Bodies, body: number, step: { readonly dt: number; readonly gravity: XYZ }',
  body(scope) {
    const [body, dt] = [scope.body('body'), scope.number('step.dt').value];
    const falling = plusScaled(body.acceleration.get(), scope.object('step.gravity').get(), body.gravityScale.value);
    const acceleration = plusScaled(falling, body.force.get(), body.inverseMass.value);
    const turning = transformed(body.inverseInertia.get(), body.torque.get());
    scope.object('chassis.velocity').set(plusScaled(body.velocity.get(), acceleration, dt));
    scope.object('chassis.spin').set(plusScaled(body.angularVelocity.get(), turning, dt));
    scope.number('chassis.inverseMass').value = mul(dt, body.inverseMass.value);
  },
};

export const wheelLeaves = {
  packMount,
  unpackMount,
  boundWheels,
  placeWheel,
  placeFooting,
  placeWheelRows,
  pressWheelRows,
  rollWheel,
  closeWheelRows,
  foreseeChassis,
};
