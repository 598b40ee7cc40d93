/** Many collisions, of which only the laws can be foretold. */
import { compose, rotate, scale, times, turn, v, Y, Z } from '../algebra.ts';
import { G } from '../draft.ts';
import { staysWithin } from '../rigs.ts';

/** A closed room of these half sizes: of thin boxes, or one chain or mesh. */
function room(s, half, thickness, fields) {
  const { x, y, z } = half;
  if (s.chance(0.6)) {
    for (const axis of s.flat ? 'xy' : 'xyz') {
      const sides = { ...scale(v(x + thickness, y + thickness, z + thickness), 2), [axis]: thickness };
      for (const side of [-1, 1])
        s.fixed(s.box(sides.x, sides.y, sides.z), { ...v(), [axis]: side * (half[axis] + thickness / 2) }, fields);
    }
  } else if (s.flat)
    s.fixed({ type: 'chain', points: [v(-x, -y), v(x, -y), v(x, y), v(-x, y)], loop: true }, v(), fields);
  else {
    const vertices = times(8, (i) => [i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z]).flat();
    const faces = [
      [0, 1, 3, 2],
      [4, 5, 7, 6],
      [0, 1, 5, 4],
      [2, 3, 7, 6],
      [0, 2, 6, 4],
      [1, 3, 7, 5],
    ];
    s.fixed({ type: 'mesh', vertices, indices: faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]) }, v(), fields);
  }
  return { through: staysWithin(half) };
}

/** The break of a game of pool: seen from above in 2D, and on cloth in 3D. */
export function breaks(s) {
  const [radius, rows, gap, speed] = [0.0286, s.count(2, 5), s.pick(0, s.spread(1e-4, 5e-3)), s.range(2, 14)];
  const half = s.flat ? v(1.27, 0.635, 1) : v(1.27, 0.3, 0.635);
  const at = (x, across) => (s.flat ? v(x, across) : v(x, radius - half.y, across));
  const ball = { shape: s.ball(radius), mass: 0.17, restitution: 0.95, friction: 0.06, material: 'ball' };
  s.body({
    ...ball,
    position: at(s.range(-0.8, -0.5), s.within(radius)),
    velocity: v(speed),
    angularVelocity: scale(s.axis(), s.range(0, 100)),
  });
  const pitch = 2 * radius + gap;
  for (let row = 0; row < rows; row++) {
    for (let i = 0; i <= row; i++)
      s.body({ ...ball, position: at(0.6 + (row * pitch * Math.sqrt(3)) / 2, (i - row / 2) * pitch) });
  }
  if (s.flat) s.weightless();
  s.world.pairs = [{ materials: ['ball', 'table'], friction: 0.2, restitution: 0.7 }];
  return { seconds: 2, expects: room(s, half, 0.05, { material: 'table' }) };
}

/** Fast balls among pegs and free spinners. */
export function pinball(s) {
  const [radius, count, restitution, bullet] = [
    s.pick(0.0135, s.size() / 2),
    s.count(1, 4),
    s.range(0.2, 1),
    s.chance(),
  ];
  const cell = 8 * radius;
  for (let i = 0; i < count; i++) {
    const velocity = scale(s.direction(), Math.sqrt(G * radius) * s.spread(1, 40));
    s.body({
      shape: s.ball(radius),
      position: v((i - 2) * cell, 2.5 * cell),
      velocity,
      mass: 0.08,
      restitution,
      friction: 0.2,
      bullet,
    });
  }
  for (let i = 0; i < 12; i++) {
    const position = v(((i % 4) - 1.75 + ((i >> 2) % 2) / 2) * cell, (1 - (i >> 2)) * 1.2 * cell);
    if (s.chance(0.8))
      s.fixed(s.pick(s.wheel(radius / 2, 4 * radius), s.box(radius, radius, 4 * radius)), position, {
        rotation: turn(Z, s.within(1)),
      });
    else
      s.hinge(
        null,
        s.body({ shape: s.box(0.7 * cell, radius / 2, 3 * radius), position, mass: s.spread(0.008, 0.8) }),
        position,
      );
  }
  return { seconds: 3, expects: room(s, v(3 * cell, 3 * cell, 2 * radius), radius * s.spread(0.2, 2)) };
}

/** Any shapes are thrown, fast and spinning, about a room with thin walls. */
export function ricochets(s) {
  const [size, count, ratio, restitution] = [s.size(), s.count(1, 4), s.ratio(), s.pick(0, s.range(0, 1))];
  const [speed, bullet] = [Math.sqrt(G * size) * s.spread(1, 40), s.chance()];
  for (let i = 0; i < count; i++) {
    const shape = s.chance(0.3) ? s.bar(size, size * s.range(0.05, 0.3)) : s.lump(size);
    const motion = { velocity: scale(s.direction(), speed), angularVelocity: scale(s.axis(), s.spread(1, 40)) };
    s.body({
      shape,
      position: v((i - 2) * 1.5 * size),
      rotation: s.rotation(),
      ...motion,
      mass: s.spread(1, ratio),
      restitution,
      bullet,
    });
  }
  return { seconds: 2, expects: room(s, v(4 * size, 3 * size, 3 * size), size * s.spread(0.05, 1)) };
}

/** A row of dominoes, the first leaning past its balance, falls to the last and comes to rest. */
export function dominoes(s) {
  const [height, count, spacing] = [s.size(), s.count(3, 12), s.range(0.4, 0.7)];
  const [thickness, bearing] = [0.15 * height, turn(Y, s.deep(s.within(Math.PI)))];
  const shape = s.box(thickness, height, height / 2);
  const lean = turn(Z, -0.22);
  const { x, y } = rotate(lean, v(-thickness / 2, height / 2));
  s.body({
    shape,
    position: rotate(bearing, v(x + thickness / 2, y)),
    rotation: compose(bearing, lean),
    mass: 1,
    friction: 0.3,
  });
  for (let i = 1; i < count; i++) {
    s.body({
      shape,
      position: rotate(bearing, v(i * spacing * height, height / 2)),
      rotation: bearing,
      mass: 1,
      friction: 0.3,
    });
  }
  s.ground({ friction: 1 });
  return { seconds: 15 * Math.max(1, Math.sqrt(height)), rests: true };
}

/** A ball on a rope or chain swings into a wall of bricks. */
export function wreckers(s) {
  const [size, rows, links, ratio] = [s.size(), s.count(3, 5), s.whole(1, 6), s.ratio()];
  const [reach, cord] = [6 * size, s.chance()];
  const at = (i) => v(-size - (reach * i) / links, reach + 1.2 * size, s.deep(0.2 * size));
  let last = null;
  for (let i = 1; i <= links; i++) {
    const end = i === links;
    const body = s.body({ shape: s.ball(end ? 0.7 * size : 0.1 * size), position: at(i), mass: end ? ratio : 1 });
    if (cord) s.rope(last, body, at(i - 1), at(i));
    else s.rod(last, body, at(i - 1), at(i));
    last = body;
  }
  for (let i = 0; i < 2 * rows; i++)
    s.body({ shape: s.box(size), position: v((i % 2) * 1.02 * size, ((i >> 1) + 0.5) * size), mass: 1 });
  s.ground();
  return { seconds: 4 * Math.max(0.5, Math.sqrt(size)) };
}

/** A weight falls on one end of a plank, on a hinge or a loose log, and throws what lies on the other. */
export function seesaws(s) {
  const [size, ratio, hinged] = [s.size(), s.ratio(), s.chance(0.7)];
  const [level, thickness, arm] = [size, size * s.range(0.1, 0.3), size * s.range(2, 4)];
  const top = level + thickness;
  const plank = s.body({
    shape: s.box(2 * arm + size, thickness, 2 * size),
    position: v(0, level + thickness / 2),
    mass: s.spread(1, ratio),
  });
  if (hinged) s.hinge(null, plank, v(0, level), s.chance() && { limits: { min: -0.2, max: 0.2 } });
  else s.body({ shape: s.wheel(level / 2, 2 * size), position: v(0, level / 2), mass: s.spread(1, ratio) });
  s.body({ shape: s.pick(s.ball(size / 4), s.box(size / 2)), position: v(arm, top + size / 4), mass: 1 });
  s.body({
    shape: s.lump(size),
    position: v(-arm, top + size * s.range(0.6, 5), s.deep(s.within(size / 2))),
    rotation: s.rotation(),
    mass: ratio,
  });
  s.ground();
  return { seconds: 4 * Math.max(0.5, Math.sqrt(size)) };
}
