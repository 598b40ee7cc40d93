/** A row of the panel for each kind of setting, made of the browser's own fields. */
import type { Setting, Value } from '../../scenes/gallery/settings.ts';
import { box, element } from './dom.ts';
import { clearError, showError } from './notice.ts';
import { parseValue } from './values.ts';

export interface Control {
  readonly element: HTMLFieldSetElement;
  show(value: Value): void;
}

type Field = HTMLInputElement | HTMLSelectElement;

/** Enough for anything that is typed, and no more than a field has room for. */
const SHOWN_DIGITS = 5;

const textOf = (value: Value): string =>
  String(typeof value === 'number' ? Number(value.toPrecision(SHOWN_DIGITS)) : value);

/** The last is the one that the label names. */
function fieldsOf({ initial, range, options }: Setting): Field[] {
  if (options) {
    return [
      element('select', {}, ...Object.entries(options).map(([label, value]) => new Option(label, String(value)))),
    ];
  }
  if (typeof initial === 'boolean') return [element('input', { type: 'checkbox' })];
  const typed = element('input', { type: 'text', inputMode: 'decimal', enterKeyHint: 'done', autocomplete: 'off' });
  typed.onkeydown = ({ key }) => void (key === 'Enter' && typed.blur());
  if (!range) return [typed];
  const [min, max, step] = [range.min, range.max, range.step].map(String);
  // The typed field does all that this does, so it alone is offered to the keyboard and to screen readers.
  const slider = element('input', { type: 'range', min, max, step, tabIndex: -1, ariaHidden: 'true' });
  slider.oninput = () => {
    typed.value = slider.value;
  };
  return [slider, typed];
}

let controls = 0;

/** `onChange` is called when a field is let go of with a new and allowed value. If it throws, the old one stays. */
export function control(setting: Setting, initial: Value, onChange: (value: Value) => void): Control {
  const fields = fieldsOf(setting);
  const id = `control-${controls++}`;
  fields[fields.length - 1].id = id;
  let current = initial;

  function show(value: Value): void {
    current = value;
    for (const field of fields) {
      if (field.type === 'checkbox') (field as HTMLInputElement).checked = value === true;
      else field.value = field.type === 'text' ? textOf(value) : String(value);
    }
  }

  function read(text: string): Value {
    try {
      return parseValue(text, setting);
    } catch (error) {
      throw new RangeError(`${setting.label} ${(error as Error).message}, but got "${text}".`);
    }
  }

  for (const field of fields) {
    // A finger that turns out to be scrolling may already have moved a slider.
    let isScrolling = false;
    field.onpointercancel = () => {
      isScrolling = field.type === 'range';
      if (isScrolling) show(current);
    };
    field.onpointerdown = () => {
      isScrolling = false;
    };
    field.onchange = () => {
      try {
        const value = read(field.type === 'checkbox' ? String((field as HTMLInputElement).checked) : field.value);
        if (isScrolling) return;
        clearError();
        if (value !== current) onChange(value);
        current = value;
      } catch (error) {
        showError(error);
      } finally {
        show(current);
      }
    };
  }
  show(initial);
  const row = box('control', element('label', { htmlFor: id }, setting.label), ...fields);
  return { show, element: element('fieldset', {}, row) };
}

export const folder = (title: string, ...children: Node[]): HTMLElement =>
  element('details', { open: true }, element('summary', {}, title), ...children);
