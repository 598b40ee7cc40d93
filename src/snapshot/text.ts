/** The JSON in a snapshot, which is kept in ASCII. */
import { utf8fromString, utf8toStringLoose } from '@exodus/bytes/utf8.js';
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

export const encode = (text: string): Uint8Array => utf8fromString(text);

/** The block is copied, since a browser's decoder refuses shared memory. */
export const decode = (block: unknown): string =>
  block instanceof Uint8Array ? utf8toStringLoose(new Uint8Array(block)) : corrupt('its text is missing');
