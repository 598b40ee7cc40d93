/** Compiles the manual's snippets against the built package's types, and runs them. */
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { loadScene } from 'kuula/scene';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { browserTests, eventually } from '../browser/browser.ts';
import { serveFolder } from '../support/site.ts';
import { BLOCKS, blocksIn, PROGRAMS, promisedLines } from './snippets.ts';

const IMPORTS = {
  ...Object.fromEntries(
    ['2d', '3d', 'canvas', 'three'].map((to) => [`kuula/${to}`, `/node_modules/kuula/dist/${to}.js`]),
  ),
  three: '/node_modules/three/build/three.module.js',
};
/** For the programs of a page of the manual that shows no HTML of its own. */
const PLAIN_HTML = `<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
<script type="module" src="main.js"></script>`;

const sourceOf = (language) => (language === 'tsx' ? 'main.tsx' : 'main.ts');
const needsBrowser = ({ code }) => code.includes('document.');
const browserTest = browserTests('the manual');
let project: string;
let site: Awaited<ReturnType<typeof serveFolder>>;
let compiled: ReturnType<typeof node>;

const node = (...args) => spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8' });

beforeAll(async () => {
  project = mkdtempSync(join(tmpdir(), 'kuula-manual-'));
  const write = (name, text) => writeFileSync(join(project, name), text);
  mkdirSync(join(project, 'node_modules'));
  for (const [name, target] of Object.entries({
    kuula: '.',
    three: 'node_modules/three',
    react: 'node_modules/react',
    '@react-three': 'node_modules/@react-three',
    '@types': 'node_modules/@types',
  })) {
    symlinkSync(resolve(target), join(project, 'node_modules', name), 'junction');
  }
  cpSync('examples', join(project, 'examples'), { recursive: true });
  for (const { page, folder, code, language } of PROGRAMS) {
    mkdirSync(join(project, folder));
    write(`${folder}/${sourceOf(language)}`, code);
    const html = blocksIn('html').find((block) => block.page === page)?.code ?? PLAIN_HTML;
    write(`${folder}/index.html`, html);
  }
  const compilerOptions = {
    strict: true,
    jsx: 'react-jsx',
    module: 'nodenext',
    target: 'es2022',
    types: ['node'],
    skipLibCheck: true,
  };
  write('favicon.ico', '');
  write('package.json', '{ "type": "module" }');
  write(
    'tsconfig.json',
    JSON.stringify({
      compilerOptions,
      files: PROGRAMS.map(({ folder, language }) => `${folder}/${sourceOf(language)}`),
    }),
  );
  compiled = node(resolve('node_modules/typescript/bin/tsc'));
  site = await serveFolder(project);
}, 120_000);

afterAll(async () => {
  await site?.close();
  rmSync(project, { recursive: true, force: true });
});

test('every block is in a language that is known here', () => {
  const known = blocksIn('ts', 'tsx', 'js', 'html', 'json', 'sh', 'text');
  expect(BLOCKS.filter((block) => !known.includes(block))).toEqual([]);
});

test('the programs compile under strict TypeScript', () => {
  expect(PROGRAMS.length).toBeGreaterThan(0);
  expect(compiled).toMatchObject({ stdout: '', status: 0 });
});

for (const program of PROGRAMS) {
  const { place, folder, code } = program;
  if (needsBrowser(program)) {
    browserTest(`the program at ${place} draws a picture that moves`, async (page) => {
      // Frames pass only when they are asked for, so the motion cannot be over before the first picture.
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(60_000);
      await page.goto(`${site.address}/${folder}/`);
      await page.clock.runFor(50);
      const first = await page.screenshot();
      await page.clock.runFor(500);
      await eventually(async () => first.equals(await page.screenshot())).toBe(false);
    });
    continue;
  }
  // In Node, React Three Fiber loads three.js in a way that it warns of.
  const quiet = program.language === 'tsx' ? ['--no-deprecation'] : [];
  test(`the program at ${place} prints what it says`, () => {
    const { stdout, stderr, status } = node(...quiet, `${folder}/main.js`);
    expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
    for (const line of promisedLines(code)) expect(stdout).toMatch(line);
  });
}

test.for(blocksIn('json'))('the scene at $place loads', ({ code }) => {
  expect(loadScene(code).bodies).toHaveLength(JSON.parse(code).bodies.length);
});

// `kuula view` runs until it is stopped, and has tests of its own.
const commands = blocksIn('sh').flatMap(
  ({ code }) => code.match(/(?<=^(npx )?kuula )(run|convert|marbles) .*/gm) ?? [],
);
test.for(commands)('kuula %s succeeds', (command) => {
  expect(node(resolve('dist/cli.js'), ...command.split(' ')).status).toBe(0);
});
