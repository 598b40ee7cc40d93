/** Mouse, pen and touch: each pointer drags a body, or else pans, and two that hold no body pinch. */
import type { Body, Joint, Vector, World } from '../2d.ts';
import type { Camera } from './camera.ts';

/** The natural logarithm of the zoom, for each pixel that the wheel turns. */
const WHEEL_ZOOM = 0.0015;
/** Pixels for each of the wheel's units: pixels, lines and pages. */
const WHEEL_UNITS = [1, 16, 400];
/** In metres: the camera's least and greatest width, well within what the canvas's float32 can draw. */
const ZOOM_RANGE = [1e-4, 1e6];

/** The name of a pointer's joint, by which it is known again in a snapshot or a file. */
const JOINT_NAME = 'CanvasView pointer';
const ENDINGS = ['pointerup', 'pointercancel', 'lostpointercapture'] as const;

/** The joints that pointers hold now, in any view. */
const held = new WeakSet<Joint>();

/** What pointers act on. */
interface View {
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
  readonly listening: AbortController;
}

const gap = (a: PointerEvent, b: PointerEvent): number => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class Pointers {
  readonly #view: View;
  readonly #canvas: HTMLCanvasElement;
  readonly #presses = new Map<number, Press>();
  /** The world's joints when none of them was last a pointer's, which spares looking through them in each step. */
  #joints: readonly Joint[] = [];

  constructor(view: View, canvas: HTMLCanvasElement, signal: AbortSignal) {
    this.#view = view;
    this.#canvas = canvas;
    canvas.addEventListener('pointerdown', (event) => this.#press(event), { signal });
    canvas.addEventListener('pointermove', (event) => this.#move(event), { signal });
    canvas.addEventListener('wheel', (event) => this.#turnWheel(event), { signal, passive: false });
    const stopListening = view.world.on('beforeStep', () => this.#dropStrays());
    signal.addEventListener('abort', () => {
      stopListening();
      this.#releaseAll();
    });
  }

  /** Keeps each dragged body under its pointer, also while it is the camera that moves. */
  aim(): void {
    this.#dropStrays();
    for (const { joint, event } of this.#presses.values()) {
      if (joint && !joint.removed) joint.target = this.#view.toWorld(event);
    }
  }

  /** Lets go of what no pointer can: a drag on a canvas that has left the page, or one that a snapshot brought back. */
  #dropStrays(): void {
    if (!this.#canvas.isConnected) this.#releaseAll();
    const { world } = this.#view;
    if (world.joints === this.#joints) return;
    const ofPointers = world.joints.filter(({ name }) => name === JOINT_NAME);
    if (ofPointers.length === 0) this.#joints = world.joints;
    for (const joint of ofPointers) if (!held.has(joint)) world.remove(joint);
  }

  #releaseAll(): void {
    for (const id of this.#presses.keys()) this.#release(id);
  }

  #press(event: PointerEvent): void {
    const [view, canvas, { pointerId }] = [this.#view, this.#canvas, event];
    const { ownerDocument: page } = canvas;
    if (event.button !== 0 || !(view.drag || view.pan || view.zoom) || !canvas.isConnected) return;
    // A locked mouse is nowhere, and while it is locked no pointer can be captured.
    if (page.pointerLockElement && event.pointerType === 'mouse') return;
    this.#release(pointerId);
    const body = view.drag ? view.bodyAt(event) : null;
    const drag = { type: 'drag', name: JOINT_NAME, anchor: view.toWorld(event) } as const;
    const joint = body?.type === 'dynamic' ? view.world.addJoint({ ...drag, b: body }) : undefined;
    if (joint) held.add(joint);
    const listening = new AbortController();
    this.#presses.set(pointerId, { event, joint, listening });
    // The page hears of the end, even if the canvas has been moved in it and so has lost the pointer.
    const end = (ending: PointerEvent): unknown => ending.pointerId === pointerId && this.#release(pointerId);
    for (const name of ENDINGS) page.addEventListener(name, end, { capture: true, signal: listening.signal });
    // An event made by a script has no pointer to capture.
    if (event.isTrusted && !page.pointerLockElement) canvas.setPointerCapture(pointerId);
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
    const press = this.#presses.get(pointerId);
    this.#presses.delete(pointerId);
    press?.listening.abort();
    if (!press?.joint) return;
    held.delete(press.joint);
    this.#view.world.remove(press.joint);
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
