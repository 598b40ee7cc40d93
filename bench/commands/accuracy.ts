import type { Dimensions } from '../../scenes/types.ts';
import { cases } from '../accuracy/index.ts';
import { type Check, passes } from '../accuracy/lab.ts';
import { type Failure, failed, failure } from '../attempt.ts';
import type { Builds } from '../engines/engine.ts';
import { type EngineName, engines, enginesFor, usualEngines } from '../engines/index.ts';
import { inProcess } from '../processes.ts';
import { DASH, paragraphs, reasons, table } from '../table.ts';
import { DIMENSIONS, type Options, progress, type Report } from './command.ts';

type Readings = (number | undefined)[] | Failure;

interface CaseResult {
  name: string;
  checks: Check[];
  /** In the order of the engines. */
  readings: Readings[];
}

async function measureAll(dimensions: Dimensions, names: EngineName[], builds: Builds): Promise<CaseResult[]> {
  const chosen = cases.filter(({ only = dimensions }) => only === dimensions);
  const results = chosen.map(({ name, checks }): CaseResult => ({ name, checks: checks(dimensions), readings: [] }));
  for (const engine of names) {
    progress(`${dimensions}D: ${engine}`);
    const all = await inProcess(engine, dimensions, builds, async (worker) => {
      const readings: Readings[] = [];
      for (const each of chosen) readings.push(await worker.call('accuracy', cases.indexOf(each)).catch(failure));
      return readings;
    });
    for (const [index, { readings }] of results.entries()) readings.push(failed(all) ? all : all[index]);
  }
  return results;
}

function short(value: number, digits: number): string {
  return Math.abs(value) >= 1e6 ? value.toExponential(0) : String(Number(Number(value.toPrecision(digits)).toFixed(4)));
}

function cell(check: Check, reading: number | undefined): string {
  if (reading === undefined) return DASH;
  return passes(check, reading) ? `**${short(reading, 4)}**` : short(reading, 4);
}

/** A figure that an engine does not report is not held against it. */
function isRight(checks: Check[], readings: Readings): boolean {
  return (
    !failed(readings) && readings.every((reading, index) => reading === undefined || passes(checks[index], reading))
  );
}

function report(dimensions: Dimensions, names: EngineName[], results: CaseResult[]): string {
  const titles = names.map((name) => engines[name].title);
  const rows = results.flatMap(({ name, checks, readings }) =>
    checks.map((check, index) => [
      `${name}: ${check.name}`,
      `${short(check.expected, 4)} ± ${short(check.tolerance, 2)}`,
      ...readings.map((each) => cell(check, failed(each) ? undefined : each[index])),
    ]),
  );
  const scores = names.map((_, column) => results.filter(({ checks, readings }) => isRight(checks, readings[column])));
  const failures = results.flatMap(({ name, readings }) =>
    readings.flatMap((each, column) => (failed(each) ? { engine: titles[column], subject: name, ...each } : [])),
  );
  const total = ['Cases wholly right', `${results.length}`, ...scores.map((right) => `${right.length}`)];
  return paragraphs(table([`${dimensions}D`, 'Right', ...titles], [...rows, total]), reasons(failures));
}

export async function accuracy(options: Options): Promise<Report> {
  // The two back ends give the same bits.
  const wanted = options.engines ?? (options.quick ? ['kuula'] : usualEngines.filter((name) => name !== 'kuula-js'));
  const data = [];
  for (const dimensions of DIMENSIONS) {
    const names = enginesFor(dimensions, wanted);
    if (names.length > 0)
      data.push({ dimensions, engines: names, cases: await measureAll(dimensions, names, options.host.builds) });
  }
  const tables = data.map((each) => report(each.dimensions, each.engines, each.cases));
  return {
    data,
    text: paragraphs('At default settings and 60 steps a second. Bold is within the tolerance.', ...tables),
  };
}
