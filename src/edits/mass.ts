/** A body's mass, centre of mass and inertia. */
import { outOfRange } from '../checks/checks.ts';
import { addPointMass, addScaledTensor, diagonal, rotateTensor, Tensor } from '../math/tensor.ts';
import { addScaled, subtract, toVec, Vec, type XYZ } from '../math/vec.ts';
import type { Solid } from '../shapes/shape-type.ts';
import type { Space } from '../state/space.ts';
import type { BodySpec, ShapeSpec } from '../state/specs.ts';
import { toBody, turnOf } from './turns.ts';

/** The fast solver divides by masses and inertias in float32. */
const [LEAST_MASS, GREATEST_MASS] = [1e-30, 1e30];

/** For each unit of mass: that of a ball one unit across. */
const SHAPELESS_INERTIA = 0.1;

/** A shape that counts towards the mass, in its body's frame. */
export interface Weight extends Solid {
  readonly density: number;
}

export const weightOf = (spec: BodySpec, shape: ShapeSpec, { volume, center, inertia }: Solid): Weight => ({
  volume,
  center: toBody(shape, center),
  inertia: rotateTensor(new Tensor(), inertia, turnOf(shape)),
  density: shape.density ?? spec.density ?? 1,
});

export interface MassProperties {
  readonly mass: number;
  /** The mass that the shapes' densities give. */
  readonly naturalMass: number;
  readonly center: XYZ;
  readonly inertia: Tensor;
}

const arm = new Vec();

function givenInertia(inertia: number | readonly number[]): Tensor {
  if (typeof inertia === 'number') return diagonal(0, 0, inertia);
  const [xx, xy, xz, , yy, yz, , , zz] = inertia;
  return Object.assign(diagonal(xx, yy, zz), { xy, xz, yz });
}

/** With a `localCenterOfMass` of its own, a body keeps the inertia that its shapes have about their common centre. */
export function weigh(spec: BodySpec, weights: readonly Weight[]): MassProperties {
  const massOf = ({ volume, density }: Weight): number => volume * density;
  const naturalMass = weights.reduce((total, weight) => total + massOf(weight), 0);
  const mass = spec.mass ?? naturalMass;
  const center = new Vec();
  const inertia = new Tensor();
  if (naturalMass > 0) {
    const ratio = mass / naturalMass;
    for (const weight of weights) addScaled(center, center, weight.center, massOf(weight) / naturalMass);
    for (const weight of weights) {
      addScaledTensor(inertia, weight.inertia, weight.density * ratio);
      addPointMass(inertia, massOf(weight) * ratio, subtract(arm, weight.center, center));
    }
  }
  if (spec.shape.length === 0) addScaledTensor(inertia, diagonal(1, 1, 1), SHAPELESS_INERTIA * mass);
  return {
    mass,
    naturalMass,
    center: spec.localCenterOfMass ? toVec(spec.localCenterOfMass) : center,
    inertia: spec.inertia === undefined ? inertia : givenInertia(spec.inertia),
  };
}

function checkUsable(value: number, path: string, field: string): void {
  if (value >= LEAST_MASS && value <= GREATEST_MASS) return;
  const allowed = `from ${LEAST_MASS} to ${GREATEST_MASS} on a dynamic body, whether given or from its shapes' sizes and densities`;
  outOfRange(`${path}.${field}`, allowed, value);
}

/** For a dynamic body. */
export function checkMass(space: Space, { mass, inertia }: MassProperties, path: string): void {
  checkUsable(mass, path, 'mass');
  for (const moment of space.dimensions === 2 ? [inertia.zz] : [inertia.xx, inertia.yy, inertia.zz])
    checkUsable(moment, path, 'inertia');
}
