/**
 * A tie is a joint of dampers that lasts for one step. Each aims at the speed that a load was worked out for, so it does
 * nothing if that comes true. Where a body yields more than that, the solver takes the load back as it does so.
 */
import { loadedQuat, unrotate } from '../math/quat.ts';
import { add, loaded, subtract, Vec, type XYZ } from '../math/vec.ts';
import { TIE } from '../state/joints.ts';
import { sprung } from '../state/part-plans.ts';
import type { State } from '../state/state.ts';
import { addRow, NONE } from '../state/table.ts';
import { deriveJoint } from './joint-parts.ts';
import { attach } from './joints.ts';

export interface Damper {
  readonly form: 'slide' | 'twist';
  /** In the world. */
  readonly axis: XYZ;
  readonly damping: number;
  /** Of `b` relative to `a`. */
  readonly speed: number;
  readonly maxForce?: number;
}

/** At a point of the world. Both bodies are awake, unless `a` is the ground. Returns the joint. */
export function addTie(state: State, a: number, b: number, point: XYZ, dampers: readonly Damper[]): number {
  const { bodies, joints } = state;
  const inFrameOf = (body: number, vector: XYZ): Vec => unrotate(new Vec(), vector, loadedQuat(bodies.rotation, body));
  const [localFrameA, localFrameB] = [a, b].map((body) => {
    const arm = inFrameOf(body, subtract(new Vec(), point, loaded(bodies.center, body)));
    return { position: add(arm, arm, loaded(bodies.localCenter, body)) };
  });
  const joint = addRow(joints);
  joints.id[joint] = TIE;
  joints.spec[joint] = { type: 'weld', localFrameA, localFrameB, collide: true };
  joints.firstPart[joint] = NONE;
  attach(state, joint, [a, b]);
  const plans = dampers.map(({ form, axis, ...rates }) => ({
    ...sprung(form, { stiffness: 0, ...rates }, 0),
    axisA: inFrameOf(a, axis),
  }));
  deriveJoint(state, joint, plans);
  state.awakeJoints.add(joint);
  return joint;
}
