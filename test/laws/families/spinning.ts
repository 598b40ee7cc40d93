/** Single bodies that spin, roll and rock. */
import { add, rotate, scale, turn, v, Y, Z } from '../algebra.ts';
import { G } from '../draft.ts';

/** Any shape tumbles in empty space, alone or welded to another. */
export function tumblers(s) {
  const size = s.size();
  s.weightless();
  const shape = () => (s.chance(0.6) ? s.bar(size, size * s.spread(0.02, 0.3)) : s.lump(size));
  const rotation = s.rotation();
  // Half of them spin nearly about their own length.
  const axis = s.flat || s.chance() ? s.axis() : rotate(rotation, add(Y, s.vector(0.15)));
  const spin = scale(axis, s.spread(1, 40));
  s.body({ shape: shape(), position: v(), rotation, mass: 1, angularVelocity: spin });
  if (s.chance(0.3)) {
    const position = scale(s.direction(), size);
    s.body({ shape: shape(), position, rotation: s.rotation(), mass: s.ratio() });
    s.joint('weld', 0, 1, { anchor: scale(position, 0.5) });
    s.launch([0, 1], v(), spin);
  }
  return { seconds: 10 };
}

/** A top on the ground or on a ball joint. In 2D, a wheel that is out of balance, rolling or on a hinge. */
export function tops(s) {
  const [size, pinned] = [s.size(), s.chance()];
  const rate = Math.min(150, Math.sqrt(G / size) * s.range(2, 20));
  if (s.flat) {
    const position = v(0, size / 2);
    const localCenterOfMass = v(size * s.range(0.02, 0.3));
    const angularVelocity = scale(Z, rate / 4);
    const velocity = v(pinned ? 0 : (-rate * size) / 8, (rate / 4) * localCenterOfMass.x);
    s.body({ shape: s.ball(size / 2), position, mass: 1, localCenterOfMass, velocity, angularVelocity });
    if (pinned) s.hinge(null, 0, position);
    else s.ground();
    return {};
  }
  const rotation = turn(v(s.within(1), 0, s.within(1)), s.range(0.02, pinned ? 1.5 : 0.4));
  const [axis, tip] = [rotate(rotation, Y), v(0, 0.05 * size)];
  const shape = [
    { type: 'cylinder', radius: size / 2, height: 0.15 * size },
    { type: 'capsule', radius: 0.05 * size, height: size },
  ];
  s.body({
    shape,
    position: add(tip, scale(axis, 0.45 * size)),
    rotation,
    mass: 1,
    angularVelocity: scale(axis, rate),
  });
  if (pinned) s.joint('ball', null, 0, { anchor: tip });
  else s.ground({ friction: s.range(0, 1) });
  return {};
}

/** A ball with its centre of mass below its middle is let go at a tilt, and rocks no further than that. */
export function rockers(s) {
  const [radius, tilt] = [s.size() / 2, s.range(0.1, 1)];
  const [low, axis] = [radius * s.range(0.1, 0.7), v(s.deep(s.within(1)), 0, 1)];
  const shape = s.pick(s.ball(radius), s.flat ? s.ball(radius) : s.wheel(radius, radius));
  const rotation = turn(shape.type === 'cylinder' ? Z : axis, tilt);
  s.body({
    shape,
    position: v(0, radius),
    rotation,
    mass: 1,
    localCenterOfMass: v(0, -low),
    friction: s.pick(0, 0.5, 1),
  });
  s.ground();
  return { seconds: 20, stake: G * low * (1 - Math.cos(tilt)) };
}
