// Starts engines in pages of Chromium, and calls the tasks in worker/racing.ts.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Browser } from 'playwright-core';
import { build } from 'rolldown';
import { launchChromium } from '../scripts/chromium.ts';
import type { Host, Racer } from './commands/command.ts';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** These find their WebAssembly or their workers by their own file's address, so they are left where they are. */
const IMPORTS = {
  'box2d3-wasm': '/peers/box2d3-wasm/build/dist/es/entry.mjs',
  '@babylonjs/havok': '/peers/@babylonjs/havok/lib/esm/HavokPhysics_es.js',
  'jolt-physics/wasm-compat-multithread': '/peers/jolt-physics/dist/jolt-physics.multithread.wasm-compat.js',
};
const PAGE = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
const TYPES: Record<string, string> = { '': 'text/html', '.wasm': 'application/wasm' };
/** Isolation gives a page fine timers, and Box2D and Jolt their SIMD builds. */
const ISOLATION = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

function openPage(browser: Browser, origin: string): Racer {
  // Each context has a process of its own.
  const opening = browser.newPage().then(async (page) => {
    await page.goto(origin);
    return page;
  });
  return {
    call: async (task, ...parameters) =>
      (await opening).evaluate(async ([url, name, values]) => (await import(url)).racingTasks[name](...values), [
        '/page/racing.js',
        task,
        parameters,
      ] as [string, string, unknown[]]),
    stop: async () => (await opening).close(),
  };
}

export async function chromiumHost(dist: string, against?: string): Promise<Host> {
  const output = { dir: here('dist/page'), chunkFileNames: '[name].js' };
  const external = [...Object.keys(IMPORTS), /^node:/];
  await build({ input: { racing: here('worker/racing.ts') }, platform: 'browser', external, output });
  const folders: Record<string, string> = {
    kuula: dist,
    ...(against && { against }),
    page: output.dir,
    peers: here('node_modules'),
  };
  const server = createServer(async (request, response) => {
    const [, folder, ...path] = new URL(request.url ?? '', 'http://localhost').pathname.split('/');
    const content = Object.hasOwn(folders, folder)
      ? await readFile(join(folders[folder], ...path)).catch(() => null)
      : PAGE;
    const type = TYPES[extname(path.join('/'))] ?? 'text/javascript';
    response.writeHead(content ? 200 : 404, { ...ISOLATION, 'content-type': type }).end(content);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const browser = await launchChromium();
  return {
    name: `Chromium ${browser.version()}`,
    builds: { kuula: '/kuula', against: '/against' },
    start: () => openPage(browser, `http://127.0.0.1:${(server.address() as AddressInfo).port}`),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
