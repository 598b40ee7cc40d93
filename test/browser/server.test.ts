import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import type { Server } from 'node:http';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serve } from '../../src/cli/server.ts';

const root = mkdtempSync(join(tmpdir(), 'kuula-view-'));
const [pages, scene] = [join(root, 'pages'), join(root, 'scene.json')];
let server: Server;

beforeAll(async () => {
  mkdirSync(pages);
  writeFileSync(join(pages, 'index.html'), 'the page');
  writeFileSync(join(root, 'other.txt'), 'not to be served');
  writeFileSync(scene, 'first');
  server = await serve(scene, 0, pages);
});
afterAll(() => {
  server.close();
  rmSync(root, { recursive: true });
});

const ask = (path, options) =>
  new Promise((resolve, reject) => {
    const target = { host: '127.0.0.1', port: server.address().port, path, agent: false, ...options };
    request(target, async (response) => resolve([response.statusCode, await text(response)]))
      .on('error', reject)
      .end();
  });

test('it listens on loopback, and serves the page and the file as it is now', async () => {
  expect(server.address().address).toBe('127.0.0.1');
  expect([await ask('/'), await ask('/scene.json')]).toEqual([
    [200, 'the page'],
    [200, 'first'],
  ]);
  writeFileSync(scene, 'second');
  expect(await ask('/scene.json')).toEqual([200, 'second']);
});

test('it serves no other file, no other site and no other method', async () => {
  for (const path of ['/other.txt', '/../other.txt', '/%2e%2e/other.txt', '/%']) expect((await ask(path))[0]).toBe(404);
  expect((await ask('/scene.json', { headers: { host: 'example.invalid' } }))[0]).toBe(403);
  expect((await ask('/scene.json', { method: 'PUT' }))[0]).toBe(405);
});

test('it says plainly why it cannot start', async () => {
  await expect(serve(join(root, 'none.json'), 0, pages)).rejects.toThrow(/^Cannot read .*none\.json: no such file/);
  await expect(serve(root, 0, pages)).rejects.toThrow('it is a directory');
  await expect(serve(scene, server.address().port, pages)).rejects.toThrow(
    /^Cannot listen on port \d+: address already in use/,
  );
  await expect(serve(scene, 0, root)).rejects.toThrow('has not been built');
});
