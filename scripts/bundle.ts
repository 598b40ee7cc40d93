/** Bundles the entries that package.json exports, and the command, into `dist`, with their types and the playground. */
import { execSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { build } from 'rolldown';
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

/** One character beyond ASCII makes an engine decode and scan the whole file the slow way. */
const escaped = (code: string): string =>
  code.replace(/[^\t-~]/g, (character) => {
    const digits = character.charCodeAt(0).toString(16);
    return digits.length > 2 ? `\\u${digits.padStart(4, '0')}` : `\\x${digits.padStart(2, '0')}`;
  });

rmSync('dist', { recursive: true, force: true });
await build({
  input: ENTRIES,
  external: isExternal,
  platform: 'neutral',
  plugins: [
    {
      name: 'ascii',
      generateBundle(_, files) {
        for (const file of Object.values(files)) if (file.type === 'chunk') file.code = escaped(file.code);
      },
    },
  ],
  resolve: { mainFields: ['module', 'main'] },
  output: {
    // Frameworks that render on a server take a module with this mark to the browser.
    banner: ({ name, moduleIds }) => (name === 'react' ? "'use client';\n" : '') + notices(moduleIds),
    dir: 'dist',
    chunkFileNames: 'chunks/[name].js',
    comments: { jsdoc: false },
    minifyInternalExports: false,
  },
});
if (!process.argv.includes('--no-types')) execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });
await buildPages({ configFile: 'playground/vite.config.ts', logLevel: 'warn' });
