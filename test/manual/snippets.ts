/** Reads the code out of the manual. */
import { readdirSync, readFileSync } from 'node:fs';

const docs = readdirSync('docs').filter((name) => name.endsWith('.md'));
export const PAGES = ['README.md', 'examples/README.md', ...docs.map((name) => `docs/${name}`)];

export const BLOCKS = PAGES.flatMap((page) => {
  const text = readFileSync(page, 'utf8');
  return Array.from(text.matchAll(/^ *```(\w*)\r?\n(.*?)^ *```/gms), ({ 1: language, 2: code, index }) => ({
    page,
    place: `${page}:${text.slice(0, index).split('\n').length}`,
    language,
    code,
  }));
});

export const blocksIn = (...languages) => BLOCKS.filter(({ language }) => languages.includes(language));

/** A block that starts with an import begins a program. Any other continues the one before it on its page. */
export const PROGRAMS = [];
for (const block of blocksIn('ts', 'tsx', 'js')) {
  const last = PROGRAMS.at(-1);
  if (last?.page === block.page && !block.code.startsWith('import ')) last.code += block.code;
  else PROGRAMS.push({ ...block, folder: block.place.replace(/\W/g, '-') });
}

/**
 * What a program says that it prints, as patterns for whole lines. `console.log(x); // 0.45…` promises a line that
 * starts with 0.45, and with no ellipsis the line is just that.
 */
export function promisedLines(code) {
  return Array.from(
    code.matchAll(/console\.log\(.*\); \/\/ (-?\d+(?:\.\d+)?|true|false)(…?)/g),
    ([, value, more]) => new RegExp(`^${value.replace('.', '\\.')}${more ? '' : '$'}`, 'm'),
  );
}
