import type { Check } from '../checks/checks.ts';
import type { Dimension } from '../checks/dimension.ts';
import type { Turned } from '../edits/turns.ts';
import type { XYZW } from '../math/quat.ts';
import type { Tensor } from '../math/tensor.ts';
import type { Vec, XYZ } from '../math/vec.ts';
import type { Space } from '../state/space.ts';
import type { AxisLock } from '../state/specs.ts';

/** How one dimension's public values translate to and from the engine's, which always have three dimensions. */
export interface Conversions<D extends Dimension> {
  readonly space: Space;
  readonly vector: Check<D['vector']>;
  readonly spin: Check<Vec>;
  /** The check of `angle` or of `rotation`, under that key. */
  readonly turned: { readonly [Key in keyof Turned]: Check<NonNullable<Turned[Key]>> };
  readonly inertia: Check<number | readonly number[]>;
  readonly rotationLock: Check<AxisLock>;
  /** These return frozen copies. */
  fromVector(vector: XYZ): D['vector'];
  fromSpin(spin: XYZ): D['spin'];
  fromTurn(turn: XYZW): Turned;
  fromInertia(inertia: Tensor): D['inertia'];
  /** How many numbers `readTransforms` writes for each body, and the function that writes them. */
  readonly transformSize: number;
  writeTransform(out: { [index: number]: number }, at: number, position: XYZ, rotation: XYZW): void;
}
