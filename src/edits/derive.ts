/** Writes the columns that follow from a blueprint. */

import { storeQuat } from '../math/quat.ts';
import { isIsotropic, LOCK_ALL, storeTensor, Tensor } from '../math/tensor.ts';
import { isZero, length, ORIGIN, store, subtract, toVec, Vec } from '../math/vec.ts';
import { Capsule } from '../shapes/capsule.ts';
import type { Convex, Geometry } from '../shapes/geometry.ts';
import { BULLET, DYNAMIC, GYROSCOPIC, KINEMATIC, LOPSIDED, STATIC, updateInverseInertia } from '../state/bodies.ts';
import {
  CAPSULE,
  CENTERED,
  CONVEYS,
  DETECTS_SENSORS,
  DISABLED,
  FIXED,
  FRICTION,
  MATERIAL,
  NAMED,
  ONE_SIDED,
  PARTIAL,
  type PartSurface,
  RESTITUTION,
  REVOLVED,
  ROLLING_RADIUS,
  ROLLING_RESISTANCE,
  ROUNDED,
  ruleBits,
  SENSOR,
  type Shapes,
  SPIN_RESISTANCE,
  STATIC_FRICTION,
} from '../state/shapes.ts';
import type { BodySpec } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import { NONE } from '../state/table.ts';
import type { Blueprint } from './blueprint.ts';

const TYPE_CODES = { static: STATIC, kinematic: KINEMATIC, dynamic: DYNAMIC } as const;

/** To the solvers a disabled body is a static one that meets nothing. */
export const typeOf = ({ type = 'dynamic', enabled = true }: BodySpec): number => (enabled ? TYPE_CODES[type] : STATIC);

const NO_INERTIA = new Tensor();
const position = new Vec();

/** The body's rotation must be set, and its list of shape rows as long as the blueprint's parts. */
export function deriveColumns(state: State, body: number, blueprint: Blueprint): void {
  const { bodies } = state;
  const { spec, mass, center, inertia, locks } = blueprint;
  const type = typeOf(spec);
  const lopsided = type === DYNAMIC && state.space.dimensions === 3 && locks !== LOCK_ALL && !isIsotropic(inertia);
  bodies.spec[body] = spec;
  bodies.type[body] = type;
  if (type === KINEMATIC) state.kinematicBodies.add(body);
  else state.kinematicBodies.delete(body);
  bodies.flags[body] = (spec.bullet ? BULLET : 0) | (lopsided ? LOPSIDED : 0) | (lopsided && !locks ? GYROSCOPIC : 0);
  bodies.locks[body] = locks;
  bodies.mass[body] = mass;
  bodies.inverseMass[body] = type === DYNAMIC ? 1 / mass : 0;
  storeTensor(bodies.inertia, body, inertia);
  if (type === DYNAMIC) updateInverseInertia(bodies, body);
  else storeTensor(bodies.inverseInertia, body, NO_INERTIA);
  store(bodies.localCenter, body, center);
  bodies.linearDamping[body] = spec.linearDamping ?? 0;
  bodies.angularDamping[body] = spec.angularDamping ?? 0;
  bodies.gravityScale[body] = spec.gravityScale ?? 1;
  store(bodies.acceleration, body, spec.acceleration ? toVec(spec.acceleration) : ORIGIN);
  deriveShapes(state, body, blueprint);
}

function deriveEnds(shapes: Shapes, shape: number, geometry: Geometry): void {
  const { half, radius } = geometry;
  const ends = (geometry as Convex).ends;
  if (ends) shapes.ends.set([ends[0].y, ends[0].rim, ends[0].skin, ends[1].y, ends[1].rim, ends[1].skin], 6 * shape);
  else if (radius > 0 && half.x === 0 && half.z === 0 && !(half.y === 0 && shapes.flags[shape] & CENTERED))
    shapes.ends.set([-half.y, 0, radius, half.y, 0, radius], 6 * shape);
  else return;
  shapes.flags[shape] |= REVOLVED;
}

function deriveMaterial(shapes: Shapes, shape: number, surface: PartSurface, geometry: Geometry): void {
  const { material } = shapes;
  const at = MATERIAL * shape;
  material[at + FRICTION] = surface.friction;
  material[at + STATIC_FRICTION] = surface.staticFriction;
  material[at + RESTITUTION] = surface.restitution;
  material[at + ROLLING_RESISTANCE] = surface.rollingResistance;
  material[at + SPIN_RESISTANCE] = surface.spinResistance;
  material[at + ROLLING_RADIUS] = geometry.rollingRadius ?? geometry.radius;
  shapes.category[shape] = surface.category;
  shapes.mask[shape] = surface.mask;
  shapes.traits[shape] =
    ruleBits(surface.frictionCombine, surface.restitutionCombine) |
    (surface.surfaceVelocity ? CONVEYS : 0) |
    (surface.oneWay ? ONE_SIDED : 0) |
    (surface.detectSensors ? DETECTS_SENSORS : 0) |
    (surface.material === null ? 0 : NAMED) |
    (geometry instanceof Capsule ? CAPSULE : 0);
}

function deriveShapes(
  { bodies, shapes, sensors, fluids, settings, mirror }: State,
  body: number,
  { parts, indices, center }: Blueprint,
): void {
  const fixed = (bodies.type[body] === STATIC ? FIXED : 0) | (bodies.spec[body].enabled === false ? DISABLED : 0);
  let reach = 0;
  let solidSize = 0;
  let sensorSize = 0;
  for (let shape = bodies.firstShape[body], i = 0; shape !== NONE; shape = shapes.next[shape], i++) {
    const { geometry, rotation, partial, surface } = parts[i];
    subtract(position, parts[i].position, center);
    const centered = isZero(position) && isZero(rotation);
    shapes.index[shape] = indices[i];
    shapes.geometry[shape] = geometry;
    shapes.surface[shape] = surface;
    mirror.stale.add(shape);
    deriveMaterial(shapes, shape, surface, geometry);
    shapes.kind[shape] = geometry.kind;
    shapes.flags[shape] = fixed | (centered ? CENTERED : 0) | (surface.sensor ? SENSOR : 0) | (partial ? PARTIAL : 0);
    if (shapes.material[MATERIAL * shape + ROLLING_RADIUS] > 0) shapes.flags[shape] |= ROUNDED;
    if (surface.sensor) sensors.add(shape);
    else sensors.delete(shape);
    if (surface.fluid) fluids.add(shape);
    else fluids.delete(shape);
    store(shapes.localPosition, shape, position);
    storeQuat(shapes.localRotation, shape, rotation);
    store(shapes.half, shape, geometry.half);
    shapes.radius[shape] = geometry.radius;
    deriveEnds(shapes, shape, geometry);
    shapes.thickness[shape] = geometry.thickness;
    shapes.outerRadius[shape] = geometry.outerRadius ?? Number.POSITIVE_INFINITY;
    // A plane has no extent; turning moves it as far as a metre of it would be moved.
    reach = Math.max(
      reach,
      length(position) +
        (Math.min(length(geometry.half), shapes.outerRadius[shape]) ||
          (geometry.radius > 0 ? 0 : settings.unitsPerMeter)),
    );
    if (surface.sensor) sensorSize = Math.max(sensorSize, geometry.thickness);
    else solidSize = Math.max(solidSize, geometry.thickness);
  }
  bodies.reach[body] = reach;
  bodies.size[body] = solidSize || sensorSize || settings.unitsPerMeter;
}
