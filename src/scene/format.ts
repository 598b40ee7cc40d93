/** The outline of a scene file. What is inside its definitions is for the engine to check. */
import * as v from 'valibot';
import { type Data, describe, isData } from './json.ts';
import { checkItems } from './limits.ts';

/** The format that is written, and the newest that is read. */
export const FORMAT = 1;

const definition = v.custom<Data>(isData, 'an object');

const listOf = <Item extends v.GenericSchema>(item: Item) => v.nullish(v.array(item, 'an array'), []);

/** Each message says what is allowed. */
const outline = v.strictObject({
  $schema: v.nullish(v.string('a string')),
  format: v.nullish(v.literal(FORMAT, `the number ${FORMAT}`)),
  description: v.nullish(v.string('a string')),
  dimensions: v.picklist([2, 3], 'the number 2 or 3'),
  world: v.nullish(definition, {}),
  bodies: listOf(definition),
  characters: listOf(definition),
  vehicles: listOf(definition),
  joints: listOf(definition),
  ignore: listOf(v.pipe(v.array(v.unknown(), 'an array of two bodies'), v.length(2, 'an array of two bodies'))),
});

export type Scene = v.InferOutput<typeof outline>;

function explain({ type, path, input, message, expected }: v.BaseIssue<unknown>): Error {
  const keys = (path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : key));
  if (type !== 'strict_object')
    return new TypeError(`${keys.join('')} must be ${message}, but got ${describe(input)}.`);
  const allowed = `The keys allowed are ${Object.keys(outline.entries).join(', ')}.`;
  if (expected === 'never') return new TypeError(`The scene has an unknown key ${describe(input)}. ${allowed}`);
  return new TypeError('The scene must say "dimensions": 2 or "dimensions": 3.');
}

export function checkOutline(data: unknown): Scene {
  if (!isData(data)) {
    throw new TypeError(`A scene must be an object with "dimensions" and "bodies", but got ${describe(data)}.`);
  }
  // This comes first, as a newer file may differ in any other way too.
  if (typeof data.format === 'number' && Number.isInteger(data.format) && data.format > FORMAT) {
    throw new RangeError(
      `format is ${data.format}, which is newer than the ${FORMAT} that this Kuula reads. Update Kuula.`,
    );
  }
  for (const key of Object.keys(outline.entries)) {
    if (Array.isArray(data[key])) checkItems(key, data[key].length);
  }
  const result = v.safeParse(outline, data, { abortEarly: true });
  if (result.success) return result.output;
  throw explain(result.issues[0]);
}
