// The keyboard, and the buttons that stand in for it on a phone.
const held = new Set<string>();
const presses = new EventTarget();

function press(code: string): void {
  if (!held.has(code)) presses.dispatchEvent(new Event(code));
  held.add(code);
}

addEventListener('keydown', ({ code }) => press(code));
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());
for (const button of document.querySelectorAll('button')) {
  button.addEventListener('pointerdown', () => press(button.value));
  for (const end of ['pointerup', 'pointerleave']) button.addEventListener(end, () => held.delete(button.value));
}

const anyOf = (...codes: string[]): number => Number(codes.some((code) => held.has(code)));

export const forward = (): number => anyOf('KeyW', 'ArrowUp') - anyOf('KeyS', 'ArrowDown');
export const left = (): number => anyOf('KeyA', 'ArrowLeft') - anyOf('KeyD', 'ArrowRight');
export const space = (): boolean => held.has('Space');
export const onPress = (code: string, handler: () => void): void => presses.addEventListener(code, handler);
