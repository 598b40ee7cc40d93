import { element } from './dom.ts';

/** Named figures in a corner of the stage. */
export class Readouts {
  readonly element = element('dl', { className: 'readouts' });
  readonly #fields = new Map<string, HTMLElement>();

  show(figures: Readonly<Record<string, string>>): void {
    for (const [name, field] of this.#fields) {
      if (name in figures) continue;
      field.parentElement?.remove();
      this.#fields.delete(name);
    }
    for (const [name, text] of Object.entries(figures)) {
      const field = this.#fields.get(name) ?? element('dd');
      if (!field.parentNode) this.element.append(element('div', {}, element('dt', {}, name), field));
      if (field.textContent !== text) field.textContent = text;
      this.#fields.set(name, field);
    }
  }
}
