import { atan2, mul, sign } from '../lanes/arithmetic.ts';
import type { Leaf } from '../lanes/scalar.ts';
import { conjugate, dot, minus, product, rotated } from '../lanes/vectors.ts';
import type { Scope } from '../state/places.kernel.ts';

/** The twist of one frame from the other, and what the bodies' spins add to it in a step. */
export const measureTwist: Leaf<Scope> = {
  parameters:
    'out: Twist, joints: Joints, joint: number, bodies: Bodies, a: number, b: number, step: { readonly dt: number }',
  body(scope) {
    const [joint, a, b] = [scope.joint('joint'), scope.body('a'), scope.body('b')];
    const frameA = product(a.rotation.get(), joint.turnFrameA.get());
    const between = product(conjugate(frameA), product(b.rotation.get(), joint.turnFrameB.get()));
    const [axis, sine] = scope.dimensions === 2 ? [[0, 0, 1], between[2]] : [rotated([1, 0, 0], frameA), between[0]];
    const side = sign(between[3]);
    scope.number('out.angle').value = mul(2, atan2(mul(side, sine), mul(side, between[3])));
    const spin = minus(b.angularVelocity.get(), a.angularVelocity.get());
    scope.number('out.turn').value = mul(dot(axis, spin), scope.number('step.dt').value);
  },
};
