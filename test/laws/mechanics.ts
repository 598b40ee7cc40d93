/** The quantities of mechanics, worked out from a run's frames. */
import {
  add,
  along,
  angleBetween,
  angleOf,
  apart,
  compose,
  cross,
  dot,
  invert,
  rotate,
  scale,
  spatial,
  sub,
  sum,
  v,
  X,
  Y,
  ZERO,
} from './algebra.ts';
import { stateIn } from './run.ts';

/** Angular momentum about the body's centre of mass. */
export function spinMomentum({ inertia: i }, { rotation, spin }) {
  const { x, y, z } = rotate(invert(rotation), spin);
  return rotate(
    rotation,
    v(i[0] * x + i[1] * y + i[2] * z, i[3] * x + i[4] * y + i[5] * z, i[6] * x + i[7] * y + i[8] * z),
  );
}

export const kineticEnergy = ({ bodies }, frame) =>
  sum(bodies, (body, i) => {
    const state = frame[i];
    return body.dynamic
      ? (body.mass * dot(state.velocity, state.velocity) + dot(state.spin, spinMomentum(body, state))) / 2
      : 0;
  });

/** The total mass's centre and velocity, and the angular momentum about that centre. */
export function totals({ bodies }, frame) {
  const mass = sum(bodies, (body) => body.mass);
  const mean = (key) => bodies.reduce((total, body, i) => along(total, frame[i][key], body.mass / mass), ZERO);
  const [centre, velocity] = [mean('centre'), mean('velocity')];
  const angular = bodies.reduce((total, body, i) => {
    const orbit = cross(sub(frame[i].centre, centre), sub(frame[i].velocity, velocity));
    return add(total, add(scale(orbit, body.mass), spinMomentum(body, frame[i])));
  }, ZERO);
  return { mass, centre, velocity, angular };
}

function placed({ origin, rotation }, local) {
  return { position: add(origin, rotate(rotation, local.position)), rotation: compose(rotation, local.rotation) };
}

const nearest = (angle, last) => angle - 2 * Math.PI * Math.round((angle - last) / (2 * Math.PI));

/**
 * How a joint stands: `gap` in metres and `skew` in radians are what it should forbid; `reading` is the angle, travel or
 * length that its limits and spring act on. An angle counts whole turns, by the spin since the `last` reading.
 */
function readJoint(joint, frame, { flat, dt }, last) {
  const [stateA, stateB] = [stateIn(frame, joint.a), stateIn(frame, joint.b)];
  const [a, b] = [placed(stateA, joint.frameA), placed(stateB, joint.frameB)];
  const gap = apart(a.position, b.position);
  if (joint.type === 'distance') {
    const rigid = !joint.limits && !joint.spring && !joint.motor;
    return { gap: rigid ? Math.abs(gap - joint.length) : 0, skew: 0, reading: gap };
  }
  if (joint.type === 'pulley') {
    const rope = apart(a.position, spatial(joint.overA)) + joint.ratio * apart(b.position, spatial(joint.overB));
    return { gap: Math.max(0, rope - joint.length) / (1 + joint.ratio), skew: 0 };
  }
  if (joint.type === 'generic') {
    const offset = rotate(invert(a.rotation), sub(b.position, a.position));
    const past = Object.entries(offset).map(([name, way]) =>
      Math.max(0, (joint.axes[name]?.limits?.min ?? 0) - way, way - (joint.axes[name]?.limits?.max ?? 0)),
    );
    return { gap: Math.max(...past), skew: 0 };
  }
  if (joint.type === 'drag' || joint.type === 'gear' || (joint.type === 'weld' && joint.spring))
    return { gap: 0, skew: 0 };
  const relative = compose(invert(a.rotation), b.rotation);
  if (joint.type === 'weld') return { gap, skew: angleOf(relative) };
  if (joint.type === 'slider' || joint.type === 'wheel') {
    const { x, y, z } = rotate(invert(a.rotation), sub(b.position, a.position));
    if (joint.type === 'slider') return { gap: Math.hypot(y, z), skew: angleOf(relative), reading: x };
    const axle = joint.axle ?? Y;
    const skew = flat ? 0 : angleBetween(rotate(relative, axle), axle);
    return { gap: joint.limits || joint.spring ? Math.hypot(y, z) : gap, skew, reading: x };
  }
  const swing = flat ? 0 : angleBetween(rotate(relative, X), X);
  const twist = 2 * Math.atan2(flat ? relative.z : relative.x, relative.w);
  if (joint.type === 'ball') return { gap, skew: 0, swing, reading: nearest(twist, 0) };
  const spin = sub(stateB.spin, stateA.spin);
  const rate = flat ? spin.z : dot(spin, rotate(a.rotation, X));
  const expected = last && !joint.limits ? last.reading + (dt * (rate + last.rate)) / 2 : (last?.reading ?? 0);
  return { gap, skew: swing, rate, reading: nearest(twist, expected) };
}

/** `[frame][joint]`, worked out once for a run. */
export function jointReadings(run) {
  let last = [];
  run.readings ??= run.frames.map((frame) => {
    last = run.joints.map((joint, j) => readJoint(joint, frame, run, last[j]));
    return last;
  });
  return run.readings;
}

export const springEnergy = ({ joints }, readings) =>
  sum(joints, ({ spring, length }, j) =>
    spring?.stiffness ? (spring.stiffness * (readings[j].reading - (spring.target ?? length ?? 0)) ** 2) / 2 : 0,
  );

/**
 * A kinematic `carrier` that glides level, or turns about the vertical, does work. But energy less this is still kept:
 * it is Jacobi's integral, the energy in the carrier's frame.
 */
function carried({ bodies, carrier }, frame) {
  if (carrier === undefined) return 0;
  const { centre, velocity, spin } = frame[carrier];
  return sum(bodies, (body, b) => {
    const flow = add(velocity, cross(spin, sub(frame[b].centre, centre)));
    return body.mass * dot(frame[b].velocity, flow) + dot(spin, spinMomentum(body, frame[b]));
  });
}

/** The total in each frame. */
export function energies(run) {
  const readings = jointReadings(run);
  run.energies ??= run.frames.map((frame, i) => {
    const potential = sum(
      run.bodies,
      ({ mass }, b) => -mass * dot(run.gravity, sub(frame[b].centre, run.frames[0][b].centre)),
    );
    return kineticEnergy(run, frame) + potential + springEnergy(run, readings[i]) - carried(run, frame);
  });
  return run.energies;
}

/**
 * The kinetic and spring energy at the start, and the potential energy that can be released: each body's fall to the lowest
 * that it came, or by half its thickness if that is more; what stands could fall to the ground.
 * A family that knows better gives its own `stake`.
 */
export function stakeOf(run) {
  const { bodies, frames, gravity } = run;
  const released = sum(bodies, ({ dynamic, mass, thickness }, b) => {
    if (!dynamic) return 0;
    const least = Math.sqrt(dot(gravity, gravity)) * (run.stands ? frames[0][b].centre.y : thickness / 2);
    return (
      mass *
      frames.reduce((most, frame) => Math.max(most, dot(gravity, sub(frame[b].centre, frames[0][b].centre))), least)
    );
  });
  return run.stake ?? energies(run)[0] + released;
}
