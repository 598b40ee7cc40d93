/** `kuula run`: a scene file's trajectory, as CSV. */
import { Command } from 'commander';
import type { AnyWorld } from '../scene/index.ts';
import { HEADERS, stateCells, textCell } from './csv.ts';
import { isInput } from './destination.ts';
import { Failure, warn } from './failure.ts';
import {
  fileName,
  type Integrator,
  integratorFlag,
  positive,
  refuseIdleIntegrator,
  type Solver,
  solverFlag,
  stepFlag,
  whole,
} from './flags.ts';
import { readInput, STANDARD, sceneFrom } from './input.ts';
import { labelsOf } from './labels.ts';
import { write } from './output.ts';
import { clearProgress, startProgress } from './progress.ts';
import { steps } from './steps.ts';

interface Flags {
  readonly seconds: number;
  readonly out?: string;
  readonly every: number;
  readonly initial?: boolean;
  readonly solver?: Solver;
  readonly integrator?: Integrator;
  readonly dt?: number;
}

/** Rows are handed on when they come to this many characters, or have waited this many milliseconds. */
const [CHUNK_SIZE, CHUNK_WAIT] = [1 << 16, 50];

function* trajectory(world: AnyWorld, flags: Flags, report?: (share: number) => void): Generator<string> {
  const moving = [...labelsOf<AnyWorld['bodies'][number]>(world.bodies)]
    .map(([body, label]) => ({ body, label: typeof label === 'string' ? textCell(label) : label }))
    .filter(({ body }) => body.type !== 'static');
  let chunk: string = HEADERS[world.dimensions];
  let since = performance.now();

  function* flush(): Generator<string> {
    yield chunk;
    chunk = '';
    since = performance.now();
  }

  function* rows(time: number): Generator<string> {
    for (const { body, label } of moving) {
      if (!body.removed) chunk += `${time},${label},${stateCells(body)}\n`;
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

async function run(file: string, flags: Flags): Promise<void> {
  const { out = STANDARD, solver, integrator, dt } = flags;
  const bytes = await readInput(file);
  if (isInput(out, file, bytes)) throw new Failure('The output would overwrite the scene. Name another file.');
  const world = sceneFrom(file, bytes, { world: { solver, integrator, timeStep: dt } });
  if (integrator) refuseIdleIntegrator('--integrator', world.options.solver);
  const { bodies } = world;
  // Rows that scroll by on the terminal are their own sign of progress, and a bar would garble them.
  const report = out === STANDARD && process.stdout.isTTY ? undefined : startProgress();
  await write(trajectory(world, flags, report), out);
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
    .description('simulate a scene file and write its trajectory as CSV')
    .argument('<file>', 'the scene, or - for standard input')
    .requiredOption('--seconds <seconds>', 'how long to simulate', positive)
    .option('--out <file>', 'where to write, in place of standard output', fileName)
    .option('--every <steps>', 'write only every so many steps, and the last', whole(1, 1e9), 1)
    .option('--initial', 'also write the state at time 0')
    .addOption(solverFlag())
    .addOption(integratorFlag())
    .addOption(stepFlag())
    .action(run);
