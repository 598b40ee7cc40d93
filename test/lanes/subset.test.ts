/** What is compiled with AssemblyScript gives JavaScript's result, or fails the build with its file and line. */
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { transformSync } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { build } from '../../scripts/assemblyscript/checked.ts';
import { compile, readArrays } from '../../scripts/assemblyscript/compile.ts';
import { Reach } from '../../scripts/assemblyscript/reach.ts';

const own = (name) => readFileSync(new URL(`../../scripts/assemblyscript/${name}`, import.meta.url), 'utf8');

function lower(text, names) {
  const folder = mkdtempSync(join(tmpdir(), 'kuula-'));
  writeFileSync(join(folder, 'code.ts'), text);
  const reach = new Reach(pathToFileURL(`${folder}/`), new Set());
  for (const name of names) reach.follow('code.ts', name);
  return reach
    .print()
    .set('entry.ts', `export { ${names} } from './code';\n${readArrays()}`)
    .set('runtime.ts', own('runtime.as'));
}

async function instantiate(text, names) {
  const imports = {
    env: { memory: new WebAssembly.Memory({ initial: 1 }) },
    host: { roomStart: 64, roomEnd: 4096, giveUp() {} },
  };
  return new WebAssembly.Instance(new WebAssembly.Module(await compile(lower(text, names))), imports).exports;
}

/** The bodies of functions of two integers, `a` and `b`, on which the two languages differ as they stand. */
const AWKWARD = [
  'return a / b;',
  'return a % b;',
  'return 1 / -a;',
  'return (a / b) | 0;',
  'let x = 1; x /= b; return x;',
  'let x = 2147483647; x += 1; return x;',
  'return 1 << (a + 27);',
  'return ~a & 1;',
  'return +(a < b) + +(a < 9);',
  'return Math.max(a, b, 0.5) + Math.round(-a / 2);',
  'let known = a > 0; known &&= b > 0; known ||= a === b; return +known;',
  'const whole = new Int32Array(1); const real = new Float64Array(1); real[0] = whole[0] = a; return real[0];',
  'const list = new Float64Array(13); list[a + 5] = b; return list[a + 5] + list[5] + +(a < (b > 0 ? 1 : -9));',
  'return 1 / Math.min(0, a / b) + 1 / Math.max(-a, 0);',
  'return ((a * 1e9) / b) | 0;',
  'const { inner: { share } } = new Outer(); return share / 2;',
];

test('awkward code gives the same numbers in WebAssembly as in JavaScript', async () => {
  const names = AWKWARD.map((_, i) => `f${i}`);
  const text = [
    'class Inner { share = 1; }',
    'class Outer { readonly inner = new Inner(); }',
    ...AWKWARD.map((body, i) => `export function f${i}(a: int, b: int): number { ${body} }`),
  ].join('\n');
  const exports = await instantiate(text, names);
  const plain = await import(`data:text/javascript,${encodeURIComponent(transformSync(text, { loader: 'ts' }).code)}`);
  const results = (module) => names.map((name) => [0, 7, -5].flatMap((a) => [0, 2, -3].map((b) => module[name](a, b))));
  expect(results(exports)).toEqual(results(plain));
});

test.each([
  ['return a >>> 0;', '>>> would keep the sign'],
  ['const c = new Int32Array(2); c[a++] += 1; return a;', 'worked out twice'],
  ['return [1, 2].map((x) => x).length;', 'only at the top of its file'],
  ['const [x] = pair; return x;', 'Only named members'],
])('%s is refused with its line', (body, reason) => {
  const text = `// A first line.\nexport function f(a: int): number {\n${body}\n}`;
  expect(() => lower(text, ['f'])).toThrow(new RegExp(`code.ts:3: .*${reason}`));
});

test('a fraction cannot be an index, and the compiler names the line', async () => {
  const text = `export function f(\n  a: number,\n): number {\n  return new Int32Array(2)[a];\n}`;
  await expect(compile(lower(text, ['f']))).rejects.toThrow(/f64.*i32[\s\S]*code\.ts\(4,/);
});

test('a checked build traps on an index out of range', async () => {
  build.checked = true;
  onTestFinished(() => {
    build.checked = false;
  });
  const { f } = await instantiate('export function f(a: int): number { return new Float64Array(3)[a + 1]; }', ['f']);
  expect([f(-1), f(1)]).toEqual([0, 0]);
  for (const index of [-2, 2]) expect(() => f(index)).toThrow(WebAssembly.RuntimeError);
});
