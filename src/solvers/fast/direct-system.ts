import { IntList } from '../../math/int-list.ts';
import { REAL_ZERO } from '../../math/real.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { BRACED_STIFFNESS, CHAIN_STRAIN } from '../../state/tolerances.ts';
import type { Pace } from './pace.ts';
import { Skyline } from './skyline.ts';
import { JOINT_SOFTNESS } from './softness.ts';

/** One island's rows in the direct solver. */
export class System {
  from = 0;
  to = 0;
  /** Of its bodies that have a joint. */
  mass = REAL_ZERO;
  smallest = REAL_ZERO;
  /** Its joints and contacts with what is not dynamic. */
  holds = 0;
  /** The ends of the joints between its bodies, less two for each body. In a tree they come to −2. */
  spareEnds = 0;
  /** What its joints give, for a response of 1 from their bodies' masses alone. */
  softness = REAL_ZERO;
  /** The rows that are held, for which the matrix is. */
  readonly held = new IntList();
  readonly matrix = new Skyline();

  begin(from: number): void {
    this.from = from;
    this.mass = this.holds = this.spareEnds = 0;
    this.smallest = Number.POSITIVE_INFINITY;
  }

  addBody({ bodies, joints }: State, body: number): void {
    if (bodies.firstJointEnd[body] === NONE) return;
    this.mass += bodies.mass[body];
    if (bodies.size[body] < this.smallest) this.smallest = bodies.size[body];
    this.spareEnds -= 2;
    for (let end = bodies.firstJointEnd[body]; end !== NONE; end = joints.nextEnd[end]) {
      if (bodies.inverseMass[joints.body[end ^ 1]] === 0) this.holds++;
      else this.spareEnds++;
    }
  }

  /**
   * In a loop, or held in two places, rigid joints may ask for boundless force, as those of a straight bridge do. So there
   * each is a spring, on which the whole mass would bounce at one frequency whatever the effort. Small bodies raise it.
   */
  soften({ settings, dt }: State, { weight, substep }: Pace): void {
    const least = (BRACED_STIFFNESS * settings.substeps) / dt;
    const squared = Math.max(least * least, weight / (CHAIN_STRAIN * this.smallest));
    const braced = this.mass > 0 && (this.holds > 1 || this.spareEnds >= 0);
    const share = braced ? substep / this.mass : 0;
    this.softness = (JOINT_SOFTNESS.bias * share) / (squared * substep * substep);
  }
}
