// Starts engines in processes of their own, and calls the tasks in worker/main.ts.
import { type ChildProcess, fork } from 'node:child_process';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'rolldown';
import type { Dimensions } from '../scenes/types.ts';
import { type Failure, failure } from './attempt.ts';
import type { Host } from './commands/command.ts';
import type { Builds } from './engines/engine.ts';
import type { EngineName } from './engines/index.ts';
import type { Reply, Tasks } from './worker/main.ts';

/** An engine that is silent for this long is taken to hang. */
const PATIENCE_MS = 300_000;

function here(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

/** Workers run as plain JavaScript under plain Node, so that no loader rewrites the engines that they import. */
export async function nodeHost(dist: string, against?: string): Promise<Host> {
  const output = { dir: here('dist'), chunkFileNames: '[name].js' };
  await build({
    input: { worker: here('worker/main.ts') },
    platform: 'node',
    external: /^(@|node:|[\w-]+(\/|$))/,
    output,
  });
  const name = `Node ${process.versions.node}`;
  const builds = { kuula: pathToFileURL(dist).href, against: against && pathToFileURL(against).href };
  return { name, builds, start: () => new EngineProcess(), close: async () => {} };
}

export class EngineProcess {
  readonly #child: ChildProcess;
  readonly #closed: Promise<unknown>;
  #pending?: (reply: Reply) => void;

  constructor() {
    // Engines print banners and warnings, which would break up the tables.
    const stdio = process.env.BENCH_VERBOSE ? 2 : 'ignore';
    this.#child = fork(here('dist/worker.js'), {
      execArgv: ['--expose-gc'],
      serialization: 'advanced',
      stdio: ['ignore', stdio, stdio, 'ipc'],
    });
    this.#child.on('message', (reply: Reply) => this.#pending?.(reply));
    this.#child.on('error', (error) => this.#pending?.(failure(error)));
    this.#closed = new Promise((resolve) => this.#child.on('close', resolve));
    this.#child.on('close', (code, signal) => this.#pending?.({ reason: `its process ended with ${signal ?? code}` }));
  }

  async call<Name extends keyof Tasks>(
    task: Name,
    ...parameters: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const timer = setTimeout(() => this.#pending?.({ reason: `no answer in ${PATIENCE_MS / 1000} s` }), PATIENCE_MS);
    const reply = await new Promise<Reply>((resolve) => {
      this.#pending = resolve;
      this.#child.send({ task, parameters });
    });
    clearTimeout(timer);
    if ('reason' in reply) throw new Error(reply.reason);
    return reply.result as Awaited<ReturnType<Tasks[Name]>>;
  }

  async stop(): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.#closed;
  }
}

/** Does one piece of work in a fresh process. */
export async function inProcess<Result>(
  engine: EngineName,
  dimensions: Dimensions,
  builds: Builds,
  work: (worker: EngineProcess) => Promise<Result>,
): Promise<Result | Failure> {
  const worker = new EngineProcess();
  try {
    await worker.call('load', engine, { dimensions, builds });
    return await work(worker);
  } catch (error) {
    return failure(error);
  } finally {
    await worker.stop();
  }
}
