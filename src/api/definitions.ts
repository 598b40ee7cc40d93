/** The checks of what `new World` and `add` take. */
import {
  anything,
  boolean,
  type Check,
  type Checks,
  finite,
  fraction,
  integer,
  isList,
  isRecord,
  listOf,
  nonNegative,
  numberWhere,
  oneOf,
  outOfRange,
  positive,
  record,
  text,
  wrongType,
} from '../checks/checks.ts';
import { type AnyVector, direction } from '../checks/vectors.ts';
import type { Turned } from '../edits/turns.ts';
import { length, toVec, type Vec, vec } from '../math/vec.ts';
import type { BodySpec, Settings, ShapeSpec } from '../state/specs.ts';
import type { Dialect } from './dialect.ts';
import type { Dimension } from './dimension.ts';
import { type JointChecks, jointChecks } from './joint-definitions.ts';

/** In m/s². */
const EARTH_GRAVITY = 9.81;
/** In m/s². Beyond it every body would overflow. */
const GREATEST_GRAVITY = 1e12;
/** In seconds. The fast solver takes the square of a substep in float32. */
const [SHORTEST_STEP, LONGEST_STEP] = [1e-15, 1e9];

export const stepLength = numberWhere(
  `a number of seconds above 0 and at most ${LONGEST_STEP}`,
  (dt) => dt > 0 && dt <= LONGEST_STEP,
);
export const isTooShortToStep = (dt: number): boolean => dt < SHORTEST_STEP;
export const substepCount = integer(1, 1024);

const bitRange = integer(-0x80000000, 0xffffffff);
/** 32 bits. JavaScript's bit operators give them as a signed number, which is accepted. */
export const bits: Check<number> = (value, path) => bitRange(value, path) >>> 0;

/** What a body's definition holds beside its spec. */
interface Placement extends Turned {
  readonly position?: AnyVector;
  readonly velocity?: AnyVector;
  readonly angularVelocity?: Vec;
  readonly userData?: unknown;
}

export interface Definitions {
  readonly gravity: Check<AnyVector>;
  readonly settings: Check<Settings>;
  readonly shape: Check<ShapeSpec>;
  readonly joint: JointChecks;
  /** One check for each key of a spec. */
  readonly spec: Readonly<Record<keyof BodySpec, Check<unknown>>>;
  readonly body: Check<BodySpec & Placement>;
  readonly pose: Check<Turned & { readonly position?: AnyVector }>;
}

function shapeCheck<D extends Dimension>({ space, vector, turned }: Dialect<D>, surface: Checks): Check<ShapeSpec> {
  const common = { name: text, offset: vector, ...turned, density: nonNegative, ...surface };
  const type = oneOf(Object.keys(space.shapeTypes));
  const byType = new Map(
    Object.entries(space.shapeTypes).map(([name, { required, optional }]) => [
      name,
      record({ type, ...required }, { ...optional, ...common }),
    ]),
  );
  return (value, path) => {
    if (!isRecord(value)) return wrongType(path, 'a shape: an object with a type', value);
    return (byType.get(type(value.type, `${path}.type`)) as Check<unknown>)(value, path) as ShapeSpec;
  };
}

function settingsCheck<D extends Dimension>(dialect: Dialect<D>, gravity: Check<AnyVector>): Check<Settings> {
  const rule = oneOf(['geometric', 'average', 'min', 'max', 'multiply']);
  const options = record(
    {},
    {
      gravity,
      solver: oneOf(['fast', 'exact']),
      timeStep: stepLength,
      substeps: substepCount,
      sleep: boolean,
      unitsPerMeter: positive,
      combine: record({}, { friction: rule, restitution: rule }),
      pairs: listOf(record({ materials: listOf(text, 2, 2) }, { friction: nonNegative, restitution: fraction })),
      backend: oneOf(['auto', 'wasm', 'js']),
      integrator: oneOf(['euler', 'midpoint', 'rk4']),
      impactSearch: oneOf(['roots', 'bisection']),
      restSpeed: nonNegative,
      strict: boolean,
    },
  );
  return (value, path) => {
    const given = options(value, path);
    const { solver = 'fast', unitsPerMeter = 1 } = given;
    return Object.freeze({
      gravity: dialect.fromVector(vec(0, -EARTH_GRAVITY * unitsPerMeter, 0)),
      solver,
      timeStep: 1 / 60,
      substeps: solver === 'fast' ? 4 : 1,
      sleep: true,
      unitsPerMeter,
      pairs: Object.freeze([]),
      backend: 'auto',
      integrator: 'rk4',
      impactSearch: 'roots',
      restSpeed: 1e-4 * unitsPerMeter,
      strict: false,
      ...given,
      combine: Object.freeze({ friction: 'geometric', restitution: 'max', ...given.combine }),
    });
  };
}

function createDefinitions<D extends Dimension>(dialect: Dialect<D>): Definitions {
  const { vector, turned } = dialect;
  const gravity: Check<AnyVector> = (value, path) => {
    const checked = vector(value, path);
    const size = length(toVec(checked));
    return size <= GREATEST_GRAVITY ? checked : outOfRange(`${path}'s length`, `at most ${GREATEST_GRAVITY}`, size);
  };
  const surface = {
    friction: nonNegative,
    restitution: fraction,
    rollingResistance: nonNegative,
    spinResistance: nonNegative,
    material: text,
    surfaceVelocity: vector,
    oneWay: direction(vector),
    sensor: boolean,
    category: bits,
    mask: bits,
  };
  const shape = shapeCheck(dialect, surface);
  const shapeList = listOf(shape, 1);
  const shapes: Check<readonly ShapeSpec[]> = (value, path) =>
    isList(value) ? shapeList(value, path) : Object.freeze([shape(value, path)]);
  const optional = {
    type: oneOf(['dynamic', 'static', 'kinematic']),
    name: text,
    density: positive,
    mass: positive,
    inertia: dialect.inertia,
    localCenterOfMass: vector,
    linearDamping: nonNegative,
    angularDamping: nonNegative,
    gravityScale: finite,
    acceleration: vector,
    lockRotation: dialect.rotationLock,
    bullet: boolean,
    ...surface,
  };
  const placement = {
    position: vector,
    ...turned,
    velocity: vector,
    angularVelocity: dialect.spin,
    userData: anything,
  };
  return {
    gravity,
    settings: settingsCheck(dialect, gravity),
    shape,
    joint: jointChecks(dialect),
    spec: { shape: shapes, ...optional },
    body: record({ shape: shapes }, { ...placement, ...optional }),
    pose: record({}, { position: vector, ...turned }),
  };
}

const created = new Map<object, Definitions>();

export function definitionsFor<D extends Dimension>(dialect: Dialect<D>): Definitions {
  const definitions = created.get(dialect) ?? createDefinitions(dialect);
  created.set(dialect, definitions);
  return definitions;
}
