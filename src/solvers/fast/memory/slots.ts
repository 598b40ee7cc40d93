/** Where a body is in the working memory, by its slot, while its level is being solved. */
import type { int } from '../../../math/int.ts';
import { LANES, PLAN } from './layouts.ts';
import type { Workspace } from './workspace.ts';

/** The index among the floats of its solver body. @inline */
export const solverBodyAt = ({ ints, layouts }: Workspace, slot: int): int =>
  ints[PLAN.firstSolverBody] + slot * layouts.solverBody.end;

/** The index of the first field of its lane. @inline */
export const laneAt = ({ ints, layouts }: Workspace, slot: int): int =>
  ints[PLAN.firstBodyLane] + (slot >> 2) * LANES * layouts.body.end + (slot & 3);
