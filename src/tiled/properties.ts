/** What custom properties and names say of a body. */
import type { BodyDefinition } from '../2d.ts';
import { asNumber, type Properties } from './schema.ts';

export type Fields = Partial<BodyDefinition>;
type Reader = (value: unknown) => unknown;

const MARK = /^(solid|collides?|collidable|collision)$/i;
const SOLID_NAME = /\b(solid|collision|collider?|collidable|wall|platform|obstacle)s?\b/i;
const NEGATED_NAME = /\b(no|non|not) ?(solid|colli)/i;

const inWords = (name = ''): string => name.replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z]+/g, ' ');

const number: Reader = (value) => (typeof asNumber(value) === 'number' ? asNumber(value) : undefined);
const flag = (value: unknown): boolean | undefined =>
  /^(true|false)$/.test(`${value}`) ? `${value}` === 'true' : undefined;

/** A class with the members x and y, or text such as "3, -4". */
const vector: Reader = (value) => {
  const { x = 0, y = 0 } = Object(value);
  const parts = (typeof value === 'object' ? [x, y] : `${value}`.split(',')).map(number);
  return parts.length === 2 && !parts.includes(undefined) ? { x: parts[0], y: parts[1] } : undefined;
};

const each = (names: string, reader: Reader): [string, Reader][] => names.split(' ').map((name) => [name, reader]);

const OF_SHAPES = new Map<string, Reader>([
  ...each('friction staticFriction restitution rollingResistance density category mask', number),
  ...each('sensor detectSensors', flag),
  ['material', (value) => (typeof value === 'string' ? value : undefined)],
  ['surfaceVelocity', vector],
  ['oneWay', (value) => (flag(value) === undefined ? vector(value) : flag(value) ? { x: 0, y: -1 } : null)],
]);

const OF_BODIES = new Map<string, Reader>([
  ...each('mass linearDamping angularDamping gravityScale angularVelocity', number),
  ...each('lockRotation lockPosition bullet enabled', flag),
  ...each('velocity acceleration', vector),
  ['type', (value) => (/^(static|kinematic|dynamic)$/.test(`${value}`) ? value : undefined)],
]);

const OF_WORLDS = new Map<string, Reader>([
  ['unitsPerMeter', number],
  ['gravity', (value) => (number(value) === undefined ? vector(value) : { x: 0, y: number(value) })],
]);

/** A map may use these names for other things, so a value of another kind is passed over, and told of. */
function fieldsBy(
  readers: Map<string, Reader>,
  properties: Properties,
  warnings: Set<string>,
): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(properties)) {
    if (!readers.has(name)) continue;
    const field = readers.get(name)?.(value);
    if (field !== undefined) fields[name] = field;
    else
      warnings.add(
        `The property ${name} = ${JSON.stringify(value)?.slice(0, 60)} is not of its field's kind, and sets nothing.`,
      );
  }
  return fields;
}

export const [shapeFields, bodyFields, worldFields] = [OF_SHAPES, OF_BODIES, OF_WORLDS].map(
  (readers) => (properties: Properties, warnings: Set<string>) => fieldsBy(readers, properties, warnings),
);

/** Whether something is marked as solid or as not, by a property or else by one of its names. */
export function markOf(properties: Properties, ...names: (string | undefined)[]): boolean | undefined {
  const marks = Object.entries(properties).flatMap(([name, value]) => (MARK.test(name) ? (flag(value) ?? []) : []));
  if (marks.length > 0) return marks[0];
  if (names.some((name) => NEGATED_NAME.test(inWords(name)))) return false;
  return names.some((name) => SOLID_NAME.test(inWords(name))) || undefined;
}
