/** What lies on top of a fluid. Where another is flush with it, as tiles and the parts of a concave lake are, it has no surface. */
import { BOX } from '../../math/box-tree.ts';
import { IntList } from '../../math/int-list.ts';
import { unrotate } from '../../math/quat.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { addScaled, copy, dot, set, subtract, Vec, type XYZ } from '../../math/vec.ts';
import { polytopeOf } from '../../shapes/faceted.ts';
import { type Convex, PLANE } from '../../shapes/geometry.ts';
import { Placed } from '../../shapes/placed.ts';
import { PLANE_NUMBERS } from '../../shapes/polytope.ts';
import type { FluidSpec } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { CONTACT_MARGIN } from '../../state/tolerances.ts';
import { shapesMeet } from '../broad-phase/filter.ts';
import { listShapesNear } from '../broad-phase/nearby.ts';
import { placeShape } from '../placement.ts';

/** A cosine. A side that faces up or down by less than this is upright but for rounding. */
const UPRIGHT = 1e-6;
const HALF_SPACE = new Float64Array([0, 1, 0, 0]);

const placed = new Placed();
const [origin, direction, normal, top] = [new Vec(), new Vec(), new Vec(), new Vec()];
const box = new Float64Array(BOX);
const near = new IntList();
/** How far up from a point a fluid begins and ends. */
const span = { bottom: REAL_ZERO, top: REAL_ZERO };

/** The sides of a fluid, in its own frame. */
export const planesOf = ({ geometry }: Placed, dimensions: number): Float64Array =>
  geometry.kind === PLANE ? HALF_SPACE : polytopeOf(geometry as Convex, dimensions).planes;

const densityOf = ({ shapes }: State, fluid: number): number =>
  fluid === NONE ? 0 : (shapes.surface[fluid].fluid as FluidSpec).density;

function measureSpan(state: State, fluid: number, point: XYZ, up: XYZ, margin: number): void {
  const planes = planesOf(placeShape(placed, state, fluid), state.space.dimensions);
  unrotate(origin, subtract(origin, point, placed.position), placed.rotation);
  unrotate(direction, up, placed.rotation);
  span.bottom = Number.NEGATIVE_INFINITY;
  span.top = Number.POSITIVE_INFINITY;
  for (let at = 0; at < planes.length; at += PLANE_NUMBERS) {
    set(normal, planes[at], planes[at + 1], planes[at + 2]);
    const [room, upward] = [planes[at + 3] - dot(normal, origin), dot(normal, direction)];
    if (upward > UPRIGHT) span.top = Math.min(span.top, room / upward);
    else if (upward < -UPRIGHT) span.bottom = Math.max(span.bottom, room / upward);
    else if (room < -margin) span.bottom = Number.POSITIVE_INFINITY;
  }
}

/** The fluid that a shape would rise into at a point on top of another, or `NONE`. One that reaches further down only overlaps. */
function coverAt(state: State, shape: number, point: XYZ, up: XYZ): number {
  if (state.fluids.size === 1) return NONE;
  const margin = CONTACT_MARGIN * state.shapes.thickness[shape];
  box[0] = point.x - margin;
  box[1] = point.y - margin;
  box[2] = point.z - margin;
  for (let k = 0; k < 3; k++) box[k + 3] = box[k] + 2 * margin;
  listShapesNear(near, state, box, true);
  // The form of the trees must not reach the result.
  near.sort();
  for (let i = 0; i < near.count; i++) {
    const fluid = near.items[i];
    if (!state.fluids.has(fluid) || !shapesMeet(state, fluid, shape)) continue;
    measureSpan(state, fluid, point, up, margin);
    if (Math.abs(span.bottom) <= margin && span.top > Math.max(span.bottom, 0) + UPRIGHT * margin) return fluid;
  }
  return NONE;
}

/** By what share the density falls at a point on top of a fluid: 1 under air, and 0 under more of the same. */
export function exposureAt(state: State, fluid: number, shape: number, point: XYZ, up: XYZ): number {
  return Math.max(1 - densityOf(state, coverAt(state, shape, point, up)) / densityOf(state, fluid), 0);
}

/**
 * The share of its buoyancy that a shape loses for each metre that it rises out of a fluid and those on top: in open water, one
 * over the depth of its lowest point. That point is `below` lower than `point`, which is in the fluid.
 */
export function lossWithHeight(state: State, fluid: number, shape: number, point: XYZ, below: number, up: XYZ): number {
  let [loss, left, depth] = [0, 1, below];
  copy(top, point);
  for (let layer = fluid, passed = 0; left > 0 && passed < state.fluids.size; passed++) {
    measureSpan(state, layer, top, up, 0);
    if (span.top === Number.POSITIVE_INFINITY) break;
    const rise = Math.max(span.top, 0);
    depth += rise;
    layer = coverAt(state, shape, addScaled(top, top, up, rise), up);
    const kept = Math.min(left, densityOf(state, layer) / densityOf(state, fluid));
    loss += (left - kept) / depth;
    left = kept;
  }
  return loss;
}
