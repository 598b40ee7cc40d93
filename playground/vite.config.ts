import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { notices } from '../scripts/notices.ts';

/** The glTF library names these in a class for Node, which is not used. */
const external = ['node:fs', 'node:path'];

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  // So that the built files work from any folder of any server.
  base: './',
  worker: {
    format: 'es',
    // `build.license` leaves out the libraries that only a worker uses.
    rolldownOptions: { external, output: { postBanner: ({ moduleIds }) => notices(moduleIds) } },
  },
  build: {
    outDir: '../dist/playground',
    emptyOutDir: true,
    license: { fileName: 'licenses.md' },
    rolldownOptions: { external },
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
  },
});
