/** What a time does to the velocities of an island's bodies if no row acts. */
import { invertTensor, loadTensor, Tensor, transform } from '../../../math/tensor.ts';
import { add, addScaled, copy, cross, dot, load, scale, store, subtract, Vec } from '../../../math/vec.ts';
import { fromFrame, intoFrame } from './rollers.ts';
import type { System } from './system.ts';

const [start, spin, momentum, term] = [new Vec(), new Vec(), new Vec(), new Vec()];
const [inertia, inverse] = [new Tensor(), new Tensor()];

/** Takes `spin`, in its body's frame, through a step of Euler's equations. That alone would add energy, so it is scaled back. */
function precess(time: number): void {
  const energy = dot(transform(momentum, inertia, spin), spin);
  addScaled(spin, spin, transform(term, inverse, cross(term, momentum, spin)), time);
  if (energy > 0) scale(spin, spin, Math.sqrt(energy / dot(transform(momentum, inertia, spin), spin)));
}

/** Sets the trial velocities to these, as they are after `time` under the outside forces. A spin that has a lock is left as it is. */
export function coast({ links, dynamic, dimensions }: System, from: Float64Array, time: number): void {
  const { trial, mass, unlocked } = links;
  for (let at = 0; at < 6 * dynamic; at++)
    trial[at] = from[at] + (at % 6 < 3 ? (time * links.load[at]) / mass[(at / 6) | 0] : 0);
  for (let link = 0; link < dynamic && dimensions === 3; link++) {
    if (unlocked[3 * link] * unlocked[3 * link + 1] * unlocked[3 * link + 2] === 0) continue;
    invertTensor(inverse, loadTensor(inertia, links.inertia, link), 0);
    copy(start, intoFrame(load(spin, from, 2 * link + 1), links, link));
    precess(time);
    intoFrame(load(momentum, links.load, 2 * link + 1), links, link);
    addScaled(spin, spin, transform(term, inverse, momentum), time);
    // Only the change goes through the frame, since that of a piece's middle is no rotation.
    fromFrame(spin, links, link, subtract(spin, spin, start));
    store(trial, 2 * link + 1, add(spin, spin, load(start, from, 2 * link + 1)));
  }
}
