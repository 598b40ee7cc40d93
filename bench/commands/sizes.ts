import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';
import type { Dimensions } from '../../scenes/types.ts';
import { failed, failure } from '../attempt.ts';
import type { Builds } from '../engines/engine.ts';
import { inProcess } from '../processes.ts';
import { median, sum } from '../statistics.ts';
import { figure, paragraphs, reasons, table } from '../table.ts';
import { DIMENSIONS, type Options, type Report } from './command.ts';

interface Manifest {
  exports: Record<string, string | { default: string }>;
  peerDependencies?: Record<string, string>;
}

interface EntrySize {
  entry: string;
  /** Bytes. */
  minified?: number;
  gzipped?: number;
  /** Milliseconds from the import to the end of the first step. */
  firstStep?: number;
  reason?: string;
}

/** An entry with every chunk and dependency that it imports. */
async function weigh(input: string, external: string[]): Promise<{ minified: number; gzipped: number }> {
  if (!existsSync(input)) throw new Error(`${input} has not been built`);
  const { output } = await build({ input, external, write: false, logLevel: 'silent', output: { minify: true } });
  const files = output.map((file) => Buffer.from(file.type === 'chunk' ? file.code : file.source));
  return {
    minified: sum(files.map((file) => file.length)),
    gzipped: sum(files.map((file) => gzipSync(file, { level: 9 }).length)),
  };
}

async function timeFirstStep(dimensions: Dimensions, builds: Builds): Promise<Partial<EntrySize>> {
  const times: number[] = [];
  while (times.length < 5) {
    const start = await inProcess('kuula', dimensions, builds, async (worker) => ({
      time: await worker.call('firstStep'),
    }));
    if (failed(start)) return start;
    times.push(start.time);
  }
  return { firstStep: median(times) };
}

export async function sizes({ dist, host }: Options): Promise<Report> {
  const manifest: Manifest = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  const rows: EntrySize[] = [];
  for (const [path, target] of Object.entries(manifest.exports)) {
    if (typeof target === 'string') continue;
    const dimensions = DIMENSIONS.find((each) => path === `./${each}d`);
    const external = Object.keys(manifest.peerDependencies ?? {});
    rows.push({
      entry: `kuula${path.slice(1)}`,
      ...(await weigh(join(dist, basename(target.default)), external).catch(failure)),
      ...(dimensions && (await timeFirstStep(dimensions, host.builds))),
    });
  }
  const lines = rows.map(({ entry, minified, gzipped, firstStep }) => [
    entry,
    ...[minified && minified / 1000, gzipped && gzipped / 1000, firstStep].map(figure),
  ]);
  return {
    data: rows,
    text: paragraphs(
      table(['Entry', 'Minified, kB', 'Gzipped, kB', 'Import to first step, ms'], lines),
      reasons(rows.flatMap(({ entry, reason }) => (reason ? { engine: 'Kuula', subject: entry, reason } : []))),
    ),
  };
}
