import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bundle } from '../support/bundle.ts';

const SHELLS = { JavaScriptCore: 'jsc', SpiderMonkey: 'gjs' };
const folder = mkdtempSync(join(tmpdir(), 'kuula-engines-'));
let [script, reference] = ['', null];

function traceIn(shell, backend) {
  const file = join(folder, 'trace.js');
  writeFileSync(file, `${script}\n(globalThis.print ?? console.log)(JSON.stringify(program.trace('${backend}')));`);
  const { stdout, stderr, status } = spawnSync(shell, [file], { encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
  return JSON.parse(stdout);
}

beforeAll(async () => {
  script = await bundle(new URL('trace.ts', import.meta.url));
  reference = traceIn(process.execPath, 'wasm');
}, 120_000);
afterAll(() => rmSync(folder, { recursive: true }));

test('both back ends give the same hashes, on every shape and joint', () => {
  expect(reference.backend).toBe('wasm');
  expect(new Set(Object.values(reference.runs).flat()).size).toBe(32);
  expect(traceIn(process.execPath, 'js')).toEqual({ ...reference, backend: 'js' });
});

for (const [engine, shell] of Object.entries(SHELLS)) {
  const missing = spawnSync(shell, ['--help']).error !== undefined;
  if (missing)
    process.stderr.write(`\nSKIPPED the comparison with ${engine}: ${shell} was not found. Run .ci/engines.\n`);
  test.skipIf(missing).each(['wasm', 'js'])(
    `${engine} gives the hashes that V8 does, on the %s back end`,
    (backend) => {
      expect(traceIn(shell, backend)).toEqual({ ...reference, backend });
    },
  );
}
