/** Tools that add, join and erase bodies. A tap adds one of the usual size, and a stroke sizes or outlines it. */
import { crate, disc, line, regularPolygon } from '../../scenes/gallery/pieces.ts';
import { type Body, type BodyDefinition, type Joint, type Vector, vec2 } from '../../src/2d.ts';
import type { CanvasView } from '../../src/canvas/index.ts';
import { box, button } from '../page/dom.ts';
import { clearError, showError } from '../page/notice.ts';
import type { Host } from '../stage.ts';
import { JOINERS, jointsSwept } from './joint-tools.ts';
import { crossesItself, outlineOf } from './outline.ts';

/** In CSS pixels: a stroke that stays this near its start is a tap. */
const TAP_REACH = 12;
/** In CSS pixels: how far an outline may stray from the stroke, which evens out an unsteady hand. */
const OUTLINE_TOLERANCE = 2;
/** In CSS pixels: how far to each side of its path a sweep erases. */
const ERASER_RADIUS = 4;
/** In CSS pixels: the size of what a tap adds. */
const TAP_SIZE = 44;

interface Maker {
  readonly hint: string;
  tap(at: Vector, size: number): BodyDefinition;
  /** `least` is the least size that is worth making. An error is in words for the user. */
  stroke(outline: readonly Vector[], from: Vector, to: Vector, least: number): BodyDefinition;
}

const MAKERS: Record<string, Maker> = {
  Circle: {
    hint: 'Tap, or drag from the centre to the rim',
    tap: ({ x, y }, size) => disc(x, y, size / 2),
    stroke: (_, from, to, least) => disc(from.x, from.y, Math.max(least / 2, vec2.distance(from, to))),
  },
  Box: {
    hint: 'Tap, or drag from corner to corner',
    tap: ({ x, y }, size) => crate(x, y, size),
    stroke(_, from, to, least) {
      const { x, y } = vec2.lerp(from, to, 0.5);
      return crate(x, y, Math.max(least, Math.abs(to.x - from.x)), Math.max(least, Math.abs(to.y - from.y)));
    },
  },
  Polygon: {
    hint: 'Tap, or draw an outline',
    tap: (position, size) => ({
      shape: { type: 'polygon', points: regularPolygon(3 + Math.floor(5 * Math.random()), 0.65 * size) },
      position,
    }),
    stroke(outline, from) {
      if (outline.length < 3) throw new RangeError('That stroke encloses nothing. Draw round the shape that you want.');
      if (crossesItself(outline)) throw new RangeError('That outline crosses itself. Draw once round the shape.');
      return { shape: { type: 'polygon', points: outline.map((point) => vec2.subtract(point, from)) }, position: from };
    },
  },
  Line: {
    hint: 'Drag from end to end to add a static line',
    tap: ({ x, y }, size) => line({ x: x - size, y }, { x: x + size, y }),
    stroke(_, from, to, least) {
      if (vec2.distance(from, to) < least)
        throw new RangeError('That line ends where it starts. Drag from end to end.');
      return line(from, to);
    },
  },
};

const HINTS: Record<string, string> = {
  Move: 'Drag, throw and choose bodies',
  Erase: 'Tap or sweep over bodies and joints',
};

const hintFor = (tool: string): string => HINTS[tool] ?? (MAKERS[tool] ?? JOINERS[tool]).hint;

interface Stroke {
  readonly pointerId: number;
  readonly points: Vector[];
  /** Whether it has stayed near its start. */
  isTap: boolean;
  /** Of a polygon: what is shown, and will be made. */
  outline: readonly Vector[];
  /** Set once it has taken hold of a body or erased one. */
  done?: () => void;
}

export class Tools {
  readonly #view: () => CanvasView;
  readonly #host: Host;
  readonly #buttons: HTMLButtonElement[];
  readonly #hint = box('hint');
  #tool = 'Move';
  #stroke: Stroke | undefined;

  constructor(canvas: HTMLCanvasElement, view: () => CanvasView, host: Host) {
    const { element, signal } = host;
    this.#view = view;
    this.#host = host;
    this.#buttons = ['Move', ...Object.keys(MAKERS), ...Object.keys(JOINERS), 'Erase'].map((name) => {
      const choose = (): void => {
        clearError();
        this.#choose(name, canvas);
      };
      // A tap that closely follows a quick stroke makes no click.
      return Object.assign(button(name, choose), {
        onpointerdown: choose,
        title: hintFor(name),
      });
    });
    this.#choose(this.#tool, canvas);
    element.append(box('tools', ...this.#buttons), this.#hint);
    canvas.addEventListener('pointerdown', (event) => this.#press(event), { signal, capture: true });
    canvas.addEventListener('pointermove', (event) => this.#move(event), { signal });
    canvas.addEventListener('pointerup', (event) => this.#lift(event), { signal });
    for (const name of ['pointercancel', 'lostpointercapture']) {
      canvas.addEventListener(
        name,
        () => {
          this.#stroke = undefined;
        },
        { signal },
      );
    }
  }

  /** Whether a press takes hold of a body, rather than making or erasing something. */
  get isMoving(): boolean {
    return this.#tool === 'Move';
  }

  draw(context: CanvasRenderingContext2D): void {
    if (!this.#stroke || !(this.#tool in MAKERS || this.#tool in JOINERS)) return;
    const { points, outline } = this.#stroke;
    const [from, end] = [points[0], points[points.length - 1]];
    context.beginPath();
    if (this.#tool === 'Circle') context.arc(from.x, from.y, vec2.distance(from, end), 0, 2 * Math.PI);
    else if (this.#tool === 'Box') context.rect(from.x, from.y, end.x - from.x, end.y - from.y);
    else for (const { x, y } of this.#tool === 'Polygon' ? outline : [from, end]) context.lineTo(x, y);
    context.lineWidth = 2 / this.#view().scale;
    context.strokeStyle = '#ffffff';
    context.fillStyle = '#ffffff22';
    context.fill();
    context.stroke();
  }

  #choose(tool: string, canvas: HTMLCanvasElement): void {
    this.#tool = tool;
    this.#hint.textContent = hintFor(tool);
    canvas.style.cursor = this.isMoving ? '' : 'crosshair';
    for (const each of this.#buttons) each.ariaPressed = String(each.textContent === tool);
  }

  #press(event: PointerEvent): void {
    const view = this.#view();
    this.#hint.textContent = '';
    view.drag = this.isMoving;
    view.pan = view.drag;
    this.#stroke = undefined;
    if (!event.isPrimary || event.button !== 0) return;
    this.#stroke = { pointerId: event.pointerId, points: [view.toWorld(event)], isTap: true, outline: [] };
    const body = view.bodyAt(event);
    if (this.#tool === 'Erase') {
      // A tap on a joint spares the body under it.
      const joints = jointsSwept(
        view.world,
        this.#stroke.points[0],
        this.#stroke.points[0],
        ERASER_RADIUS / view.scale,
      );
      this.#erase(this.#stroke, body && joints.length === 0 ? [body] : [], joints);
    }
    if (view.drag && body?.type === 'dynamic') this.#stroke.done = this.#host.beginEdit();
  }

  #move(event: PointerEvent): void {
    const [view, stroke] = [this.#view(), this.#stroke];
    if (stroke?.pointerId !== event.pointerId) return;
    const { points } = stroke;
    const [from, to] = [points[points.length - 1], view.toWorld(event)];
    points.push(to);
    stroke.isTap &&= vec2.distance(to, points[0]) * view.scale <= TAP_REACH;
    if (this.#tool === 'Polygon') stroke.outline = outlineOf(points, OUTLINE_TOLERANCE / view.scale);
    if (this.#tool !== 'Erase' || stroke.isTap) return;
    // A quick sweep is heard of only here and there, so all that lies between is erased.
    const [radius, path] = [ERASER_RADIUS / view.scale, vec2.subtract(to, from)];
    const shape = { type: 'box', width: vec2.length(path) + 2 * radius, height: 2 * radius } as const;
    this.#erase(
      stroke,
      view.world.overlap({ shape, position: vec2.lerp(from, to, 0.5), angle: Math.atan2(path.y, path.x) }),
      jointsSwept(view.world, from, to, radius),
    );
  }

  #erase(stroke: Stroke, bodies: readonly Body[], joints: readonly Joint[]): void {
    // The ground is too easily swept over.
    const erased = [...joints, ...bodies.filter(({ shapes }) => shapes.every(({ type }) => type !== 'plane'))];
    if (erased.length === 0) return;
    stroke.done ??= this.#host.beginEdit();
    for (const each of erased) this.#view().world.remove(each);
    stroke.done();
  }

  #lift({ pointerId }: PointerEvent): void {
    const [{ world, scale }, stroke, maker] = [this.#view(), this.#stroke, MAKERS[this.#tool]];
    if (stroke?.pointerId !== pointerId) return;
    this.#stroke = undefined;
    const { points, outline, isTap } = stroke;
    if (!isTap) stroke.done?.();
    if (!maker && !(this.#tool in JOINERS)) return;
    try {
      const [from, to] = [points[0], points[points.length - 1]];
      const done = this.#host.beginEdit();
      if (!maker) world.addJoint(JOINERS[this.#tool].join(world, from, to, ERASER_RADIUS / scale));
      else world.add(isTap ? maker.tap(from, TAP_SIZE / scale) : maker.stroke(outline, from, to, TAP_REACH / scale));
      done();
    } catch (error) {
      showError(error);
    }
  }
}
