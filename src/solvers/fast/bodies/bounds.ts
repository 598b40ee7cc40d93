/** The fast solver keeps each body's odometer and stride up to date, so most bodies' bounds need no look. */
import { fitBounds, hasOverflowed, noteOverflow, takeRefitted } from '../../../collision/broad-phase/bounds.ts';
import { BOX } from '../../../math/box-tree.ts';
import type { int } from '../../../math/int.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import type { Workspace } from '../memory/workspace.ts';

export function updateExpiredBounds(state: State, workspace: Workspace): void {
  const { awakeBodies, pendingBodies, refitted } = workspace.work;
  workspace.run(state, fitExpiredBounds, workspace.cut(awakeBodies[0])).join(pendingBodies);
  if (pendingBodies[0] === 0) return;
  workspace.call(state, moveLeaves);
  state.movedShapes.pushAll(refitted, 1, refitted[0]);
}

/** Of the awake bodies, it leaves pending those that got new bounds or have overflowed. @phase */
export function fitExpiredBounds(state: State, { work }: Workspace, origin: int, from: int, to: int): void {
  const { awakeBodies, pendingBodies } = work;
  const { horizon, boundsExpiry } = state.bodies;
  let end = origin + 1;
  for (let place = from; place < to; place++) {
    const body = awakeBodies[place + 1];
    pendingBodies[end] = body;
    end += +!(horizon[body] < boundsExpiry[body]);
  }
  let last = origin;
  for (let i = origin + 1; i < end; i++) {
    const body = pendingBodies[i];
    if (hasOverflowed(state, body) || fitBounds(state, body, false)) pendingBodies[++last] = body;
  }
  pendingBodies[origin] = last - origin;
}

/** It lists the shapes. @phase */
export function moveLeaves(state: State, { work: { pendingBodies, refitted } }: Workspace): void {
  const { bodies, shapes, movingTree } = state;
  let count: int = 0;
  for (let i = 1; i <= pendingBodies[0]; i++) {
    const before = count;
    for (let shape = bodies.firstShape[pendingBodies[i]]; shape !== NONE; shape = shapes.next[shape]) {
      if (!takeRefitted(state, shape)) continue;
      refitted[++count] = shape;
      if (shapes.leaf[shape] !== NONE) movingTree.move(shapes.leaf[shape], shapes.bounds, BOX * shape);
    }
    if (count === before) noteOverflow(state, pendingBodies[i]);
  }
  refitted[0] = count;
}
