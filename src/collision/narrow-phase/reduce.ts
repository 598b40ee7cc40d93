/**
 * Keeps four of a manifold's points. Shapes that tilt about the deepest one meet at another after an angle of its gap over its
 * distance. So each is seen nearer to the deepest in proportion to its gap, and those that then span most are the first to bear.
 */
import type { int } from '../../math/int.ts';
import { cross, dot, load, scale, subtract, Vec } from '../../math/vec.ts';
import type { Manifold } from '../../shapes/manifold.ts';

/** Among points this nearly as good, the first is chosen, so that rounding does not change the choice. */
const TIE = 1.02;

const [origin, point] = [new Vec(), new Vec()];
const [acrossFirst, acrossSecond] = [new Vec(), new Vec()];

function swap({ points, gaps }: Manifold, i: int, j: int): void {
  for (let k = 0; k < 3; k++) {
    const coordinate = points[3 * i + k];
    points[3 * i + k] = points[3 * j + k];
    points[3 * j + k] = coordinate;
  }
  const gap = gaps[i];
  gaps[i] = gaps[j];
  gaps[j] = gap;
}

/** A point as it is seen from the deepest. It is reused. @inline */
function seen({ points, gaps, play }: Manifold, i: int): Vec {
  return scale(
    point,
    subtract(point, load(point, points, i), origin),
    1 / (1 + (Math.max(gaps[i], 0) - Math.max(gaps[0], 0)) / play),
  );
}

function furthest(manifold: Manifold): int {
  let best: int = 1;
  let most = 0;
  for (let i = 1; i < manifold.count; i++) {
    const squared = dot(seen(manifold, i), point);
    if (squared <= TIE * most) continue;
    most = squared;
    best = i;
  }
  return best;
}

/** The one that is furthest from the line through the points 0 and 1. */
function widest(manifold: Manifold): int {
  let best: int = 2;
  let most = 0;
  cross(acrossFirst, manifold.normal, seen(manifold, 1));
  for (let i = 2; i < manifold.count; i++) {
    const across = Math.abs(dot(seen(manifold, i), acrossFirst));
    if (across <= TIE * most) continue;
    most = across;
    best = i;
  }
  return best;
}

/** The one that adds most to the triangle of the first three. */
function outermost(manifold: Manifold): int {
  let best: int = 3;
  let most = 0;
  const turn = dot(seen(manifold, 2), acrossFirst);
  scale(acrossFirst, acrossFirst, turn < 0 ? -1 : 1);
  scale(acrossSecond, cross(acrossSecond, point, manifold.normal), turn < 0 ? -1 : 1);
  for (let i = 3; i < manifold.count; i++) {
    const withinFirst = dot(seen(manifold, i), acrossFirst);
    const withinSecond = dot(point, acrossSecond);
    const added = Math.max(-Math.min(withinFirst, withinSecond), withinFirst + withinSecond - Math.abs(turn));
    if (added <= TIE * most) continue;
    most = added;
    best = i;
  }
  return best;
}

export function reduceManifold(manifold: Manifold): void {
  const { gaps, count } = manifold;
  if (count <= 4) return;
  let deepest: int = 0;
  for (let i = 1; i < count; i++) if (gaps[i] < gaps[deepest]) deepest = i;
  swap(manifold, 0, deepest);
  load(origin, manifold.points, 0);
  swap(manifold, 1, furthest(manifold));
  swap(manifold, 2, widest(manifold));
  swap(manifold, 3, outermost(manifold));
  manifold.count = 4;
}
