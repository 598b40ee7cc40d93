/** Finds the shape that is nearest to a point, by looking ever further. */
import { NO_TURN, rotate, unrotate } from '../../math/quat.ts';
import { addScaled, copy, dot, length, normalize, set, subtract, Vec, type XYZ } from '../../math/vec.ts';
import { Grid } from '../../shapes/grid.ts';
import { Placed } from '../../shapes/placed.ts';
import { Polytope } from '../../shapes/polytope.ts';
import { Round } from '../../shapes/round.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { LARGEST } from '../../state/tolerances.ts';
import { placeShape } from '../placement.ts';
import { Probe } from './probe.ts';
import type { Filter, Found } from './search.ts';

/** In metres. */
const FIRST_REACH = 1 / 16;
const POINT = new Round(0);
const probe = new Probe();
const placed = new Placed();
const [local, side, way] = [new Vec(), new Vec(), new Vec()];

/** Places a shape, and sets `local` to a point in its frame. */
function view(state: State, shape: number, point: XYZ): Placed {
  const { position, rotation } = placeShape(placed, state, shape);
  unrotate(local, subtract(local, point, position), rotation);
  return placed;
}

/** Inside a grid or a concave polygon, the nearest way out of one piece may only lead into the next. */
function findWayOut(state: State, { shape, child, point, normal }: Found): void {
  const { bodies, shapes } = state;
  const { geometry, rotation } = view(state, shape, point);
  if (geometry instanceof Grid) rotate(normal, geometry.findWayOut(way, local, child), rotation);
  if (!(geometry instanceof Polytope && geometry.outerSides)) return;
  let least = Number.POSITIVE_INFINITY;
  for (let part = bodies.firstShape[shapes.body[shape]]; part !== NONE; part = shapes.next[part]) {
    if (shapes.index[part] !== shapes.index[shape]) continue;
    for (const [from, to] of (view(state, part, point).geometry as Polytope).outerSides ?? []) {
      const share = dot(subtract(way, local, from), subtract(side, to, from)) / dot(side, side);
      subtract(way, addScaled(way, from, side, Math.min(Math.max(share, 0), 1)), local);
      if (length(way) >= least) continue;
      least = length(way);
      if (least === 0 || (share >= 0 && share <= 1)) set(way, side.y, -side.x, 0);
      rotate(normal, normalize(way, way), placed.rotation);
    }
  }
}

/** A point inside a shape is its own closest, at no distance, with the normal of the nearest way out. */
export function findClosest(state: State, point: XYZ, filter: Filter, found: Found): boolean {
  found.shape = NONE;
  found.lead = 0;
  probe.place(POINT, point, NO_TURN);
  for (
    let reach = FIRST_REACH * state.settings.unitsPerMeter;
    found.shape === NONE && reach < 4 * LARGEST;
    reach *= 2
  ) {
    found.distance = reach;
    probe.meet(state, filter, reach, (shape, child) => {
      const distance = Math.max(probe.gap, 0);
      if (!found.yieldsTo(state, shape, child, distance)) return;
      Object.assign(found, { shape, child, distance });
      addScaled(found.point, point, copy(found.normal, probe.normal), -distance);
    });
  }
  if (found.shape !== NONE && found.distance === 0) findWayOut(state, found);
  return found.shape !== NONE;
}
