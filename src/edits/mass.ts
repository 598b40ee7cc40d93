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

/** A shape that counts towards the mass. */
export interface Weight {
  readonly shape: ShapeSpec;
  readonly solid: Solid;
}

export interface MassProperties {
  readonly mass: number;
  /** The mass that the shapes' densities give. */
  readonly naturalMass: number;
  readonly center: XYZ;
  readonly inertia: Tensor;
}

const [arm, turned] = [new Vec(), new Tensor()];

function givenInertia(inertia: number | readonly number[]): Tensor {
  if (typeof inertia === 'number') return diagonal(0, 0, inertia);
  const [xx, xy, xz, , yy, yz, , , zz] = inertia;
  return Object.assign(diagonal(xx, yy, zz), { xy, xz, yz });
}

/** With a `localCenterOfMass` of its own, a body keeps the inertia that its shapes have about their common centre. */
export function weigh(spec: BodySpec, weights: readonly Weight[]): MassProperties {
  const densityOf = (shape: ShapeSpec): number => shape.density ?? spec.density ?? 1;
  const massOf = ({ shape, solid }: Weight): number => solid.volume * densityOf(shape);
  const naturalMass = weights.reduce((total, weight) => total + massOf(weight), 0);
  const mass = spec.mass ?? naturalMass;
  const center = new Vec();
  const inertia = new Tensor();
  if (naturalMass > 0) {
    const ratio = mass / naturalMass;
    const centers = weights.map(({ shape, solid }) => toBody(shape, solid.center));
    for (let i = 0; i < weights.length; i++) addScaled(center, center, centers[i], massOf(weights[i]) / naturalMass);
    for (let i = 0; i < weights.length; i++) {
      const { shape, solid } = weights[i];
      addScaledTensor(inertia, rotateTensor(turned, solid.inertia, turnOf(shape)), densityOf(shape) * ratio);
      addPointMass(inertia, massOf(weights[i]) * ratio, subtract(arm, centers[i], center));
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
