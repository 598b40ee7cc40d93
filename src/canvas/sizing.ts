/** A canvas's size and place on the page, and its size in pixels. */
import type { Vector } from '../2d.ts';

export type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

/** A pointer or mouse event, or a touch. */
export interface ClientPoint {
  /** In CSS pixels from the viewport's left edge. */
  readonly clientX: number;
  /** In CSS pixels from the viewport's top edge. */
  readonly clientY: number;
}

const PROBE = 'kuula-probe';

export const isElement = (canvas: AnyCanvas): canvas is HTMLCanvasElement => 'style' in canvas;

const isLaidOut = (canvas: AnyCanvas): canvas is HTMLCanvasElement => isElement(canvas) && canvas.clientWidth > 0;

/** The part of the canvas's box that is within its padding, in CSS pixels from the padding's corner. */
export function contentOf(canvas: AnyCanvas): { left: number; top: number; width: number; height: number } {
  if (!isLaidOut(canvas)) return { left: 0, top: 0, width: canvas.width, height: canvas.height };
  const { paddingLeft, paddingTop, paddingRight, paddingBottom } = getComputedStyle(canvas);
  const paddings = [paddingLeft, paddingTop, paddingRight, paddingBottom];
  const [left, top, right, bottom] = paddings.map((length) => Number.parseFloat(length) || 0);
  return { left, top, width: canvas.clientWidth - left - right, height: canvas.clientHeight - top - bottom };
}

/** Where a point of the viewport is in the canvas's content. Only an event's offsets undo every CSS transform. */
export function pointOn(canvas: AnyCanvas, { clientX, clientY }: ClientPoint): Vector {
  let point = { x: clientX, y: clientY };
  if (!isLaidOut(canvas)) return point;
  const { left, top } = contentOf(canvas);
  const probe = new PointerEvent(PROBE, { clientX, clientY, view: canvas.ownerDocument.defaultView });
  const read = (): void => {
    point = { x: probe.offsetX - left, y: probe.offsetY - top };
  };
  canvas.addEventListener(PROBE, read, { once: true });
  canvas.dispatchEvent(probe);
  return point;
}
