/** Keeps each shape's padded bounds around it, and its leaf in the trees. */
import { BOX, type BoxTree } from '../../math/box-tree.ts';
import { COMPOSITE, PLANE } from '../../shapes/geometry.ts';
import { CENTERED, DISABLED, FIXED } from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { LARGEST, SLOW_STRIDE } from '../../state/tolerances.ts';

/** Proposed bounds, followed by the room that the present ones have to spare. */
const proposal = new Float64Array(BOX + 1);

const treeOf = (state: State, shape: number): BoxTree =>
  state.shapes.flags[shape] & FIXED ? state.staticTree : state.movingTree;

/** Enters a shape, with the bounds that it has, in the broad phase. */
export function trackShape(state: State, shape: number): void {
  const { shapes } = state;
  if (shapes.flags[shape] & DISABLED) return;
  if (shapes.kind[shape] === PLANE) state.planes.add(shape);
  else if (shapes.leaf[shape] === NONE)
    shapes.leaf[shape] = treeOf(state, shape).add(shape, shapes.bounds, BOX * shape);
  else treeOf(state, shape).move(shapes.leaf[shape], shapes.bounds, BOX * shape);
  state.movedShapes.push(shape);
}

export function untrackShape(state: State, shape: number): void {
  const { leaf } = state.shapes;
  state.planes.delete(shape);
  state.sensors.delete(shape);
  state.fluids.delete(shape);
  if (leaf[shape] !== NONE) treeOf(state, shape).remove(leaf[shape]);
  leaf[shape] = NONE;
}

function setBounds(state: State, shape: number): void {
  const { bounds } = state.shapes;
  for (let k = 0; k < BOX; k++) bounds[BOX * shape + k] = proposal[k];
  trackShape(state, shape);
}

/** Brings a body's stride and its shapes' bounds up to date. With `always`, pairs are looked for even if they still serve. */
export function updateBodyBounds(state: State, body: number, always: boolean): void {
  state.space.leaves.measureStride(state.bodies, body, state);
  fitBounds(state, body, always);
}

/** The same, if its stride is up to date. The pass `fitExpiredBounds` does this for the simplest bodies. */
export function fitBounds(state: State, body: number, always: boolean): void {
  const { bodies, shapes } = state;
  const { leaves } = state.space;
  const { center } = bodies;
  const distance = Math.abs(center[3 * body]) + Math.abs(center[3 * body + 1]) + Math.abs(center[3 * body + 2]);
  if (!(distance + bodies.stride[body] / state.dt + bodies.rotation[4 * body + 3] < LARGEST)) {
    state.overflowed.add(body);
    return;
  }
  const moved = state.movedShapes.count;
  let room = LARGEST;
  for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) {
    if (shapes.flags[shape] & CENTERED) leaves.proposeCenteredBounds(proposal, bodies, body, shapes, shape, state);
    else leaves.proposeOffsetBounds(proposal, bodies, body, shapes, shape, state);
    // A plane or a composite can come near another shape while its own bounds hold.
    const kind = shapes.kind[shape];
    if (!(proposal[BOX] >= 0) || always || kind === PLANE || kind === COMPOSITE) setBounds(state, shape);
    else room = Math.min(room, proposal[BOX]);
  }
  // Bounds that were stretched along a fast motion are looked at in each step, to be shrunk when it ends.
  const slow = bodies.stride[body] < SLOW_STRIDE * bodies.size[body] && state.movedShapes.count === moved;
  bodies.boundsExpiry[body] = slow ? bodies.odometer[body] + room : 0;
}

export function updateBounds(state: State): void {
  const { items, count } = state.awakeBodies.list();
  for (let i = 0; i < count; i++) updateBodyBounds(state, items[i], false);
}
