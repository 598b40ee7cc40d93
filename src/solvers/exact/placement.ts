/** Shapes where their movers stand, for the shared collision code. */
import { trackShape } from '../../collision/broad-phase/bounds.ts';
import { BOX } from '../../math/box-tree.ts';
import { loadQuat, multiply, rotate } from '../../math/quat.ts';
import { add, load } from '../../math/vec.ts';
import { Placed } from '../../shapes/placed.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { BOUNDS_PADDING } from '../../state/tolerances.ts';
import type { Mover } from './mover.ts';
import { boundWay, END, fastestTurn, LINEAR, PATH, POSITION } from './paths.ts';
import type { Run } from './run.ts';
import { NEARBY } from './tolerances.ts';

const placed = new Placed();
/** The box of a shape now, the box of its centre's way from here, and that of the way to the end of the step. */
const [box, way, further] = Array.from({ length: 3 }, () => new Float64Array(BOX));

export function placeOn(out: Placed, { shapes }: State, shape: number, { center, rotation }: Mover): Placed {
  add(out.position, center, rotate(out.position, load(out.position, shapes.localPosition, shape), rotation));
  multiply(out.rotation, rotation, loadQuat(out.rotation, shapes.localRotation, shape));
  load(out.half, shapes.half, shape);
  out.radius = shapes.radius[shape];
  out.geometry = shapes.geometry[shape];
  return out;
}

/** Makes sure that a body's bounds hold it through the piece that it has just been given. */
export function cover(run: Run, body: number): void {
  const { paths, state } = run;
  const { bodies, shapes } = state;
  const at = PATH * body + POSITION;
  const span = paths[PATH * body + END] - run.now;
  boundWay(way, 0, paths, body);
  for (let k = 0; k < 3; k++) {
    const onward = paths[at + LINEAR + k] * (state.dt - run.now);
    further[k] = Math.min(way[k], onward);
    further[k + 3] = Math.max(way[k + 3], onward);
  }
  const reach = bodies.reach[body];
  const swing = reach > 0 ? reach * Math.min(fastestTurn(paths, body) * span, 2) : 0;
  const { dimensions } = state.space;
  for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) {
    const { bounds } = shapes;
    if (reach > 0) state.space.leaves.boundPlaced(box, placeOn(placed, state, shape, run.moverAt(body, run.now)));
    const skin = swing + NEARBY * shapes.thickness[shape] + (reach > 0 ? 0 : shapes.radius[shape]);
    let held = true;
    for (let k = 0; k < dimensions; k++) {
      box[k] = (reach > 0 ? box[k] : paths[at + k]) - skin;
      box[k + 3] = (reach > 0 ? box[k + 3] : paths[at + k]) + skin;
      held &&= box[k] + way[k] >= bounds[BOX * shape + k] && box[k + 3] + way[k + 3] <= bounds[BOX * shape + k + 3];
    }
    if (held) continue;
    if (!Number.isFinite(box[0] + box[1] + box[2] + further[0] + further[1] + further[2])) {
      state.overflowed.add(body);
      continue;
    }
    const padding = BOUNDS_PADDING * shapes.thickness[shape];
    for (let k = 0; k < dimensions; k++) {
      bounds[BOX * shape + k] = box[k] + further[k] - padding;
      bounds[BOX * shape + k + 3] = box[k + 3] + further[k + 3] + padding;
    }
    trackShape(state, shape);
  }
}
