/** What bodies and joints are called in a table or a plot. */
import { inert } from './csv.ts';

/** A name, or else an index in the file. */
export type Label = string | number;

/** What a reader of CSV makes of a label. Quotes do not keep it from taking "2" or "2.0" for the number 2. */
function asRead(label: Label): Label {
  const text = Buffer.from(inert(String(label))).toString();
  return /\d/.test(text) && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** No two read alike: a name that would is followed by its index, as in `ball #3`. */
export function labelsOf<Item extends { readonly name: string | null }>(items: readonly Item[]): Map<Item, Label> {
  const labels = items.map(({ name }, index): Label => name || index);
  const readers = new Map<Label, number>();
  for (const read of labels.map(asRead)) readers.set(read, (readers.get(read) ?? 0) + 1);

  function distinct(label: Label, index: number): Label {
    if (typeof label === 'number' || readers.get(asRead(label)) === 1) return label;
    let longer = `${label} #${index}`;
    while (readers.has(asRead(longer))) longer += ` #${index}`;
    return longer;
  }

  return new Map(items.map((item, index) => [item, distinct(labels[index], index)]));
}
