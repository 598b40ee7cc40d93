/** Mouse, pen and touch: each pointer drags a body, or else pans, and two that hold no body pinch. */
import type { Body, Joint, Vector, World } from '../2d.ts';
import type { Camera } from './camera.ts';

/** The natural logarithm of the zoom, for each pixel that the wheel turns. */
const WHEEL_ZOOM = 0.0015;
/** Pixels for each of the wheel's units: pixels, lines and pages. */
const WHEEL_UNITS = [1, 16, 400];
/** In metres: the camera's least and greatest width, well within what the canvas's float32 can draw. */
const ZOOM_RANGE = [1e-4, 1e6];

/** What pointers act on. */
interface View {
  readonly canvas: HTMLCanvasElement;
  readonly world: World;
  readonly drag: boolean;
  readonly pan: boolean;
  readonly zoom: boolean;
  camera: Camera;
  toWorld(pointer: MouseEvent): Vector;
  bodyAt(pointer: MouseEvent): Body | null;
}

interface Press {
  event: PointerEvent;
  readonly joint?: Joint;
}

const gap = (a: PointerEvent, b: PointerEvent): number => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class Pointers {
  readonly #view: View;
  readonly #presses = new Map<number, Press>();

  constructor(view: View, signal: AbortSignal) {
    this.#view = view;
    const { canvas } = view;
    canvas.addEventListener('pointerdown', (event) => this.#press(event), { signal });
    canvas.addEventListener('pointermove', (event) => this.#move(event), { signal });
    for (const name of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
      canvas.addEventListener(name, ({ pointerId }) => this.#release(pointerId), { signal });
    }
    canvas.addEventListener('wheel', (event) => this.#turnWheel(event), { signal, passive: false });
  }

  /** Keeps each dragged body under its pointer, also while it is the camera that moves. */
  aim(): void {
    for (const { joint, event } of this.#presses.values()) {
      if (joint && !joint.removed) joint.target = this.#view.toWorld(event);
    }
  }

  releaseAll(): void {
    for (const id of this.#presses.keys()) this.#release(id);
  }

  #press(event: PointerEvent): void {
    const view = this.#view;
    if (event.button !== 0 || !(view.drag || view.pan || view.zoom)) return;
    this.#release(event.pointerId);
    const body = view.drag ? view.bodyAt(event) : null;
    const anchor = view.toWorld(event);
    const joint = body?.type === 'dynamic' ? view.world.addJoint({ type: 'drag', b: body, anchor }) : undefined;
    this.#presses.set(event.pointerId, { event, joint });
    // An event made by a script has no pointer to capture.
    if (event.isTrusted) view.canvas.setPointerCapture(event.pointerId);
  }

  #move(event: PointerEvent): void {
    const view = this.#view;
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    const last = press.event;
    press.event = event;
    if (!press.joint) {
      const other = [...this.#presses.values()].find((each) => each !== press && !each.joint)?.event;
      if (!other && view.pan) this.#shift(view.toWorld(event), view.toWorld(last));
      if (other && view.zoom) this.#zoom(view.toWorld(other), gap(last, other) / gap(event, other));
    }
    this.aim();
  }

  #release(pointerId: number): void {
    const joint = this.#presses.get(pointerId)?.joint;
    if (joint) this.#view.world.remove(joint);
    this.#presses.delete(pointerId);
  }

  #turnWheel(event: WheelEvent): void {
    if (!this.#view.zoom) return;
    event.preventDefault();
    this.#zoom(this.#view.toWorld(event), Math.exp(event.deltaY * WHEEL_UNITS[event.deltaMode] * WHEEL_ZOOM));
  }

  #shift(from: Vector, to: Vector): void {
    const { camera } = this.#view;
    const center = { x: camera.center.x + to.x - from.x, y: camera.center.y + to.y - from.y };
    this.#view.camera = { ...camera, center };
  }

  /** Widens the camera by a factor, about a point that stays where it is on the canvas. */
  #zoom({ x, y }: Vector, factor: number): void {
    const { center, width, height } = this.#view.camera;
    const metres = (width * factor) / this.#view.world.options.unitsPerMeter;
    if (!(metres > ZOOM_RANGE[0] && metres < ZOOM_RANGE[1])) return;
    this.#view.camera = {
      center: { x: x + (center.x - x) * factor, y: y + (center.y - y) * factor },
      width: width * factor,
      height: height * factor,
    };
  }
}
