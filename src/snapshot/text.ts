/** JSON in ASCII, so that it needs no `TextEncoder`, which is not part of the language. One is used if it is there. */
import { corrupt } from './corrupt.ts';

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

export const toText = (value: unknown): string => JSON.stringify(value).replace(/[\u007f-\uffff]/g, escaped);

export function fromText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return corrupt('its text is not JSON');
  }
}

export function encode(text: string): Uint8Array {
  if (typeof TextEncoder === 'function') return new TextEncoder().encode(text);
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

export function decode(block: unknown): string {
  if (!(block instanceof Uint8Array)) return corrupt('its text is missing');
  if (typeof TextDecoder === 'function' && block.buffer instanceof ArrayBuffer) return new TextDecoder().decode(block);
  return Array.from(block, (code) => String.fromCharCode(code)).join('');
}
