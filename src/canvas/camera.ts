/** What part of the world a canvas shows, and the way between the world and the canvas's CSS pixels. */
import type { Body, Vector } from '../2d.ts';

/** A rectangle of the world. All of it is shown, as large as fits, whatever the canvas's size. */
export interface Camera {
  /** In the world's units. */
  readonly center: Vector;
  /** In the world's units. */
  readonly width: number;
  /** In the world's units. */
  readonly height: number;
}

/** A fitted camera's size over that of what it shows. */
const MARGIN = 1.3;

/** `emptySize` is the camera's size when the bodies have none. A plane has no bounds, so its origin stands for it. */
export function cameraAround(bodies: readonly Body[], emptySize: number): Camera {
  let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const body of bodies) {
    const { min, max } = body.shapes.some(({ type }) => type === 'plane')
      ? { min: body.position, max: body.position }
      : body.bounds;
    [left, right] = [Math.min(left, min.x), Math.max(right, max.x)];
    [bottom, top] = [Math.min(bottom, min.y), Math.max(top, max.y)];
  }
  const center = bodies.length > 0 ? { x: (left + right) / 2, y: (bottom + top) / 2 } : { x: 0, y: 0 };
  const size = Math.max(right - left, top - bottom);
  if (!(size > 0)) return { center, width: emptySize, height: emptySize };
  return { center, width: MARGIN * (right - left || size), height: MARGIN * (top - bottom || size) };
}

/** A camera on a canvas of a given size. */
export class Projection {
  readonly camera: Camera;
  /** CSS pixels for a unit of the world. */
  readonly scale: number;
  readonly #middle: Vector;
  readonly #scaleY: number;

  constructor(camera: Camera, width: number, height: number, yDown: boolean) {
    this.camera = camera;
    // A hidden canvas has no size.
    this.scale = Math.min(Math.max(width, 1) / camera.width, Math.max(height, 1) / camera.height);
    this.#scaleY = yDown ? this.scale : -this.scale;
    this.#middle = { x: width / 2, y: height / 2 };
  }

  /** From the camera's centre to a corner of the canvas, in the world's units. */
  get reach(): number {
    return Math.hypot(this.#middle.x, this.#middle.y) / this.scale;
  }

  toCanvas({ x, y }: Vector): Vector {
    const { center } = this.camera;
    return { x: this.#middle.x + (x - center.x) * this.scale, y: this.#middle.y + (y - center.y) * this.#scaleY };
  }

  toWorld({ x, y }: Vector): Vector {
    const { center } = this.camera;
    return { x: center.x + (x - this.#middle.x) / this.scale, y: center.y + (y - this.#middle.y) / this.#scaleY };
  }

  /** Makes a context draw in a frame that has the given place and angle in the world. */
  enter(context: CanvasRenderingContext2D, pixelRatio: number, origin: Vector, angle: number): void {
    const { x, y } = this.toCanvas(origin);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const [across, down] = [this.scale * pixelRatio, this.#scaleY * pixelRatio];
    context.setTransform(across * cos, down * sin, -across * sin, down * cos, x * pixelRatio, y * pixelRatio);
  }
}
