/** Works out a body's parts and mass from its spec. It touches no state, so a spec that fails here changes nothing. */
import { outOfRange } from '../checks/checks.ts';
import type { AnyVector } from '../checks/vectors.ts';
import { fromAngle, multiply, NO_TURN, Quat, rotate, toQuat, unrotate, type XYZW } from '../math/quat.ts';
import {
  addPointMass,
  addScaledTensor,
  diagonal,
  LOCK_ALL,
  LOCK_X,
  LOCK_Y,
  LOCK_Z,
  rotateTensor,
  Tensor,
} from '../math/tensor.ts';
import { add, addScaled, normalize, subtract, toVec, Vec, type XYZ } from '../math/vec.ts';
import { COMPOSITE, CONVEX } from '../shapes/geometry.ts';
import type { BuiltShape, Part, Solid } from '../shapes/shape-type.ts';
import type { PartSurface } from '../state/shapes.ts';
import type { Space } from '../state/space.ts';
import { type BodySpec, DEFAULT_SURFACE, type ShapeSpec, type Surface } from '../state/specs.ts';

/** The fast solver divides by masses and inertias in float32. */
const LEAST_MASS = 1e-30;
const GREATEST_MASS = 1e30;

/** A part in the body's frame. */
export interface BodyPart extends Part {
  readonly index: number;
  readonly partial: boolean;
  readonly surface: PartSurface;
}

export interface Blueprint {
  readonly spec: BodySpec;
  readonly parts: readonly BodyPart[];
  readonly mass: number;
  /** The mass that the shapes' densities give. */
  readonly naturalMass: number;
  readonly center: XYZ;
  readonly inertia: Tensor;
  readonly locks: number;
}

/** Shapes that took work to build, so that assigning a body's friction does not build its mesh again. */
const built = new WeakMap<ShapeSpec, BuiltShape>();

export function buildShape(space: Space, shape: ShapeSpec, path: string): BuiltShape {
  const result = built.get(shape) ?? space.shapeTypes[shape.type].build(shape as never, path);
  if (result.parts.some(({ geometry }) => geometry.kind === CONVEX || geometry.kind === COMPOSITE))
    built.set(shape, result);
  return result;
}

const turnOf = (shape: ShapeSpec): XYZW =>
  shape.rotation ? toQuat(shape.rotation) : shape.angle ? fromAngle(shape.angle) : NO_TURN;

/** From a shape's frame to its body's. */
function toBody(shape: ShapeSpec, point: XYZ): Vec {
  const turned = rotate(new Vec(), point, turnOf(shape));
  return shape.offset ? add(turned, turned, toVec(shape.offset)) : turned;
}

/** A part of a shape, in the frame that the shape's `offset` and turn are given in. */
export const offsetPart = (shape: ShapeSpec, { geometry, position, rotation }: Part): Part => ({
  geometry,
  position: toBody(shape, position),
  rotation: multiply(new Quat(), turnOf(shape), rotation),
});

function surfaceOf(body: BodySpec, shape: ShapeSpec, part: Part): PartSurface {
  const get = <Key extends keyof Surface>(key: Key): Surface[Key] =>
    (shape[key] ?? body[key] ?? DEFAULT_SURFACE[key]) as Surface[Key];
  const inPart = (vector: AnyVector | null): Vec | null => vector && unrotate(new Vec(), toVec(vector), part.rotation);
  const oneWay = inPart(get('oneWay'));
  return {
    friction: get('friction'),
    restitution: get('restitution'),
    rollingResistance: get('rollingResistance'),
    spinResistance: get('spinResistance'),
    material: get('material'),
    surfaceVelocity: inPart(get('surfaceVelocity')),
    oneWay: oneWay && normalize(oneWay, oneWay),
    sensor: get('sensor'),
    category: get('category') | 0,
    mask: get('mask') | 0,
  };
}

function locksOf({ lockRotation: lock }: BodySpec, space: Space): number {
  if (typeof lock === 'object') return (lock.x ? LOCK_X : 0) | (lock.y ? LOCK_Y : 0) | (lock.z ? LOCK_Z : 0);
  return lock ? LOCK_ALL : space.dimensions === 2 ? LOCK_X | LOCK_Y : 0;
}

function givenInertia(inertia: number | readonly number[]): Tensor {
  if (typeof inertia === 'number') return diagonal(0, 0, inertia);
  const [xx, xy, xz, , yy, yz, , , zz] = inertia;
  return Object.assign(diagonal(xx, yy, zz), { xy, xz, yz });
}

interface Weight {
  readonly shape: ShapeSpec;
  readonly solid: Solid;
}

type MassProperties = Pick<Blueprint, 'mass' | 'naturalMass' | 'center' | 'inertia'>;

/** With a `localCenterOfMass` of its own, a body keeps the inertia that its shapes have about their common centre. */
function weigh(spec: BodySpec, weights: readonly Weight[]): MassProperties {
  const densities = weights.map(({ shape }) => shape.density ?? spec.density ?? 1);
  const masses = weights.map(({ solid }, i) => solid.volume * densities[i]);
  const centers = weights.map(({ shape, solid }) => toBody(shape, solid.center));
  const naturalMass = masses.reduce((total, mass) => total + mass, 0);
  const mass = spec.mass ?? naturalMass;
  const [center, arm, inertia, turned] = [new Vec(), new Vec(), new Tensor(), new Tensor()];
  if (naturalMass > 0) {
    const ratio = mass / naturalMass;
    for (const [i, at] of centers.entries()) addScaled(center, center, at, masses[i] / naturalMass);
    for (const [i, { shape, solid }] of weights.entries()) {
      addScaledTensor(inertia, rotateTensor(turned, solid.inertia, turnOf(shape)), densities[i] * ratio);
      addPointMass(inertia, masses[i] * ratio, subtract(arm, centers[i], center));
    }
  }
  return {
    mass,
    naturalMass,
    center: spec.localCenterOfMass ? toVec(spec.localCenterOfMass) : center,
    inertia: spec.inertia === undefined ? inertia : givenInertia(spec.inertia),
  };
}

function checkMass(space: Space, { mass, inertia }: MassProperties, path: string): void {
  const usable = (value: number): boolean => value >= LEAST_MASS && value <= GREATEST_MASS;
  const allowed = `from ${LEAST_MASS} to ${GREATEST_MASS} on a dynamic body, whether given or from its shapes' sizes and densities`;
  if (!usable(mass)) outOfRange(`${path}.mass`, allowed, mass);
  for (const moment of space.dimensions === 2 ? [inertia.zz] : [inertia.xx, inertia.yy, inertia.zz]) {
    if (!usable(moment)) outOfRange(`${path}.inertia`, allowed, moment);
  }
}

export function drawBlueprint(space: Space, spec: BodySpec, path: string): Blueprint {
  const dynamic = (spec.type ?? 'dynamic') === 'dynamic';
  const parts: BodyPart[] = [];
  const [solids, sensors]: Weight[][] = [[], []];
  spec.shape.forEach((shape, index) => {
    const shapePath = spec.shape.length > 1 ? `${path}.shape[${index}]` : `${path}.shape`;
    const { parts: own, solid } = buildShape(space, shape, shapePath);
    if (solid) ((shape.sensor ?? spec.sensor) ? sensors : solids).push({ shape, solid });
    else if (dynamic) {
      throw new RangeError(
        `${shapePath} is a ${shape.type}, which has no mass and cannot be dynamic. Set ${path}.type to 'static' or 'kinematic', or use a solid shape.`,
      );
    }
    for (const part of own) {
      const { geometry, position, rotation } = offsetPart(shape, part);
      const partial = own.length > 1 || geometry.kind === COMPOSITE;
      parts.push({ geometry, position, rotation, index, partial, surface: surfaceOf(spec, shape, part) });
    }
  });
  // A sensor weighs nothing, but a body that is all sensors must weigh something to move.
  const properties = weigh(spec, solids.length > 0 ? solids : sensors);
  if (dynamic) checkMass(space, properties, path);
  const { mass, naturalMass, center, inertia } = properties;
  return { spec, parts, mass, naturalMass, center, inertia, locks: locksOf(spec, space) };
}
