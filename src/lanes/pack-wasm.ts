/**
 * Writes a module's phrases as ASCII text, which gzips to well under half of what the module does. The text is a run of
 * numbers in three streams: the distinct phrases, their order, and the operands of each distinct phrase in turn.
 */
import { bytesIn, type Phrase } from './phrases.ts';

/** A number's last digit is in base `LAST_BASE`. Any before it are in base `LEADING_BASE`, and written from `LAST_BASE` on. */
export const [ZERO_DIGIT, LAST_BASE, LEADING_BASE] = ['+'.charCodeAt(0), 78, 6];
/** So many phrases have codes of their own from the start. The others come after them, in the order of their first use. */
export const COMMON_PHRASES = 300;
/** The code of a rare phrase at that use. The first of all has the next. */
export const NEXT_RARE = 0;

export interface PackedCode {
  readonly text: string;
  /** Where the second and third streams start in the text. */
  readonly orderStart: number;
  readonly operandsStart: number;
  readonly distinctPhrases: number;
  /** Of the module, in bytes. */
  readonly size: number;
}

interface Entry {
  readonly numbers: readonly number[];
  readonly operands: number[];
  readonly firstUse: number;
  uses: number;
}

function digitsOf(value: number): string {
  const digits = [value % LAST_BASE];
  for (let rest = Math.floor(value / LAST_BASE); rest > 0; rest = Math.floor(rest / LEADING_BASE))
    digits.unshift(LAST_BASE + (rest % LEADING_BASE));
  return String.fromCharCode(...digits.map((digit) => ZERO_DIGIT + digit));
}

const textOf = (numbers: readonly number[]): string => numbers.map(digitsOf).join('');
const withLength = (text: string): string => text && digitsOf(text.length) + text;

export function packPhrases(phrases: readonly Phrase[]): PackedCode {
  const byNumbers = new Map<string, Entry>();
  const uses = phrases.map(({ bytes, action, detail, operand }, at) => {
    const numbers = [action, detail, bytes.length, ...bytes];
    const entry = byNumbers.get(numbers.join()) ?? { numbers, operands: [], firstUse: at, uses: 0 };
    byNumbers.set(numbers.join(), entry);
    entry.uses++;
    if (operand !== undefined) entry.operands.push(operand);
    return entry;
  });
  const common = [...byNumbers.values()].sort((a, b) => b.uses - a.uses).slice(0, COMMON_PHRASES);
  const entries = [...new Set([...common, ...byNumbers.values()])];
  const indices = new Map(entries.map((entry, index) => [entry, index]));
  const codes = uses.map((entry, at) => {
    const index = indices.get(entry) as number;
    return index >= COMMON_PHRASES && at === entry.firstUse ? NEXT_RARE : index + 1;
  });
  const [dictionary, order] = [textOf(entries.flatMap(({ numbers }) => numbers)), textOf(codes)];
  return {
    text: dictionary + order + entries.map(({ operands }) => withLength(textOf(operands))).join(''),
    orderStart: dictionary.length,
    operandsStart: dictionary.length + order.length,
    distinctPhrases: entries.length,
    size: bytesIn(phrases),
  };
}
