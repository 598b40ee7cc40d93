// The shape of most commands: a table with one row for each subject and engine, each measured in a fresh process.
import type { Dimensions } from '../../scenes/types.ts';
import { failed } from '../attempt.ts';
import { type EngineName, engines, enginesFor } from '../engines/index.ts';
import { type EngineProcess, inProcess } from '../processes.ts';
import { DASH, paragraphs, reasons, table } from '../table.ts';
import type { Tally } from '../worker/profile.ts';
import { type Options, progress, type Report } from './command.ts';

export interface Subject<Result> {
  name: string;
  dimensions: Dimensions;
  measure(worker: EngineProcess): Promise<Result>;
}

interface Survey<Result> {
  title: string;
  /** Unless the options name others. */
  engines: EngineName[];
  subjects: Subject<Result>[];
  columns: string[];
  cells(row: Row<Result>): string[];
}

export interface Row<Result> {
  subject: string;
  dimensions: Dimensions;
  engine: EngineName;
  result: Result;
}

export async function survey<Result extends object>(options: Options, plan: Survey<Result>): Promise<Report> {
  const rows: Row<Result>[] = [];
  const failures: Parameters<typeof reasons>[0] = [];
  const lines: string[][] = [];
  for (const { name: subject, dimensions, measure } of plan.subjects) {
    for (const engine of enginesFor(dimensions, options.engines ?? plan.engines)) {
      const { title } = engines[engine];
      progress(`${subject}: ${engine}`);
      const result = await inProcess(engine, dimensions, options.host.builds, measure);
      if (failed(result)) {
        failures.push({ subject, engine: title, ...result });
        lines.push([subject, title, ...plan.columns.map(() => DASH)]);
      } else {
        const row = { subject, dimensions, engine, result };
        lines.push([subject, title, ...plan.cells(row)]);
        rows.push(row);
      }
    }
  }
  return {
    data: { rows, failures },
    text: paragraphs(table([plan.title, 'Engine', ...plan.columns], lines), reasons(failures)),
  };
}

/** The `count` largest entries of a tally, with their shares of the whole. */
export function largest(tally: Tally, count: number): string {
  const entries = Object.entries(tally).sort(([, a], [, b]) => b - a);
  const total = entries.reduce((all, [, amount]) => all + amount, 0);
  return entries
    .slice(0, count)
    .map(([name, amount]) => `${name} ${Math.round((100 * amount) / total)}%`)
    .join(', ');
}
