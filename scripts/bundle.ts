/** Bundles the entries that package.json exports, and the command, into `dist`, with their types and the playground. */
import { execSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { build, type OutputOptions, type Plugin } from 'rolldown';
import { build as buildPages } from 'vite';
import { notices } from './notices.ts';

const ENTRIES = {
  '2d': 'src/2d.ts',
  '3d': 'src/3d.ts',
  scene: 'src/scene/index.ts',
  canvas: 'src/canvas/index.ts',
  three: 'src/three/index.ts',
  decompose: 'src/decompose.ts',
  gltf: 'src/gltf/index.ts',
  tiled: 'src/tiled/index.ts',
  svg: 'src/svg/index.ts',
  react: 'src/react/index.ts',
  cli: 'src/cli/main.ts',
};

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Any other library is bundled, so that a browser can load the entries with no bundler. */
const isExternal = (id: string): boolean => id.startsWith('node:') || id in dependencies || id in peerDependencies;

/**
 * Less text is quicker to parse, and one character beyond ASCII makes an engine scan the whole file the slow way.
 * Functions keep their names, for stack traces and profiles.
 */
const QUICK_TO_PARSE: OutputOptions['minify'] = {
  compress: { target: 'es2022', keepNames: { function: true, class: true } },
  mangle: { toplevel: false },
  codegen: { asciiOnly: true, legalComments: 'inline' },
};

/** Node prints the line that threw, so each declaration gets a line of its own. A file ends by naming its sources. */
const breakLines: Plugin = {
  name: 'break-lines',
  generateBundle(_, files): void {
    for (const file of Object.values(files)) {
      if (file.type !== 'chunk') continue;
      const ends = this.parse(file.code).body.map(({ end }) => end);
      const lines = [0, ...ends].map((start, i) => file.code.slice(start, ends[i]));
      const sources = Object.entries(file.modules)
        .map(([id, { renderedLength }]) => (renderedLength > 0 ? relative('.', id).replaceAll(sep, '/') : ''))
        .filter((path) => path.startsWith('src/'));
      file.code = [...lines, ...sources.map((path) => `// ${path}`), ''].join('\n');
    }
  },
};

rmSync('dist', { recursive: true, force: true });
await build({
  input: ENTRIES,
  external: isExternal,
  platform: 'neutral',
  resolve: { mainFields: ['module', 'main'] },
  plugins: [breakLines],
  output: {
    // Frameworks that render on a server take a module with this mark to the browser.
    banner: ({ name, moduleIds }) => (name === 'react' ? "'use client';\n" : '') + notices(moduleIds),
    dir: 'dist',
    chunkFileNames: 'chunks/[name].js',
    comments: { jsdoc: false },
    minifyInternalExports: false,
    minify: QUICK_TO_PARSE,
    // Each file that an entry loads costs a request.
    codeSplitting: {
      groups: [{ name: 'checks', test: /src[\\/](checks[\\/](checks|vectors)|shapes[\\/]limits|math[\\/]vec)\.ts$/ }],
    },
  },
});
if (!process.argv.includes('--no-types')) execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });
await buildPages({ configFile: 'playground/vite.config.ts', logLevel: 'warn' });
