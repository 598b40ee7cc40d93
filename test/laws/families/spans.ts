/** Things that hang between holds. */
import { apart, between, times, v } from '../algebra.ts';
import { APART, G } from '../draft.ts';

/** Points at even steps along an arc of a circle that leaves its ends at the angle `dip`. */
function arc(count, step, dip) {
  const points = [v()];
  for (let i = 0; i < count; i++) {
    const [{ x, y }, slope] = [points[i], dip * ((2 * i + 1) / count - 1)];
    points.push(v(x + step * Math.cos(slope), y + step * Math.sin(slope)));
  }
  return points;
}

function layBridge(s, rubbing) {
  // A bridge that is laid dead straight would need a boundless pull, so it must stretch. Its sag then takes less than 1%.
  const [size, count, ratio, dip] = [
    s.size(),
    s.count(4, 20),
    s.ratio(),
    s.pick(0, s.range(0.1, 0.9), s.range(0.1, 0.9)),
  ];
  const [points, width, paired] = [arc(count, size, dip), 2 * size, !s.flat && s.chance(0.3)];
  const loaded = s.chance(0.6);
  const friction = rubbing ? { friction: 0.03 * (count + (loaded ? ratio : 0)) * G * size } : {};
  const planks = times(count, (i) => {
    const plank = s.link(points[i], points[i + 1], { thickness: size, mass: 1, friction: 0.8, ...APART });
    s.bodies[plank].shape = s.box(0.15 * size, 0.95 * size, width);
    return plank;
  });
  points.forEach((point, i) => {
    const [a, b] = i === count ? [null, planks[i - 1]] : [planks[i - 1] ?? null, planks[i]];
    if (!paired) s.hinge(a, b, point, friction);
    else for (const z of [-size, size]) s.joint('ball', a, b, { anchor: { ...point, z }, ...friction });
  });
  if (loaded) {
    const on = s.whole(1, count - 2);
    const { x } = between(points[on], points[on + 1]);
    const y = Math.max(...points.slice(on - 1, on + 3).map((point) => point.y)) + size * s.range(0.6, 2);
    s.body({
      shape: s.box(1.2 * size, 0.6 * size, size),
      position: v(x, y, s.deep(s.within(0.3 * size))),
      mass: ratio,
      friction: 0.8,
    });
    s.ground({}, -(count / 2 + 2) * size);
  }
  // All the sag of a straight one is in the stretch of its joints, which hold energy as any taut span's do.
  return { size, stores: dip === 0 };
}

/** Planks on hinges or on pairs of ball joints, straight or slack, on which a crate may be dropped. */
export function bridges(s) {
  return { seconds: 8, maySwing: true, stores: layBridge(s, false).stores };
}

/** The same with friction in the joints. */
export function stiffBridges(s) {
  return { seconds: 30 * Math.max(1, Math.sqrt(layBridge(s, true).size)), rests: true };
}

/** A load falls on knots and rods that are held at the rim. In 2D the net hangs upright from its top and sides. */
export function nets(s) {
  const [size, count, ratio, cords] = [s.size(), s.count(3, 6), s.ratio(), s.chance(0.3)];
  const sag = s.pick(0, s.range(0.1, 0.5)) * size;
  const middle = (count + 1) / 2;
  const bowl = (i) => 1 - ((i - middle) / middle) ** 2;
  const at = (i, j) =>
    s.flat
      ? v((i - middle) * size, (1 - j) * size - count * sag * bowl(i) * 0.5)
      : v((i - middle) * size, -count * sag * bowl(i) * bowl(j) * 0.5, (j - middle) * size);
  const rows = s.flat ? Math.ceil(count / 2) : count;
  const knots = times(count, (i) =>
    times(rows, (j) => s.body({ shape: s.ball(0.2 * size), position: at(i + 1, j + 1), mass: 0.1, ...APART })),
  );
  const tie = (...ends) => {
    const [a, b] = ends
      .map(([i, j]) => ({ knot: knots[i - 1]?.[j - 1] ?? null, at: at(i, j) }))
      .sort((p, q) => (q.knot === null) - (p.knot === null));
    if (cords) s.rope(a.knot, b.knot, a.at, b.at);
    else s.rod(a.knot, b.knot, a.at, b.at, { length: apart(a.at, b.at) });
  };
  for (let j = 1; j <= rows; j++) for (let i = 0; i <= count; i++) tie([i, j], [i + 1, j]);
  for (let i = 1; i <= count; i++)
    for (let j = s.flat ? 1 : 0; j < (s.flat ? rows : rows + 1); j++) tie([i, j], [i, j + 1]);
  const position = v(s.within(size / 2), size * s.range(1.5, 5), s.deep(s.within(size / 2)));
  s.body({ shape: s.pick(s.ball(size), s.box(1.8 * size, size, 1.8 * size)), position, mass: 0.1 * ratio });
  s.ground({}, -(2 * count + 2) * size);
  return { seconds: 4 };
}
