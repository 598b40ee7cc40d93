/** Things that motors and kinematic bodies move. */
import { along, norm, scale, sum, times, turn, v, X, Y, Z, ZERO } from '../algebra.ts';
import { APART, G } from '../draft.ts';
import { jointReadings } from '../mechanics.ts';
import { overTime, percent, worstOf } from '../watching.ts';

const totalMass = (s) => sum(s.bodies, ({ mass = 0 }) => mass);

/** A motor with force to spare covers its way within 5%, and a step's worth for getting up to speed. */
const keepsPace = (joint) => (run) => {
  const readings = jointReadings(run);
  const { speed } = run.joints[joint].motor;
  const lag = (i) =>
    Math.abs((readings[i][joint].reading - readings[0][joint].reading) / speed - i * run.dt) /
    (run.seconds + 20 * run.dt);
  return overTime(run, 0.05, lag, (share) => `motor ${joint} is off by ${percent(share)} of its way`);
};

/** A chain with a load, or a braced frame, hangs from a kinematic body that starts with a jerk to glide or to turn. */
export function hauls(s) {
  const [size, count, ratio, framed] = [s.size(), s.count(1, 8), s.ratio(), s.chance(0.4)];
  const [turns, pace] = [s.chance(0.4), Math.sqrt(G * size) * s.spread(0.2, 3)];
  // In 2D it can only turn about a level axis, which gravity would not leave a law for.
  if (turns && s.flat) s.weightless();
  const motion = turns
    ? { angularVelocity: scale(s.flat ? Z : Y, pace / size / 2) }
    : { velocity: v(pace, 0, s.deep(s.within(pace))) };
  const carrier = s.body({ type: 'kinematic', shape: s.box(size / 2), position: ZERO, ...motion, ...APART });
  const [thickness, kind] = [size * s.range(0.05, 0.2), s.barKind()];
  const bar = (from, to, mass) => s.link(from, to, { thickness, kind, mass, ...APART });
  const pin = (a, b, anchor) => s.joint('ball', a, b, { anchor });
  let [last, from] = [carrier, v(size)];
  for (let i = 0; i < (framed ? Math.ceil(count / 3) : count); i++) {
    const to = along(from, Y, -size);
    const link = bar(from, to, !framed && i === count - 1 ? ratio : 1);
    pin(last, link, from);
    if (framed) {
      const corner = along(from, v(0.8, -0.5, s.deep(0.3)), size);
      const [upper, lower] = [bar(from, corner, s.spread(1, ratio)), bar(corner, to, s.spread(1, ratio))];
      pin(link, upper, from);
      pin(upper, lower, corner);
      pin(lower, link, to);
    }
    [last, from] = [link, to];
  }
  const flow = (body) => (turns ? (pace * norm(body.position)) / size / 2 : pace);
  return { carrier, stake: sum(s.bodies, (body) => (body.mass ?? 0) * (G * size + flow(body) ** 2) * 0.5) };
}

/** A motor turns a crank, which drives pistons. */
export function pistons(s) {
  const [size, count, ratio, rate] = [s.size(), s.count(1, 3), s.ratio(), s.spread(1, 30)];
  const crank = s.body({ shape: s.wheel(1.2 * size, 0.3 * size), position: ZERO, mass: s.spread(1, ratio), ...APART });
  const shaft = s.hinge(null, crank, ZERO);
  times(count, (i) => {
    const [axis, z] = [v(Math.cos(2 * i + 1), Math.sin(2 * i + 1)), s.deep(0.3 * size * (i + 1))];
    const [pin, end] = [v(size, 0, z), along(v(0, 0, z), axis, size * s.range(3.5, 5))];
    const rod = s.link(pin, end, { thickness: 0.2 * size, kind: s.barKind(), mass: 1, ...APART });
    const piston = s.body({ shape: s.lump(size), position: end, mass: s.spread(1, ratio), ...APART });
    s.hinge(crank, rod, pin);
    s.hinge(rod, piston, end);
    return s.joint('slider', null, piston, { anchor: end, axis });
  });
  s.joints[shaft].motor = {
    speed: rate,
    maxForce: totalMass(s) * size * (G + size * rate * (rate + 60)) * s.spread(3, 100),
  };
  return { seconds: 3, expects: { motor: keepsPace(shaft) } };
}

/** A boom slews or luffs while a winch hoists a load. */
export function cranes(s) {
  const [size, ratio] = [s.size(), s.ratio()];
  const [seconds, tip] = [Math.max(1, 4 * Math.sqrt(size)), v(3 * size, size)];
  const boom = s.link(ZERO, tip, { thickness: 0.2 * size, kind: s.barKind(), mass: s.spread(1, ratio), ...APART });
  const eye = along(tip, Y, -4 * size);
  const hook = s.body({ shape: s.ball(0.1 * size), position: eye, mass: 1, ...APART });
  const load = s.body({ shape: s.lump(size), position: along(eye, Y, -size), mass: ratio, ...APART });
  const force = totalMass(s) * G * s.spread(5, 1000);
  const slew = s.hinge(null, boom, ZERO, {
    axis: s.pick(Y, Z),
    motor: { speed: s.range(0.3, 0.8) / seconds, maxForce: 3 * size * force },
  });
  const winch = s.rod(boom, hook, tip, eye, { motor: { speed: (-size * s.range(0.5, 2)) / seconds, maxForce: force } });
  s.rope(hook, load, eye, along(along(eye, Y, -0.7 * size), X, s.within(0.2 * size)));
  return { seconds, expects: { motor: (run) => worstOf(keepsPace(slew)(run), keepsPace(winch)(run)) } };
}

/** A platform on a driven slider lifts a column of crates, which ride it. */
export function lifts(s) {
  const [size, count, ratio] = [s.size(), s.count(1, 4), s.ratio()];
  const platform = s.body({
    shape: s.box(3 * size, 0.2 * size),
    position: v(0, -0.1 * size),
    mass: s.spread(1, ratio),
  });
  const x = s.within(0.8 * size);
  times(count, (i) => s.body({ shape: s.box(size), position: v(x, (i + 0.5) * size), mass: s.spread(1, ratio) }));
  const speed = Math.sqrt(G * size) * s.range(0.1, 1);
  const ram = s.joint('slider', null, platform, {
    anchor: v(-1.5 * size),
    axis: Y,
    motor: { speed, maxForce: totalMass(s) * (G + 60 * speed) * s.spread(2, 100) },
  });
  const rides = (run) => {
    const slip = (i) =>
      Math.abs(run.frames[i][count].centre.y - run.frames[i][0].centre.y - (count - 0.4) * size) / (count * size);
    return overTime(run, 0.02, slip, (share) => `the top crate leaves its place by ${percent(share)}`);
  };
  return { seconds: 3, expects: { motor: keepsPace(ram), stands: rides } };
}

/** A driven wheel turns another by their teeth, against a brake, and no tooth is skipped. */
export function gears(s) {
  const [radius, teeth, ratio, rate] = [s.size() / 2, 2 * s.count(4, 6), s.ratio(), s.spread(0.5, 8)];
  s.weightless();
  const pitch = (2 * Math.PI) / teeth;
  // The teeth are round spokes, thin enough to leave play.
  const tooth = (i) => ({
    ...s.bar(0.7 * radius, 0.3 * pitch * radius, 'capsule'),
    offset: v(0.8 * radius * Math.cos(i * pitch), 0.8 * radius * Math.sin(i * pitch)),
    rotation: turn(Z, i * pitch - Math.PI / 2),
  });
  const shape = times(teeth, tooth);
  const masses = [s.spread(1, ratio), s.spread(1, ratio)];
  s.body({ shape, position: ZERO, mass: masses[0], friction: 0.1 });
  s.body({ shape, position: v(2 * radius), rotation: turn(Z, pitch / 2), mass: masses[1], friction: 0.1 });
  const torque = radius ** 2 * rate ** 2;
  const shaft = s.hinge(null, 0, ZERO, { motor: { speed: rate, maxForce: 200 * totalMass(s) * torque } });
  s.hinge(null, 1, v(2 * radius), { motor: { speed: 0, maxForce: masses[1] * torque * s.spread(0.1, 3) } });
  const meshes = (run) => {
    const slip = (i) => Math.abs(jointReadings(run)[i][0].reading + jointReadings(run)[i][1].reading) / pitch;
    return overTime(run, 0.5, slip, (share) => `the gears slip by ${percent(share)} of a tooth`);
  };
  return { seconds: 3, expects: { motor: keepsPace(shaft), through: meshes } };
}
