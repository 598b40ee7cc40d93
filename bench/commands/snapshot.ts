import type { Dimensions } from '../../scenes/types.ts';
import { engines, enginesFor } from '../engines/index.ts';
import { EngineProcess } from '../processes.ts';
import { mean, median } from '../statistics.ts';
import { figure, table } from '../table.ts';
import type { RollbackTimes } from '../worker/rollback.ts';
import { DIMENSIONS, type Options, progress, type Report } from './command.ts';

/** In rollbacks. The engines take short turns, so that the machine's drift reaches all alike. */
const [WARM_UP, TURN] = [30, 8];
const TURNS = 15;

interface Row {
  dimensions: Dimensions;
  engine: string;
  /** Medians, in milliseconds. */
  snapshot: number;
  restore: number;
  /** Of the two together. It counts the calls that met a garbage collection or fresh pages of memory. */
  mean: number;
  bytes: number;
}

async function compare(dimensions: Dimensions, options: Options): Promise<Row[]> {
  const lanes = enginesFor(dimensions, options.engines ?? ['kuula', 'rapier']).flatMap((name) =>
    (name === 'kuula' ? [false, true] : [false]).map((reuse) => ({
      name,
      reuse,
      worker: new EngineProcess(),
      turns: [] as RollbackTimes[],
    })),
  );
  try {
    for (const { name, reuse, worker } of lanes) {
      progress(`${dimensions}D snapshots: ${name}`);
      await worker.call('load', name, { dimensions, builds: options.host.builds });
      await worker.call('rollBack', WARM_UP, reuse);
    }
    for (let turn = 0; turn < (options.rounds ?? TURNS); turn++) {
      for (const { reuse, worker, turns } of lanes) turns.push(await worker.call('rollBack', TURN, reuse));
    }
  } finally {
    await Promise.all(lanes.map(({ worker }) => worker.stop()));
  }
  return lanes.map(({ name, reuse, turns }) => {
    const [snapshots, restores] = [turns.flatMap((turn) => turn.snapshots), turns.flatMap((turn) => turn.restores)];
    return {
      dimensions,
      engine: engines[name].title + (reuse ? ', reusing buffers' : ''),
      snapshot: median(snapshots),
      restore: median(restores),
      mean: mean(snapshots) + mean(restores),
      bytes: turns[0].bytes,
    };
  });
}

const both = ({ snapshot, restore }: Row): number => snapshot + restore;

export async function snapshot(options: Options): Promise<Report> {
  const groups: Row[][] = [];
  for (const dimensions of DIMENSIONS) groups.push(await compare(dimensions, options));
  const lines = groups.flatMap((rows) =>
    rows.map((row) => [
      `${row.dimensions}D`,
      row.engine,
      ...[row.snapshot, row.restore, both(row), both(row) / both(rows[0])].map(figure),
      ...[row.mean, row.mean / rows[0].mean, row.bytes / 1000].map(figure),
    ]),
  );
  const columns = ['Snapshot, ms', 'Restore, ms', 'Both, ms', 'Times', 'Mean of both, ms', 'Times', 'kB'];
  return { data: { rows: groups.flat() }, text: table(['A pile of 1,000', 'Engine', ...columns], lines) };
}
