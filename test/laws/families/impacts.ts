/** Single collisions, at any moment within a step. */
import { times } from '../algebra.ts';
import { G } from '../draft.ts';
import { ballOnDoor, barIntoLimit, doorOnStop, dropOnColumn, flipper, lineOfBalls, paddle } from '../rigs.ts';

const restitutionOf = (s) => s.pick(0, 1, s.range(0.2, 1), s.range(0.2, 1));

/** A shape that meets a flat face squarely, and reaches this far along x and y. */
const blunt = (s, reach) => s.pick(s.ball(reach), s.ball(reach), s.box(2 * reach), s.wheel(reach, 2 * reach));

export function pool(s) {
  const radius = s.pick(0.0286, s.size() / 2);
  const gaps = times(s.count(1, 5), () => radius * s.spread(0.05, 10));
  const [speed, restitution] = [Math.sqrt(radius / 0.0286) * s.spread(0.5, 20), s.range(0.8, 1)];
  return lineOfBalls(s, { radius, gaps, speed, restitution, onTable: s.chance(), bullet: s.chance(0.3) });
}

export function paddles(s) {
  const reach = s.size() / 2;
  const [thickness, speed] = [reach * s.spread(0.2, 2), Math.sqrt(reach) * s.spread(2, 100)];
  const place = reach + thickness / 2 + speed * s.range(0.001, 0.1);
  const mass = s.pick(undefined, s.ratio(), 1 / s.ratio());
  return paddle(s, {
    thickness,
    speed,
    mass,
    shape: blunt(s, reach),
    reach,
    place,
    restitution: restitutionOf(s),
    bullet: s.chance(),
  });
}

export function flippers(s) {
  const length = s.pick(0.08, s.size());
  const [thickness, radius] = [length * s.range(0.05, 0.25), length * s.range(0.05, 0.2)];
  // Fast enough to throw the ball.
  const rate = Math.min(60, Math.sqrt(G / length) * s.range(2, 8));
  const [mass, lift] = [s.pick(undefined, s.spread(0.03, 10)), s.pick(0, length * s.range(0, 0.2))];
  const [kind, place] = [s.pick('box', 'capsule'), length * s.range(0.4, 0.85)];
  return flipper(s, {
    length,
    thickness,
    kind,
    rate,
    mass,
    radius,
    place,
    lift,
    restitution: s.range(0, 0.8),
    bullet: s.chance(),
  });
}

export function doors(s) {
  const length = s.size();
  const door = {
    length,
    thickness: length * s.range(0.02, 0.1),
    place: length * s.range(0.2, 0.9),
    time: s.range(0.02, 0.1),
  };
  const restitution = restitutionOf(s);
  if (s.chance()) return doorOnStop(s, { ...door, rate: s.spread(0.5, 15), restitution, round: s.chance() });
  // A ball that does not bounce well clear would meet the turning door again.
  const ball = {
    radius: length * s.range(0.03, 0.1),
    speed: door.place * s.spread(1, 6),
    restitution: Math.max(restitution, 0.3),
  };
  return ballOnDoor(s, { ...door, ...ball, mass: s.ratio() ** s.pick(-1, 1) });
}

export function stops(s) {
  const [length, rate, driven] = [s.size(), s.spread(0.5, 20), s.chance(0.4)];
  const type = s.pick('hinge', 'slider', driven || s.flat ? 'hinge' : 'ball');
  const limit = s.range(0.3, 1.5);
  const maxForce = driven
    ? s.spread(3, 1e5) * (rate ** 2 / limit) * (type === 'slider' ? length : length ** 2)
    : undefined;
  const bar = { length, thickness: length * s.spread(0.02, 0.2), kind: s.barKind(), pose: s.rotation() };
  return barIntoLimit(s, { type, ...bar, rate, limit, maxForce });
}

export function drops(s) {
  const [width, slabs, restitution] = [s.size(), s.count(0, 4), s.pick(0, restitutionOf(s))];
  const reach = width * s.range(0.2, 0.5);
  const body = { shape: blunt(s, reach), reach, mass: s.ratio() ** s.pick(-1, 1, 1), restitution };
  // From high enough that the rebound lasts a few steps, or no frame would show it.
  const height = Math.max(0.3, width * s.range(0.5, 6));
  return dropOnColumn(s, {
    ...body,
    height,
    slabs,
    width,
    thickness: width * s.pick(1, s.spread(0.02, 1)),
    onBox: s.chance(),
    alike: s.chance(),
  });
}
