/** Works out a body's parts and mass from its spec. It touches no state, so a spec that fails here changes nothing. */
import type { AnyVector } from '../checks/vectors.ts';
import { multiply, Quat, unrotate } from '../math/quat.ts';
import { LOCK_ALL, LOCK_X, LOCK_Y, LOCK_Z } from '../math/tensor.ts';
import { normalize, toVec, Vec } from '../math/vec.ts';
import { COMPOSITE, CONVEX, PLANE } from '../shapes/geometry.ts';
import type { BuiltShape, Part } from '../shapes/shape-type.ts';
import type { PartSurface } from '../state/shapes.ts';
import type { Space } from '../state/space.ts';
import { type BodySpec, DEFAULT_SURFACE, type ShapeSpec } from '../state/specs.ts';
import { checkMass, type MassProperties, type Weight, weigh, weightOf } from './mass.ts';
import { Recent } from './recent.ts';
import { toBody, turnOf } from './turns.ts';

/** A part in the body's frame. */
export interface BodyPart extends Part {
  readonly partial: boolean;
  readonly surface: PartSurface;
}

export interface Blueprint extends MassProperties {
  readonly spec: BodySpec;
  readonly parts: readonly BodyPart[];
  /** Which of the spec's shapes each part is of. */
  readonly indices: readonly number[];
  readonly locks: number;
  /** Of the shapes that count towards the mass. */
  readonly volume: number;
}

/** Shapes that took work to build, so that assigning a body's friction does not build its mesh again. */
const built = new WeakMap<ShapeSpec, BuiltShape>();

export function buildShape(space: Space, shape: ShapeSpec, path: string): BuiltShape {
  const result = built.get(shape) ?? space.shapeTypes[shape.type].build(shape as never, path);
  if (result.parts.some(({ geometry }) => geometry.kind === CONVEX || geometry.kind === COMPOSITE))
    built.set(shape, result);
  return result;
}

/** For a shape that was made from another without being built. */
export const rememberBuilt = (shape: ShapeSpec, result: BuiltShape): unknown => built.set(shape, result);

/** A part of a shape, in the frame that the shape's `offset` and turn are given in. */
export function offsetPart(shape: ShapeSpec, part: Part): Part {
  if (!(shape.offset || shape.angle || shape.rotation)) return part;
  const { geometry, position, rotation } = part;
  return { geometry, position: toBody(shape, position), rotation: multiply(new Quat(), turnOf(shape), rotation) };
}

const surfaces = new Recent((surface: PartSurface) => surface);

const inPart = (vector: AnyVector | null | undefined, { rotation }: Part): Vec | null =>
  vector ? unrotate(new Vec(), toVec(vector), rotation) : null;

function surfaceOf(body: BodySpec, shape: ShapeSpec, part: Part): PartSurface {
  const oneWay = inPart(shape.oneWay ?? body.oneWay, part);
  const sensor = shape.sensor ?? body.sensor ?? DEFAULT_SURFACE.sensor;
  const friction = shape.friction ?? body.friction ?? DEFAULT_SURFACE.friction;
  return surfaces.get({
    friction,
    staticFriction: shape.staticFriction ?? body.staticFriction ?? friction,
    restitution: shape.restitution ?? body.restitution ?? DEFAULT_SURFACE.restitution,
    rollingResistance: shape.rollingResistance ?? body.rollingResistance ?? DEFAULT_SURFACE.rollingResistance,
    spinResistance: shape.spinResistance ?? body.spinResistance ?? DEFAULT_SURFACE.spinResistance,
    frictionCombine: shape.frictionCombine ?? body.frictionCombine ?? null,
    restitutionCombine: shape.restitutionCombine ?? body.restitutionCombine ?? null,
    material: shape.material ?? body.material ?? DEFAULT_SURFACE.material,
    surfaceVelocity: inPart(shape.surfaceVelocity ?? body.surfaceVelocity, part),
    oneWay: oneWay && normalize(oneWay, oneWay),
    sensor,
    fluid: sensor ? (shape.fluid ?? body.fluid ?? DEFAULT_SURFACE.fluid) : null,
    detectSensors: shape.detectSensors ?? body.detectSensors ?? DEFAULT_SURFACE.detectSensors,
    category: (shape.category ?? body.category ?? DEFAULT_SURFACE.category) | 0,
    mask: (shape.mask ?? body.mask ?? DEFAULT_SURFACE.mask) | 0,
  });
}

function locksOf({ lockRotation: lock }: BodySpec, space: Space): number {
  if (typeof lock === 'object') return (lock.x ? LOCK_X : 0) | (lock.y ? LOCK_Y : 0) | (lock.z ? LOCK_Z : 0);
  return lock ? LOCK_ALL : space.dimensions === 2 ? LOCK_X | LOCK_Y : 0;
}

function refuseSolidFluid(path: string): never {
  throw new RangeError(`${path}.fluid is only for a sensor. Set ${path}.sensor to true.`);
}

function checkVessel({ type }: ShapeSpec, [{ geometry }]: readonly Part[], path: string): void {
  if (geometry.kind === PLANE || (geometry.kind !== COMPOSITE && geometry.thickness > 0)) return;
  throw new RangeError(`${path} is a ${type}, which cannot hold a fluid. Use a solid shape or a plane.`);
}

/** What one shape adds to its body. */
interface Share {
  readonly parts: readonly BodyPart[];
  readonly weight?: Weight;
}

const isDynamic = ({ type = 'dynamic' }: BodySpec): boolean => type === 'dynamic';

function shareOf(space: Space, spec: BodySpec, index: number, path: string): Share {
  const shape = spec.shape[index];
  const shapePath = spec.shape.length > 1 ? `${path}.shape[${index}]` : `${path}.shape`;
  const { parts: own, solid } = buildShape(space, shape, shapePath);
  if (!solid && isDynamic(spec)) {
    throw new RangeError(
      `${shapePath} is a ${shape.type}, which has no mass and cannot be dynamic. Set ${path}.type to 'static' or 'kinematic', or use a solid shape.`,
    );
  }
  if ((shape.fluid ?? spec.fluid) && (shape.sensor ?? spec.sensor)) checkVessel(shape, own, shapePath);
  else if (shape.fluid) refuseSolidFluid(shapePath);
  const parts = own.map((part) => {
    const { geometry, position, rotation } = offsetPart(shape, part);
    const partial = own.length > 1 || geometry.kind === COMPOSITE;
    return { geometry, position, rotation, partial, surface: surfaceOf(spec, shape, part) };
  });
  return { parts, weight: solid && weightOf(spec, shape, solid) };
}

/** A body with more shapes than this keeps their shares, so that a change to one does not build the rest again. */
const FEW_SHAPES = 16;
const kept = new WeakMap<BodySpec, WeakMap<ShapeSpec, Share>>();

/** `like` is a spec that differs from this one in its shapes alone. */
export function drawBlueprint(space: Space, spec: BodySpec, path: string, like = spec): Blueprint {
  const dynamic = isDynamic(spec);
  const shares = spec.shape.length > FEW_SHAPES ? (kept.get(like) ?? new WeakMap<ShapeSpec, Share>()) : null;
  if (shares) kept.set(spec, shares);
  const [parts, indices]: [BodyPart[], number[]] = [[], []];
  const [solids, sensors]: Weight[][] = [[], []];
  for (let index = 0; index < spec.shape.length; index++) {
    const shape = spec.shape[index];
    let share = shares?.get(shape);
    if (!share) {
      share = shareOf(space, spec, index, path);
      shares?.set(shape, share);
    }
    if (share.weight) (share.parts[0].surface.sensor ? sensors : solids).push(share.weight);
    for (const part of share.parts) {
      parts.push(part);
      indices.push(index);
    }
  }
  if (spec.fluid && !spec.sensor && !spec.shape.some(({ sensor }) => sensor)) refuseSolidFluid(path);
  // A sensor weighs nothing, but a body that is all sensors must weigh something to move.
  const weights = solids.length > 0 ? solids : sensors;
  if (dynamic && spec.shape.length === 0 && spec.mass === undefined)
    throw new RangeError(`${path}.mass must be given for a dynamic body whose shape is []. Give one, or a shape.`);
  const properties = weigh(spec, weights);
  const volume = weights.reduce((total, weight) => total + weight.volume, 0);
  if (dynamic) checkMass(space, properties, path);
  const { mass, naturalMass, center, inertia } = properties;
  return { spec, parts, indices, mass, naturalMass, center, inertia, volume, locks: locksOf(spec, space) };
}
