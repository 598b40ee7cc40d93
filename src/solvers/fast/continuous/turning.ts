/** How fast turning can close a pair's gap. Its bodies' reach says far more of shapes that are long, off-centre or nearly round. */
import { firstCorner } from '../../../collision/narrow-phase/simplex.ts';
import type { int } from '../../../math/int.ts';
import { unrotate } from '../../../math/quat.ts';
import { addScaled, cross, dot, length, load, scale, subtract, Vec } from '../../../math/vec.ts';
import type { Convex } from '../../../shapes/geometry.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import type { NarrowPhaseContext } from '../contacts/narrow-phase-context.ts';

const [outward, across, arm, vector] = [new Vec(), new Vec(), new Vec(), new Vec()];

/** Along the manifold's normal. */
export function measureApproach(
  { bodies, dt }: State,
  { approach, manifold }: NarrowPhaseContext,
  a: int,
  b: int,
): void {
  const { velocity, turnStride } = bodies;
  const { x, y, z } = manifold.normal;
  const alongA = x * velocity[3 * a] + y * velocity[3 * a + 1] + z * velocity[3 * a + 2];
  const alongB = x * velocity[3 * b] + y * velocity[3 * b + 1] + z * velocity[3 * b + 2];
  approach.closing = alongA - alongB;
  approach.closingIfStopped = 0.5 * (Math.abs(alongA) + Math.abs(alongB) + alongA - alongB);
  approach.turning = (turnStride[a] + turnStride[b]) / dt;
}

/** The close bound is for bodies that keep their velocities, which those that a joint or this contact holds do not. */
export const keepVelocities = ({ bodies }: State, context: NarrowPhaseContext, a: int, b: int): boolean =>
  context.time === 0 && bodies.firstJointEnd[a] === NONE && bodies.firstJointEnd[b] === NONE;

/**
 * Sets `approach.boundedTurning` to what holds along the normal for the rest of the step. A point at r closes at r·(n × ω), which changes by
 * at most |n × ω|·|ω|·|r| a second. But for that change a shape's reach along n is convex in time, and so stays under its chord.
 */
export function boundTurning({ bodies, dt }: State, context: NarrowPhaseContext, a: int, b: int): void {
  const { approach, manifold, time } = context;
  const left = dt - time;
  approach.boundedTurning = approach.curving = 0;
  for (let side = 0; side < 2; side++) {
    const body = side === 0 ? a : b;
    const { position, rotation, geometry } = side === 0 ? context.a : context.b;
    const most = bodies.turnStride[body] / dt;
    if (most * left === 0 || bodies.type[body] !== DYNAMIC) {
      approach.boundedTurning += most;
      continue;
    }
    cross(across, scale(outward, manifold.normal, 1 - 2 * side), load(across, bodies.angularVelocity, body));
    addScaled(arm, load(arm, bodies.center, body), load(vector, bodies.velocity, body), time);
    const curving = 0.5 * length(across) * most * left;
    const middle = dot(subtract(arm, position, arm), across) + curving;
    const near = firstCorner(context.simplex, side);
    (geometry as Convex).support(unrotate(outward, outward, rotation), vector, near);
    const now = dot(outward, vector);
    (geometry as Convex).support(addScaled(outward, outward, unrotate(across, across, rotation), left), vector, near);
    const bound = middle + (dot(outward, vector) - now) / left;
    approach.boundedTurning += Math.min(bound, most);
    if (bound < most) approach.curving += curving;
  }
}
