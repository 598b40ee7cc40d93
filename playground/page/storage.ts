/** What the browser keeps for the page: in `sessionStorage` while the tab lives, and in `localStorage` for good. */
import * as v from 'valibot';

type Place = 'sessionStorage' | 'localStorage';

/** Nothing, if storage is switched off or holds something of another form. */
export function recall<Kept>(place: Place, key: string, form: v.GenericSchema<unknown, Kept>): Kept | undefined {
  try {
    return v.parse(form, JSON.parse(window[place].getItem(`kuula ${key}`) ?? ''));
  } catch {
    return undefined;
  }
}

/** Says whether there was room. `undefined` takes the key out. */
export function store(place: Place, key: string, value: unknown): boolean {
  try {
    if (value === undefined) window[place].removeItem(`kuula ${key}`);
    else window[place].setItem(`kuula ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
