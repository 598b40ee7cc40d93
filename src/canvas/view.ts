/** A 2D world on a canvas. */
import type { Body, Vector, World } from '../2d.ts';
import { anything, boolean, callable, finite, positive, record, wrongType } from '../checks/checks.ts';
import { vector2 } from '../checks/vectors.ts';
import { paintBody } from './bodies.ts';
import { type Camera, cameraAround, Projection } from './camera.ts';
import { BorrowedCanvas } from './element.ts';
import { DEFAULT_OVERLAYS, type Overlays, paintOverlays } from './overlays.ts';
import { Pointers } from './pointers.ts';
import { type AnyCanvas, type ClientPoint, contentOf, isElement, pointOn } from './sizing.ts';

/** What `new CanvasView` takes beside the canvas and the world. */
export interface CanvasViewOptions {
  /** By default it takes in the bodies that the world has when it is first needed. */
  readonly camera?: Camera;
  /** What to draw over the bodies. By default only the joints. */
  readonly show?: Partial<Overlays>;
  /** Whether +y is down the screen. By default it is if gravity points that way. */
  readonly yDown?: boolean;
  /** Whether pointers drag and throw dynamic bodies. Default true. */
  readonly drag?: boolean;
  /** Whether dragging the background moves the camera. Default false. */
  readonly pan?: boolean;
  /** Whether the wheel and pinching zoom. Default false. */
  readonly zoom?: boolean;
  /** A body's CSS colour, or nothing for the default. */
  readonly color?: (body: Body) => string | undefined;
  /** Called last in each drawing, with the context set to the world's coordinates. */
  readonly onDraw?: (context: CanvasRenderingContext2D) => void;
}

/** In metres: the camera's size in a world that has nothing to fit it to. */
const EMPTY_SIZE = 10;
/** In CSS pixels: how near to a body counts as on it, so that lines and small things can be picked. */
const PICK_RADIUS = 8;

const checkCamera = record({ center: vector2, width: positive, height: positive }, {});
const checkShow = record({}, Object.fromEntries(Object.keys(DEFAULT_OVERLAYS).map((name) => [name, boolean])));
const switches = { yDown: boolean, drag: boolean, pan: boolean, zoom: boolean };
const checkOptions = record(
  {},
  { camera: checkCamera, show: anything, color: callable, onDraw: callable, ...switches },
);

/** Draws a 2D world on a canvas, and lets pointers drag its bodies. */
export class CanvasView<Canvas extends AnyCanvas = HTMLCanvasElement> {
  /** What it draws on. An `OffscreenCanvas` keeps its pixels, and has no pointers. */
  readonly canvas: Canvas;
  /** What it draws. */
  readonly world: World;
  /** What is drawn over the bodies. Assign its fields at any time. */
  readonly show: Overlays;
  /** Whether pointers drag and throw dynamic bodies. */
  drag: boolean;
  /** Whether dragging the background moves the camera. */
  pan: boolean;
  /** Whether the wheel and pinching zoom. */
  zoom: boolean;
  readonly #options: CanvasViewOptions;
  readonly #context: CanvasRenderingContext2D;
  readonly #yDown: boolean;
  readonly #pointers: Pointers | undefined;
  #element: BorrowedCanvas | undefined;
  readonly #life = new AbortController();
  #camera: Camera | undefined;
  #frame: number | undefined;

  /** It listens to pointers at once, and draws on `draw` or after `start`. */
  constructor(canvas: Canvas, world: World, options: CanvasViewOptions = {}) {
    if (world?.dimensions !== 2) wrongType('world', 'a World of kuula/2d', world);
    this.#options = checkOptions(options, 'options') as CanvasViewOptions;
    const { camera, show = {}, yDown = world.gravity.y > 0, drag = true, pan = false, zoom = false } = this.#options;
    this.show = Object.seal({ ...DEFAULT_OVERLAYS, ...checkShow(show, 'options.show') });
    // The two kinds of context draw alike.
    this.#context =
      (canvas as HTMLCanvasElement)?.getContext?.('2d') ?? wrongType('canvas', 'a canvas with a 2D context', canvas);
    this.canvas = canvas;
    this.world = world;
    this.drag = drag;
    this.pan = pan;
    this.zoom = zoom;
    this.#camera = camera;
    this.#yDown = yDown;
    if (!isElement(canvas)) return;
    const { signal } = this.#life;
    this.#pointers = new Pointers(this, canvas, signal);
    this.#element = BorrowedCanvas.until(signal, canvas);
    // Otherwise a finger would scroll the page.
    if (drag || pan || zoom) this.#element.setStyle('touch-action', 'none');
  }

  /** Assign a whole value to move or zoom. */
  get camera(): Camera {
    this.#camera ??= this.#cameraAround(this.world.bodies);
    return this.#camera;
  }
  set camera(value: Camera) {
    this.#camera = checkCamera(value, 'view.camera');
  }

  /** CSS pixels for one unit of the world. */
  get scale(): number {
    return this.#projection().scale;
  }

  /** Points the camera at some bodies, by default all. */
  fit(bodies: readonly Body[] = this.world.bodies): void {
    this.#camera = this.#cameraAround(bodies);
  }

  /** The point of the world that is under a pointer. */
  toWorld(pointer: ClientPoint): Vector {
    for (const key of ['clientX', 'clientY'] as const) finite(pointer?.[key], `pointer.${key}`);
    return this.#projection().toWorld(pointOn(this.canvas, pointer));
  }

  /** Where a point of the world is drawn, in CSS pixels from the top left corner. */
  toCanvas(point: Vector): Vector {
    return this.#projection().toCanvas(vector2(point, 'point'));
  }

  /** The body under a pointer, or else a few pixels from it. Dynamic bodies come first. */
  bodyAt(pointer: ClientPoint): Body | null {
    const position = this.toWorld(pointer);
    const near = this.world.overlap({ shape: { type: 'circle', radius: PICK_RADIUS / this.scale }, position });
    const bodies = [...this.world.bodiesAt(position), ...near];
    return bodies.find(({ type }) => type === 'dynamic') ?? bodies[0] ?? null;
  }

  /** Clears the canvas and draws the world at its render poses. */
  draw(): void {
    const [context, { canvas, world, show }] = [this.#context, this];
    const pixelRatio = this.#element?.sharpen() ?? 1;
    const brush = { world, context, pixelRatio, projection: this.#projection() };
    this.#pointers?.aim();
    context.resetTransform();
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.save();
    try {
      context.lineJoin = 'round';
      context.lineCap = 'round';
      for (const body of world.bodies) {
        if (body.enabled) paintBody(brush, body, this.#options.color?.(body), show.sleep);
      }
      paintOverlays(brush, show);
      brush.projection.enter(context, pixelRatio, { x: 0, y: 0 }, 0);
      context.lineWidth = 1 / brush.projection.scale;
      this.#options.onDraw?.(context);
    } finally {
      context.restore();
    }
  }

  /** Advances the world and draws it in every animation frame, until `stop`. */
  start(): this {
    let last: number | undefined;
    const tick = (now: number): void => {
      this.#frame = requestAnimationFrame(tick);
      this.world.advance((now - (last ?? now)) / 1000);
      last = now;
      this.draw();
    };
    this.#frame ??= requestAnimationFrame(tick);
    return this;
  }

  /** Ends what `start` began. Pointers are still listened to. */
  stop(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
  }

  /** Stops, lets go of what is being dragged, and gives the canvas back its size and styles. */
  dispose(): void {
    this.stop();
    this.#life.abort();
    this.#element = undefined;
  }

  #cameraAround(bodies: readonly Body[]): Camera {
    return checkCamera(cameraAround(bodies, EMPTY_SIZE * this.world.options.unitsPerMeter), 'camera');
  }

  #projection(): Projection {
    const { width, height } = contentOf(this.canvas);
    return new Projection(this.camera, width, height, this.#yDown);
  }
}
