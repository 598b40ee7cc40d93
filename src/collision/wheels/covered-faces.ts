/** Tells the top of a brick or a cell that lies inside a wall from a face that a wheel could stand on. */
import { BOX } from '../../math/box-tree.ts';
import { IntList } from '../../math/int-list.ts';
import { unrotate } from '../../math/quat.ts';
import { add, addScaled, subtract, Vec } from '../../math/vec.ts';
import { isPolyhedral, polytopeOf } from '../../shapes/faceted.ts';
import { COMPOSITE, PLANE } from '../../shapes/geometry.ts';
import { Grid } from '../../shapes/grid.ts';
import { Placed } from '../../shapes/placed.ts';
import { PLANE_NUMBERS } from '../../shapes/polytope.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import type { State } from '../../state/state.ts';
import { placeShape } from '../placement.ts';
import type { GroundFace } from './ground-face.ts';
import { fromWheelFrame, type WheelFrame, type WheelRoom } from './wheel-frame.ts';

const placed = new Placed();
const cells = new IntList();
const box = new Float64Array(BOX);
const [point, local] = [new Vec(), new Vec()];

/** Sets `point` to that of a face which, seen from above, is nearest to a place. */
function findNearest({ corners, count, normal, offset, secant }: GroundFace, x: number, z: number): void {
  let least = Number.POSITIVE_INFINITY;
  point.x = x;
  point.z = z;
  for (let to = 0, from = 3 * count - 3; to < 3 * count; from = to, to += 3) {
    const edgeX = corners[to] - corners[from];
    const edgeZ = corners[to + 2] - corners[from + 2];
    const offX = x - corners[from];
    const offZ = z - corners[from + 2];
    if (edgeZ * offX >= edgeX * offZ) continue;
    const share = Math.min(Math.max((offX * edgeX + offZ * edgeZ) / (edgeX * edgeX + edgeZ * edgeZ), 0), 1);
    const missX = offX - share * edgeX;
    const missZ = offZ - share * edgeZ;
    if (missX * missX + missZ * missZ >= least) continue;
    least = missX * missX + missZ * missZ;
    point.x = x - missX;
    point.z = z - missZ;
  }
  point.y = (offset - normal.x * point.x - normal.z * point.z) * secant;
}

/** Whether `point` is in a solid that cannot give way, or within `slack` of its sides. */
function holds(state: State, shape: number, slack: number): boolean {
  const { bodies, shapes } = state;
  if (bodies.type[shapes.body[shape]] === DYNAMIC || shapes.surface[shape].oneWay) return false;
  const { geometry, position, rotation } = placeShape(placed, state, shape);
  const { x, y, z } = unrotate(local, subtract(local, point, position), rotation);
  if (geometry instanceof Grid) {
    for (let k = 0; k < BOX; k++) box[k] = (k % 3 === 0 ? x : k % 3 === 1 ? y : z) + (k < 3 ? -slack : slack);
    cells.count = 0;
    geometry.query(box, cells);
    return cells.count > 0;
  }
  if (geometry.kind === COMPOSITE || geometry.kind === PLANE || !isPolyhedral(geometry)) return false;
  const { planes } = polytopeOf(geometry, 3);
  for (let at = 0; at < planes.length; at += PLANE_NUMBERS)
    if (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z > planes[at + 3] + slack) return false;
  return true;
}

/** Whether these shapes stand on a face towards every corner of the room. Cracks and steps under `slack` count as flush. */
export function isCovered(
  state: State,
  face: GroundFace,
  frame: WheelFrame,
  { middle, half }: WheelRoom,
  shapes: IntList,
  slack: number,
): boolean {
  for (let corner = 0; corner < 4; corner++) {
    findNearest(face, middle.x + (corner & 1 ? half.x : -half.x), middle.z + (corner & 2 ? half.z : -half.z));
    add(point, frame.hub, fromWheelFrame(point, addScaled(point, point, face.normal, 2 * slack), frame));
    let i = 0;
    while (i < shapes.count && !holds(state, shapes.items[i], slack)) i++;
    if (i === shapes.count) return false;
  }
  return true;
}
