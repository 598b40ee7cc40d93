#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { benchCommand } from './bench.ts';
import { convertCommand } from './convert.ts';
import { causeOf, Failure, warn } from './failure.ts';
import { marblesCommand } from './marbles.ts';
import { clearProgress } from './progress.ts';
import { runCommand } from './run.ts';
import { viewCommand } from './view.ts';

const { version } = createRequire(import.meta.url)('kuula/package.json') as { version: string };

/** Makes a command and those under it throw their usage errors, in the manner of all others. */
function throwing(command: Command): Command {
  command.commands.forEach(throwing);
  return command.exitOverride().configureOutput({
    outputError: (text) => warn(text.trim().replace(/^error: (.)/, (_, first: string) => first.toUpperCase())),
  });
}

const program = new Command('kuula')
  .description('Rigid-body physics in 2D and 3D')
  .version(version)
  .addCommand(runCommand())
  .addCommand(viewCommand())
  .addCommand(convertCommand())
  .addCommand(marblesCommand())
  .addCommand(benchCommand());

// A failed write is reported to its own callback. Unheard, the event would also end the process with a stack trace.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await throwing(program).parseAsync();
} catch (error) {
  clearProgress();
  if (error instanceof CommanderError) process.exitCode = error.exitCode;
  else {
    warn(causeOf(error));
    process.exitCode = error instanceof Failure ? error.status : 1;
  }
}
