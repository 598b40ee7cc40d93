// What can be chosen about a scene, described once for both the control panel and the address.

export type Value = number | string | boolean;

export interface Setting<V extends Value = Value> {
  readonly label: string;
  readonly initial: V;
  readonly range?: { readonly min: number; readonly max: number; readonly step: number };
  /** Each value by its label. */
  readonly options?: Readonly<Record<string, V>>;
}

export type Settings = Readonly<Record<string, Setting>>;

export type Values<S extends Settings = Settings> = { -readonly [Name in keyof S]: S[Name]['initial'] };

export function slider(label: string, initial: number, min: number, max: number, step = 1): Setting<number> {
  return { label, initial, range: { min, max, step } };
}

export function choice<const V extends Value>(
  label: string,
  initial: NoInfer<V>,
  options: Record<string, V>,
): Setting<V> {
  return { label, initial, options };
}

export function toggle(label: string, initial = false): Setting<boolean> {
  return { label, initial };
}

export function solver(initial: 'fast' | 'exact'): Setting<'fast' | 'exact'> {
  return choice('Solver', initial, { Fast: 'fast', Exact: 'exact' });
}

export function initialValues<S extends Settings>(settings: S): Values<S> {
  return Object.fromEntries(Object.entries(settings).map(([name, { initial }]) => [name, initial])) as Values<S>;
}
