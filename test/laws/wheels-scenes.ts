/** A car that goes over dynamic bodies, with no restitution, and what mechanics allows it to do to them. */
import { quat, vec3, World } from '../../src/3d.ts';
import { G, kit, seeded, size, totalEnergy } from '../support/fixture.ts';

const { v, box, ball } = kit(3);
const [RADIUS, TRAVEL, MOUNT, HALF_TRACK] = [0.35, 0.3, 0.35, 0.8];
const FREQUENCY = 3 * Math.PI;
const SAG = G / FREQUENCY ** 2;
/** A rim's inertia over its radius squared, as a share of the mass on its wheel. */
const RIM = 0.005;
const LEAST_FRICTION = 0.3;

export function addCar(world, { mass, level = 0, speed = 0, brake = 0, torque = 0 }) {
  const position = v(0, level + MOUNT + RADIUS - SAG);
  const chassis = world.add({ shape: box(1.8, 0.4, 4), mass, position, velocity: v(0, 0, -speed) });
  const wheels = [-1.3, 1.3].flatMap((z) =>
    [-HALF_TRACK, HALF_TRACK].map((x) => ({ position: v(x, -MOUNT, z), radius: RADIUS, brake, torque })),
  );
  return world.addVehicle({ chassis, wheels });
}

/** In its springs and its rims. */
function energyOfWheels({ chassis, wheels }) {
  const each = ({ renderPosition, spin }) =>
    (FREQUENCY * (chassis.toLocal(renderPosition).y + MOUNT)) ** 2 + RIM * (spin * RADIUS) ** 2;
  return (wheels.reduce((total, wheel) => total + each(wheel), 0) * chassis.mass) / 8;
}

/** A thing of 10 g to a tonne that passes under the chassis, lying with its foot at a place. */
export function addThing({ world, between, spread, pick }, x, foot, z, more = {}) {
  const [high, long] = [between(0.04, 0.24), between(0.1, 0.3)];
  const lying = quat.fromAxisAngle(v(1), Math.PI / 2);
  const [shape, tilt = quat.fromAxisAngle(v(1), 0)] = pick([
    [ball(high / 2)],
    [box(long, high, between(0.1, 0.3))],
    [{ type: 'cylinder', radius: long / 3, height: high }],
    [{ type: 'cylinder', radius: high / 2, height: long }, lying],
    [{ type: 'capsule', radius: high / 2, height: high + long / 3 }, lying],
  ]);
  const rotation = quat.multiply(quat.fromAxisAngle(v(0, 1), between(0, 6.3)), tilt);
  const [mass, friction] = [spread(0.01, 1000), between(LEAST_FRICTION, 1)];
  return world.add({ shape, rotation, mass, friction, position: v(x, foot + high / 2, z), ...more });
}

/** Each lays out what the car will meet from 3 m ahead of its centre, and may return the height that it starts on. */
export const KINDS = {
  lying: (draw) => void addThing(draw, HALF_TRACK + draw.between(-0.1, 0.1), 0, -draw.between(3, 4)),
  /** Under the tread's edge, to be squeezed out sideways. */
  pip({ world, between, spread, pick }) {
    const radius = between(0.03, 0.12);
    const x = HALF_TRACK + pick([-1, 1]) * (0.3 * RADIUS + between(0, 0.9) * radius);
    const position = v(x, radius, -between(3, 4));
    world.add({ shape: ball(radius), mass: spread(0.01, 5), friction: between(LEAST_FRICTION, 1), position });
  },
  floating(draw) {
    const { between } = draw;
    addThing(draw, HALF_TRACK + between(-0.2, 0.2), between(0.01, 0.12), -between(3, 4), { gravityScale: 0 });
  },
  plank({ world, between, spread }) {
    const high = between(0.02, 0.12);
    const rotation = quat.fromAxisAngle(v(0, 1), between(0, 6.3));
    const position = v(between(-1, 1), high / 2, -4.5);
    world.add({ shape: box(between(1, 4), high, between(0.15, 0.6)), mass: spread(0.5, 100), rotation, position });
  },
  heap(draw) {
    const { between } = draw;
    for (let i = 0; i < 18; i++)
      addThing(
        draw,
        (i & 1 ? 1 : -1) * HALF_TRACK + between(-0.15, 0.15),
        i % 6 < 2 ? 0.25 : 0,
        -3.5 - 0.45 * (i >> 1),
      );
  },
  seesaw({ world, between, spread }) {
    const [half, pivot] = [between(1.5, 3), between(0.1, 0.3)];
    const position = v(0, pivot + 0.03, -3 - half);
    const rotation = quat.fromAxisAngle(v(1), Math.asin(pivot / half));
    const b = world.add({ shape: box(3, 0.05, 2 * half), mass: spread(5, 2000), position, rotation });
    world.addJoint({ type: 'hinge', b, anchor: position, axis: v(1) });
  },
  /** Hinged planks between two banks, with some slack. */
  bridge({ world, between, spread }) {
    const [mass, drop, count] = [spread(10, 300), between(0.02, 0.06), 8];
    for (const z of [7, -21]) world.add({ type: 'static', shape: box(8, 2, 20), position: v(0, 1, z), friction: 1 });
    const joint = (i) => v(0, 1.95 - (drop * i * (count - i)) / 2, -3 - i);
    const planks = Array.from({ length: count }, (_, i) => {
      const run = vec3.subtract(joint(i), joint(i + 1));
      const position = vec3.scale(vec3.add(joint(i), joint(i + 1)), 0.5);
      const rotation = quat.fromAxisAngle(v(1), -Math.atan(run.y));
      return world.add({ shape: box(3, 0.1, size(run) - 0.1), mass, position, rotation });
    });
    for (let i = 0; i <= count; i++) {
      const [a, b] = [planks[i - 1], planks[i]];
      world.addJoint({ type: 'hinge', ...(a && b ? { a, b } : { b: a ?? b }), anchor: joint(i), axis: v(1) });
    }
    return 2;
  },
  /** A deck that glides on a rail, with a thing on it. */
  ferry(draw) {
    const { world, spread, between } = draw;
    const b = world.add({ shape: box(5, 0.2, 60), mass: spread(50, 20000), position: v(0, 0.2, -25), friction: 1 });
    world.addJoint({ type: 'slider', b, anchor: b.position, axis: v(0, 0, 1) });
    addThing(draw, HALF_TRACK + between(-0.15, 0.15), 0.3, -between(3, 4));
    return 0.3;
  },
  /** A low kart on wheels of its own. */
  kart({ world, between, spread }) {
    const position = v(between(0.3, 1), 0.13, -4);
    const chassis = world.add({ shape: box(0.8, 0.06, 1.2), mass: spread(3, 200), position });
    const wheel = { radius: 0.08, travel: 0.05, frequency: 4, brake: between(0, 5) };
    const wheels = [-0.5, 0.5].flatMap((z) => [-0.4, 0.4].map((x) => ({ position: v(x, -0.065, z), ...wheel })));
    world.addVehicle({ chassis, wheels });
  },
};

export function drawing(seed, options) {
  const random = seeded(seed * 104729 + 7);
  random();
  const between = (low, high) => low + (high - low) * random();
  const spread = (low, high) => low * (high / low) ** random();
  const pick = (list) => list[Math.floor(random() * list.length)];
  const world = new World({ timeStep: pick([1 / 30, 1 / 60, 1 / 60, 1 / 120]), ...options });
  return { world, between, spread, pick };
}

/** A car that coasts, brakes or speeds up towards one of the `KINDS`. */
export function approach(kind, seed, options) {
  const draw = drawing(seed, options);
  const { world, between, spread, pick } = draw;
  world.add({ type: 'static', shape: { type: 'plane', normal: v(0, 1) }, friction: between(LEAST_FRICTION, 1) });
  const level = KINDS[kind](draw);
  const [mass, speed] = [spread(400, 4000), spread(2, 30)];
  const controls = pick([{}, {}, { brake: between(0, 0.008) * mass * speed ** 2 }, { torque: between(0, 0.4) * mass }]);
  return { world, car: addCar(world, { mass, speed, level, ...controls }), speed };
}

/**
 * Runs a scene. `gain` is the most that the energy rose by, beyond the drive's work, over what is at stake: the car's energy
 * of motion, and its springs'.
 *
 * `haste` is the greatest speed of any other body over its bound. No point of a tread is faster than the car and its rim
 * together, which is twice the car unless a drive spins it. A spring also drives the wheel down, no faster than its damper lets it, at
 * ω·travel/2ζ. A thing that is squeezed out of a wedge multiplies that by the cotangent of the wedge's angle, and friction holds
 * any wedge for which that is over 1/μ.
 */
export function runOver({ world, car, speed }, watch) {
  const { chassis, wheels } = car;
  const others = world.bodies.filter((body) => body !== chassis);
  const energy = () => totalEnergy(world) + energyOfWheels(car);
  const stake = (chassis.mass * (speed ** 2 + (FREQUENCY * SAG) ** 2)) / 2;
  world.step();
  let [allowed, gain, haste, tread] = [energy(), 0, 0, 2 * speed];
  for (let time = 0; time < 0.5 + 10 / speed; time += world.timeStep) {
    world.step();
    for (const { torque, spin } of wheels) {
      allowed += torque * spin * world.timeStep;
      tread = Math.max(tread, size(chassis.velocity) + Math.max(size(chassis.velocity), torque && spin * RADIUS));
    }
    const bound = tread + (FREQUENCY * TRAVEL) / LEAST_FRICTION;
    gain = Math.max(gain, (energy() - allowed) / stake);
    for (const body of others) haste = Math.max(haste, size(body.velocity) / bound);
    watch?.((energy() - allowed) / stake);
  }
  return { gain, haste };
}
