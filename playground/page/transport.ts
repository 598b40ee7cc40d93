/** Start, pause, single step, slow motion and reset, and the animation loop that they govern. */
import { choice } from '../../scenes/gallery/settings.ts';
import { readSetting, writeSetting } from './address.ts';
import { box, button, element } from './dom.ts';
import { isShortcut } from './keys.ts';
import { clearError, showError } from './notice.ts';

export interface Playable {
  /** Called in every frame, with the time to simulate, which is 0 while paused. */
  tick(seconds: number): void;
  step(): void;
  reset(): void;
}

const SPEED = choice<number>('Speed', 1, { '1×': 1, '½×': 0.5, '¼×': 0.25, '0.1×': 0.1, '0.02×': 0.02 });
/** In seconds. After a slower frame the simulation falls behind the clock. */
const LONGEST_FRAME = 0.1;

export class Transport {
  readonly element: HTMLElement;
  readonly #toggle = button('Start', () => this.#act(() => this.play(!this.#running)), 'primary');
  #running = false;
  /** A fault that comes again in every frame is told once, so that it can be dismissed. */
  #told = '';

  constructor(playable: Playable, signal: AbortSignal) {
    const options = Object.entries(SPEED.options ?? {}).map(([label, value]) => new Option(label, String(value)));
    const speed = element('select', { ariaLabel: SPEED.label, title: 'Slow motion' }, ...options);
    speed.value = String(readSetting('pace', SPEED));
    speed.onchange = () => writeSetting('pace', SPEED, Number(speed.value));
    const step = button('Step', () => {
      this.play(false);
      this.#act(() => playable.step());
    });
    const reset = button('Reset', () => this.#act(() => playable.reset()));
    this.element = box('bar', this.#toggle, step, reset, speed);

    const shortcuts: Record<string, HTMLElement> = { p: this.#toggle, '.': step, r: reset };
    const onKey = (event: KeyboardEvent): void => {
      const control = isShortcut(event) && shortcuts[event.key.toLowerCase()];
      if (!control) return;
      event.preventDefault();
      control.click();
    };
    addEventListener('keydown', onKey, { signal });
    for (const [key, control] of Object.entries(shortcuts)) control.title = `Key: ${key}`;

    let last: number | undefined;
    const frame = (now: number): void => {
      if (signal.aborted) return;
      requestAnimationFrame(frame);
      const elapsed = Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME);
      last = now;
      this.#guard(() => playable.tick(this.#running ? elapsed * Number(speed.value) : 0));
    };
    requestAnimationFrame(frame);
  }

  play(running: boolean): void {
    this.#running = running;
    this.#toggle.textContent = running ? 'Pause' : 'Start';
  }

  fail(error: unknown): void {
    this.play(false);
    if (String(error) !== this.#told) showError(error);
    this.#told = String(error);
  }

  /** What went wrong before is told again if it still does. */
  #act(action: () => void): void {
    this.#told = '';
    clearError();
    this.#guard(action);
  }

  #guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.fail(error);
    }
  }
}
