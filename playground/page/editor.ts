/** Undo and redo for a scene's screen. It keeps the work up to date after each edit, and when the screen is left. */
import type { Direction, Draft, Work } from '../work.ts';
import { button } from './dom.ts';
import { isTyping } from './keys.ts';
import { clearError, showError } from './notice.ts';

export interface Editable {
  draft(): Draft;
  restore(draft: Draft): void;
}

const NO_ROOM = 'The browser has no room to keep this work, so a reload would lose it. Use “Save scene”.';

export class Editor {
  readonly buttons: Readonly<Record<Direction, HTMLButtonElement>>;
  readonly #work: Work;
  readonly #scene: Editable;
  #hasWarned = false;

  constructor(work: Work, scene: Editable, signal: AbortSignal) {
    this.#work = work;
    this.#scene = scene;
    const buttonFor = (direction: Direction, symbol: string, ariaLabel: string, keys: string): HTMLButtonElement =>
      Object.assign(
        button(symbol, () => this.#travel(direction), 'symbol'),
        { ariaLabel, title: `${ariaLabel}: ${keys}` },
      );
    this.buttons = {
      undo: buttonFor('undo', '↶', 'Undo', 'Ctrl+Z'),
      redo: buttonFor('redo', '↷', 'Redo', 'Ctrl+Shift+Z'),
    };
    this.#showButtons();
    const onKey = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || isTyping(event) || !(key === 'z' || (key === 'y' && event.ctrlKey)))
        return;
      event.preventDefault();
      this.#travel(key === 'y' || event.shiftKey ? 'redo' : 'undo');
    };
    addEventListener('keydown', onKey, { signal });
    const leave = (): unknown => work.present && work.keep(scene.draft(), false);
    // A phone may end a hidden page with no further word.
    document.addEventListener('visibilitychange', leave, { signal });
    addEventListener('pagehide', leave, { signal });
    signal.addEventListener('abort', leave);
  }

  /** Call it before an edit, and what it returns after each part of that edit. */
  begin(): () => void {
    let before: Draft | undefined = this.#scene.draft();
    return () => {
      if (before) this.#work.remember(before);
      before = undefined;
      this.#keep();
    };
  }

  /** Call it before the scene starts again. */
  setAside(): void {
    this.#work.setAside(this.#scene.draft());
    this.#showButtons();
  }

  #travel(direction: Direction): void {
    try {
      const draft = this.#work.travel(direction, this.#scene.draft());
      if (!draft) return;
      this.#scene.restore(draft);
      this.#keep();
    } catch (error) {
      showError(error);
    }
  }

  #keep(): void {
    clearError();
    this.#showButtons();
    if (this.#work.keep(this.#scene.draft(), true) || this.#hasWarned) return;
    this.#hasWarned = true;
    showError(NO_ROOM);
  }

  #showButtons(): void {
    for (const direction of ['undo', 'redo'] as const) this.buttons[direction].disabled = !this.#work.can(direction);
  }
}
