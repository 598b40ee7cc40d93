/** Prints a scene as strict JSON with a line for each body and joint, which reads and compares well. */
import type { Data } from './json.ts';
import { checkItems, checkSize, checkValues } from './limits.ts';

/** These say what a thing is, so they come first. */
const LEADING = { name: undefined, type: undefined };

/** Throws rather than print a scene that could not be loaded again. */
export function print(scene: Data): string {
  let values = 1;
  let place = '';

  function inline(value: unknown): string {
    checkValues(++values);
    if (typeof value === 'number' && !Number.isFinite(value)) {
      throw new RangeError(`${place} has overflowed, and cannot be saved. Remove it first.`);
    }
    if (typeof value !== 'object' || value === null) return JSON.stringify(value);
    if (Symbol.iterator in value) return `[${Array.from(value as Iterable<unknown>, inline).join(', ')}]`;
    const entries = Object.entries('type' in value || 'name' in value ? { ...LEADING, ...value } : value);
    const fields = entries
      .filter(([, inner]) => inner !== undefined)
      .map(([key, inner]) => `"${key}": ${inline(inner)}`);
    return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
  }

  const sections = Object.entries(scene).flatMap(([key, value]) => {
    if (!Array.isArray(value)) return `"${key}": ${inline(value)}`;
    if (value.length === 0) return key === 'bodies' ? '"bodies": []' : [];
    checkItems(key, value.length);
    checkValues(++values);
    const lines = value.map((item, index) => {
      place = `${key}[${index}]`;
      return inline(item);
    });
    return `"${key}": [\n    ${lines.join(',\n    ')}\n  ]`;
  });
  const text = `{\n  ${sections.join(',\n  ')}\n}\n`;
  checkSize(text.length);
  return text;
}
