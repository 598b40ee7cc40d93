/** Bundles the entries that package.json exports, and the command, into `dist`, with their types beside them. */
import { execSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { build } from 'rolldown';

const ENTRIES = {
  '2d': 'src/2d.ts',
  '3d': 'src/3d.ts',
  scene: 'src/scene/index.ts',
  canvas: 'src/canvas/index.ts',
  three: 'src/three/index.ts',
  cli: 'src/cli/main.ts',
};

rmSync('dist', { recursive: true, force: true });
await build({
  input: Object.fromEntries(Object.entries(ENTRIES).filter(([, file]) => existsSync(file))),
  external: (id) => !id.endsWith('.ts'),
  platform: 'neutral',
  output: { dir: 'dist', chunkFileNames: 'chunks/[name].js', comments: { jsdoc: false }, minifyInternalExports: false },
});
if (!process.argv.includes('--no-types')) execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });
