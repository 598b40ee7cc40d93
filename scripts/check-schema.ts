/** Turns the engine's checks into schemas. */
import * as v from 'valibot';
import * as checks from '../src/checks/checks.ts';
import { quaternion, vector2, vector3 } from '../src/checks/vectors.ts';

export type Schema = v.GenericSchema;
export type Fields = Record<string, Schema>;
type Check = checks.Check<unknown>;

export const about = (schema: Schema, text: string): Schema => v.pipe(schema, v.description(text));

export const number = v.number();
export const positive = v.pipe(number, v.gtValue(0));
export const nonNegative = v.pipe(number, v.minValue(0));
export const between = (least: number, most: number): Schema => v.pipe(number, v.minValue(least), v.maxValue(most));
export const whole = (least: number, most = 2 ** 32 - 1): Schema =>
  v.pipe(number, v.integer(), v.minValue(least), v.maxValue(most));

export function list(item: Schema, least: number, most = Infinity): Schema {
  const bounded = least > 0 ? v.pipe(v.array(item), v.minLength(least)) : v.array(item);
  return most < Infinity ? v.pipe(bounded, v.maxLength(most)) : bounded;
}

/** As in the loader, `null` for an optional key is the same as leaving it out. */
export function record(required: Fields, optional: Fields = {}): Schema {
  const rest = Object.entries(optional).map(([key, schema]) => [key, v.nullish(schema)]);
  return v.strictObject({ ...required, ...Object.fromEntries(rest) });
}

const BITS = "32 bits. Two shapes meet if each one's category is in the other's mask.";

/** It starts with the checks that all others are made of. */
const known = new Map<Check, Schema>([
  [checks.finite, number],
  [checks.positive, positive],
  [checks.nonNegative, nonNegative],
  [checks.fraction, between(0, 1)],
  [checks.bits, about(whole(-(2 ** 31)), BITS)],
  [checks.boolean, v.boolean()],
  [checks.text, v.string()],
  [vector2, record({ x: number, y: number })],
  [vector3, record({ x: number, y: number, z: number })],
  [quaternion, about(record({ x: number, y: number, z: number, w: number }), 'A quaternion.')],
]);

/** Lets a caller add to, or replace, the schema of a field. `siblings` are all the fields of its record. */
export type Amend = (key: string, schema: Schema, siblings: checks.Checks) => Schema;

export function fieldsOf(own: checks.Checks, amend: Amend, siblings = own): Fields {
  return Object.fromEntries(
    Object.entries(own).map(([key, check]) => [key, amend(key, schemaOf(check, amend), siblings)]),
  );
}

function compose({ takes }: Check, amend: Amend): Schema {
  if (!takes) return v.unknown();
  if ('choices' in takes) return takes.choices.length > 1 ? v.picklist(takes.choices) : v.literal(takes.choices[0]);
  if ('any' in takes) {
    const options = takes.any.map((check) => schemaOf(check, amend));
    return options.length > 1 ? v.union(options) : options[0];
  }
  if ('required' in takes) {
    const all = { ...takes.required, ...takes.optional };
    return record(fieldsOf(takes.required, amend, all), fieldsOf(takes.optional, amend, all));
  }
  if (takes.item) return list(schemaOf(takes.item, amend), takes.least, takes.most);
  return (takes.whole ? whole : between)(takes.least, takes.most);
}

/** The same object each time, so that the file can name it once. A check that does not say what it takes allows anything. */
export function schemaOf(check: Check, amend: Amend): Schema {
  if (!known.has(check)) known.set(check, compose(check, amend));
  return known.get(check) as Schema;
}
