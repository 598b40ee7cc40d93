/** JSON with comments and trailing commas: reading it, and finding the line of a value in it. */
import { type JSONPath, printParseErrorCode, visit } from 'jsonc-parser';
import { describe as describeArgument, isRecord } from '../checks/checks.ts';
import { checkValues, LIMITS } from './limits.ts';

export type Data = Record<string, unknown>;

const DIALECT = { allowTrailingComma: true };

/** What is wrong, by the parser's name for it, given what stands there. */
const CAUSES: Readonly<Record<string, (found: string) => string>> = {
  InvalidSymbol: (found) =>
    `${found} is not JSON. Keys and text take straight double quotes, and numbers are finite, like 0.5 or -2e3`,
  PropertyNameExpected: (found) => `expected a key in double quotes, but found ${found}`,
  ValueExpected: (found) => `expected a value, but found ${found}`,
  ColonExpected: (found) => `expected a colon, but found ${found}`,
  CommaExpected: (found) => `expected a comma or a closing bracket, but found ${found}`,
  CloseBraceExpected: (found) => `expected }, but found ${found}`,
  CloseBracketExpected: (found) => `expected ], but found ${found}`,
  EndOfFileExpected: (found) => `the scene has ended, but ${found} follows it`,
  UnexpectedEndOfComment: () => 'this comment is never closed with */',
  UnexpectedEndOfString: () => 'this text has no closing quote on its line',
  UnexpectedEndOfNumber: (found) => `the number ${found} is unfinished`,
  InvalidUnicode: () => 'in this text, \\u is not followed by four hexadecimal digits',
  InvalidEscapeCharacter: () => 'this text has an unknown escape. Write a backslash as \\\\',
  InvalidCharacter: () => 'this text holds a control character. Write a tab as \\t',
  Zero: () => 'the text holds zero bytes. Save the file as UTF-8, or give loadScene the bytes of UTF-16 with its mark',
};

export const isData = (value: unknown): value is Data => isRecord(value);

/** A value for a message, with invisible characters spelt out. */
export function describe(value: unknown): string {
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return value === undefined ? 'nothing' : describeArgument(value).replace(/(?! )[\p{C}\p{Z}]/gu, escaped);
}

/** The parser counts both from zero. */
const place = (line: number, column: number): string => `Line ${line + 1}, column ${column + 1}`;

/** Stops at the first fault. Unlike `JSON.parse`, it counts a repeated key as one, since a value would be lost. */
export function parseJson(text: string): unknown {
  if (!/\S/.test(text)) throw new SyntaxError('The scene is empty.');
  const root: unknown[] = [];
  const open: (Data | unknown[])[] = [root];
  let key = '';
  let values = 0;

  function store(value: unknown): void {
    checkValues(++values);
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  }

  function begin(container: Data | unknown[], line: number, column: number): void {
    if (open.length > LIMITS.depth) {
      throw new RangeError(`${place(line, column)}: the nesting is deeper than the limit of ${LIMITS.depth}.`);
    }
    store(container);
    open.push(container);
  }

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line, column) => begin({}, line, column),
      onArrayBegin: (_offset, _length, line, column) => begin([], line, column),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onLiteralValue: store,
      onObjectProperty(name, _offset, _length, line, column) {
        if (name === '__proto__' || Object.hasOwn(open[open.length - 1], name)) {
          const cause = name === '__proto__' ? 'is not allowed' : 'is given twice';
          throw new SyntaxError(`${place(line, column)}: the key ${describe(name)} ${cause}.`);
        }
        key = name;
      },
      onError(code, offset, length, line, column) {
        const token = text.slice(offset, offset + length);
        const found = token ? describe(token.replace(/^"(.*)"$/, '$1')) : 'the end of the file';
        const cause = CAUSES[text.includes('\0') ? 'Zero' : printParseErrorCode(code)] ?? CAUSES.InvalidSymbol;
        throw new SyntaxError(`${place(line, column)}: ${cause(found)}.`);
      },
    },
    DIALECT,
  );
  return root[0];
}

/** The line, from 1, of what a path such as `bodies[3].shape` names, or else of as much of the path as is there. */
export function lineOf(text: string, path: string): number | undefined {
  const wanted = path.match(/[^.[\]]+/g) ?? [];
  let [deepest, found] = [0, -1];

  function reach(_offset: number, _length: number, line: number, _column: number, pathHere: () => JSONPath): void {
    const here = pathHere();
    if (here.length > deepest && here.every((step, depth) => String(step) === wanted[depth])) {
      [deepest, found] = [here.length, line];
    }
  }

  visit(text, { onObjectBegin: reach, onArrayBegin: reach, onLiteralValue: (_, ...rest) => reach(...rest) }, DIALECT);
  return found < 0 ? undefined : found + 1;
}
