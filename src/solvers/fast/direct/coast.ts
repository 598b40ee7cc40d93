/** What a time does to the velocities of an island's bodies if no row acts. */
import type { int } from '../../../math/int.ts';
import { invertTensor, loadTensor, Tensor, transform } from '../../../math/tensor.ts';
import { add, addScaled, cross, dot, load, set, store, Vec } from '../../../math/vec.ts';
import { fromFrame } from './rollers.ts';
import type { System } from './system.ts';
import type { Links } from './tables.ts';

const [spin, torque, term] = [new Vec(), new Vec(), new Vec()];
const inertia = new Tensor();

function intoFrame(vector: Vec, { frame }: Links, link: int): Vec {
  const x = dot(vector, load(term, frame, 3 * link));
  const y = dot(vector, load(term, frame, 3 * link + 1));
  return set(vector, x, y, dot(vector, load(term, frame, 3 * link + 2)));
}

/** Sets the trial velocities to these, with what the outside forces add in `time`, and Euler's equations to a spin that has no lock. */
export function coast({ links, dynamic, dimensions }: System, from: Float64Array, time: number): void {
  const { trial, mass, unlocked } = links;
  for (let at = 0; at < 6 * dynamic; at++)
    trial[at] = from[at] + (at % 6 < 3 ? (time * links.load[at]) / mass[(at / 6) | 0] : 0);
  for (let link = 0; link < dynamic && dimensions === 3; link++) {
    if (unlocked[3 * link] * unlocked[3 * link + 1] * unlocked[3 * link + 2] === 0) continue;
    intoFrame(load(spin, from, 2 * link + 1), links, link);
    cross(torque, transform(torque, loadTensor(inertia, links.inertia, link), spin), spin);
    add(torque, torque, intoFrame(load(spin, links.load, 2 * link + 1), links, link));
    invertTensor(inertia, inertia, 0);
    fromFrame(torque, links, link, transform(torque, inertia, torque));
    store(trial, 2 * link + 1, addScaled(spin, load(spin, from, 2 * link + 1), torque, time));
  }
}
