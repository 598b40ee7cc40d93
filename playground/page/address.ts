/** The address is `#screen?setting=value&…`. Settings at their initial values are left out. */
import type { Setting, Value } from '../../scenes/gallery/settings.ts';
import { showError } from './notice.ts';
import { parseValue } from './values.ts';

export function readAddress(): { path: string; query: URLSearchParams } {
  const [path, ...query] = location.hash.slice(1).split('?');
  return { path: path || 'marbles', query: new URLSearchParams(query.join('?')) };
}

export function readSetting(name: string, setting: Setting, otherwise = setting.initial): Value {
  const text = readAddress().query.get(name);
  try {
    return text === null ? otherwise : parseValue(text, setting);
  } catch (error) {
    showError(`In the address, ${name} ${(error as Error).message}, but is "${text}". Using ${otherwise}.`);
    return otherwise;
  }
}

export function writeSetting(name: string, setting: Setting, value: Value): void {
  const { path, query } = readAddress();
  if (value === setting.initial) query.delete(name);
  else query.set(name, String(value));
  const hash = `#${path}${query.size > 0 ? `?${query}` : ''}`;
  if (String(query) !== String(readAddress().query)) history.replaceState(null, '', hash);
}
