/**
 * A ball, capsule, cylinder or cone on a face, any shape on a face that turns, or a ball on a round shape. Its points of contact move, so
 * rows that were fixed for the step would lag, and add energy or take it. These follow the bodies, as discrete gradients like a joint's.
 */
import type { int } from '../../../math/int.ts';
import { loadQuat, Quat, rotate } from '../../../math/quat.ts';
import {
  add,
  addScaled,
  copy,
  cross,
  divide,
  dot,
  length,
  load,
  negate,
  scale,
  set,
  store,
  subtract,
  Vec,
} from '../../../math/vec.ts';
import { ROUND } from '../../../shapes/geometry.ts';
import { hasRim } from '../../../state/shapes.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { LEAST_LEAN } from '../contacts/rolling-side.ts';
import type { System } from './system.ts';
import type { Links } from './tables.ts';

const [normal, axis, arm, middle, center, term, reach] = [
  new Vec(),
  new Vec(),
  new Vec(),
  new Vec(),
  new Vec(),
  new Vec(),
  new Vec(),
];
const rotation = new Quat();

/** A vector that is given in a link's frame, in the world's. */
export function fromFrame(out: Vec, { frame }: Links, link: int, vector: Vec): Vec {
  const { x, y, z } = vector;
  scale(out, load(term, frame, 3 * link), x);
  addScaled(out, out, load(term, frame, 3 * link + 1), y);
  return addScaled(out, out, load(term, frame, 3 * link + 2), z);
}

/** The other way, in place. */
export function intoFrame(vector: Vec, { frame }: Links, link: int): Vec {
  const x = dot(vector, load(term, frame, 3 * link));
  const y = dot(vector, load(term, frame, 3 * link + 1));
  return set(vector, x, y, dot(vector, load(term, frame, 3 * link + 2)));
}

export const sineOf = (cosine: number): number => Math.sqrt(Math.max(1 - cosine * cosine, 0));

/** Goes on from the middle of a rim or ball to its lowest point. `sine` is that of the angle from `up` to its axis, `about`. */
export function descend(point: Vec, up: Vec, about: Vec, sine: number, rim: number, skin: number): Vec {
  const cosine = dot(up, about);
  const across = rim / Math.max(sine, LEAST_LEAN);
  addScaled(point, point, about, across * cosine);
  return addScaled(point, point, up, -across * (cosine * cosine + sine * sine) - skin);
}

/**
 * Finds the normal of a link's ball, capsule or cylinder under a point, which is given from the link's centre, and returns the point's
 * height over it. A cylinder is taken to have no ends.
 */
export function measureHeight(up: Vec, links: Links, { shapes }: State, link: int, shape: int, point: Vec): number {
  const { ends } = shapes;
  const at = 6 * shape;
  subtract(up, point, fromFrame(reach, links, link, load(reach, shapes.localPosition, shape)));
  let radius = shapes.radius[shape];
  if (shapes.kind[shape] !== ROUND) {
    fromFrame(reach, links, link, rotate(reach, set(reach, 0, 1, 0), loadQuat(rotation, shapes.localRotation, shape)));
    const along = dot(up, reach);
    addScaled(up, up, reach, hasRim(shapes, shape) ? -along : -Math.min(Math.max(along, ends[at]), ends[at + 3]));
    radius = along < ends[at + 3] ? ends[at + 1] + ends[at + 2] : ends[at + 4] + ends[at + 5];
  }
  const distance = length(up);
  if (distance > 0) divide(up, distance);
  return distance - radius;
}

/** Makes a row act at a point, which is given from the centre of the body at its end `own`. */
function actAt({ rows: { jacobian, link }, links: { place } }: System, own: int, point: Vec): void {
  const other = own ^ 1;
  store(jacobian, 2 * own + 1, cross(term, point, load(term, jacobian, 2 * own)));
  add(reach, point, subtract(reach, load(reach, place, link[own]), load(term, place, link[other])));
  store(jacobian, 2 * other + 1, cross(term, reach, load(term, jacobian, 2 * other)));
}

/** Builds their rows at the bodies' present places, which are means unless the system's `lead` is 0. Friction follows the centre of pressure. */
export function buildRollers(system: System, state: State): void {
  const { rows, links, rollers } = system;
  const { pairs } = state;
  let pressure = 0;
  copy(center, set(middle, 0, 0, 0));
  for (let i = 0; i < rollers.count; i++) {
    const own = rollers.end[i];
    const row = own >> 1;
    fromFrame(normal, links, rows.link[own ^ 1], load(normal, rollers.normal, i));
    fromFrame(axis, links, rows.link[own], load(axis, rollers.axis, i));
    fromFrame(arm, links, rows.link[own], load(arm, rollers.hub, i));
    if (rollers.ground[i] !== NONE) {
      subtract(normal, load(normal, links.place, rows.link[own]), load(term, links.place, rows.link[own ^ 1]));
      measureHeight(normal, links, state, rows.link[own ^ 1], rollers.ground[i], add(normal, normal, arm));
    }
    const cosine = dot(normal, axis);
    if (system.lead === 0) rollers.cosine[i] = cosine;
    const sine = 0.5 * (sineOf(rollers.cosine[i]) + sineOf(2 * cosine - rollers.cosine[i]));
    descend(arm, normal, axis, sine, rollers.rim[i], rollers.skin[i]);
    store(rows.jacobian, 2 * own, normal);
    store(rows.jacobian, 2 * (own ^ 1), negate(normal, normal));
    actAt(system, own, arm);
    store(rollers.arm, i, arm);
    const weight = rows.share[row] > 0 ? Math.max(rows.impulse[row], 0) : 0;
    addScaled(middle, middle, arm, rows.share[row]);
    addScaled(center, center, arm, weight);
    pressure += weight;
    if (i + 1 < rollers.count && rows.source[rollers.end[i + 1] >> 1] === rows.source[row]) continue;
    const friction = row - rows.index[row] + pairs.pointCount[rows.source[row]];
    if (pressure > 0) divide(copy(middle, center), pressure);
    for (let k = 0; k < system.dimensions - 1; k++) actAt(system, 2 * (friction + k) + (own & 1), middle);
    copy(center, set(middle, 0, 0, 0));
    pressure = 0;
  }
}

/** Adds `share` of their impulses to the stress of the bodies that they pull, as joints do. A ring in a taut chain is turned back by that. */
export function stressRollers({ rows, links, rollers, dimensions }: System, share: number): void {
  const { stress, place } = links;
  for (let i = 0; i < 2 * rollers.count; i++) {
    const own = rollers.end[i >> 1];
    const end = own ^ (i & 1);
    const link = rows.link[end];
    add(
      arm,
      load(arm, rollers.arm, i >> 1),
      subtract(reach, load(reach, place, rows.link[own]), load(term, place, link)),
    );
    scale(term, load(term, rows.jacobian, 2 * end), share * rows.impulse[end >> 1]);
    if (!(dot(arm, term) > 0)) continue;
    if (dimensions === 2) {
      stress[6 * link + 2] += dot(arm, term);
      continue;
    }
    stress[6 * link] += arm.x * term.x;
    stress[6 * link + 1] += arm.y * term.y;
    stress[6 * link + 2] += arm.z * term.z;
    stress[6 * link + 3] += 0.5 * (arm.x * term.y + arm.y * term.x);
    stress[6 * link + 4] += 0.5 * (arm.x * term.z + arm.z * term.x);
    stress[6 * link + 5] += 0.5 * (arm.y * term.z + arm.z * term.y);
  }
}
