/** The panel beside a stage: a title, and controls that are kept in the address. */
import { type BindingParams, type FolderApi, Pane } from 'tweakpane';
import type { Setting, Settings, Values } from '../../scenes/gallery/settings.ts';
import { readSetting, writeSetting } from './address.ts';
import { element } from './dom.ts';

/** Tweakpane's steps leave such remainders as 0.30000000000000004. */
const DIGITS = 12;

export function createPanel(title: string, description: string, signal: AbortSignal): [HTMLElement, Pane] {
  document.title = `${title} · Kuula`;
  const container = element('aside', { className: 'panel' }, element('h1', {}, title), element('p', {}, description));
  const pane = new Pane({ container });
  signal.addEventListener('abort', () => pane.dispose());
  return [container, pane];
}

/** Tweakpane does not tie its labels to its fields, which screen readers need. */
export function labelled<Control extends { element: HTMLElement; label?: string | null }>(control: Control): Control {
  control.element.querySelector('input, select')?.setAttribute('aria-label', control.label ?? '');
  return control;
}

function looksOf({ label, range, options }: Setting): BindingParams {
  const decimals = Math.max(0, Math.ceil(-Math.log10(range?.step ?? 1)));
  return { label, options, ...(range && { ...range, format: (value: number) => value.toFixed(decimals) }) };
}

export interface Bound<S extends Settings> {
  /** Follows the controls. */
  readonly values: Values<S>;
  /** Greys out a control that has no effect for now. */
  enable(name: string, enabled: boolean): void;
}

/** Adds a control for each setting. `onChange` is called when one is let go of. */
export function bindSettings<S extends Settings>(
  folder: FolderApi,
  settings: S,
  onChange?: (name: string) => void,
): Bound<S> {
  const values: Values = {};
  const controls = new Map<string, { disabled: boolean }>();
  for (const [name, setting] of Object.entries(settings)) {
    values[name] = readSetting(name, setting);
    const shown = { value: values[name] };
    const control = labelled(folder.addBinding(shown, 'value', looksOf(setting)));
    controls.set(name, control);
    control.on('change', ({ value, last }) => {
      if (!last) return;
      values[name] = typeof value === 'number' ? Number(value.toPrecision(DIGITS)) : value;
      writeSetting(name, setting, values[name]);
      onChange?.(name);
    });
  }
  return {
    values: values as Values<S>,
    enable(name, enabled) {
      const control = controls.get(name);
      if (control) control.disabled = !enabled;
    },
  };
}
