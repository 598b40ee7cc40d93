/** The path of each kind of shape, in the shape's own frame. */
import type { ShapeDefinition, Vector } from '../2d.ts';

export const TURN = 2 * Math.PI;

export function traceLine(path: CanvasPath, points: readonly Vector[], closed = false): void {
  path.moveTo(points[0].x, points[0].y);
  for (let i = 1; i < points.length; i++) path.lineTo(points[i].x, points[i].y);
  if (closed) path.closePath();
}

function tracePlane(path: CanvasPath, normal: Vector, reach: number): void {
  const stretch = reach / Math.hypot(normal.x, normal.y);
  const [x, y] = [normal.x * stretch, normal.y * stretch];
  const corner = (along: number, behind: number): Vector => ({ x: along * y - behind * x, y: -along * x - behind * y });
  traceLine(path, [corner(-1, 0), corner(1, 0), corner(1, 1), corner(-1, 1)], true);
}

export const isLine = ({ type }: ShapeDefinition): boolean => type === 'segment' || type === 'chain';

/** A plane is drawn as far as `reach`. Fill the path by the even-odd rule, for the sake of holes. */
export function traceShape(path: CanvasPath, shape: ShapeDefinition, reach: number): void {
  switch (shape.type) {
    case 'circle':
      path.arc(0, 0, shape.radius, 0, TURN);
      break;
    case 'box':
      path.rect(-shape.width / 2, -shape.height / 2, shape.width, shape.height);
      break;
    case 'capsule':
      path.arc(0, shape.height / 2 - shape.radius, shape.radius, 0, TURN / 2);
      path.arc(0, shape.radius - shape.height / 2, shape.radius, TURN / 2, TURN);
      path.closePath();
      break;
    case 'polygon':
      for (const ring of [shape.points, ...(shape.holes ?? [])]) traceLine(path, ring, true);
      break;
    case 'chain':
      traceLine(path, shape.points, shape.loop);
      break;
    case 'segment':
      traceLine(path, [shape.from, shape.to]);
      break;
    case 'plane':
      tracePlane(path, shape.normal, reach);
      break;
    default:
      shape satisfies never;
  }
}
