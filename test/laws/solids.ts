/** What the laws know of shapes, from their definitions alone. */
import { norm, spatial } from './algebra.ts';

function sidesOf(shape) {
  const { type, radius, width, height, depth, points } = shape;
  if (type === 'box') return [width, height, depth ?? width];
  if (radius) return [2 * radius, height ?? 2 * radius];
  if (type !== 'hull' && type !== 'polygon') return [Infinity];
  const spans = ['x', 'y', 'z'].map((axis) => points.map((point) => point[axis]));
  return spans.map((span) => Math.max(...span) - Math.min(...span)).filter((side) => side > 0);
}

/** A body's greatest and least dimensions. */
export function extentsOf(shape) {
  const parts = [shape].flat();
  const reach = (part) => Math.max(...sidesOf(part)) + (part.offset ? norm(spatial(part.offset)) : 0);
  return { length: Math.max(...parts.map(reach)), thickness: Math.min(...parts.flatMap(sidesOf)) };
}
