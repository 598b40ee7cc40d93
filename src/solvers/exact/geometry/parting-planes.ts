/** Where corners, tips or rims meet, many planes part two solids. These choose among them, for the pair that a gauge has just measured. */
import { rotate, unrotate } from '../../../math/quat.ts';
import {
  addScaled,
  copy,
  cross,
  dot,
  isZero,
  length,
  normalize,
  scale,
  subtract,
  Vec,
  type XYZ,
} from '../../../math/vec.ts';
import type { Mover } from '../mover.ts';
import { NEVER } from '../roots.ts';
import { RATTLE } from '../tolerances.ts';
import { ALIGNED } from './feature.ts';
import { DEGENERATE, type Gauge } from './gauge.ts';

/** A sine. Bodies whose points close this nearly along the line of their centres meet head on. */
const HEAD_ON = 1e-3;
/** Of the gap within which planes tie. Going so far tells apart two that are crossed at all but the same speed. */
const AHEAD = 256;

const [axis, spot, place, present, rival] = Array.from({ length: 5 }, () => new Vec());

/**
 * Where a corner meets a corner or an edge, as a box does the foot of a ramp, several planes part the solids, and keeping
 * any one of them is enough. This lists the features on the one that B crosses least as it goes on in a direction.
 */
export function lookAhead(gauge: Gauge, moverA: Mover, moverB: Mover, direction: XYZ): void {
  const { a, b, curved, separation, touch, flush, tie } = gauge;
  const way = AHEAD * tie;
  partingAxis(gauge, present, moverA, moverB);
  addScaled(moverB.center, copy(place, moverB.center), direction, way);
  gauge.measure(moverA, a.solid, moverB, b.solid, touch, flush);
  copy(moverB.center, place);
  const gap = gauge.separation - way * dot(direction, partingAxis(gauge, rival, moverA, moverB));
  gauge.count = 0;
  // On a curve, the same plane has turned a little by then.
  if (gap >= Math.min(separation, 0) - tie && !(gauge.isCurved && dot(present, rival) > ALIGNED)) {
    gauge.separation = gauge.nearest.gap = curved.separation = gap;
    if (gauge.isCurved) curved.b.place(b.solid, moverB, moverA.center);
    a.place(moverA, moverB, b.solid);
    b.place(moverB, moverA, a.solid);
    gauge.listFeatures();
    // With no features on that plane, the solids do not touch yet.
    if (!gauge.isCurved && separation >= -touch) return;
  }
  if (gauge.count > 0) return;
  gauge.measure(moverA, a.solid, moverB, b.solid, touch, flush);
  gauge.listFeatures();
}

/** The plane's normal in the world, from A to B. */
function partingAxis(gauge: Gauge, out: Vec, moverA: Mover, moverB: Mover): Vec {
  return scale(out, rotate(out, gauge.normal, (gauge.flipped ? moverB : moverA).rotation), gauge.flipped ? -1 : 1);
}

/**
 * Returns whether the features need another normal than their own, and sets `out` to it, from A to B. Where two polytopes
 * are `striking` corner to corner, and a side of each is crossed alike, it is the mean of the two.
 */
export function overrulingNormal(gauge: Gauge, out: Vec, moverA: Mover, moverB: Mover, striking: boolean): boolean {
  const { a, b, touch, curved } = gauge;
  if (gauge.isCurved) {
    copy(out, curved.normal);
    return curved.standingIn;
  }
  if (!striking || gauge.single || !a.side || !b.side || Math.abs(a.gap - b.gap) > touch) return false;
  rotate(axis, b.side.normal, moverB.rotation);
  if (length(cross(spot, rotate(out, a.side.normal, moverA.rotation), axis)) < DEGENERATE) return false;
  normalize(out, subtract(out, out, axis));
  return true;
}

/**
 * Where corners, tips or rims meet, many planes part the solids. If they meet head on, with this relative velocity of
 * their points, the plane across the line of their centres favours neither. Sets `out` along that line, and returns
 * whether it is a normal too, and another than the gauge's own or the one that was `found` for a feature.
 */
export function meetsHeadOn(
  gauge: Gauge,
  out: Vec,
  moverA: Mover,
  moverB: Mover,
  velocity: XYZ,
  found: XYZ,
  size: number,
): boolean {
  if (!gauge.isSharp) return false;
  normalize(out, subtract(out, moverB.center, moverA.center));
  if (length(cross(axis, velocity, out)) > HEAD_ON * length(velocity)) return false;
  // Sharp tips go some way past each other before they are found to overlap.
  const depth = -gapAlong(gauge, out, moverA);
  if (!(depth < RATTLE * size)) return false;
  // The gauge's own plane favours one side only if its mirror image in that line would do as well.
  partingAxis(gauge, present, moverA, moverB);
  subtract(rival, scale(rival, out, 2 * dot(present, out)), present);
  if (!(-gapAlong(gauge, rival, moverA) < RATTLE * size)) return false;
  // Along a normal that is off by θ, surfaces of radius r overlap by r·θ²/2.
  const differs = (normal: XYZ): boolean =>
    dot(cross(spot, normal, out), spot) * size > 16 * (Math.abs(depth) + gauge.touch);
  return differs(present) || (gauge.isCurved && !isZero(velocity) && differs(found));
}

function gapAlong(gauge: Gauge, direction: XYZ, moverA: Mover): number {
  const { a, b, curved } = gauge;
  if (gauge.isCurved) return curved.gapAlong(curved.a, direction);
  unrotate(axis, direction, moverA.rotation);
  let [top, bottom] = [-NEVER, NEVER];
  for (const corner of a.solid.corners) top = Math.max(top, dot(corner, axis));
  for (let i = 0; i < b.solid.corners.length; i++) bottom = Math.min(bottom, dot(a.points[i], axis));
  return bottom - top;
}
