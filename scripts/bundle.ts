/** Bundles the entries that package.json exports, and the command, into `dist`, with their types and the playground. */
import { execSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { build } from 'rolldown';
import { build as buildPages } from 'vite';

const ENTRIES = {
  '2d': 'src/2d.ts',
  '3d': 'src/3d.ts',
  scene: 'src/scene/index.ts',
  canvas: 'src/canvas/index.ts',
  three: 'src/three/index.ts',
  cli: 'src/cli/main.ts',
};

/** Bundled with its licence, so that a browser can load the engine with no bundler and no import map. */
const INLINED = 'earcut';
const NOTICE = `/*! Includes ${INLINED}.\n\n${readFileSync(`node_modules/${INLINED}/LICENSE`, 'utf8')}*/`;
const isInlined = (id: string): boolean =>
  id === INLINED || id.replaceAll('\\', '/').includes(`/node_modules/${INLINED}/`);

rmSync('dist', { recursive: true, force: true });
await build({
  input: ENTRIES,
  external: (id) => !id.endsWith('.ts') && !isInlined(id),
  platform: 'neutral',
  output: {
    banner: ({ moduleIds }) => (moduleIds.some(isInlined) ? NOTICE : ''),
    dir: 'dist',
    chunkFileNames: 'chunks/[name].js',
    comments: { jsdoc: false },
    minifyInternalExports: false,
  },
});
if (!process.argv.includes('--no-types')) execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });
await buildPages({ configFile: 'playground/vite.config.ts', logLevel: 'warn' });
