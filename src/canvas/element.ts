/** What views change of a canvas element. It is all put back when the last of them is disposed of. */
import { contentOf } from './sizing.ts';

const SIDES = ['width', 'height'] as const;

type Side = (typeof SIDES)[number];

const borrowed = new WeakMap<HTMLCanvasElement, BorrowedCanvas>();

export class BorrowedCanvas {
  readonly #canvas: HTMLCanvasElement;
  /** The `width` and `height` that the page gave, in place of which the canvas has its numbers of pixels. */
  readonly #given: Record<Side, number>;
  readonly #styles = new Map<string, { readonly before: string; readonly ours: string }>();
  /** Comparing would not do: at a pixel ratio of 2, doubling `width` assigns the number that it has. */
  readonly #assignments = new MutationObserver((records) => this.#adopt(records));
  #views = 0;

  static until(signal: AbortSignal, canvas: HTMLCanvasElement): BorrowedCanvas {
    const loan = borrowed.get(canvas) ?? new BorrowedCanvas(canvas);
    borrowed.set(canvas, loan);
    loan.#views++;
    signal.addEventListener('abort', () => --loan.#views === 0 && loan.#giveBack());
    return loan;
  }

  private constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#given = { width: canvas.width, height: canvas.height };
    this.#assignments.observe(canvas, { attributeFilter: [...SIDES] });
  }

  setStyle(name: string, value: string): void {
    this.#restoreStyle(name);
    const { style } = this.#canvas;
    const before = style.getPropertyValue(name);
    style.setProperty(name, value);
    this.#styles.set(name, { before, ours: style.getPropertyValue(name) });
  }

  /** Gives the canvas a pixel for each of the screen's, and returns how many that is to a CSS pixel. */
  sharpen(): number {
    const canvas = this.#canvas;
    this.#adopt(this.#assignments.takeRecords());
    if (canvas.clientWidth === 0) return 1;
    const content = contentOf(canvas);
    const [width, height] = SIDES.map((side) => Math.round(content[side] * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) {
      this.#keepSize();
      this.#setPixels({ width, height });
      // For browsers without contain-intrinsic-size.
      for (const side of SIDES)
        if (contentOf(canvas)[side] !== content[side]) this.setStyle(side, `${content[side]}px`);
    }
    return devicePixelRatio;
  }

  /** Where no style sets its size, a canvas is as large as its pixels are many. This keeps the size that it was given. */
  #keepSize(): void {
    const { width, height } = this.#given;
    this.setStyle('contain-intrinsic-size', `${width}px ${height}px`);
    if (getComputedStyle(this.#canvas).aspectRatio.startsWith('auto')) {
      this.setStyle('aspect-ratio', `auto ${width} / ${height}`);
    }
    this.setStyle('contain', 'size');
  }

  #adopt(assignments: readonly MutationRecord[]): void {
    for (const side of assignments.map(({ attributeName }) => attributeName as Side)) {
      this.#given[side] = this.#canvas[side];
      this.#restoreStyle(side);
    }
    if (assignments.length > 0 && this.#styles.has('contain')) this.#keepSize();
  }

  /** Assigning a side clears the canvas, even if it stays the same. */
  #setPixels(size: Record<Side, number>): void {
    for (const side of SIDES) if (this.#canvas[side] !== size[side]) this.#canvas[side] = size[side];
    this.#assignments.takeRecords();
  }

  /** A style that the page has set since is left to it. */
  #restoreStyle(name: string): void {
    const [{ style }, change] = [this.#canvas, this.#styles.get(name)];
    if (change && style.getPropertyValue(name) === change.ours) style.setProperty(name, change.before);
    this.#styles.delete(name);
  }

  #giveBack(): void {
    this.#adopt(this.#assignments.takeRecords());
    this.#assignments.disconnect();
    for (const name of this.#styles.keys()) this.#restoreStyle(name);
    this.#setPixels(this.#given);
    borrowed.delete(this.#canvas);
  }
}
