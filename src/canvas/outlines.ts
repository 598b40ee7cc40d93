/** The path of each kind of shape, in the shape's own frame. */
import type { CapsuleShape, GridShape, ShapeDefinition, Vector, World } from '../2d.ts';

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

function traceCapsule(path: CanvasPath, { radius, height, topRadius = radius }: CapsuleShape): void {
  const lean = Math.asin(Math.max(-1, Math.min((radius - topRadius) / (height - radius - topRadius) || 0, 1)));
  path.arc(0, height / 2 - topRadius, topRadius, lean, TURN / 2 - lean);
  path.arc(0, radius - height / 2, radius, TURN / 2 - lean, TURN + lean);
  path.closePath();
}

/** A rectangle for each run of cells in a row. */
function traceGrid(path: CanvasPath, { size, columns, rows, cells }: GridShape): void {
  for (let y = 0; y < rows; y++) {
    for (let x = 0, start = 0; x <= columns; x++) {
      if (x < columns && cells[y * columns + x]) continue;
      if (x > start) path.rect(start * size, y * size, (x - start) * size, size);
      start = x + 1;
    }
  }
}

const CORNERS = 96;
const felt = new WeakMap<ShapeDefinition, Vector[]>();

/** The outline of any convex shape: its points that are nearest to far ones all round, in a world of its own. */
function outlineOf(shape: ShapeDefinition, like: World): Vector[] {
  const world = new (like.constructor as typeof World)();
  const bare = { offset: undefined, angle: 0, sensor: false, fluid: undefined, category: 1 };
  const { min, max } = world.add({ type: 'static', shape: { ...shape, ...bare } }).bounds;
  const far = 10 * (max.x - min.x + max.y - min.y);
  return Array.from({ length: CORNERS }, (_, i) => (TURN * i) / CORNERS).flatMap(
    (angle) => world.closestPoint({ x: far * Math.cos(angle), y: far * Math.sin(angle) })?.point ?? [],
  );
}

export const isLine = ({ type }: ShapeDefinition): boolean => type === 'segment' || type === 'chain';

/** A plane is drawn as far as `reach`. Fill the path by the even-odd rule, for the sake of holes. */
export function traceShape(path: CanvasPath, shape: ShapeDefinition, reach: number, world: World): void {
  switch (shape.type) {
    case 'circle':
      path.arc(0, 0, shape.radius, 0, TURN);
      break;
    case 'box':
      path.rect(-shape.width / 2, -shape.height / 2, shape.width, shape.height);
      break;
    case 'capsule':
      traceCapsule(path, shape);
      break;
    case 'grid':
      traceGrid(path, shape);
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
      if (!felt.has(shape)) felt.set(shape, outlineOf(shape, world));
      traceLine(path, felt.get(shape) as Vector[], true);
  }
}
