/** Writes text at the pace of whoever reads it. A file appears whole or not at all. */
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { causeOf, Failure, statusOf, warn } from './failure.ts';
import { STANDARD } from './input.ts';
import { clearProgress } from './progress.ts';

type Chunks = Iterable<string>;

const SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const PERMISSION_BITS = 0o777;

async function toStandardOutput(chunks: Chunks): Promise<void> {
  for (const chunk of chunks) {
    await new Promise<void>((done, fail) => process.stdout.write(chunk, (error) => (error ? fail(error) : done())));
  }
}

/** A device or a named pipe cannot be replaced, so it is written as it is. */
async function toDevice(path: string, chunks: Chunks): Promise<void> {
  const device = await open(path, 'w');
  try {
    for (const chunk of chunks) await device.writeFile(chunk);
  } finally {
    await device.close();
  }
}

/** Where a name leads, also through a link to a file that is not there yet. */
function follow(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return follow(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

/** Writes a draft beside the file, and gives it the file's name once it is complete. */
async function toFile(path: string, existing: fs.Stats | undefined, chunks: Chunks): Promise<void> {
  if (existing) fs.accessSync(path, fs.constants.W_OK);
  const target = follow(path);
  const draft = join(dirname(target), `.kuula-${randomBytes(6).toString('hex')}.part`);
  const stopListening = (): void => {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  };
  function interrupt(signal: NodeJS.Signals): void {
    fs.rmSync(draft, { force: true });
    clearProgress();
    warn(`Interrupted, so ${path} was not written.`);
    stopListening();
    // Dying of the signal, rather than exiting, also stops a shell's loop around the command.
    process.kill(process.pid, signal);
  }
  for (const signal of SIGNALS) process.on(signal, interrupt);
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(draft, 'wx', existing && existing.mode & PERMISSION_BITS);
    if (existing) fs.fchmodSync(descriptor, existing.mode & PERMISSION_BITS);
    for (const chunk of chunks) {
      fs.writeFileSync(descriptor, chunk);
      // Signals are only heard between turns of the event loop.
      await new Promise(setImmediate);
    }
    fs.fsyncSync(descriptor);
    fs.renameSync(draft, target);
  } finally {
    stopListening();
    if (descriptor !== undefined) {
      fs.closeSync(descriptor);
      fs.rmSync(draft, { force: true });
    }
  }
}

/** Takes the next chunk only when the last is written, so memory stays flat however slow the reader is. */
export async function write(chunks: Chunks, path: string = STANDARD): Promise<void> {
  const name = path === STANDARD ? 'the output' : path;
  try {
    if (path === STANDARD || path === '/dev/stdout') return await toStandardOutput(chunks);
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    await (existing && !existing.isFile() ? toDevice(path, chunks) : toFile(path, existing, chunks));
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EPIPE') throw new Failure(`Stopped early: ${name} was closed.`, statusOf('SIGPIPE'));
    throw syscall ? new Failure(`Cannot write ${name}: ${causeOf(error)}`) : error;
  }
}

export function isSameFile(first: string, second: string): boolean {
  if (![first, second].every((path) => path !== STANDARD && fs.existsSync(path))) return false;
  const [a, b] = [first, second].map((path) => fs.statSync(path, { bigint: true }));
  return a.isFile() && a.dev === b.dev && a.ino === b.ino;
}
