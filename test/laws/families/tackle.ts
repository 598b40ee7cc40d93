/** Mechanisms in which joints and contacts pass loads to each other. */
import { add, along, apart, between, compose, rotate, scale, times, turn, v, X, Y, Z, ZERO } from '../algebra.ts';
import { APART, G } from '../draft.ts';
import { worst } from '../watching.ts';

/** Newton's cradle, with any number of balls drawn back. */
export function cradles(s) {
  const [radius, count, restitution] = [s.size() / 2, s.count(2, 7), s.pick(1, s.range(0.7, 1))];
  const [length, drawn, angle] = [radius * s.range(5, 12), s.whole(1, count - 1), s.range(0.2, 1.2)];
  const pitch = radius * (2 + s.pick(0, s.spread(0.001, 0.1)));
  times(count, (i) => {
    const hold = v(i * pitch);
    const position = add(hold, rotate(turn(Z, i < drawn ? -angle : 0), v(0, -length)));
    const ball = s.body({ shape: s.ball(radius), position, mass: 1, restitution, friction: 0.1 });
    return (s.flat ? [0] : [-2, 2]).map((z) => s.rod(null, ball, along(hold, Z, z * radius), position));
  });
  return { seconds: 6 * Math.max(0.5, Math.sqrt(length)) };
}

/** Links of four bars each, held together by nothing but their shapes, swing with a load. In 2D they are hooks on pegs. */
export function rings(s) {
  const [length, count, ratio, droop] = [s.size(), s.count(2, 6), s.ratio(), s.range(0, 1)];
  const [radius, half, wide] = [0.06 * length, length / 2, 0.22 * length];
  const bar = (span, offset, angle) => ({
    type: 'capsule',
    radius,
    height: span + 2 * radius,
    offset,
    rotation: turn(Z, angle),
  });
  const ring = [-1, 1].flatMap((side) => [
    bar(length, v(side * wide), 0),
    bar(2 * wide, v(0, side * half), Math.PI / 2),
  ]);
  const [swing, pitch] = [turn(Z, droop), length - 2.2 * radius];
  const links = times(count + 1, (i) => {
    // In the plane a peg stands for the bar of the next link, and meets only the ring above it.
    const peg = { ...s.ball(radius), offset: v(0, half), category: 4 << i, mask: 2 << i };
    const shape = s.flat
      ? [...ring.map((part) => ({ ...part, category: 4 << i, mask: 8 << i })).slice(0, 3), peg]
      : ring;
    return s.body({
      shape,
      position: rotate(swing, v(0, -i * pitch)),
      rotation: compose(swing, turn(Y, s.deep((i * Math.PI) / 2))),
      ...(i === 0 ? { type: 'static' } : { mass: i === count ? ratio : 1 }),
    });
  });
  const parted = (run) => (i, b) => apart(run.frames[i][b].centre, run.frames[i][b - 1].centre) / length;
  const through = (run) => worst(run, links.slice(1), 1.15, parted(run), (_, k) => `link ${k + 1} has come off`);
  return { expects: { through } };
}

/** A chain lies over a round beam, with a load on each end. By the capstan equation it may hold or slide off. */
export function capstans(s) {
  const [radius, around, ratio, friction] = [s.size(), s.count(4, 8), s.ratio(), s.range(0.1, 1)];
  const thickness = radius * s.range(0.1, 0.25);
  const reach = (radius + thickness / 2) / Math.cos(Math.PI / around / 2);
  const step = 2 * reach * Math.sin(Math.PI / around / 2);
  const hanging = (side) => times(3, (i) => v(side * reach, -(i + 1) * step));
  const over = times(around + 1, (i) => rotate(turn(Z, (Math.PI * i) / around), v(reach)));
  const points = [...hanging(1).reverse(), ...over, ...hanging(-1)];
  const links = times(points.length - 1, (i) =>
    s.link(points[i], points[i + 1], { thickness, kind: s.pick('box', 'capsule'), mass: 1, friction, ...APART }),
  );
  for (let i = 1; i < links.length; i++) s.hinge(links[i - 1], links[i], points[i]);
  for (const [end, share] of [
    [0, 1],
    [-1, s.range(0.3, 1)],
  ]) {
    const position = along(points.at(end), Y, -radius / 2);
    s.hinge(links.at(end), s.body({ shape: s.lump(radius), position, mass: share * ratio, ...APART }), points.at(end));
  }
  s.fixed(s.wheel(radius, 4 * radius), ZERO, { friction });
  s.ground({}, -8 * radius - 3 * step);
  return { seconds: 4 * Math.max(0.5, Math.sqrt(radius)) };
}

/** A counterweight swings an arm, which throws a stone from its end or whirls it on a sling. */
export function trebuchets(s) {
  const [size, ratio, tilt] = [s.size(), s.spread(10, 1000), s.range(0.3, 0.8)];
  const at = (x) => rotate(turn(Z, tilt), v(x * size));
  const arm = s.link(at(-3), at(1), { thickness: 0.1 * size, kind: 'box', mass: s.spread(1, 10), ...APART });
  s.hinge(null, arm, ZERO, s.chance() && { limits: { min: -s.range(1.2, 2.2), max: 0.1 } });
  const weight = s.body({ shape: s.lump(size), position: along(at(1), Y, -0.7 * size), mass: ratio, ...APART });
  s.hinge(arm, weight, at(1));
  const position = along(at(-3), v(1, 0, s.deep(s.within(0.2))), 2 * size);
  s.rope(arm, s.body({ shape: s.lump(0.3 * size), position, mass: 1, ...APART }), at(-3), position);
  s.ground({}, Math.min(at(-3).y, -1.7 * size) - 0.6 * size);
  return { seconds: 5 * Math.max(0.5, Math.sqrt(size)) };
}

/** A scissor lift with a load folds down on a spring or a stop. */
export function scissors(s) {
  const [size, stages, ratio, angle] = [s.size(), s.count(1, 4), s.ratio(), s.range(0.5, 1.1)];
  const [width, height] = [size * Math.cos(angle), size * Math.sin(angle)];
  const bar = (from, to) => s.link(from, to, { thickness: 0.05 * size, mass: 1, ...APART });
  const shoe = s.body({ shape: s.box(0.1 * size), position: v(width), mass: 1, ...APART });
  const stiffness = ((2 * stages + ratio) * stages * G * s.spread(3, 100)) / size;
  const limits = { min: -width / 2, max: (0.95 * size - width) * s.range(0.3, 1) };
  s.joint('slider', null, shoe, {
    anchor: v(width),
    axis: X,
    limits,
    ...(s.chance() && { spring: { stiffness, damping: 0 } }),
  });
  let [left, right] = [null, shoe];
  for (let i = 0; i < stages; i++) {
    const corner = (x, y) => v(x * width, (i + y) * height);
    const [rising, falling] = [bar(corner(0, 0), corner(1, 1)), bar(corner(1, 0), corner(0, 1))];
    s.hinge(left, rising, corner(0, 0));
    s.hinge(right, falling, corner(1, 0));
    s.hinge(rising, falling, corner(0.5, 0.5));
    [left, right] = [falling, rising];
  }
  const top = v(0, stages * height);
  s.joint('weld', left, s.body({ shape: s.lump(size / 3), position: top, mass: ratio, ...APART }), { anchor: top });
  return {};
}

/** A rotor in two gimbals, with a weight on its axle. In 2D, a wheel that spins at the end of a pendulum. */
export function gimbals(s) {
  const [size, ratio, rate] = [s.size(), s.ratio(), s.spread(5, 100)];
  const lever = v(0, 0, s.deep(size * s.range(0, 0.5)));
  const frame = (shape, position) => s.body({ shape, position, mass: 1, ...APART });
  const outer = frame(s.box(0.1 * size, 1.4 * size, 1.4 * size), ZERO);
  const hub = s.flat ? v(size) : lever;
  const inner = frame(s.box(1.2 * size, 0.1 * size, 1.2 * size), between(ZERO, hub));
  const rotor = s.body({
    shape: s.wheel(size / 2, 0.1 * size),
    position: hub,
    mass: ratio,
    angularVelocity: scale(Z, rate),
    ...APART,
  });
  s.hinge(null, outer, ZERO, { axis: Y });
  s.hinge(outer, inner, ZERO, { axis: X });
  s.hinge(inner, rotor, hub);
  return { stake: G * size * ratio * (1 + (size * rate * rate) / (16 * G)) };
}

/** A closed track of hinged plates about two wheels is dropped, and coasts. */
export function tracks(s) {
  const [radius, ratio, around, straight] = [s.size() / 2, s.ratio(), s.whole(4, 6), s.count(4, 7)];
  const thickness = 0.2 * radius;
  const reach = (1.02 * radius + thickness / 2) / Math.cos(Math.PI / around / 2);
  const step = 2 * reach * Math.sin(Math.PI / around / 2);
  const [half, centre] = [(straight * step) / 2, v(0, reach + radius * s.range(0.2, 2))];
  const side = [
    ...times(around, (i) => add(v(half), rotate(turn(Z, (Math.PI * i) / around), v(0, -reach)))),
    ...times(straight, (i) => v(half - i * step, reach)),
  ];
  const points = [...side, ...side.map((point) => scale(point, -1))].map((point) => add(centre, point));
  const plates = points.map((from, i) => {
    const plate = s.link(from, points[(i + 1) % points.length], { thickness, mass: 1, friction: 0.9, ...APART });
    s.bodies[plate].shape = s.box(thickness, step, 4 * radius);
    return plate;
  });
  for (const [i, plate] of plates.entries()) s.hinge(plates.at(i - 1), plate, points[i]);
  const hull = s.body({ shape: s.box(2 * half, radius / 2), position: centre, mass: ratio, ...APART });
  for (const position of [-half, half].map((x) => add(centre, v(x))))
    s.hinge(hull, s.body({ shape: s.wheel(radius, 2 * radius), position, mass: 2, friction: 0.9 }), position);
  s.launch([...s.bodies.keys()], v(Math.sqrt(G * radius) * s.range(0, 3)));
  s.ground();
  return { seconds: 3 * Math.max(0.5, Math.sqrt(radius)) };
}
