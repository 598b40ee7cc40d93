/** Things that hold, carry or push loose things. */
import { apart, compose, invert, rotate, scale, sub, times, turn, v, X, Y, Z, ZERO } from '../algebra.ts';
import { G } from '../draft.ts';
import { percent, worst } from '../watching.ts';

const resisting = (s) => ({ rollingResistance: 0.05, ...(!s.flat && { spinResistance: 0.05 }) });

/** The walls of a closed box about the origin, whose inside has this half size. */
const wallsOf = (s, half, thickness) =>
  [...(s.flat ? 'xy' : 'xyz')].flatMap((axis) => {
    const outer = 2 * (half + thickness);
    const { x, y, z } = { ...v(outer, outer, outer), [axis]: thickness };
    return [-1, 1].map((side) => ({ ...s.box(x, y, z), offset: { ...v(), [axis]: side * (half + thickness / 2) } }));
  });

/** A body's centre in the frame of the first. */
const onFirst = (frame, b) => rotate(invert(frame[0].rotation), sub(frame[b].centre, frame[0].origin));

/** What is shut in the first body stays there. */
const staysInside = (half, cargo) => (run) => {
  const out = (i, b) => {
    const { x, y, z } = onFirst(run.frames[i], b);
    return Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > half ? 2 : 0;
  };
  return worst(run, cargo, 1, out, (_, k) => `body ${cargo[k]} has left its box`);
};

function fill(s, half, rotation, centre, fields) {
  const count = s.count(1, 3);
  const place = (i) => rotate(rotation, v(i % 2 ? half / 2 : -half / 2, i > 1 ? half / 2 : -half / 2));
  return times(count, (i) => {
    const position = { ...place(i), y: place(i).y + centre };
    return s.body({ shape: s.lump(half * s.range(0.4, 0.9)), position, rotation: s.rotation(), ...fields() });
  });
}

/** A closed crate with loose cargo is thrown on the ground. */
export function cargoes(s) {
  const [half, ratio, rotation] = [s.size() / 2, s.ratio(), s.rotation()];
  const [height, pace] = [half * s.range(2.5, 8), Math.sqrt(G * half)];
  s.body({
    shape: wallsOf(s, half, half * s.range(0.05, 0.3)),
    position: v(0, height),
    rotation,
    velocity: s.vector(2 * pace),
    angularVelocity: scale(s.axis(), Math.min(10, (s.random() * pace) / half)),
    mass: s.spread(1, ratio),
  });
  const cargo = fill(s, half, rotation, height, () => ({ mass: s.spread(1, ratio), ...resisting(s) }));
  s.ground();
  return { seconds: 15 * Math.max(1, Math.sqrt(half)), rests: true, expects: { through: staysInside(half, cargo) } };
}

/** The same in empty space, where its cargo rattles as it tumbles. */
export function rattles(s) {
  const [half, ratio, restitution] = [s.size() / 2, s.ratio(), s.pick(0, s.range(0, 0.9))];
  s.weightless();
  const angularVelocity = scale(s.axis(), s.spread(0.5, 10));
  s.body({
    shape: wallsOf(s, half, half * s.range(0.05, 0.3)),
    position: ZERO,
    angularVelocity,
    mass: s.spread(1, ratio),
  });
  const fields = () => ({ mass: s.spread(1, ratio), restitution, velocity: s.vector(half * s.spread(1, 20)) });
  return { expects: { through: staysInside(half, fill(s, half, turn(Z, 0), 0, fields)) } };
}

/** Lumps pour through a funnel of boards, or jam in it. */
export function funnels(s) {
  const [size, count, ratio, slope] = [s.size(), s.count(4, 16), s.ratio(), s.range(0.6, 1.2)];
  const [neck, board, level] = [size * s.range(0.3, 1.5), 6 * size, 4 * size];
  for (let side = 0; side < (s.flat ? 2 : 4); side++) {
    const bearing = turn(Y, (side * Math.PI) / (s.flat ? 1 : 2));
    const position = rotate(bearing, v(neck + (board / 2) * Math.cos(slope), level + (board / 2) * Math.sin(slope)));
    const rotation = s.flat ? turn(Z, side ? -slope : slope) : compose(bearing, turn(Z, slope));
    s.fixed(s.box(board, 0.1 * size, 2 * board), { ...position, z: s.deep(position.z) }, { rotation });
  }
  const [kind, layer] = [s.chance() ? s.lumpKind() : undefined, s.flat ? 2 : 4];
  times(count, (i) => {
    const at = (bit) => (i & bit ? 0.55 : -0.55) * size + s.within(0.04 * size);
    const position = v(at(1), level + size * (5 + 1.1 * Math.floor(i / layer)), s.deep(at(2)));
    return s.body({
      shape: s.lump(size, kind),
      position,
      rotation: s.rotation(),
      mass: s.spread(1, ratio),
      ...resisting(s),
    });
  });
  s.ground();
  s.pen(4 * size);
  return { seconds: 20 * Math.max(1, Math.sqrt(size)), rests: true };
}

/** A kinematic blade shoves a row of loose things along the ground. Seen from it, nothing does work but friction. */
export function ploughs(s) {
  const [size, count, ratio] = [s.size(), s.count(1, 6), s.ratio()];
  const speed = Math.sqrt(G * size) * s.spread(0.1, 2);
  const shape = s.box(size * s.range(0.1, 1), 40 * size, 400 * size);
  s.body({ type: 'kinematic', shape, position: v(-1.1 * size, 20 * size), velocity: v(speed) });
  const row = times(count, (i) => {
    const position = v(1.1 * i * size, size / 2, s.deep(s.within(0.2 * size)));
    return s.body({ shape: s.lump(size), position, rotation: s.rotation(), mass: s.spread(1, ratio) });
  });
  s.ground({ friction: s.range(0.1, 1) });
  const behind = (run) => (i, b) => (run.frames[i][b].centre.x < run.frames[i][0].centre.x ? 2 : 0);
  const through = (run) => worst(run, row, 1, behind(run), (_, k) => `body ${row[k]} is behind the blade`);
  return { seconds: Math.min(8, (15 * size) / speed), expects: { through } };
}

/** The riders keep their places on the first body, within 5% of their stack's height. */
const rides = (riders, height) => (run) => {
  const moved = (i, b) => apart(onFirst(run.frames[i], b), onFirst(run.frames[0], b)) / height;
  return worst(run, riders, 0.05, moved, (share, k) => `body ${riders[k]} creeps by ${percent(share)}`);
};

/** Stacks ride a turntable, so slowly that friction has twice the force that they need, and none would tip. */
export function turntables(s) {
  const [size, stacks, levels] = [s.size(), s.count(1, s.flat ? 3 : 11), s.whole(1, 3)];
  const [reach, friction] = [5 * size, s.range(0.4, 1)];
  const pull = G * Math.min(friction, 1 / levels) * s.range(0.05, 0.4);
  const rate = Math.min(4, Math.sqrt(pull / reach));
  const motion = s.flat ? { velocity: v(rate * reach) } : { angularVelocity: scale(Y, rate) };
  const shape = s.flat
    ? s.box(4 * reach, size)
    : s.pick({ type: 'cylinder', radius: 2 * reach, height: size }, s.box(4 * reach, size));
  s.body({ type: 'kinematic', shape, position: v(0, -size / 2), friction, ...motion });
  const columns = s.pick(1, s.whole(2, 4));
  const riders = times(stacks * levels, (i) => {
    const [stack, y] = [Math.floor(i / levels), ((i % levels) + 0.5) * size];
    const place = v(size * (2 + (stack % columns)), y, s.deep(size * ((Math.floor(stack / columns) % 4) - 1.5)));
    const position = s.flat ? v(size * (stack - 2), y) : rotate(turn(Y, 2.1 * Math.floor(stack / columns / 4)), place);
    const rotation = turn(Y, s.deep(2.1 * Math.floor(stack / columns / 4)));
    return s.body({ shape: s.box(size), position, rotation, mass: 1, friction });
  });
  s.launch(riders, motion.velocity ?? ZERO, motion.angularVelocity);
  return { expects: { stands: rides(riders, levels * size) } };
}

/** A column of slabs stands on a heavy deck that glides on ice, floats, or is held up by a force. */
export function ferries(s) {
  const [size, count, way] = [s.size(), s.count(3, 12), s.pick('ice', 'water', 'force')];
  const [height, mass] = [size * s.range(0.2, 0.6), s.range(10, 29)];
  const [width, draught] = [12 * size, size / 2];
  const lift = way === 'force' && { gravityScale: -count / mass };
  s.body({ shape: s.box(width, 2 * draught), position: v(0, -draught), mass, ...lift });
  const riders = times(count, (i) =>
    s.body({ shape: s.box(size, height), position: v(0, (i + 0.5) * height), mass: 1 }),
  );
  const density = (mass + count) / (width * draught * (s.flat ? 1 : width));
  if (way === 'water')
    s.fixed(s.box(4 * width, width, 4 * width), v(0, -draught - width / 2), { sensor: true, fluid: { density } });
  else s.launch([0, ...riders], v(Math.sqrt(G * size) * s.range(0, 5)));
  if (way === 'ice') s.ground({ friction: 0 }, -2 * draught);
  // Under a force alone nothing would right the deck.
  if (way === 'force') s.bodies[0].lockRotation = true;
  return {
    stores: true,
    stake: G * (count * count * height + mass * draught),
    expects: { stands: rides(riders, count * height) },
  };
}

/** Anything tumbles down a flight of stairs. */
export function stairs(s) {
  const [size, steps, ratio, restitution] = [s.size(), s.count(3, 10), s.ratio(), s.pick(0, s.range(0, 0.6))];
  const [rise, tread] = [size * s.range(0.2, 0.7), size * s.range(0.4, 1)];
  times(steps, (i) => s.fixed(s.box(tread, (steps - i) * rise, 8 * size), v(i * tread, ((steps - i) * rise) / 2)));
  for (let i = s.whole(1, 3); i > 0; i--) {
    s.body({
      shape: s.chance(0.3) ? s.bar(size, size * s.range(0.05, 0.3)) : s.lump(size),
      position: v(0, steps * rise + (1.1 * i - 0.5) * size),
      rotation: s.rotation(),
      velocity: scale(X, Math.sqrt(G * size) * s.random()),
      mass: s.spread(1, ratio),
      restitution,
      ...resisting(s),
    });
  }
  s.ground();
  s.pen(steps * tread + 2 * size);
  return { seconds: 20 * Math.max(1, Math.sqrt(size)), rests: true };
}
