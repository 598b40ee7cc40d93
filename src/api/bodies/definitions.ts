/** The checks of what `add` takes, and with them all others that depend on the dimension. */

import {
  anything,
  bits,
  boolean,
  type Check,
  type Checks,
  finite,
  isList,
  listOf,
  nonNegative,
  oneOf,
  positive,
  record,
  text,
  typed,
} from '../../checks/checks.ts';
import type { Dimension } from '../../checks/dimension.ts';
import { type AnyVector, axisLock, direction } from '../../checks/vectors.ts';
import type { Turned } from '../../edits/turns.ts';
import type { Vec } from '../../math/vec.ts';
import { type BodySpec, type CharacterSpec, COMBINE_RULES, type ShapeSpec } from '../../state/specs.ts';
import { characterSpec } from '../characters/character-definitions.ts';
import type { Conversions } from '../conversions.ts';
import { type JointDefinitions, jointDefinitions } from '../joints/joint-definitions.ts';
import { gravityCheck, type Options, settingsCheck } from '../world/options.ts';

/** What a body's definition holds beside its spec. */
export interface Placement extends Turned {
  readonly position?: AnyVector;
  readonly velocity?: AnyVector;
  readonly angularVelocity?: Vec;
  readonly userData?: unknown;
}

export interface Definitions {
  readonly gravity: Check<AnyVector>;
  readonly settings: Check<Options>;
  readonly shape: Check<ShapeSpec>;
  readonly joint: JointDefinitions;
  readonly character: Check<CharacterSpec>;
  /** One check for each key of a spec. */
  readonly spec: Readonly<Record<keyof BodySpec, Check<unknown>>>;
  /** And one for each key of a placement. */
  readonly placement: ReadonlyMap<string, Check<unknown>>;
  readonly body: Check<BodySpec & Placement>;
  readonly pose: Check<Turned & { readonly position?: AnyVector }>;
}

function shapeCheck<D extends Dimension>({ space, vector, turned }: Conversions<D>, surface: Checks): Check<ShapeSpec> {
  const common = { name: text, offset: vector, ...turned, density: nonNegative, ...surface };
  return typed('a shape: an object with a type', space.shapeTypes, ({ required, optional }) => [
    required,
    { ...optional, ...common },
  ]);
}

function createDefinitions<D extends Dimension>(conversions: Conversions<D>): Definitions {
  const { vector, turned } = conversions;
  const surface = {
    friction: nonNegative,
    staticFriction: nonNegative,
    frictionCombine: oneOf(COMBINE_RULES),
    restitutionCombine: oneOf(COMBINE_RULES),
    restitution: nonNegative,
    rollingResistance: nonNegative,
    spinResistance: nonNegative,
    material: text,
    surfaceVelocity: vector,
    oneWay: direction(vector),
    sensor: boolean,
    detectSensors: boolean,
    fluid: record({ density: positive }, { drag: nonNegative, flow: vector }),
    category: bits,
    mask: bits,
  };
  const shape = shapeCheck(conversions, surface);
  const shapeList = listOf(shape);
  const shapes: Check<readonly ShapeSpec[]> = (value, path) =>
    isList(value) ? shapeList(value, path) : Object.freeze([shape(value, path)]);
  const optional = {
    type: oneOf(['dynamic', 'static', 'kinematic']),
    name: text,
    density: positive,
    mass: positive,
    inertia: conversions.inertia,
    localCenterOfMass: vector,
    linearDamping: nonNegative,
    angularDamping: nonNegative,
    gravityScale: finite,
    acceleration: vector,
    lockRotation: conversions.rotationLock,
    lockPosition: axisLock(conversions.space.dimensions),
    bullet: boolean,
    enabled: boolean,
    ...surface,
  };
  const placement = {
    position: vector,
    ...turned,
    velocity: vector,
    angularVelocity: conversions.spin,
    userData: anything,
  };
  let joint: JointDefinitions | undefined;
  return {
    gravity: gravityCheck(vector),
    settings: settingsCheck(conversions),
    shape,
    get joint() {
      joint ??= jointDefinitions(conversions);
      return joint;
    },
    character: characterSpec(vector),
    spec: { shape: shapes, ...optional },
    placement: new Map(Object.entries(placement)),
    body: record({ shape: shapes }, { ...placement, ...optional }),
    pose: record({}, { position: vector, ...turned }),
  };
}

const created = new Map<object, Definitions>();

export function definitionsFor<D extends Dimension>(conversions: Conversions<D>): Definitions {
  const definitions = created.get(conversions) ?? createDefinitions(conversions);
  created.set(conversions, definitions);
  return definitions;
}
