import type { Dimensions } from '../../scenes/types.ts';
import { isPeer } from '../engines/index.ts';
import type { EngineProcess } from '../processes.ts';
import { figure, paragraphs } from '../table.ts';
import { DIMENSIONS, type Options, type Report } from './command.ts';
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

function perBody(options: Options): Promise<Report> {
  return survey(options, {
    title: 'A pile of',
    engines: ['kuula'],
    subjects: DIMENSIONS.flatMap((dimensions) =>
      [5000, 15_000, 50_000].map((count) =>
        subject(dimensions, figure(count), (worker) => worker.call('perBody', count)),
      ),
    ),
    columns: ['µs a body', 'Growth', 'Bytes a body, allotted', 'Resident'],
    cells(row, earlier) {
      const smallest = earlier.find(({ engine, dimensions }) => engine === row.engine && dimensions === row.dimensions);
      const { microseconds, bytes, resident } = row.result;
      const growth = microseconds / (smallest ?? row).result.microseconds;
      // Some peers reserve their memory when they load, where it cannot be told from what the bodies take.
      return [microseconds, growth, isPeer(row.engine) ? undefined : bytes, resident].map(figure);
    },
  });
}

export async function scaling(options: Options): Promise<Report> {
  const [idle, piles] = [await bystanders(options), await perBody(options)];
  return { data: { bystanders: idle.data, piles: piles.data }, text: paragraphs(idle.text, piles.text) };
}
