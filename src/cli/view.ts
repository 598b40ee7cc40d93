/** `kuula view`: opens a scene file in the playground. */
import { spawn } from 'node:child_process';
import type { AddressInfo } from 'node:net';
import { basename } from 'node:path';
import { Command } from 'commander';
import { whole } from './flags.ts';
import { LOOPBACK, serve } from './server.ts';

/** Where there is no browser to open, the printed address has to do. */
function openBrowser(address: string): void {
  const openers: Record<string, string[]> = { darwin: ['open'], win32: ['rundll32', 'url.dll,FileProtocolHandler'] };
  const [program, ...flags] = openers[process.platform] ?? ['xdg-open'];
  spawn(program, [...flags, address], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}

/** Resolves once the server listens, which then keeps the process alive. */
async function view(file: string, options: { port?: number; open: boolean }): Promise<void> {
  const { port } = (await serve(file, options.port)).address() as AddressInfo;
  const address = `http://${LOOPBACK}:${port}/#view?name=${encodeURIComponent(basename(file))}`;
  process.stdout.write(`${address}\nReload the page after editing the file. Press Ctrl+C to stop.\n`);
  if (options.open) openBrowser(address);
}

export const viewCommand = (): Command =>
  new Command('view')
    .description('open a scene file in the playground')
    .argument('<file>', 'the scene, or a .gltf, .glb, .tmx or .tmj')
    .option('--port <number>', 'where to listen on this computer (default: any that is free)', whole(0, 65535))
    .option('--no-open', 'only print the address')
    .action(view);
