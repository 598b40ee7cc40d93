/** The panel beside a stage: a title, and controls that are kept in the address. */
import type { Settings, Value, Values } from '../../scenes/gallery/settings.ts';
import { readSetting, writeSetting } from './address.ts';
import { type Control, control } from './controls.ts';
import { box, element } from './dom.ts';

/** Returns the panel, and the part of it that is for controls. */
export function createPanel(title: string, description: string): [HTMLElement, HTMLElement] {
  document.title = `${title} · Kuula`;
  const pane = box('pane');
  return [
    element('aside', { className: 'panel' }, element('h1', {}, title), element('p', {}, description), pane),
    pane,
  ];
}

export interface Bound<S extends Settings> {
  /** Follows the controls. */
  readonly values: Values<S>;
  /** Changes a control and the address, without calling `onChange`. */
  set(name: string, value: Value): void;
  /** Greys out a control that has no effect for now. */
  enable(name: string, enabled: boolean): void;
}

/** Adds a control for each setting. `kept` has the values of those that the address leaves out. */
export function bindSettings<S extends Settings>(
  pane: HTMLElement,
  settings: S,
  onChange?: (name: string) => void,
  kept: Values = {},
): Bound<S> {
  const values: Values = {};
  const controls = new Map<string, Control>();

  function set(name: string, value: Value): void {
    values[name] = value;
    controls.get(name)?.show(value);
    writeSetting(name, settings[name], value);
  }

  for (const [name, setting] of Object.entries(settings)) {
    const value = readSetting(name, setting, kept[name]);
    const made = control(setting, value, (changed) => {
      set(name, changed);
      onChange?.(name);
    });
    controls.set(name, made);
    set(name, value);
    pane.append(made.element);
  }
  return {
    values: values as Values<S>,
    set,
    enable(name, enabled) {
      const made = controls.get(name);
      if (made) made.element.disabled = !enabled;
    },
  };
}
