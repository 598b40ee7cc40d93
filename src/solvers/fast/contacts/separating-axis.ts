/** Shapes are at least as far apart as they are along any one axis, so the last normal of a pair that was apart often shows that it still is. */
import { firstCorner } from '../../../collision/narrow-phase/simplex.ts';
import { placeShape, selectChild } from '../../../collision/placement.ts';
import type { int } from '../../../math/int.ts';
import { unrotate } from '../../../math/quat.ts';
import { dot, load, scale, set, subtract, Vec } from '../../../math/vec.ts';
import type { Convex } from '../../../shapes/geometry.ts';
import { STATIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { loadNormal } from './contact-record.ts';
import type { NarrowPhaseContext } from './narrow-phase-context.ts';

const [outward, vector, other] = [new Vec(), new Vec(), new Vec()];

/** How far the placed shape at an end of a pair reaches from its body's centre towards the other, along the manifold's normal. */
function extentAt({ bodies, pairs }: State, context: NarrowPhaseContext, end: int): number {
  const { position, rotation, geometry, radius } = end & 1 ? context.b : context.a;
  scale(outward, context.manifold.normal, 1 - 2 * (end & 1));
  const offset = dot(outward, subtract(vector, position, load(vector, bodies.center, pairs.body[end])));
  (geometry as Convex).support(unrotate(outward, outward, rotation), vector, firstCorner(context.simplex, end & 1));
  return offset + dot(outward, vector) + radius;
}

/** The most that it can, however the body turns. */
const mostExtentAt = ({ bodies, shapes, pairs }: State, end: int): number =>
  bodies.reach[pairs.body[end]] + shapes.radius[pairs.shape[end]];

/** Places B, and A too unless it is static. It gives the manifold the pair's last normal, the gap along that, and no points. */
export function measureLastAxis(state: State, context: NarrowPhaseContext, pair: int): void {
  const { bodies, pairs } = state;
  const { manifold } = context;
  const a = pairs.body[2 * pair];
  subtract(vector, load(vector, bodies.center, pairs.body[2 * pair + 1]), load(other, bodies.center, a));
  manifold.count = 0;
  manifold.separation = dot(loadNormal(manifold.normal, state, pair), vector);
  placeShape(context.b, state, pairs.shape[2 * pair + 1]);
  manifold.separation -= extentAt(state, context, 2 * pair + 1);
  if (bodies.type[a] === STATIC) manifold.separation += pairs.leastAllowance[pair] + mostExtentAt(state, 2 * pair + 1);
  else {
    selectChild(placeShape(context.a, state, pairs.shape[2 * pair]), pairs.child[pair]);
    manifold.separation -= extentAt(state, context, 2 * pair);
  }
}

/** The `leastAllowance` of a placed pair along the manifold's normal, which it rounds as the pair will keep it. */
export function leastAllowanceOf(state: State, context: NarrowPhaseContext, pair: int): number {
  const { normal } = context.manifold;
  set(normal, Math.fround(normal.x), Math.fround(normal.y), Math.fround(normal.z));
  const isStatic = state.bodies.type[state.pairs.body[2 * pair]] === STATIC;
  return (
    -(isStatic ? extentAt(state, context, 2 * pair) : mostExtentAt(state, 2 * pair)) - mostExtentAt(state, 2 * pair + 1)
  );
}
