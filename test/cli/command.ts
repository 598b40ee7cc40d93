/** Runs the built command, as a user would. */
import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished } from 'vitest';

export const CLI = resolve('dist/cli.js');

export const kuula = (args, options) =>
  spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28, ...options });

/** Starts it without waiting. `ended` gives its status, signal and standard error. */
export function start(args) {
  const child = spawn(process.execPath, [CLI, ...args]);
  onTestFinished(() => void child.kill('SIGKILL'));
  let stderr = '';
  child.stderr.on('data', (text) => {
    stderr += text;
  });
  const ended = new Promise((done) => child.on('close', (status, signal) => done({ status, signal, stderr })));
  return { child, ended };
}

/** A folder for this test alone, with these files in it. Returns the function that gives a name's path there. */
export function folder(files = {}) {
  const path = mkdtempSync(join(tmpdir(), 'kuula-'));
  onTestFinished(() => rmSync(path, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(path, name), content);
  return (name = '') => join(path, name);
}

export function expectFailure({ status, stderr }, message) {
  expect(stderr).toMatch(/^kuula: [^\n]+\n$/);
  expect(stderr).toContain(message);
  expect(status).not.toBe(0);
}
