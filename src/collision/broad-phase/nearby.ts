/** Lists what a box may touch, for sweeps and probes. */
import type { int } from '../../math/int.ts';
import type { IntList } from '../../math/int-list.ts';
import { COMPOSITE, type Composite } from '../../shapes/geometry.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { boxInFrameOf } from './proximity.ts';

/** The static shapes whose bounds overlap the box, the others too if asked for, and all planes. */
export function listShapesNear(out: IntList, state: State, box: Float64Array, movingToo: boolean): void {
  out.count = 0;
  state.staticTree.query(box, 0, out);
  if (movingToo) state.movingTree.query(box, 0, out);
  for (let i = 0, plane = planeAt(state, 0); plane !== NONE; plane = planeAt(state, ++i)) out.push(plane);
}

/** `NONE` after the last. @hosted */
export function planeAt({ planes }: State, place: int): int {
  return place < planes.size ? planes.list().items[place] : NONE;
}

/** A composite's children whose bounds overlap the box. For any other shape, the one child `NONE`. */
export function listChildrenNear(out: IntList, state: State, shape: int, box: Float64Array): void {
  const geometry = state.shapes.geometry[shape];
  out.count = 0;
  if (geometry.kind === COMPOSITE) (geometry as Composite).query(boxInFrameOf(state, shape, box, 0), out);
  else out.push(NONE);
}
