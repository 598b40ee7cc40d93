/** The address is `#screen?setting=value&…`. Settings at their initial values are left out. */
import type { Setting, Value } from '../../scenes/gallery/settings.ts';
import { showError } from './notice.ts';

export function readAddress(): { path: string; query: URLSearchParams } {
  const [path, ...query] = location.hash.slice(1).split('?');
  return { path: path || 'marbles', query: new URLSearchParams(query.join('?')) };
}

function parse(text: string, { range, options }: Setting): Value {
  if (range) {
    const [value, whole] = [text.trim() ? Number(text) : Number.NaN, range.step >= 1];
    if (value >= range.min && value <= range.max && (!whole || Number.isInteger(value))) return value;
    throw new RangeError(`must be a ${whole ? 'whole ' : ''}number from ${range.min} to ${range.max}`);
  }
  const allowed = options ? Object.values(options) : [true, false];
  const value = allowed.find((each) => String(each) === text);
  if (value === undefined) throw new RangeError(`must be one of ${allowed.join(', ')}`);
  return value;
}

export function readSetting(name: string, setting: Setting): Value {
  const text = readAddress().query.get(name);
  try {
    return text === null ? setting.initial : parse(text, setting);
  } catch (error) {
    showError(`In the address, ${name} ${(error as Error).message}, but is "${text}". Using ${setting.initial}.`);
    return setting.initial;
  }
}

export function writeSetting(name: string, setting: Setting, value: Value): void {
  const { path, query } = readAddress();
  if (value === setting.initial) query.delete(name);
  else query.set(name, String(value));
  history.replaceState(null, '', `#${path}${query.size > 0 ? `?${query}` : ''}`);
}
