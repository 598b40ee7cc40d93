/** Finds the shape that is nearest to a point, by looking ever further. */
import { NO_TURN } from '../../math/quat.ts';
import { addScaled, copy, type XYZ } from '../../math/vec.ts';
import { Round } from '../../shapes/round.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { LARGEST } from '../../state/tolerances.ts';
import { Probe } from './probe.ts';
import type { Filter, Found } from './search.ts';

/** In metres. */
const FIRST_REACH = 1 / 16;
const POINT = new Round(0);
const probe = new Probe();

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
  return found.shape !== NONE;
}
