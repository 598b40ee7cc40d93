/** Constraints as damped springs, solved implicitly (Catto, "Soft Constraints", 2011). */
import {
  CONTACT_DAMPING_RATIO,
  CONTACT_STIFFNESS,
  JOINT_DAMPING_RATIO,
  JOINT_STIFFNESS,
} from '../../state/tolerances.ts';

export interface Softness {
  /** The share of the error that it aims to undo in a substep. */
  readonly bias: number;
  /** The share of the rigid answer that it takes. It forgets the rest of its old force. */
  readonly massScale: number;
}

/** For a natural frequency of `stiffness` radians a substep. */
export const biasOf = (stiffness: number, dampingRatio: number): number => stiffness / (2 * dampingRatio + stiffness);

export function massScaleOf(stiffness: number, dampingRatio: number): number {
  const resistance = stiffness * (2 * dampingRatio + stiffness);
  return resistance / (1 + resistance);
}

const softness = (stiffness: number, dampingRatio: number): Softness => ({
  bias: biasOf(stiffness, dampingRatio),
  massScale: massScaleOf(stiffness, dampingRatio),
});

export const CONTACT_SOFTNESS = softness(CONTACT_STIFFNESS, CONTACT_DAMPING_RATIO);
export const JOINT_SOFTNESS = softness(JOINT_STIFFNESS, JOINT_DAMPING_RATIO);
