/** Reads a setting's value from text, whether typed or in the address. */
import type { Setting, Value } from '../../scenes/gallery/settings.ts';

const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
/** A thousand to some, and one to others. */
const AMBIGUOUS = /^[1-9]\d{0,2},\d{3}$/;

function parseNumber(text: string, { range }: Setting): number {
  if (AMBIGUOUS.test(text))
    throw new RangeError(`must be written as ${text.replace(',', '')} or ${text.replace(',', '.')}`);
  const value = DECIMAL.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
  if (!range) {
    if (value > 0 && value < Infinity) return value;
    throw new RangeError('must be a number above 0');
  }
  const whole = range.step >= 1;
  if (value >= range.min && value <= range.max && (!whole || Number.isInteger(value))) return value;
  throw new RangeError(`must be a ${whole ? 'whole ' : ''}number from ${range.min} to ${range.max}`);
}

/** A number with no range is any above 0. An error says what the value must be. */
export function parseValue(text: string, setting: Setting): Value {
  if (typeof setting.initial === 'number' && !setting.options) return parseNumber(text.trim(), setting);
  const allowed = setting.options ? Object.values(setting.options) : [true, false];
  const value = allowed.find((each) => String(each) === text);
  if (value === undefined) throw new RangeError(`must be one of ${allowed.join(', ')}`);
  return value;
}
