/** Paints bodies at their render poses. Widths are in CSS pixels. */
import type { Body, ShapeDefinition, World } from '../2d.ts';
import type { Projection } from './camera.ts';
import { isLine, traceShape } from './outlines.ts';

const PALETTE = ['#ff7a66', '#ffc145', '#3ecfb2', '#58a6ff', '#b48cff', '#ff8fc0'];
const STATIC_COLOR = '#566178';
const KINEMATIC_COLOR = '#8f9bb8';
const SLEEPING_COLOR = '#7c8494';
const EDGE_COLOR = 'rgba(10, 14, 24, 0.45)';
const EDGE_WIDTH = 1;
const LINE_WIDTH = 3;
const SENSOR_OPACITY = 0.3;
/** In pixels of radius: on a smaller circle the spoke that shows its spin would be a smudge. */
const LEAST_SPOKED = 5;

export interface Brush {
  readonly world: World;
  readonly context: CanvasRenderingContext2D;
  readonly projection: Projection;
  readonly pixelRatio: number;
}

function defaultColor({ type, id }: Body): string {
  if (type === 'dynamic') return PALETTE[id % PALETTE.length];
  return type === 'static' ? STATIC_COLOR : KINEMATIC_COLOR;
}

function paintShape({ world, context, projection }: Brush, body: Body, shape: ShapeDefinition, given?: string): void {
  const color = given ?? defaultColor(body);
  const { scale, camera } = projection;
  const { x, y } = shape.type === 'plane' ? body.toWorld(shape.offset ?? { x: 0, y: 0 }) : camera.center;
  context.beginPath();
  traceShape(context, shape, 2 * projection.reach + Math.hypot(x - camera.center.x, y - camera.center.y), world);
  const isSensor = shape.sensor ?? body.sensor;
  if (!isLine(shape)) {
    context.globalAlpha = isSensor && !given ? SENSOR_OPACITY : 1;
    context.fillStyle = color;
    context.fill('evenodd');
    context.globalAlpha = 1;
  }
  // Static bodies go without an edge, so that those which overlap read as one piece of ground.
  if (!isLine(shape) && !isSensor && (body.type === 'static' || shape.type === 'grid')) return;
  if (shape.type === 'circle' && !isSensor && shape.radius * scale >= LEAST_SPOKED) context.lineTo(0, 0);
  context.strokeStyle = isLine(shape) || isSensor ? color : EDGE_COLOR;
  context.lineWidth = (isLine(shape) ? LINE_WIDTH : EDGE_WIDTH) / scale;
  context.stroke();
}

export function paintBody(brush: Brush, body: Body, color: string | undefined, showSleep: boolean): void {
  const { context, projection, pixelRatio } = brush;
  const { renderPosition, renderAngle } = body;
  const shown = showSleep && body.sleeping ? SLEEPING_COLOR : color;
  for (const shape of body.shapes) {
    projection.enter(context, pixelRatio, renderPosition, renderAngle);
    if (shape.offset) context.translate(shape.offset.x, shape.offset.y);
    if (shape.angle) context.rotate(shape.angle);
    paintShape(brush, body, shape, shown);
  }
}
