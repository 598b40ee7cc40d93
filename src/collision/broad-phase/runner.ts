import { type NumberArray, withRoom } from '../../math/int-list.ts';
import type { State } from '../../state/state.ts';

/** Where a descent's three lists start, and the last one ends. Each has its count, and then two numbers for each pair. */
export const [BRANCH_PAIRS, LEAF_PAIRS, SHAPE_PAIRS, DESCENT_SIZE] = [0, 512, 1024, 4096];

export interface RunnerWork {
  /** `DESCENT_SIZE` numbers for each part. */
  descents: Int32Array;
  /** What was last handed over. */
  inbox: Float64Array;
}

type Phase = (state: State, runner: Runner, a: number, b: number, c: number, d: number) => unknown;

/** Runs the phases of a search. The fast solver's workspace is one. */
export interface Runner {
  readonly work: RunnerWork;
  readonly mostParts: number;
  call(state: State, phase: Phase, a?: number, b?: number, c?: number, d?: number): unknown;
  /** The same, but it may be left to another thread until `finish`. */
  post(state: State, phase: Phase, a: number, b: number, c: number, d: number): void;
  finish(): void;
  /** Puts so many numbers in the inbox, and takes in the tables that have grown. */
  handOver(state: State, numbers: NumberArray, length: number): void;
}

/** For a phase that reads geometries, and so can run compiled only when the mirror has them all. */
export function callOnShapes<Own extends Runner>(
  state: State,
  runner: Own,
  phase: (state: State, runner: Own, a: number) => void,
  a = 0,
): void {
  if (state.mirror.isComplete) runner.call(state, phase as never, a);
  else phase(state, runner, a);
}

const callPlainly: Runner['call'] = (state, phase, a = 0, b = 0, c = 0, d = 0) => phase(state, plainRunner, a, b, c, d);

/** In JavaScript, on one thread. */
export const plainRunner: Runner = {
  work: { descents: new Int32Array(DESCENT_SIZE), inbox: new Float64Array(0) },
  mostParts: 1,
  call: callPlainly,
  post: callPlainly,
  finish() {},
  handOver(_, numbers, length) {
    const inbox = withRoom(this.work.inbox, length);
    for (let i = 0; i < length; i++) inbox[i] = numbers[i];
    this.work.inbox = inbox;
  },
};
