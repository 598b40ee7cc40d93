import type { Vec } from '../math/vec.ts';

/** All the bodies at one stage of an integrator. */
export interface Stage {
  /** On the world's clock. */
  readonly time: number;
  /** The centre of mass of any body, also of one that is not being advanced. */
  center(out: Vec, body: number): Vec;
  velocity(out: Vec, body: number): Vec;
}

/** The user's force fields, as the solvers see them. Asking never throws, and changes no table's rows. */
export interface Fields {
  /** Their sum on a dynamic body. */
  force(out: Vec, body: number, stage: Stage): Vec;
}
