/** `kuula marbles`: drops a cube of marbles and sums up what happened. */
import { Command } from 'commander';
import type { Energy, World } from '../3d.ts';
import { buildDrop, CLASSIC, type Drop, LONGEST_SIDE, type Timing, timeDrop } from './drop.ts';
import { counted, figure, percent } from './figures.ts';
import {
  integratorFlag,
  nonNegative,
  oneOf,
  positive,
  refuseIdleIntegrator,
  share,
  solverFlag,
  stepFlag,
  whole,
} from './flags.ts';
import { write } from './output.ts';
import { clearProgress, startProgress } from './progress.ts';

const LABEL_WIDTH = 15;
/** A larger cube takes the exact solver more than a few seconds. */
const CROWDED_SIDE = 10;

const joules = (energy: number): string => `${figure(energy, 4)} J`;

function heading({ side, height, container, solver, integrator }: Drop, { stats }: World): string {
  const backend = stats.backend === 'wasm' ? 'WebAssembly' : 'JavaScript';
  const method = solver === 'exact' ? `exact solver, ${integrator}` : `fast solver, ${backend}`;
  const place = container === 'box' ? 'into a box' : 'on a floor';
  const hint =
    solver === 'exact' && side > CROWDED_SIDE ? '  So many are slow to land. --solver fast is quicker.\n' : '';
  return `Dropping ${counted(side ** 3, 'marble')} ${height} m ${place} (${method})\n${hint}`;
}

function summary(drop: Drop, world: World, start: Energy, timing: Timing): string {
  const { kinetic, potential } = world.energy();
  const { impacts, fallbacks } = world.stats;
  const asleep = world.bodies.filter((body) => body.sleeping).length;
  const pace = drop.seconds / ((timing.meanMs * timing.steps) / 1000);
  const lines = {
    Simulated: `${drop.seconds} s in ${counted(timing.steps, 'step')}, at ${figure(pace)} × real time`,
    'Time per step': `${figure(timing.meanMs)} ms mean, ${figure(timing.worstMs)} ms worst`,
    Energy: `${joules(start.kinetic + start.potential)} at the start, ${joules(kinetic + potential)} at the end (${joules(kinetic)} kinetic)`,
    Impacts: impacts.toLocaleString('en-US'),
    ...(drop.solver === 'exact' && {
      Fallbacks: `${fallbacks.toLocaleString('en-US')}; ${percent(timing.exactShare)} of steps needed none`,
    }),
    Asleep: `${asleep.toLocaleString('en-US')} of ${counted(drop.side ** 3, 'marble')}`,
  };
  return Object.entries(lines)
    .map(([label, text]) => `  ${label.padEnd(LABEL_WIDTH)}${text}\n`)
    .join('');
}

async function marbles(drop: Drop, command: Command): Promise<void> {
  if (command.getOptionValueSource('integrator') === 'cli') refuseIdleIntegrator('--integrator', drop.solver);
  const world = buildDrop(drop);
  await write([heading(drop, world)]);
  const start = world.energy();
  const status = (): string =>
    `${world.time.toFixed(2)} of ${drop.seconds} s, ${counted(world.stats.impacts, 'impact')}`;
  const timing = timeDrop(world, drop.seconds, startProgress(status));
  clearProgress();
  await write([summary(drop, world, start, timing)]);
}

export const marblesCommand = (): Command =>
  new Command('marbles')
    .description('drop a cube of marbles and print a summary')
    .option('--side <count>', 'marbles along each edge of the cube', whole(1, LONGEST_SIDE), CLASSIC.side)
    .option('--radius <metres>', 'of a marble', positive, CLASSIC.radius)
    .option('--mass <kg>', 'of a marble', positive, CLASSIC.mass)
    .option('--height <metres>', 'of the lowest marbles above the floor', nonNegative, CLASSIC.height)
    .option('--restitution <number>', 'from 0 to 1', share, CLASSIC.restitution)
    .option('--friction <number>', "Coulomb's coefficient", nonNegative, CLASSIC.friction)
    .option('--rolling-resistance <number>', 'against rolling and spinning', nonNegative, CLASSIC.rollingResistance)
    .option('--jitter <radii>', 'the greatest random shift of a marble', nonNegative, CLASSIC.jitter)
    .option('--seed <number>', 'of the jitter', whole(0, 2 ** 32 - 1), CLASSIC.seed)
    .option('--gravity <m/s²>', 'downward', nonNegative, CLASSIC.gravity)
    .option('--container <kind>', 'floor or box', oneOf(['floor', 'box']), CLASSIC.container)
    .option('--seconds <seconds>', 'how long to simulate', positive, CLASSIC.seconds)
    .addOption(solverFlag().default(CLASSIC.solver))
    .addOption(integratorFlag().default(CLASSIC.integrator))
    .addOption(stepFlag().default(CLASSIC.dt, '1/60'))
    .action(marbles);
