import type { System } from './system.ts';

/** Sets the trial velocities to these, with what the outside forces add to the bodies' centres in `time`. */
export function coast({ links: { trial, load, mass }, dynamic }: System, from: Float64Array, time: number): void {
  for (let at = 0; at < 6 * dynamic; at++)
    trial[at] = from[at] + (at % 6 < 3 ? (time * load[at]) / mass[(at / 6) | 0] : 0);
}
