import { REAL_ZERO } from '../../../math/real.ts';
import { Vec } from '../../../math/vec.ts';

/** What `recordImpact` is given. */
export class ImpactReport {
  readonly point = new Vec();
  readonly normal = new Vec();
  speed = REAL_ZERO;
  impulse = REAL_ZERO;
  time = REAL_ZERO;
}
