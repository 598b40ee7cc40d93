import { load, type Vec } from '../math/vec.ts';
import type { Bodies } from './bodies.ts';

/** All the bodies at one stage of an integrator. */
export interface Stage {
  /** On the world's clock. */
  readonly time: number;
  /** The centre of mass of any body, also of one that is not being advanced. */
  center(out: Vec, body: number): Vec;
  velocity(out: Vec, body: number): Vec;
}

/** The bodies as they stand between steps. */
export const present = ({ bodies, time }: { readonly bodies: Bodies; readonly time: number }): Stage => ({
  time,
  center: (out, body) => load(out, bodies.center, body),
  velocity: (out, body) => load(out, bodies.velocity, body),
});

/** The user's force fields, as the solvers see them. Asking never throws, and changes no table's rows. */
export interface Fields {
  /** Their sum on a dynamic body. */
  force(out: Vec, body: number, stage: Stage): Vec;
}
