/** Things that hang from one point, or whirl about none. */
import { along, cross, norm, rotate, scale, times, turn, unit, v, Y, Z, ZERO } from '../algebra.ts';
import { APART, G } from '../draft.ts';

/** From level to nearly hanging, at any bearing. */
function heading(s) {
  const droop = s.pick(0, s.range(-0.5, 1.4));
  return rotate(turn(Y, s.deep(s.pick(0, s.within(Math.PI)))), v(Math.cos(droop), -Math.sin(droop)));
}

const across = (direction) => (norm(cross(direction, Y)) > 1e-6 ? unit(cross(direction, Y)) : Z);

/** One to four slender bars on hinges or ball joints, with any axes, let go. */
export function bars(s) {
  const [size, count, ratio, slender] = [s.size(), s.count(1, 4), s.ratio(), s.spread(0.02, 0.2)];
  const [type, skewed, bent, first] = [s.pick('hinge', 'ball', 'either'), s.chance(), s.chance(), heading(s)];
  const swirl = s.deep(s.pick(0, s.within(0.5))) * Math.sqrt(G / size / count);
  let [from, last] = [ZERO, null];
  const links = times(count, (i) => {
    const direction = bent ? heading(s) : first;
    const to = along(from, direction, size * s.range(0.7, 1.3));
    const link = s.link(from, to, { thickness: slender * size, kind: s.barKind(), mass: s.spread(1, ratio), ...APART });
    const axis = i === 0 && swirl ? Y : skewed ? s.axis() : across(direction);
    if ((type === 'either' ? s.pick('hinge', 'ball') : type) === 'ball') s.joint('ball', last, link, { anchor: from });
    else s.hinge(last, link, from, { axis });
    [from, last] = [to, link];
    return link;
  });
  s.launch(links, ZERO, scale(Y, swirl));
  return { seconds: 20 };
}

/** Links in a line from the origin. They stop short of their joints, so that they can bend. */
function layChain(s, { count, size, direction, massOf, held = true }) {
  const fields = { thickness: size * s.range(0.1, 0.3), kind: s.barKind(), fill: 0.9, ...(s.chance(0.7) && APART) };
  const type = s.pick('ball', 'ball', 'hinge');
  const at = (i) => scale(direction, i * size);
  const links = times(count, (i) => s.link(at(i), at(i + 1), { ...fields, mass: massOf(i) }));
  links.forEach((link, i) => {
    if (i > 0 || held)
      s.joint(type, links[i - 1] ?? null, link, {
        anchor: at(i),
        ...(type === 'hinge' && { axis: across(direction) }),
      });
  });
  return links;
}

/** A chain of up to 24 links swings, often with a load at its end. */
export function chains(s) {
  const [size, count, ratio, direction] = [s.size(), s.count(4, 24), s.ratio(), heading(s)];
  const swirl = s.deep(s.pick(0, s.within(0.7))) * Math.sqrt(G / size / count);
  const links = layChain(s, { count, size, direction, massOf: () => 1 });
  if (ratio > 1) {
    const end = scale(direction, count * size);
    links.push(s.body({ shape: s.lump(2 * size), position: along(end, direction, size), mass: ratio, ...APART }));
    s.joint(s.pick('ball', 'weld'), links.at(-2), links.at(-1), { anchor: end });
  }
  if (s.joints[0].type === 'ball') s.launch(links, ZERO, scale(Y, swirl));
  return {};
}

/** Knots on rods, or on cords that go slack and snap taut. */
export function ropes(s) {
  const [size, count, ratio, direction] = [s.size(), s.count(1, 16), s.ratio(), heading(s)];
  const [slack, filter] = [s.pick(0, 1, s.range(1, 1.5)), s.chance(0.7) && APART];
  const swirl = s.deep(s.pick(0, s.within(0.7))) * Math.sqrt(G / size / count);
  const at = (i) => scale(direction, i * size);
  const knots = times(count, (i) =>
    s.body({ shape: s.ball(0.15 * size), position: at(i + 1), mass: i === count - 1 ? ratio : 1, ...filter }),
  );
  // The last is sometimes a crate that is tied by a point off its centre.
  const tie = s.chance() ? 0.2 : 0;
  if (tie) s.bodies.at(-1).shape = s.lump(0.6 * size);
  knots.forEach((knot, i) => {
    const ends = [knots[i - 1] ?? null, knot, at(i), at(i + 1 - (i === count - 1 ? tie : 0))];
    if (slack) s.rope(...ends, slack);
    else s.rod(...ends);
  });
  s.launch(knots, ZERO, scale(Y, swirl));
  return {};
}

/** A free chain with heavy ends whirls in empty space. */
export function whirls(s) {
  const [size, count, ratio] = [s.size(), s.count(2, 10), s.ratio()];
  s.weightless();
  const massOf = (i) => (i === 0 || i === count - 1 ? ratio : 1);
  const links = layChain(s, { count, size, direction: v(1), massOf, held: false });
  const spin = scale(unit(v(s.deep(s.pick(0, s.within(1))), s.deep(s.pick(0, s.within(1))), 1)), s.range(1, 10));
  s.launch(links, s.vector(size), spin, v((count * size) / 2));
  return { seconds: 10 };
}

/** Bodies in a line on springs of every stiffness, on each joint that takes one. */
export function springs(s) {
  const [size, count, ratio] = [s.size(), s.count(1, 4), s.ratio()];
  const masses = times(count, () => s.spread(1, ratio));
  let last = null;
  masses.forEach((mass, i) => {
    const [from, position] = [v(2 * i * size), v(2 * (i + 1) * size)];
    const body = s.body({ shape: s.lump(size), position, mass, ...APART });
    const type = s.pick('distance', 'slider', 'hinge');
    // The softest sags by about the bodies' spacing under all that it carries.
    const carried = masses.slice(i).reduce((a, b) => a + b);
    const lever = type === 'hinge' ? (2 * size) ** 2 : 1;
    const stiffness = ((carried * G) / (2 * size)) * s.spread(1, 1e5) * lever;
    const spring = { stiffness, damping: s.pick(0, s.spread(0.01, 2)) * 2 * Math.sqrt(stiffness * mass * lever) };
    if (type === 'distance') s.rod(last, body, from, along(position, v(-1), s.pick(0, 0.3 * size)), { spring });
    else if (type === 'slider') s.joint(type, last, body, { anchor: position, axis: s.direction(), spring });
    else s.hinge(last, body, from, { axis: s.axis(), spring });
    last = body;
  });
  return {};
}
