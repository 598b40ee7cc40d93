/**
 * A body that a load has pressed past the middle of a wall is nearer to its far side, and would be pushed out there.
 * So a deep contact whose normal has turned round is taken again on the side that it came from.
 */
import { collide } from '../../../collision/narrow-phase/collide.ts';
import { NO_SIMPLEX } from '../../../collision/narrow-phase/simplex.ts';
import type { int } from '../../../math/int.ts';
import { addScaled, dot, load, negate, store, subtract, Vec } from '../../../math/vec.ts';
import { reachAlong } from '../../../shapes/reach.ts';
import { EDITED } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { loadNormal } from './contact-record.ts';
import type { NarrowPhaseContext } from './narrow-phase-context.ts';

/** A cosine. */
const OPPOSITE = -0.7;

const [back, onward, point] = [new Vec(), new Vec(), new Vec()];

/** Finds the manifold with B moved by this along `back`, and brings it to where B is. */
function collideFrom({ space }: State, { a, b, manifold }: NarrowPhaseContext, shift: number): void {
  addScaled(b.position, b.position, back, shift);
  collide(a, b, manifold, space, NO_SIMPLEX);
  addScaled(b.position, b.position, back, -shift);
  manifold.separation -= shift;
  for (let i = 0; i < manifold.count; i++) {
    store(manifold.points, i, addScaled(point, load(point, manifold.points, i), back, -shift));
    manifold.gaps[i] -= shift;
  }
}

/** For a pair that had points and overlaps deeply, once its manifold is found. */
export function keepToSide(state: State, context: NarrowPhaseContext, pair: int): void {
  const { a, b, manifold } = context;
  if (state.pairs.flags[pair] & EDITED) return;
  if (dot(loadNormal(back, state, pair), manifold.normal) > OPPOSITE) return;
  negate(back, manifold.normal);
  const offset = dot(back, subtract(point, a.position, b.position));
  collideFrom(state, context, offset + reachAlong(a, back) + reachAlong(b, negate(onward, back)));
  if (manifold.count === 0 || dot(manifold.normal, onward) > OPPOSITE) collideFrom(state, context, 0);
}
