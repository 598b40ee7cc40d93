import type { Dimensions } from '../../scenes/types.ts';
import { failed, failure } from '../attempt.ts';
import { type EngineName, engines, enginesFor, isPeer } from '../engines/index.ts';
import { EngineProcess } from '../processes.ts';
import { median } from '../statistics.ts';
import { figure, paragraphs, reasons, table } from '../table.ts';
import { DIMENSIONS, type Options, progress, type Report } from './command.ts';
import { type Subject, survey } from './survey.ts';

function subject<Result>(
  dimensions: Dimensions,
  name: string,
  measure: (worker: EngineProcess) => Promise<Result>,
): Subject<Result> {
  return { name: `${dimensions}D, ${name}`, dimensions, measure };
}

export function bystanders(options: Options): Promise<Report> {
  return survey(options, {
    title: '100 moving bodies',
    engines: ['kuula'],
    subjects: DIMENSIONS.flatMap((dimensions) => [
      subject(dimensions, '100,000 static boxes', (worker) => worker.call('bystanders', 'static', 100_000)),
      subject(dimensions, '50,000 sleeping boxes', (worker) => worker.call('bystanders', 'sleeping', 50_000)),
    ]),
    columns: ['Alone, ms', 'Beside them, ms', 'Added, ms', 'Added', 'Awake'],
    cells: ({ result: { alone, beside, awake } }) => [
      ...[alone, beside, beside - alone].map(figure),
      `${(100 * (beside / alone - 1)).toFixed(1)}%`,
      figure(awake),
    ],
  });
}

const PILES = [5000, 15_000, 50_000];
/** The piles take turns, so that the machine's drift reaches all alike. */
const [TURNS, STEPS_IN_A_TURN] = [11, 8];

interface PileRow {
  dimensions: Dimensions;
  engine: EngineName;
  count: number;
  microseconds: number;
  /** The median, over the turns, of its time a body over that of the smallest pile. */
  growth: number;
  allotted: number;
  resident: number;
}

async function comparePiles(engine: EngineName, dimensions: Dimensions, options: Options): Promise<PileRow[]> {
  const lanes = PILES.map((count) => ({ count, worker: new EngineProcess(), times: [] as number[] }));
  try {
    const memories: Pick<PileRow, 'allotted' | 'resident'>[] = [];
    for (const { count, worker } of lanes) {
      progress(`${dimensions}D, ${figure(count)}: ${engine}`);
      await worker.call('load', engine, { dimensions, builds: options.host.builds });
      memories.push(await worker.call('settlePile', count));
    }
    for (let turn = 0; turn < (options.rounds ?? TURNS); turn++)
      for (const { worker, times } of lanes) times.push(await worker.call('timePile', STEPS_IN_A_TURN));
    return lanes.map(({ count, times }, index) => {
      const growth = median(times.map((time, turn) => time / lanes[0].times[turn]));
      return { dimensions, engine, count, microseconds: median(times), growth, ...memories[index] };
    });
  } finally {
    await Promise.all(lanes.map(({ worker }) => worker.stop()));
  }
}

async function perBody(options: Options): Promise<Report> {
  const rows: PileRow[] = [];
  const failures: Parameters<typeof reasons>[0] = [];
  for (const dimensions of DIMENSIONS) {
    for (const engine of enginesFor(dimensions, options.engines ?? ['kuula'])) {
      const result = await comparePiles(engine, dimensions, options).catch(failure);
      if (failed(result)) failures.push({ subject: `${dimensions}D piles`, engine: engines[engine].title, ...result });
      else rows.push(...result);
    }
  }
  const lines = rows.map(({ dimensions, engine, count, microseconds, growth, allotted, resident }) => [
    `${dimensions}D, ${figure(count)}`,
    engines[engine].title,
    // Some peers reserve their memory when they load, where it cannot be told from what the bodies take.
    ...[microseconds, growth, isPeer(engine) ? undefined : allotted, resident].map(figure),
  ]);
  const columns = ['A pile of', 'Engine', 'µs a body', 'Growth', 'Bytes a body, allotted', 'Resident'];
  return { data: { rows, failures }, text: paragraphs(table(columns, lines), reasons(failures)) };
}

export async function scaling(options: Options): Promise<Report> {
  const [idle, piles] = [await bystanders(options), await perBody(options)];
  return { data: { bystanders: idle.data, piles: piles.data }, text: paragraphs(idle.text, piles.text) };
}
