/** Tools that add and erase bodies. A tap adds one of the usual size, and a stroke sizes or outlines it. */
import { crate, disc, line, regularPolygon } from '../../scenes/gallery/pieces.ts';
import { type BodyDefinition, type Vector, vec2 } from '../../src/2d.ts';
import type { CanvasView } from '../../src/canvas/index.ts';
import { box, button } from '../page/dom.ts';
import { clearError, showError } from '../page/notice.ts';
import type { Host } from '../stage.ts';

/** In CSS pixels: a stroke that stays this near its start is a tap. It is also the least side of a drawn polygon. */
const TAP_REACH = 12;
/** In CSS pixels: the size of what a tap adds. */
const TAP_SIZE = 44;

interface Maker {
  readonly hint: string;
  tap(at: Vector, size: number): BodyDefinition;
  /** `least` is the least size that is worth making. */
  stroke(points: readonly Vector[], from: Vector, to: Vector, least: number): BodyDefinition;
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
    stroke(points, from, _, least) {
      // A hand that comes back to its start tends to overshoot, and cross its own line.
      const back = points.findIndex((point, index) => index > 3 && vec2.distance(point, from) < 2 * least);
      const outline = back < 0 ? points : points.slice(0, back);
      return { shape: { type: 'polygon', points: outline.map((point) => vec2.subtract(point, from)) }, position: from };
    },
  },
  Line: {
    hint: 'Drag from end to end to add a static line',
    tap: ({ x, y }, size) => line({ x: x - size, y }, { x: x + size, y }),
    stroke: (_, from, to) => line(from, to),
  },
};

const HINTS: Record<string, string> = { Move: 'Drag, throw and choose bodies', Erase: 'Tap or sweep over bodies' };

export class Tools {
  readonly #view: () => CanvasView;
  readonly #buttons: HTMLButtonElement[];
  #tool = 'Move';
  #stroke: { readonly pointerId: number; readonly points: Vector[]; end: Vector } | undefined;

  constructor(canvas: HTMLCanvasElement, view: () => CanvasView, { element, signal }: Host) {
    this.#view = view;
    this.#buttons = ['Move', ...Object.keys(MAKERS), 'Erase'].map((name) => {
      const choose = (): void => this.#choose(name, canvas);
      // A tap that closely follows a quick stroke makes no click.
      return Object.assign(button(name, choose), { onpointerdown: choose, title: HINTS[name] ?? MAKERS[name].hint });
    });
    this.#choose(this.#tool, canvas);
    element.append(box('bar tools', ...this.#buttons));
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

  draw(context: CanvasRenderingContext2D): void {
    if (!this.#stroke || !(this.#tool in MAKERS)) return;
    const { points, end } = this.#stroke;
    const [from] = points;
    context.beginPath();
    if (this.#tool === 'Circle') context.arc(from.x, from.y, vec2.distance(from, end), 0, 2 * Math.PI);
    else if (this.#tool === 'Box') context.rect(from.x, from.y, end.x - from.x, end.y - from.y);
    else for (const { x, y } of [...(this.#tool === 'Line' ? [from] : points), end]) context.lineTo(x, y);
    context.lineWidth = 2 / this.#view().scale;
    context.strokeStyle = '#ffffff';
    context.fillStyle = '#ffffff22';
    context.fill();
    context.stroke();
  }

  #choose(tool: string, canvas: HTMLCanvasElement): void {
    this.#tool = tool;
    canvas.style.cursor = tool === 'Move' ? '' : 'crosshair';
    for (const each of this.#buttons) each.ariaPressed = String(each.textContent === tool);
  }

  #press(event: PointerEvent): void {
    const view = this.#view();
    view.drag = this.#tool === 'Move';
    view.pan = view.drag;
    const end = view.toWorld(event);
    const isStroke = !view.drag && event.isPrimary && event.button === 0;
    this.#stroke = isStroke ? { pointerId: event.pointerId, points: [end], end } : undefined;
    this.#move(event);
  }

  #move(event: PointerEvent): void {
    const [view, stroke] = [this.#view(), this.#stroke];
    if (stroke?.pointerId !== event.pointerId) return;
    stroke.end = view.toWorld(event);
    if (vec2.distance(stroke.end, stroke.points[stroke.points.length - 1]) * view.scale > TAP_REACH)
      stroke.points.push(stroke.end);
    const erased = this.#tool === 'Erase' && view.bodyAt(event);
    // The ground is too easily swept over.
    if (erased && erased.shapes[0].type !== 'plane') view.world.remove(erased);
  }

  #lift({ pointerId }: PointerEvent): void {
    const [{ world, scale }, stroke, maker] = [this.#view(), this.#stroke, MAKERS[this.#tool]];
    if (stroke?.pointerId !== pointerId || !maker) return;
    const { points, end } = stroke;
    try {
      world.add(
        points.length > 1
          ? maker.stroke(points, points[0], end, TAP_REACH / scale)
          : maker.tap(points[0], TAP_SIZE / scale),
      );
      clearError();
    } catch (error) {
      showError(error, 'That shape cannot be made');
    }
  }
}
