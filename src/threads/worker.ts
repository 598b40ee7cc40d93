/** All that a worker runs. The build bundles it into a string, so that there is no file to serve. */
import {
  ASLEEP,
  AWAKE,
  giveUp,
  JOB,
  type Phase,
  POSTED,
  PROGRAM,
  type Program,
  statusAt,
  THREADS,
  takeParts,
} from './board.ts';

/** In milliseconds. Most gaps between the jobs of a step are shorter than it takes to wake, so a worker spins for this long first. */
const PATIENCE = 0.3;

let board: Int32Array;
let thread = 0;
let received = 0;
const programs = new Map<number, Phase[]>();

function instantiate({ module, memory, rooms, roomBytes }: Program): Phase[] {
  const roomStart = rooms + (thread - 1) * roomBytes;
  // What a worker runs calls none of the caller's functions.
  const unused = WebAssembly.Module.imports(module).map(({ name }) => [name, giveUp]);
  const host = { ...Object.fromEntries(unused), roomStart, roomEnd: roomStart + roomBytes };
  return Object.values(new WebAssembly.Instance(module, { env: { memory }, host }).exports) as Phase[];
}

/** Returns when there is a message to read. */
function serve(): void {
  const status = statusAt(thread);
  Atomics.store(board, status, AWAKE);
  for (let seen = 0, until = 0; Atomics.load(board, POSTED) <= received; ) {
    const job = Atomics.load(board, JOB);
    if (job !== seen) {
      seen = job;
      const phases = programs.get(board[PROGRAM]);
      if (!phases || thread >= board[THREADS]) continue;
      takeParts(board, job, phases, thread);
      until = performance.now() + PATIENCE;
    } else if (performance.now() > until) {
      // The caller posts first and reads the status second. So either it sees this, or this sees what it posted.
      Atomics.store(board, status, ASLEEP);
      if (Atomics.load(board, JOB) === seen && Atomics.load(board, POSTED) <= received)
        Atomics.wait(board, status, ASLEEP);
      Atomics.store(board, status, AWAKE);
      until = performance.now() + PATIENCE;
    }
  }
}

const port = (globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort ?? globalThis) as EventTarget;

// The caller hears of an error, and counts this worker out.
port.addEventListener('messageerror', giveUp);
port.addEventListener('message', (event) => {
  const { data } = event as MessageEvent<[Int32Array, number] | Program>;
  if (Array.isArray(data)) [board, thread] = data;
  else {
    programs.set(data.id, instantiate(data));
    received++;
  }
  serve();
});
