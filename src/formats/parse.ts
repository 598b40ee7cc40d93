/** Checks the parts of a document that are used, and passes over the rest. */
import * as v from 'valibot';

export const number = v.pipe(v.number(), v.finite());
export const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

export const listOf = <Item extends v.GenericSchema>(
  item: Item,
): v.OptionalSchema<v.ArraySchema<Item, undefined>, never[]> => v.optional(v.array(item), []);

export function parse<Schema extends v.GenericSchema>(schema: Schema, data: unknown): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, data, { abortEarly: true });
  if (success) return output;
  const [{ path = [], input, expected, received, message }] = issues;
  const place = path.map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');
  const fault = expected ? `must be ${expected}, but got ${received.slice(0, 60)}` : `is wrong. ${message}`;
  throw new TypeError(`${place.replace(/^\./, '') || 'The document'} ${input === undefined ? 'is missing' : fault}.`);
}

/** One of a document's lists, at an index that it gives. */
export function itemOf<Item>(list: readonly Item[], at: number, name: string): Item {
  if (at < list.length) return list[at];
  throw new RangeError(`${name}[${at}] is named, but there are only ${list.length}.`);
}
