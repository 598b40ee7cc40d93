/** `kuula run`: what happens in a scene file, as CSV and as a plot. */

import { basename, extname } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import type { AnyWorld } from '../scene/index.ts';
import { lineOf } from './csv.ts';
import { isSameOutput } from './destination.ts';
import { documentOf } from './documents.ts';
import { Failure, warn } from './failure.ts';
import { figure } from './figures.ts';
import {
  fileName,
  type Integrator,
  integratorFlag,
  oneOf,
  positive,
  refuseIdleIntegrator,
  type Solver,
  solverFlag,
  stepFlag,
  whole,
} from './flags.ts';
import { readInput, STANDARD, sceneFrom } from './input.ts';
import { write } from './output.ts';
import { Plot } from './plot.ts';
import { clearProgress, startProgress } from './progress.ts';
import { RECORDS, type Recording, type RecordName } from './records.ts';
import { steps } from './steps.ts';
import { COLORS } from './svg.ts';
import { unitsOf } from './units.ts';

interface Flags {
  readonly seconds: number;
  readonly out: string;
  readonly record: RecordName;
  readonly plot?: string;
  readonly every: number;
  readonly initial?: boolean;
  readonly solver?: Solver;
  readonly integrator?: Integrator;
  readonly dt?: number;
}

/** Rows are handed on when they come to this many characters, or have waited this many milliseconds. */
const [CHUNK_SIZE, CHUNK_WAIT] = [1 << 16, 50];

function svgName(text: string): string {
  if (['', '.svg'].includes(extname(fileName(text)).toLowerCase())) return text;
  throw new InvalidArgumentError('A plot is SVG, so its name must end in .svg');
}

function* table(world: AnyWorld, recording: Recording, flags: Flags, plot?: Plot): Generator<string> {
  const { units } = unitsOf(world.options.unitsPerMeter);
  // Rows that scroll by on the terminal are their own sign of progress, and a bar would garble them.
  const report = flags.out === STANDARD && process.stdout.isTTY ? undefined : startProgress();
  let chunk = `time,${recording.columns}\n`;
  let since = performance.now();

  function* flush(): Generator<string> {
    yield chunk;
    chunk = '';
    since = performance.now();
  }

  function* rows(time: number): Generator<string> {
    for (const row of recording.rows(time)) {
      chunk += `${row.time},${lineOf(row.cells)}`;
      plot?.add(row.time, row.marks(units));
      if (chunk.length >= CHUNK_SIZE) yield* flush();
    }
  }

  if (flags.initial) yield* rows(0);
  for (const { number, count, time } of steps(world, flags.seconds)) {
    if (number % flags.every === 0 || number === count) yield* rows(time);
    if (performance.now() - since >= CHUNK_WAIT) yield* flush();
    report?.(number / count);
  }
  yield chunk;
}

/** The plot's file is opened first, so that a fault in it shows before the run. */
async function writeWithPlot(world: AnyWorld, recording: Recording, file: string, flags: Flags): Promise<void> {
  const plot = new Plot(flags.seconds, recording.events ?? false);
  async function* picture(): AsyncGenerator<string> {
    await write(table(world, recording, flags, plot), flags.out);
    const { solver, unitsPerMeter } = world.options;
    const method = `The ${solver} solver, in steps of ${figure(world.timeStep)} s.`;
    const title = file === STANDARD ? flags.record : `${basename(file)}: ${flags.record}`;
    yield plot.draw(title, [method, ...unitsOf(unitsPerMeter).notes]);
  }
  await write(picture(), flags.plot);
  clearProgress();
  if (plot.isPartial) warn(`The plot has only the first ${COLORS.length} ${flags.record}. The table has them all.`);
}

async function run(file: string, flags: Flags): Promise<void> {
  const { out, plot, solver, integrator, dt } = flags;
  const { scene, isOverwrittenBy } = await documentOf(file, await readInput(file));
  if (isOverwrittenBy(out)) throw new Failure('The output would overwrite the scene. Name another file.');
  if (plot && isOverwrittenBy(plot)) throw new Failure('The plot would overwrite the scene. Name another file.');
  if (plot && isSameOutput(plot, out))
    throw new Failure('The plot and the table need a file each. Change --plot or --out.');
  const world = sceneFrom(file, scene, { world: { solver, integrator, timeStep: dt } });
  if (integrator) refuseIdleIntegrator('--integrator', world.options.solver);
  const { bodies } = world;
  const recording = RECORDS[flags.record](world);
  if (recording.events && (flags.initial || flags.every > 1)) {
    throw new Failure(`Each of the ${flags.record} is written when it happens. Leave out --every and --initial.`);
  }
  await (plot ? writeWithPlot(world, recording, file, flags) : write(table(world, recording, flags), out));
  clearProgress();
  const lost = bodies.flatMap((body, index) => (body.removed ? [index] : []));
  if (lost.length > 0) {
    const others = lost.length > 1 ? ` and ${lost.length - 1} more` : '';
    warn(`The motion of bodies[${lost[0]}]${others} overflowed, and has no rows from then on.`);
  }
  const { fallbacks } = world.stats;
  if (fallbacks > 0) warn(`The run is not all exact. Fallbacks to time-stepping: ${fallbacks}.`);
}

export const runCommand = (): Command =>
  new Command('run')
    .description('simulate a scene file and write what happens as CSV')
    .argument('<file>', 'the scene, a .gltf, .glb, .tmx or .tmj, or - for standard input')
    .requiredOption('--seconds <seconds>', 'how long to simulate', positive)
    .option('--out <file>', 'where to write, or - for standard output', fileName, STANDARD)
    .option('--record <what>', 'bodies, world, joints or impacts', oneOf(Object.keys(RECORDS)), 'bodies')
    .option('--plot <file.svg>', 'also draw what is recorded', svgName)
    .option('--every <steps>', 'write only every so many steps, and the last', whole(1, 1e9), 1)
    .option('--initial', 'also write the state at time 0')
    .addOption(solverFlag())
    .addOption(integratorFlag())
    .addOption(stepFlag())
    .action(run);
