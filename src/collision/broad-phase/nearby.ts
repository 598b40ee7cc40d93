/** Lists what a box may touch, for sweeps and probes. */
import type { IntList } from '../../math/int-list.ts';
import { COMPOSITE } from '../../shapes/geometry.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { boxInFrameOf } from './proximity.ts';

/** The static shapes whose bounds overlap the box, the others too if asked for, and all planes. */
export function listShapesNear(out: IntList, state: State, box: Float64Array, movingToo: boolean): void {
  out.count = 0;
  state.staticTree.query(box, 0, out);
  if (movingToo) state.movingTree.query(box, 0, out);
  const planes = state.planes.list();
  for (let i = 0; i < planes.count; i++) out.push(planes.items[i]);
}

/** A composite's children whose bounds overlap the box. For any other shape, the one child `NONE`. */
export function listChildrenNear(out: IntList, state: State, shape: number, box: Float64Array): void {
  const geometry = state.shapes.geometry[shape];
  out.count = 0;
  if (geometry.kind === COMPOSITE) geometry.query(boxInFrameOf(state, shape, box, 0), out);
  else out.push(NONE);
}
