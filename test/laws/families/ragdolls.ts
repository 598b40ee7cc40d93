/** Figures of ten parts, dropped on the ground. */
import { v } from '../algebra.ts';
import { addRagdoll } from '../ragdoll.ts';

const heightOf = (s) => s.pick(1.8, 1.8, s.spread(0.2, 10));

function dropRagdoll(s, rubbing) {
  const height = heightOf(s);
  addRagdoll(s, height, rubbing);
  s.ground({ friction: 0.6 });
  return 15 * Math.max(1, Math.sqrt(height / 1.8));
}

export const ragdolls = (s) => ({ seconds: dropRagdoll(s, false), maySwing: true });

/** The same with friction in the joints. */
export const stiffRagdolls = (s) => ({ seconds: dropRagdoll(s, true), rests: true });

/** Up to 20 of them fall into a pit, in a heap with more loops than the direct solver takes. */
export function scrums(s) {
  const [height, count, across] = [heightOf(s), s.count(10, 20), s.flat ? 4 : 2];
  const at = (i) => 1.1 * ((i % across) - (across - 1) / 2);
  const layer = s.flat ? across : across * across;
  for (let i = 0; i < count; i++)
    addRagdoll(s, height, true, v(at(i), 0.7 + 1.1 * Math.floor(i / layer), s.deep(at(Math.floor(i / across)))));
  s.ground({ friction: 0.6 });
  s.pen(0.56 * across * height);
  return { seconds: 3 * Math.sqrt(height / 1.8) };
}
