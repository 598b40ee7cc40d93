/** From a file's bytes to its text. */
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { checkSize } from './limits.ts';
import type { Source } from './types.ts';

const BYTE_ORDER_MARKS = /^\uFEFF+/;
const REPLACEMENT = '\uFFFD';

function decodeBytes(bytes: Uint8Array): string {
  checkSize(bytes.length);
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    const line = lineAt(text, text.indexOf(REPLACEMENT));
    throw new SyntaxError(`Line ${line}: the text is not valid ${encoding.toUpperCase()}. Save the file as UTF-8.`);
  }
}

function lineAt(text: string, offset: number): number {
  const ends = /\r\n?|\n/g;
  let line = 1;
  while (ends.test(text) && ends.lastIndex <= offset) line++;
  return line;
}

export function decode(source: Source): string {
  if (typeof source === 'string') {
    checkSize(source.length);
    return source.replace(BYTE_ORDER_MARKS, '');
  }
  if (ArrayBuffer.isView(source)) {
    return decode(decodeBytes(new Uint8Array(source.buffer, source.byteOffset, source.byteLength)));
  }
  if (source instanceof ArrayBuffer) return decode(new Uint8Array(source));
  throw new TypeError(`A scene must be text or bytes, but got ${source === null ? 'null' : typeof source}.`);
}
