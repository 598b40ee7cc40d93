/**
 * Constraints as damped springs, solved implicitly (Catto, "Soft Constraints", 2011). A softness is two numbers. Its bias is the
 * share of the error that it aims to undo in a substep. Its mass scale is the share of the rigid answer that it takes, and it
 * forgets the rest of its old force.
 */

/** For a natural frequency of `stiffness` radians a substep. */
export function setSoftness(floats: Float32Array, at: number, stiffness: number, dampingRatio: number): void {
  const resistance = stiffness * (2 * dampingRatio + stiffness);
  floats[at] = stiffness / (2 * dampingRatio + stiffness);
  floats[at + 1] = resistance / (1 + resistance);
}
