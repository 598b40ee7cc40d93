import { defineConfig } from 'vitest/config';

// Apart from `npm test`, because it rebuilds `dist` and needs the registry.
export default defineConfig({
  test: { include: ['test/package/*.check.ts'], testTimeout: 120_000, hookTimeout: 300_000, maxWorkers: 2 },
});
