/** Keeps each shape's padded bounds around it, and its leaf in the trees. */
import { BOX, type BoxTree } from '../../math/box-tree.ts';
import type { int } from '../../math/int.ts';
import { PLANE } from '../../shapes/geometry.ts';
import { CENTERED, DISABLED, FIXED, REFITTED } from '../../state/shapes.ts';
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

/** Brings a body's stride and its shapes' bounds up to date. With `always`, pairs are looked for even if they still serve. */
export function updateBodyBounds(state: State, body: int, always: boolean): void {
  const { bodies, shapes } = state;
  state.space.leaves.measureStride(bodies, body, state);
  if (hasOverflowed(state, body)) noteOverflow(state, body);
  else if (fitBounds(state, body, always))
    for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape])
      if (takeRefitted(state, shape)) trackShape(state, shape);
}

export function hasOverflowed({ bodies: { center, stride, rotation }, dt }: State, body: int): boolean {
  const distance = Math.abs(center[3 * body]) + Math.abs(center[3 * body + 1]) + Math.abs(center[3 * body + 2]);
  return !(distance + stride[body] / dt + rotation[4 * body + 3] < LARGEST);
}

/** @hosted */
export function noteOverflow(state: State, body: int): void {
  state.overflowed.add(body);
}

/** Gives new bounds to those of a body's shapes that need them, and marks those `REFITTED`. Returns whether there were any. */
export function fitBounds(state: State, body: int, always: boolean): boolean {
  const { bodies, shapes } = state;
  const { leaves } = state.space;
  let refitted = false;
  let room: number = LARGEST;
  for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) {
    if (shapes.flags[shape] & CENTERED) leaves.proposeCenteredBounds(proposal, bodies, body, shapes, shape, state);
    else leaves.proposeOffsetBounds(proposal, bodies, body, shapes, shape, state);
    // A plane or a composite can come near another shape while its own bounds hold.
    if (proposal[BOX] >= 0 && !always && shapes.kind[shape] < PLANE) {
      room = Math.min(room, proposal[BOX]);
      continue;
    }
    for (let k = 0; k < BOX; k++) shapes.bounds[BOX * shape + k] = proposal[k];
    shapes.flags[shape] |= REFITTED;
    refitted = true;
  }
  // Bounds that were stretched along a fast motion are looked at in each step, to be shrunk when it ends.
  const slow = bodies.stride[body] < SLOW_STRIDE * bodies.size[body] && !refitted;
  bodies.boundsExpiry[body] = slow ? bodies.odometer[body] + room : 0;
  return refitted;
}

/** Whether a shape has that mark, which it loses. */
export function takeRefitted({ shapes: { flags } }: State, shape: int): boolean {
  const marked = (flags[shape] & REFITTED) !== 0;
  flags[shape] &= ~REFITTED;
  return marked;
}

export function updateBounds(state: State): void {
  const { items, count } = state.awakeBodies.list();
  for (let i = 0; i < count; i++) updateBodyBounds(state, items[i], false);
}
