/** From a file's bytes to its text. */
import { checkSize } from './limits.ts';
import type { Source } from './types.ts';

const BYTE_ORDER_MARKS = /^\uFEFF+/;
const REPLACEMENT = '\uFFFD';

/** A scene begins with an ASCII character, so zero bytes betray UTF-16 that has no byte-order mark. */
function encodingOf([first, second, third, fourth]: Uint8Array): string {
  if ((first === 0 && second === 0) || (third === 0 && fourth === 0)) {
    throw new SyntaxError('The file is binary, or in UTF-32. A scene is JSON text in UTF-8 or UTF-16.');
  }
  if ((first === 0xff && second === 0xfe) || second === 0) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be';
  return 'utf-8';
}

function decodeBytes(bytes: Uint8Array): string {
  checkSize(bytes.length);
  const encoding = encodingOf(bytes);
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
    if (source.slice(0, 4).includes('\0')) {
      throw new SyntaxError('The text looks like UTF-16 that was read as UTF-8. Give loadScene the bytes of the file.');
    }
    return source.replace(BYTE_ORDER_MARKS, '');
  }
  if (ArrayBuffer.isView(source)) {
    return decode(decodeBytes(new Uint8Array(source.buffer, source.byteOffset, source.byteLength)));
  }
  if (source instanceof ArrayBuffer) return decode(new Uint8Array(source));
  throw new TypeError(`A scene must be text or bytes, but got ${source === null ? 'null' : typeof source}.`);
}
