/** Tells the keys that are meant for the page from those that are meant for a field or the browser. */

/** A control that was reached with Tab is being worked by keys. One that was clicked has the focus by the way. */
let isTabbing = false;

export function followFocus(): void {
  const note = (event: Event): void => {
    if (!(event instanceof KeyboardEvent) || event.key === 'Tab') isTabbing = event.type === 'keydown';
  };
  for (const name of ['keydown', 'pointerdown']) addEventListener(name, note, { capture: true });
}

export const isTyping = ({ target }: KeyboardEvent): boolean =>
  target instanceof Element && target.matches('input[type=text]');

/** Whoever acts on such a key calls `preventDefault`, or the control that has the focus would act on it too. */
export function isShortcut(event: KeyboardEvent): boolean {
  const { target, code, ctrlKey, metaKey, altKey } = event;
  const takers = code === 'Space' ? 'input, select, button, summary' : 'select';
  const isTaken = isTyping(event) || (isTabbing && target instanceof Element && target.matches(takers));
  return !(isTaken || ctrlKey || metaKey || altKey);
}
