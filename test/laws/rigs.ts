/** Collisions whose outcome mechanics gives in closed form. Each rig draws its scene, and says what it `expects`. */
import { dot, rotate, scale, sub, sum, times, turn, v, X, Z, ZERO } from './algebra.ts';
import { G } from './draft.ts';
import { jointReadings } from './mechanics.ts';
import { overTime, percent, worst, worstOf } from './watching.ts';

/** An impact obeys its restitution within 5% of the approach. */
const TOLERANCE = 0.05;
const figure = (value) => Number(value.toPrecision(3));

/** The first frame that is clear of a moment. */
const frameAfter = (run, time) => run.frames[Math.min(Math.ceil(time / run.dt + 0.5), run.frames.length - 1)];

const leaves = (what, speed, right, approach, time) => ({
  ratio: Math.abs(speed - right) / approach / TOLERANCE,
  time,
  text: `${what} leaves at ${figure(speed)}, not ${figure(right)}, from an approach of ${figure(approach)}`,
});

/** Each collision is one `impact`. */
const reports =
  (least, most = least, counted = () => true) =>
  (run) => {
    const count = run.impacts.filter(counted).length;
    const ratio = count < least || count > most ? 1 + Math.max(least - count, count - most) : 0;
    return {
      ratio,
      time: run.impacts.at(-1)?.time ?? 0,
      text: `${count} impacts, not ${least}${most > least ? ` to ${most}` : ''}`,
    };
  };

/** Bodies on a line along x keep their order. */
const inOrder = (order, size) => (run) => {
  const passed = (i, body, k) => (run.frames[i][order[k]].centre.x > run.frames[i][body].centre.x ? 2 : 0);
  return worst(
    run,
    order.slice(1),
    1,
    passed,
    (_, k) => `body ${order[k]} passes body ${order[k + 1]}, of size ${figure(size)}`,
  );
};

/** Follows equal balls on a line from one collision to the next, by Newton's law. */
function collideInLine(places, speeds, diameter, restitution, seconds) {
  const approaches = [];
  for (let time = 0; ; ) {
    const waits = places
      .slice(1)
      .map((x, i) =>
        speeds[i] > speeds[i + 1] + 1e-9 ? (x - places[i] - diameter) / (speeds[i] - speeds[i + 1]) : Infinity,
      );
    const wait = Math.min(...waits);
    time += wait;
    if (time > seconds) return { speeds, approaches };
    const i = waits.indexOf(wait);
    places = places.map((x, k) => x + wait * speeds[k]);
    approaches.push(speeds[i] - speeds[i + 1]);
    const change = ((1 + restitution) / 2) * approaches.at(-1);
    speeds = speeds.with(i, speeds[i] - change).with(i + 1, speeds[i + 1] + change);
  }
}

/** The first of a line of balls is shot at the others, across the `gaps` between them. */
export function lineOfBalls(s, { radius, gaps, speed, restitution, onTable, bullet }) {
  const places = times(gaps.length + 1, (i) => sum(gaps.slice(0, i), (gap) => 2 * radius + gap));
  const speeds = places.map((_, i) => (i === 0 ? speed : 0));
  const balls = places.map((x, i) =>
    s.body({
      shape: s.ball(radius),
      position: v(x, radius),
      velocity: v(speeds[i]),
      mass: 0.17,
      restitution,
      friction: 0,
      bullet,
    }),
  );
  if (onTable) s.ground();
  else s.weightless();
  const seconds = Math.ceil(10 * (0.2 + (2 * places.at(-1)) / speed)) / 10;
  const right = collideInLine(places, speeds, 2 * radius, restitution, seconds);
  const firm = right.approaches.filter((approach) => approach > 0.1 * speed).length;
  const expects = {
    through: inOrder(balls, 2 * radius),
    bounce: (run) =>
      worstOf(
        ...balls.map((b) => leaves(`ball ${b}`, run.frames.at(-1)[b].velocity.x, right.speeds[b], speed, seconds)),
      ),
    impacts: reports(firm, right.approaches.length),
  };
  return { seconds, listens: true, expects };
}

/** A paddle meets a body of 1 kg at rest, squarely. With no `mass` the paddle is kinematic. */
export function paddle(s, { thickness, speed, mass, shape, reach, place, restitution, bullet }) {
  s.weightless();
  const weight = mass ? { mass } : { type: 'kinematic' };
  s.body({ shape: s.box(thickness, 10 * reach, 10 * reach), position: v(), velocity: v(speed), ...weight });
  s.body({ shape, position: v(place), mass: 1, restitution, bullet });
  const time = (place - reach - thickness / 2) / speed;
  const right = ((1 + restitution) * speed) / (1 + 1 / (mass ?? Infinity));
  const expects = {
    through: inOrder([0, 1], 2 * reach),
    bounce: (run) => leaves('the body', run.frames.at(-1)[1].velocity.x, right, speed, time),
    impacts: reports(1),
  };
  return { seconds: time + 0.2, listens: true, expects };
}

/** A flipper along x swings up by a radian under a ball. With no `mass` it is kinematic, and goes on round. */
export function flipper(s, { length, thickness, kind, rate, mass, radius, place, lift = 0, restitution, bullet }) {
  const shape = { ...s.bar(length, thickness, kind), rotation: turn(Z, Math.PI / 2), offset: v(length / 2) };
  s.body({
    shape,
    position: v(),
    ...(mass ? { mass } : { type: 'kinematic', angularVelocity: v(0, 0, rate), localCenterOfMass: ZERO }),
  });
  s.body({ shape: s.ball(radius), position: v(place, thickness / 2 + radius + lift), mass: 0.08, restitution, bullet });
  // Enough to bring both to speed in a fifth of the swing.
  const maxForce = (mass / 3 + 0.08) * length * (2.5 * length * rate ** 2 + 2 * G);
  if (mass) s.hinge(null, 0, v(), { limits: { min: 0, max: 1 }, motor: { speed: rate, maxForce } });
  const through = (run) => {
    // The ball is out of reach for good once it has gone past either end.
    let gone = false;
    const behind = (i) => {
      const [{ rotation }, { centre }] = run.frames[i];
      const angle = mass ? 2 * Math.atan2(rotation.z, rotation.w) : rate * i * run.dt;
      const distance = Math.hypot(centre.x, centre.y);
      gone ||= distance > length || distance < radius || angle > 2.5;
      return !gone && Math.atan2(centre.y, centre.x) < angle && centre.y > 0 ? 2 : 0;
    };
    return overTime(run, 1, behind, () => 'the ball is behind the flipper');
  };
  const struck = (run) => {
    const fastest = Math.max(...run.frames.map(([, { velocity }]) => Math.hypot(velocity.x, velocity.y)));
    return {
      ratio: fastest < 0.3 * rate * place ? 2 : 0,
      time: 0,
      text: `the ball is left behind, at ${figure(fastest)} m/s`,
    };
  };
  return { seconds: Math.max(0.1, 2 / rate), expects: { through: (run) => worstOf(through(run), struck(run)) } };
}

function hangDoor(s, { length, thickness, mass, angle, rate, restitution }) {
  s.weightless();
  const rotation = turn(Z, angle);
  const shape = s.box(length, thickness, length / 2);
  s.body({ shape, position: rotate(rotation, v(length / 2)), rotation, mass, restitution, friction: 0 });
  s.launch([0], ZERO, v(0, 0, rate));
  s.hinge(null, 0, v());
  return mass * (length ** 2 / 3 + thickness ** 2 / 12);
}

/** A door swings shut on a stop, at a `place` along it. */
export function doorOnStop(s, { length, thickness, rate, time, place, restitution, round }) {
  hangDoor(s, { length, thickness, mass: 1, angle: -rate * time, rate, restitution });
  const radius = 0.03 * length;
  if (round) s.fixed(s.ball(radius), v(place, thickness / 2 + radius));
  else s.fixed(s.box(Math.SQRT2 * radius), v(place, thickness / 2 + radius), { rotation: turn(Z, Math.PI / 4) });
  const bounce = (run) => leaves('the door', -run.frames.at(-1)[0].spin.z, restitution * rate, rate, time);
  return { seconds: time + Math.min(0.3, 2 / rate), listens: true, expects: { bounce, impacts: reports(1) } };
}

/** A ball of 1 kg strikes a door at rest. The door yields as a mass of its inertia over the square of the lever. */
export function ballOnDoor(s, { length, thickness, mass, speed, time, place, radius, restitution }) {
  const inertia = hangDoor(s, { length, thickness, mass, angle: 0, rate: 0, restitution });
  s.body({
    shape: s.ball(radius),
    position: v(place, -thickness / 2 - radius - speed * time),
    velocity: v(0, speed),
    mass: 1,
  });
  const impulse = ((1 + restitution) * speed) / (1 + place ** 2 / inertia);
  const bounce = (run) => {
    const [door, ball] = frameAfter(run, time);
    return worstOf(
      leaves('the ball', ball.velocity.y, speed - impulse, speed, time),
      leaves('the door', door.spin.z * place, (impulse * place ** 2) / inertia, speed, time),
    );
  };
  return { seconds: time + 0.06, listens: true, expects: { bounce, impacts: reports(1) } };
}

/** A bar coasts into the limit of its hinge, ball joint or slider, or is driven there by a motor, and stops. */
export function barIntoLimit(s, { type, length, thickness, kind, rate, limit, maxForce, pose = turn(Z, 0) }) {
  s.weightless();
  const [axis, direction] = [rotate(pose, Z), rotate(pose, X)];
  s.link(ZERO, scale(direction, length), { thickness, kind, mass: 1 });
  const [reach, speed] = type === 'slider' ? [limit * length, rate * length] : [limit, rate];
  const range = { limits: { min: 0, max: reach }, ...(maxForce && { motor: { speed, maxForce } }) };
  if (type === 'ball') s.joint(type, null, 0, { anchor: ZERO, axis: direction, swing: limit });
  else s.joint(type, null, 0, { anchor: ZERO, axis, ...range });
  if (type === 'slider') s.joints[0].axis = direction;
  if (!maxForce)
    s.launch([0], type === 'slider' ? scale(direction, speed) : ZERO, type === 'slider' ? ZERO : scale(axis, rate));
  const seconds = (2 * limit) / rate + 0.3;
  const bounce = (run) => {
    const [{ velocity, spin }] = run.frames.at(-1);
    const { reading, swing } = jointReadings(run).at(-1)[0];
    const short = 1 - (type === 'ball' ? swing : reading) / reach;
    return worstOf(
      leaves('the bar', -(type === 'slider' ? dot(velocity, direction) : dot(spin, axis)), 0, speed, limit / rate),
      {
        ratio: short / TOLERANCE,
        time: seconds,
        text: `the bar ends ${percent(short)} short of its limit`,
      },
    );
  };
  return { seconds, expects: { bounce } };
}

/** A body falls squarely on a column of resting slabs of 1 kg, which may be none, on a plane or a static box. If `alike`, all have its restitution. */
export function dropOnColumn(s, { shape, reach, mass, height, restitution, slabs, width, thickness, onBox, alike }) {
  const surface = alike && { restitution };
  const top = slabs * thickness;
  s.body({ shape, position: v(0, top + reach + height), mass, restitution });
  const column = times(slabs, (i) =>
    s.body({ shape: s.box(width, thickness), position: v(0, (i + 0.5) * thickness), mass: 1, ...surface }),
  );
  if (onBox) s.fixed(s.box(4 * width, width), v(0, -width / 2), surface);
  else s.ground(surface);
  const [speed, time] = [Math.sqrt(2 * G * height), Math.sqrt((2 * height) / G)];
  const flight = 2 * restitution * time;
  const bounce = (run) => {
    // The speed at which it left, from its height and speed in each frame of the rebound.
    const rebound = run.frames.slice(Math.ceil(time / run.dt + 0.5)).map(([{ centre, velocity }]) => {
      const rise = Math.max(0, centre.y - top - reach);
      return Math.sqrt(Math.max(0, velocity.y) ** 2 + 2 * G * rise);
    });
    return leaves('the body', Math.max(0, ...rebound), restitution * speed, speed, time);
  };
  const through = (run) => {
    const sunk = (i, slab) => sub(run.frames[0][slab].centre, run.frames[i][slab].centre).y / thickness;
    return worst(run, column, 0.5, sunk, (share, k) => `slab ${k} sinks by ${percent(share)}`);
  };
  // A column may hop after an elastic blow, and its landings are impacts too.
  const impacts = reports(1, 1, (impact) => restitution === 0 || (impact.a === 0 && impact.time < time + flight / 2));
  return { seconds: time + (flight || 1), listens: true, expects: { bounce, through, impacts } };
}

/** All that is dynamic stays within a box about the origin, of these half sizes. */
export const staysWithin = (half) => (run) => {
  const out = (i, { dynamic }, b) => {
    const { x, y, z } = run.frames[i][b].centre;
    return dynamic && (Math.abs(x) > half.x || Math.abs(y) > half.y || Math.abs(z) > half.z) ? 2 : 0;
  };
  return worst(run, run.bodies, 1, out, (_, b) => `body ${b} is outside the walls`);
};
