/** From props to the engine's fields, and from one render's fields to the next one's. */
import type { BodyDefinition, BodyType, Vector } from '../3d.ts';

export type Fields = Readonly<Record<string, unknown>>;

/** As `[x, y, z]` or as `{ x, y, z }`. */
export type VectorProp = readonly [number, number, number] | Vector;

type Vectors = 'velocity' | 'angularVelocity' | 'acceleration' | 'surfaceVelocity' | 'oneWay' | 'localCenterOfMass';

/** The fields of `world.add`, and the names that @react-three/rapier has for some. */
export interface BodySettings
  extends Omit<BodyDefinition, 'type' | 'shape' | 'position' | 'rotation' | Vectors>,
    Partial<Record<Vectors, VectorProp>> {
  /** Default `'dynamic'`. */
  readonly type?: BodyType | 'fixed' | 'kinematicPosition' | 'kinematicVelocity';
  /** The same as `velocity`. */
  readonly linearVelocity?: VectorProp;
  /** The same as `bullet`. */
  readonly ccd?: boolean;
  /** The same as `lockRotation`. */
  readonly lockRotations?: boolean;
  /** The same as `lockPosition`. */
  readonly lockTranslations?: boolean;
  /** The opposite of `lockRotation`, by axis. */
  readonly enabledRotations?: readonly [boolean, boolean, boolean];
  /** The opposite of `lockPosition`, by axis. */
  readonly enabledTranslations?: readonly [boolean, boolean, boolean];
}

const TYPES: Fields = { fixed: 'static', kinematicPosition: 'kinematic', kinematicVelocity: 'kinematic' };
const NAMES: Record<string, string> = {
  linearVelocity: 'velocity',
  ccd: 'bullet',
  lockRotations: 'lockRotation',
  lockTranslations: 'lockPosition',
  enabledRotations: 'lockRotation',
  enabledTranslations: 'lockPosition',
};

/** Props of @react-three/rapier that have no like here, and what to use. */
const ADVICE = new Map([
  ['collisionGroups', 'category and mask'],
  ['solverGroups', 'category and mask, or sensor'],
  ['onContactForce', 'onImpact'],
  ['colliderNodes', 'shape'],
  ['canSleep', 'sleep on <Physics>'],
]);

export const toVector = (value: VectorProp): Vector =>
  'length' in value ? { x: value[0], y: value[1], z: value[2] } : { x: value.x, y: value.y, z: value.z };

export function fieldsOf(settings: object): Fields {
  const fields = Object.entries(settings).map(([name, value]): [string, unknown] => {
    if (ADVICE.has(name)) throw new TypeError(`kuula/react has no prop ${name}. Use ${ADVICE.get(name)}.`);
    if (name === 'type') return [name, TYPES[value] ?? value];
    if (name === 'userData' || !(value?.isVector3 || (Array.isArray(value) && value.length === 3)))
      return [NAMES[name] ?? name, value];
    return [NAMES[name] ?? name, toVector(name.startsWith('enabled') ? value.map((free: boolean) => !free) : value)];
  });
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** Plain data is compared by value, since each render makes it anew. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  const isPlain = (value: unknown): value is Fields =>
    !!value &&
    typeof value === 'object' &&
    (Symbol.iterator in value ||
      'isVector3' in value ||
      'isQuaternion' in value ||
      'isEuler' in value ||
      Object.getPrototypeOf(value) === Object.prototype);
  if (!isPlain(a) || !isPlain(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isSame(a[key], b[key]));
}

/** A copy that a later change to a vector of three.js does not reach. */
export const copied = (values: readonly unknown[]): unknown[] =>
  values.map((value) => (Object(value).toArray ? Object(value).toArray() : Array.isArray(value) ? [...value] : value));

/** The fields that differ, with `null` for one that is gone. */
export function changes(before: Fields, now: Fields): [string, unknown][] {
  const differs = (key: string): boolean =>
    key === 'userData' ? before[key] !== now[key] : !isSame(before[key], now[key]);
  return Object.keys({ ...before, ...now })
    .filter(differs)
    .map((key) => [key, now[key] ?? null]);
}

/** The props whose names are taken, and the others. */
export function partition<Props extends object>(props: Props, isTaken: (name: string) => boolean): [Fields, Fields] {
  const [taken, others] = [true, false].map((wanted) =>
    Object.fromEntries(Object.entries(props).filter(([name]) => isTaken(name) === wanted)),
  );
  return [taken, others];
}
