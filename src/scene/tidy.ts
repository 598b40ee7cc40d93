/** Where a definition in a file is read differently from one in a program. */
import { type Data, describe, isData } from './json.ts';

/** The keys whose values are words from a fixed list. */
const CHOICES = new Set([
  'type',
  'solver',
  'integrator',
  'impactSearch',
  'backend',
  'friction',
  'restitution',
  'frictionCombine',
  'restitutionCombine',
]);

/** The engine copies a vector's components and overlooks the rest, but in a file the rest is a mistake. */
function refuseStrayComponents(vector: Data, components: string, path: string): void {
  for (const [key, value] of Object.entries(vector)) {
    if ((key.length === 1 && components.includes(key)) || (key === 'z' && value === 0)) continue;
    const hint = key === 'z' ? ' The scene says "dimensions": 2.' : '';
    throw new TypeError(
      `${path} has an unknown key ${describe(key)}.${hint} The keys allowed are ${[...components].join(', ')}.`,
    );
  }
}

/** Puts choices such as `"type": "Circle"` in lower case, in place, and checks that vectors hold nothing extra. */
export function tidy(value: unknown, dimensions: 2 | 3, path: string): void {
  if (Array.isArray(value)) {
    value.forEach((item, index) => {
      if (typeof item === 'string' && path.endsWith('.axes'))
        value[index] = item
          .trim()
          .toLowerCase()
          .replace(/(?<=^about).$/, (axis) => axis.toUpperCase());
      if (typeof item === 'object') tidy(item, dimensions, `${path}[${index}]`);
    });
  } else if (isData(value)) {
    for (const [key, inner] of Object.entries(value)) {
      if (typeof inner === 'string' && (CHOICES.has(key) || path.endsWith('.axes')))
        value[key] = inner.trim().toLowerCase();
      else if (typeof inner === 'object' && key !== 'userData' && /^\w+$/.test(key))
        tidy(inner, dimensions, `${path}.${key}`);
    }
    // A body or shape with an `x` of its own is no vector, and the engine says so better.
    if (typeof value.x === 'number' && !('type' in value || 'shape' in value)) {
      refuseStrayComponents(
        value,
        /\.(rotation|spring\.target)$/.test(path) ? 'xyzw' : 'xyz'.slice(0, dimensions),
        path,
      );
    }
  }
}
