import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { write } from '../../src/cli/output.ts';
import { CLI, expectFailure, folder, kuula, start } from './command.ts';

const PYRAMID = 'examples/pyramid-2d.json';
const BRIEF = ['run', PYRAMID, '--seconds', '1'];
const ENDLESS = ['run', PYRAMID, '--seconds', '1e9'];

function expectUntouched(at) {
  expect(fs.readdirSync(at())).toEqual(['out.csv']);
  expect(fs.readFileSync(at('out.csv'), 'utf8')).toBe('old');
}

test('a bad scene leaves the old output as it was', () => {
  const at = folder({ 'out.csv': 'old' });
  expectFailure(
    kuula(['run', '-', '--seconds', '1', '--out', at('out.csv')], { input: '{' }),
    'standard input: Line 1',
  );
  expectUntouched(at);
});

test('a failure in the middle of a run leaves the old output as it was', async () => {
  const at = folder({ 'out.csv': 'old' });
  function* failing() {
    yield 'half';
    throw new Error('midway');
  }
  await expect(write(failing(), at('out.csv'))).rejects.toThrow('midway');
  expectUntouched(at);
});

test('the scene is never overwritten', () => {
  const at = folder({ 'out.csv': 'old' });
  expectFailure(kuula(['run', at('out.csv'), '--seconds', '1', '--out', `${at()}/./out.csv`]), 'would overwrite');
  expectUntouched(at);
});

test('a target that cannot be written is refused before the run', () => {
  const at = folder();
  expectFailure(kuula([...ENDLESS, '--out', at('no/out.csv')]), 'out.csv: no such file or directory.');
  expectFailure(kuula([...ENDLESS, '--out', at()]), 'Cannot write');
  expect(fs.readdirSync(at())).toEqual([]);
});

describe.skipIf(process.platform === 'win32')('on Unix', () => {
  test.each(['SIGINT', 'SIGTERM'])('%s leaves the old output as it was', async (signal) => {
    const at = folder({ 'out.csv': 'old' });
    const { child, ended } = start([...ENDLESS, '--out', at('out.csv')]);
    await vi.waitFor(() => expect(fs.readdirSync(at())).toHaveLength(2), 60_000);
    child.kill(signal);
    expectFailure(await ended, 'Interrupted');
    expect((await ended).signal).toBe(signal);
    expectUntouched(at);
  });

  test('a closed pipe ends the run', async () => {
    const { child, ended } = start(ENDLESS);
    await once(child.stdout, 'data');
    child.stdout.destroy();
    expectFailure(await ended, 'the output was closed');
  });

  test('running out of room leaves the old output as it was', () => {
    const at = folder({ 'out.csv': 'old' });
    const limited = ['-c', 'ulimit -f 8 && exec "$@"', 'sh', process.execPath, CLI];
    expectFailure(
      spawnSync('sh', [...limited, ...ENDLESS, '--out', at('out.csv')], { encoding: 'utf8' }),
      'file too large',
    );
    expectUntouched(at);
  });

  test.skipIf(process.getuid?.() === 0)('a read-only file is not replaced', () => {
    const at = folder({ 'out.csv': 'old' });
    fs.chmodSync(at('out.csv'), 0o444);
    expectFailure(kuula([...BRIEF, '--out', at('out.csv')]), 'permission denied');
    expectUntouched(at);
  });

  test('a link is written through, and its file keeps its permissions', () => {
    const at = folder({ 'out.csv': 'old' });
    fs.chmodSync(at('out.csv'), 0o600);
    fs.symlinkSync('out.csv', at('link.csv'));
    kuula([...BRIEF, '--out', at('link.csv')]);
    expect(fs.readFileSync(at('out.csv'), 'utf8')).toMatch(/^time,body/);
    expect(fs.statSync(at('out.csv')).mode & 0o777).toBe(0o600);
    expect(fs.readlinkSync(at('link.csv'))).toBe('out.csv');
  });

  test('a named pipe is written no faster than it is read', async () => {
    const pipe = folder()('pipe');
    spawnSync('mkfifo', [pipe]);
    const size = 2 ** 16;
    let [made, read, lead] = [0, 0, 0];
    function* chunks() {
      for (; made < 200 * size; made += size) {
        lead = Math.max(lead, made - read);
        yield 'x'.repeat(size);
      }
    }
    const written = write(chunks(), pipe);
    for await (const chunk of fs.createReadStream(pipe)) read += chunk.length;
    await written;
    expect(read).toBe(200 * size);
    expect(lead).toBeLessThan(20 * size);
  });
});
