/**
 * Names the variables of printed JavaScript. Names are most of what such code costs once it is compressed, so values that
 * play the same part in repeated code get the same name, and the repeat becomes one of text. A minifier keeps that, because
 * it renames variables by the order of their declaration.
 */
import { findRepeats, type Token } from './repeats.ts';
import type { Life } from './variables.ts';

/** A function in whose text `$0`, `$1` and so on stand for values, and `DECLARATION` for the declaring of their variables. */
export interface Draft {
  readonly text: string;
  readonly lives: readonly Life[];
  /** How many variables a minifier will count before these. It may be 0 where the functions all have as many. */
  readonly parameters: number;
}

export const DECLARATION = '#';

interface Value extends Life {
  readonly draft: Draft;
  /** The values that are to share its variable, and itself. */
  group: Value[];
  mentions: number;
  variable: number;
}

const clash = (a: Value, b: Value): boolean => a.draft === b.draft && a.from < b.to && b.from < a.to;

/** The pairs of values that stand in the same place of a repeat. Those that do so most, and in the longest, come first. */
function counterparts(tokens: readonly Token[], values: readonly Value[]): Value[][] {
  const weights = new Map<number, number>();
  for (const { earlier, later, length } of findRepeats(tokens)) {
    for (let i = 0; i < length; i++) {
      const [a, b] = [tokens[earlier + i], tokens[later + i]];
      if (typeof a !== 'number' || typeof b !== 'number') continue;
      const pair = a * values.length + b;
      weights.set(pair, (weights.get(pair) ?? 0) + Math.sqrt(length));
    }
  }
  return [...weights]
    .sort((a, b) => b[1] - a[1])
    .map(([pair]) => [values[Math.floor(pair / values.length)], values[pair % values.length]]);
}

function joinGroups({ group }: Value, { group: other }: Value): void {
  if (group === other || group.some((a) => other.some((b) => clash(a, b)))) return;
  group.push(...other);
  for (const value of other) value.group = group;
}

/** The most mentioned groups choose first, and each takes the first variable that is free wherever it needs one. */
function allotVariables(values: readonly Value[]): void {
  const groups = [...new Set(values.map(({ group }) => group))].map((group) => ({
    group,
    mentions: group.reduce((sum, value) => sum + value.mentions, 0),
  }));
  const allotted = new Map<Draft, Value[]>(values.map(({ draft }) => [draft, []]));
  for (const { group } of groups.sort((a, b) => b.mentions - a.mentions)) {
    const taken = new Set<number>();
    for (const value of group) {
      for (const other of allotted.get(value.draft) ?? []) if (clash(value, other)) taken.add(other.variable);
    }
    let variable = Math.max(...group.map(({ draft }) => draft.parameters));
    while (taken.has(variable)) variable++;
    for (const value of group) {
      value.variable = variable;
      allotted.get(value.draft)?.push(value);
    }
  }
}

/** The sources of functions that will stand together in this order. */
export function nameVariables(drafts: readonly Draft[]): string[] {
  const values: Value[] = [];
  const firsts = drafts.map((draft) => {
    const own = draft.lives.map((life): Value => ({ ...life, draft, group: [], mentions: 0, variable: 0 }));
    return values.push(...own) - own.length;
  });
  const tokens = drafts.flatMap(({ text }, i) =>
    (text.replace(/\s/g, '').match(/\$?\d+|[^$\d]+/g) ?? []).map((token) =>
      token.startsWith('$') ? firsts[i] + Number(token.slice(1)) : token,
    ),
  );
  for (const value of values) value.group.push(value);
  for (const token of tokens) if (typeof token === 'number') values[token].mentions++;
  for (const [a, b] of counterparts(tokens, values)) joinGroups(a, b);
  allotVariables(values);
  return drafts.map(({ text, lives, parameters }, i) => {
    const variables = lives.map((_, value) => values[firsts[i] + value].variable);
    const names = Array.from({ length: Math.max(...variables) + 1 - parameters }, (_, k) => `v${parameters + k}`);
    return text
      .replace(DECLARATION, names.length > 0 ? `let ${names.join(', ')};` : '')
      .replace(/\$(\d+)/g, (_, value) => `v${variables[value]}`);
  });
}
