/**
 * Writes a module's phrases as ASCII text, which gzips to well under half of what the module does. The text is a run of
 * numbers in four streams: the distinct phrases, their order, the operands that concern locals, and the offsets' steps.
 */
import { ACTION, bytesIn, type Phrase } from './phrases.ts';

/** A number's last digit is in base `LAST_BASE`. Any before it are in base `LEADING_BASE`, and written from `LAST_BASE` on. */
export const [ZERO_DIGIT, LAST_BASE, LEADING_BASE] = ['+'.charCodeAt(0), 78, 6];

/** Where each stream starts, and the last one ends, counted in numbers. */
export type Streams = Readonly<Record<'order' | 'locals' | 'steps' | 'end', number>>;

export interface PackedCode {
  readonly text: string;
  readonly streams: Streams;
  readonly distinctPhrases: number;
  /** Of the module, in bytes. */
  readonly size: number;
}

function digitsOf(value: number): string {
  const digits = [value % LAST_BASE];
  for (let rest = Math.floor(value / LAST_BASE); rest > 0; rest = Math.floor(rest / LEADING_BASE))
    digits.unshift(LAST_BASE + (rest % LEADING_BASE));
  return String.fromCharCode(...digits.map((digit) => ZERO_DIGIT + digit));
}

/** Small steps either way become small numbers. */
const zigzag = (step: number): number => (step < 0 ? -2 * step - 1 : 2 * step);

export function packPhrases(phrases: readonly Phrase[]): PackedCode {
  const entries = new Map<string, { numbers: number[]; uses: number; code: number; offset: number }>();
  const [locals, steps]: number[][] = [[], []];
  const order = phrases.map(({ bytes, action, detail, operand }) => {
    const numbers = [action, detail, bytes.length, ...bytes];
    const entry = entries.get(numbers.join()) ?? { numbers, uses: 0, code: 0, offset: 0 };
    entries.set(numbers.join(), entry);
    entry.uses++;
    if (operand === undefined) return entry;
    if (action === ACTION.offset) steps.push(zigzag((operand - entry.offset) / detail));
    else locals.push(operand);
    entry.offset = operand;
    return entry;
  });
  const commonestFirst = [...entries.values()].sort((a, b) => b.uses - a.uses);
  for (const [code, entry] of commonestFirst.entries()) entry.code = code;
  const parts = [commonestFirst.flatMap(({ numbers }) => numbers), order.map(({ code }) => code), locals, steps];
  const endOf = (count: number): number => parts.slice(0, count).reduce((sum, part) => sum + part.length, 0);
  return {
    text: parts.flat().map(digitsOf).join(''),
    streams: { order: endOf(1), locals: endOf(2), steps: endOf(3), end: endOf(4) },
    distinctPhrases: entries.size,
    size: bytesIn(phrases),
  };
}
