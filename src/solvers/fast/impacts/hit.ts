import type { int } from '../../../math/int.ts';
import { REAL_ZERO } from '../../../math/real.ts';
import { Vec } from '../../../math/vec.ts';
import type { State } from '../../../state/state.ts';
import { pointStart, recordStart } from '../contacts/contact-record.ts';
import { LANES } from '../memory/layouts.ts';
import { laneAt, solverBodyAt } from '../memory/slots.ts';
import type { Workspace } from '../memory/workspace.ts';

/** One contact point in an impact. Speeds are along the normal, and positive when the gap opens. */
export class Hit {
  pair: int = 0;
  bodyA: int = 0;
  bodyB: int = 0;
  /** The body that stands for its group, and the place of the next hit there. */
  root: int = 0;
  nextInGroup: int = 0;
  /** Of the first in a group: the place at which that ends, and the fastest approach in it. */
  groupEnd: int = 0;
  fastest = REAL_ZERO;
  /** If not, it only holds a struck body up. */
  strikes = false;
  /** Where the pair's contact, and this point of it, start in their column. */
  contact: int = 0;
  point: int = 0;
  /** Where the two bodies are among the floats. */
  solverBodyA: int = 0;
  solverBodyB: int = 0;
  laneA: int = 0;
  laneB: int = 0;

  readonly normal = new Vec();
  readonly anchorA = new Vec();
  readonly anchorB = new Vec();
  /** 0 or 1: the anchor that lies on a face. */
  faceSide: int = 0;
  /** The speed that a unit of `impulse` adds. */
  response = REAL_ZERO;
  gap = REAL_ZERO;
  speed = REAL_ZERO;
  acceleration = REAL_ZERO;
  /** When the gap closes, and how fast it is closing then. */
  time = REAL_ZERO;
  approach = REAL_ZERO;

  /** The speed to be reached. */
  target = REAL_ZERO;
  /** The most that it may leave with, as a multiple of its approach: 1, but for a bumper. */
  gain = REAL_ZERO;
  /** In the kernels' unit: the force that would give it in a substep. */
  impulse = REAL_ZERO;
  readonly friction = new Vec();
  /** Whether friction is solved with the impulse, and not after it. With a bounce, that could add energy. */
  rubs = false;
  /** How much the last iteration changed the speed. */
  change = REAL_ZERO;
}

/** Points a hit at one point of a contact that is being solved. @inline */
export function aimHit(hit: Hit, state: State, workspace: Workspace, pair: int, index: int): Hit {
  const { pairs } = state;
  hit.bodyA = pairs.body[2 * pair];
  hit.bodyB = pairs.body[2 * pair + 1];
  const slotA = workspace.work.slotOf[hit.bodyA];
  const slotB = workspace.work.slotOf[hit.bodyB];
  hit.pair = pair;
  hit.contact = recordStart(state, pair);
  hit.point = pointStart(state, pair, index);
  hit.solverBodyA = solverBodyAt(workspace, slotA);
  hit.solverBodyB = solverBodyAt(workspace, slotB);
  hit.laneA = laneAt(workspace, slotA);
  hit.laneB = laneAt(workspace, slotB);
  return hit;
}

/** Where the point of an aimed hit starts in its bundle. */
export const pointLane = (workspace: Workspace, hit: Hit): int =>
  workspace.work.laneOf[hit.pair] + LANES * (workspace.layouts.contactHead.end + hit.point - hit.contact);
