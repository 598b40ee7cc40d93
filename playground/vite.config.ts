import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  // So that the built files work from any folder of any server.
  base: './',
  worker: { format: 'es' },
  build: {
    outDir: '../dist/playground',
    emptyOutDir: true,
    license: { fileName: 'licenses.md' },
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
    // The glTF library names these in a class for Node, which is not used.
    rolldownOptions: { external: ['node:fs', 'node:path'] },
  },
});
