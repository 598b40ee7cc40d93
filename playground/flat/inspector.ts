/** The chosen body: its mass, friction and restitution, and a button that deletes it. */
import type { FolderApi } from 'tweakpane';
import { type Body, vec2 } from '../../src/2d.ts';
import type { CanvasView } from '../../src/canvas/index.ts';
import { isShortcut } from '../page/dom.ts';
import { figure } from '../page/figures.ts';
import { labelled } from '../page/panel.ts';
import type { Host } from '../stage.ts';

/** In kg. */
const LEAST_MASS = 1e-6;
/** In CSS pixels, between a body and the frame that marks it. */
const FRAME_GAP = 5;

export class Inspector {
  readonly #view: () => CanvasView;
  readonly #host: Host;
  #body: Body | null = null;
  #folder: FolderApi | undefined;

  constructor(canvas: HTMLCanvasElement, view: () => CanvasView, host: Host) {
    this.#view = view;
    this.#host = host;
    const { signal } = host;
    canvas.addEventListener('pointerdown', (event) => this.choose(view().drag ? view().bodyAt(event) : null), {
      signal,
    });
    const onKey = (event: KeyboardEvent): void => {
      if (isShortcut(event) && (event.key === 'Delete' || event.key === 'Backspace')) this.#delete();
    };
    addEventListener('keydown', onKey, { signal });
  }

  choose(body: Body | null): void {
    this.#folder?.dispose();
    this.#folder = undefined;
    this.#body = body;
    if (!body) return;
    const title = `Chosen: ${body.name ?? `${body.shapes[0].type} ${body.id}`}`;
    const folder = this.#host.pane.addFolder({ title, index: 0 });
    this.#folder = folder;
    const fields = {
      ...(body.type === 'dynamic' && {
        mass: { label: 'Mass (kg)', min: Math.min(LEAST_MASS, body.mass), format: figure },
      }),
      friction: { label: 'Friction', min: 0, max: Math.max(2, body.friction) },
      restitution: { label: 'Restitution', min: 0, max: 1 },
    };
    for (const name of Object.keys(fields) as (keyof typeof fields)[]) {
      // The control is bound to a copy, since it writes its value back at once, which would wake the body.
      labelled(folder.addBinding({ value: body[name] }, 'value', fields[name])).on('change', ({ value }) => {
        try {
          body[name] = value;
        } catch (error) {
          this.#host.fail(error);
        }
      });
    }
    folder.addButton({ title: 'Delete' }).on('click', () => this.#delete());
  }

  draw(context: CanvasRenderingContext2D): void {
    if (this.#body?.removed) this.choose(null);
    const body = this.#body;
    if (!body || body.shapes.some(({ type }) => type === 'plane')) return;
    const { min, max } = body.bounds;
    const { x, y } = vec2.add(min, vec2.subtract(body.renderPosition, body.position));
    const gap = FRAME_GAP / this.#view().scale;
    context.strokeStyle = '#ffffffcc';
    context.beginPath();
    context.roundRect(x - gap, y - gap, max.x - min.x + 2 * gap, max.y - min.y + 2 * gap, gap);
    context.stroke();
  }

  #delete(): void {
    if (this.#body) this.#view().world.remove(this.#body);
  }
}
