import { Command } from 'commander';
import { whole } from './flags.ts';
import { view } from './view.ts';

export const viewCommand = (): Command =>
  new Command('view')
    .description('open a scene file in the playground')
    .argument('<file>', 'the scene')
    .option('--port <number>', 'where to listen on this computer (default: any that is free)', whole(0, 65535))
    .option('--no-open', 'only print the address')
    .action(view);
