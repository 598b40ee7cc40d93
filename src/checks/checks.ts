/** Argument checks. Each takes a value and its path, and returns a frozen copy or throws an error that names the path. */

export interface Check<T> {
  (value: unknown, path: string): T;
  /** What a check that is made from others, or from bounds, accepts. The scene schema is written from it. */
  readonly takes?: Takes;
}

export type Takes =
  | { readonly least: number; readonly most: number; readonly whole?: boolean; readonly item?: Check<unknown> }
  | { readonly choices: readonly string[] }
  | { readonly required: Checks; readonly optional: Checks }
  | { readonly any: readonly Check<unknown>[] };

export type Checks = Readonly<Record<string, Check<unknown>>>;
export type Checked<C extends Checks> = { readonly [Key in keyof C]: ReturnType<C[Key]> };

const LONGEST_QUOTE = 40;

export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

export const isRecord = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === 'object' && value !== null && !isList(value);

/** `undefined` and `null` both count as absent. */
export const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

export const taking = <T>(takes: Takes | undefined, check: Check<T>): Check<T> => Object.assign(check, { takes });

export function describe(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  }
  if (isList(value)) return `an array of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  return isRecord(value) ? 'an object' : String(value);
}

export function wrongType(path: string, allowed: string, value: unknown): never {
  throw new TypeError(`${path} must be ${allowed}, but got ${describe(value)}.`);
}

export function outOfRange(path: string, allowed: string, value: unknown): never {
  throw new RangeError(`${path} must be ${allowed}, but got ${describe(value)}.`);
}

export function numberWhere(allowed: string, holds: (value: number) => boolean): Check<number> {
  return (value, path) => {
    if (typeof value !== 'number') return wrongType(path, allowed, value);
    // Adding zero turns −0 into 0, so that equal inputs give equal bits.
    return Number.isFinite(value) && holds(value) ? value + 0 : outOfRange(path, allowed, value);
  };
}

export const finite = numberWhere('a finite number', () => true);
export const positive = numberWhere('a number above 0', (value) => value > 0);
export const nonNegative = numberWhere('a number of at least 0', (value) => value >= 0);
export const fraction = numberWhere('a number from 0 to 1', (value) => value >= 0 && value <= 1);

export function between(least: number, most: number, allowed: string, whole = false): Check<number> {
  const holds = (value: number): boolean => value >= least && value <= most && (!whole || Number.isInteger(value));
  return taking({ least, most, whole }, numberWhere(allowed, holds));
}

export const integer = (least: number, most: number): Check<number> =>
  between(least, most, `a whole number from ${least} to ${most}`, true);

const bitRange = integer(-0x80000000, 0xffffffff);
/** 32 bits. JavaScript's bit operators give them as a signed number, which is accepted. */
export const bits: Check<number> = (value, path) => bitRange(value, path) >>> 0;

export const boolean: Check<boolean> = (value, path) =>
  typeof value === 'boolean' ? value : wrongType(path, 'true or false', value);

export const text: Check<string> = (value, path) =>
  typeof value === 'string' ? value : wrongType(path, 'a string', value);

export const anything: Check<unknown> = (value) => value;

export function callable<T>(value: T, path: string): T {
  return typeof value === 'function' ? value : wrongType(path, 'a function', value);
}

export function oneOf<const T extends string>(choices: readonly T[]): Check<T> {
  const allowed = `one of ${choices.map((choice) => `'${choice}'`).join(', ')}`;
  return taking({ choices }, (value, path) => {
    if (choices.includes(value as T)) return value as T;
    return typeof value === 'string' ? outOfRange(path, allowed, value) : wrongType(path, allowed, value);
  });
}

export function listOf<T>(check: Check<T>, least = 0, most = Number.POSITIVE_INFINITY): Check<readonly T[]> {
  return taking({ least, most, item: check }, (value, path) => {
    if (!isList(value)) return wrongType(path, 'an array', value);
    if (value.length < least) outOfRange(path, `an array of ${least === most ? '' : 'at least '}${least}`, value);
    if (value.length > most) outOfRange(path, `an array of ${least === most ? '' : 'at most '}${most}`, value);
    return Object.freeze(Array.from(value, (item, index) => check(item, `${path}[${index}]`)));
  });
}

export const either = <T>(first: Check<T>, isSecond: (value: unknown) => boolean, second: Check<T>): Check<T> =>
  taking({ any: [first, second] }, (value, path) => (isSecond(value) ? second : first)(value, path));

/** Levenshtein's distance, without regard to case. */
function editDistance(a: string, b: string): number {
  const target = [...b.toLowerCase()];
  let previous = Array.from({ length: target.length + 1 }, (_, j) => j);
  for (const letter of a.toLowerCase()) {
    const row = [previous[0] + 1];
    target.forEach((other, j) => {
      row.push(Math.min(row[j] + 1, previous[j + 1] + 1, previous[j] + (letter === other ? 0 : 1)));
    });
    previous = row;
  }
  return previous[target.length];
}

export function unknownKey(path: string, key: string, known: readonly string[]): never {
  const short = key.slice(0, LONGEST_QUOTE);
  const [nearest] = [...known].sort((a, b) => editDistance(short, a) - editDistance(short, b));
  const hint = nearest && editDistance(short, nearest) <= 2 ? ` Did you mean '${nearest}'?` : '';
  throw new TypeError(`${path} has an unknown key ${describe(key)}.${hint} The keys allowed are ${known.join(', ')}.`);
}

/** An object with the `required` keys, any of the `optional` ones and no others. */
export function record<R extends Checks, O extends Checks>(
  required: R,
  optional: O,
): Check<Checked<R> & Partial<Checked<O>>> {
  const fields = Object.entries({ ...required, ...optional }).map(([key, check]) => ({
    key,
    check,
    suffix: `.${key}`,
    isRequired: key in required,
  }));
  const requiredFields = fields.filter(({ isRequired }) => isRequired);
  const byKey = new Map(fields.map((field) => [field.key, field]));
  return taking({ required, optional }, (value, path) => {
    if (!isRecord(value)) return wrongType(path, 'an object', value);
    const given = Object.keys(value).map((key) => byKey.get(key) ?? unknownKey(path, key, [...byKey.keys()]));
    const result: Record<string, unknown> = {};
    for (const { key, check, suffix } of requiredFields) result[key] = check(value[key], path + suffix);
    for (const { key, check, suffix, isRequired } of given) {
      const member = isRequired ? undefined : value[key];
      if (isGiven(member)) result[key] = check(member, path + suffix);
    }
    return Object.freeze(result) as Checked<R> & Partial<Checked<O>>;
  });
}

/** A record whose `type` says which required and optional keys it has. */
export function typed<Type, T>(
  allowed: string,
  types: Readonly<Record<string, Type>>,
  fieldsOf: (type: Type, name: string) => [Checks, Checks],
): Check<T> {
  const names = Object.keys(types);
  const type = oneOf(names);
  const any = names.map((name) => {
    const [required, optional] = fieldsOf(types[name], name);
    return record({ type: oneOf([name]), ...required }, optional) as Check<T>;
  });
  return taking({ any }, (value, path) => {
    if (!isRecord(value)) return wrongType(path, allowed, value);
    return any[names.indexOf(type(value.type, `${path}.type`))](value, path);
  });
}
