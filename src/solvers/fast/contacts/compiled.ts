/** Runs the narrow phase as WebAssembly, on a world whose columns and mirror are lodged in the working memory. */

import type { State } from '../../../state/state.ts';
import { GIVE_UP, MOST_PARTS } from '../../../threads/board.ts';
import { FLOAT_BYTES, HEADER, LANES, OUTCOMES } from '../memory/layouts.ts';
import type { WorkingMemory } from '../memory/working-memory.ts';
import { findManifold } from './find-manifolds.ts';
import type { Outcomes } from './outcomes.ts';

interface Exports {
  /** It reports in so many bytes from `start`, and stops early when they are full. */
  findManifolds(from: number, to: number, start: number, bytes: number): void;
}

const exportsOf = (state: State, memory: WorkingMemory): Exports | null =>
  memory.compiled.bind(state, memory) as Exports | null;

/** In words, from the start of a report: the place that was reached, how many numbers the outcomes have, and those. */
const [REACHED, LENGTH, NUMBERS] = [0, 1, 4];

/** Another thread is given no fewer pairs. */
const FEWEST_PAIRS = 48;

export class CompiledNarrowPhase {
  /** The whole memory. */
  private numbers: Float64Array = new Float64Array(0);

  /** Takes the pending pairs. The threads report in the room that the wide kernels use later in the step. */
  findAll(state: State, memory: WorkingMemory, outcomes: Outcomes): void {
    const { work, ints, firstSolverBody } = memory;
    const count = work.pendingPairs[0];
    const parts = Math.min(memory.threads > 1 ? MOST_PARTS : 1, (count / FEWEST_PAIRS) | 0);
    const room = Math.floor((ints.length - firstSolverBody) / (LANES * parts)) * LANES;
    const exports = count > 0 ? exportsOf(state, memory) : null;
    const { team } = memory.compiled;
    if (exports && this.numbers.buffer !== ints.buffer) this.numbers = new Float64Array(ints.buffer);
    if (!exports || !team || parts < 2 || room < 2 * NUMBERS) {
      this.findAlone(state, memory, exports, 1, count + 1, outcomes);
      return;
    }
    for (let part = 0; part < parts; part++) {
      const [from, to] = [startOf(part, parts, count), startOf(part + 1, parts, count)];
      team.addPart();
      team.addCall(exports.findManifolds, from, to, FLOAT_BYTES * (firstSolverBody + part * room), FLOAT_BYTES * room);
    }
    team.run();
    for (let part = 0; part < parts; part++) {
      const reached = this.readReport(ints, firstSolverBody + part * room, outcomes);
      this.findAlone(state, memory, exports, reached, startOf(part + 1, parts, count), outcomes);
    }
  }

  /** From one place in their list up to another. What compiled code cannot take is taken in JavaScript. */
  private findAlone(
    state: State,
    { ints, work }: WorkingMemory,
    exports: Exports | null,
    from: number,
    to: number,
    outcomes: Outcomes,
  ): void {
    for (let place = from; place < to; ) {
      let able = exports !== null;
      try {
        exports?.findManifolds(place, to, FLOAT_BYTES * OUTCOMES, FLOAT_BYTES * (HEADER - OUTCOMES));
      } catch (error) {
        if (error !== GIVE_UP) throw error;
        able = false;
      }
      if (exports) place = this.readReport(ints, OUTCOMES, outcomes);
      if (!able) findManifold(state, work.pendingPairs[place++], outcomes);
    }
  }

  /** Returns the place that was reached. */
  private readReport(ints: Int32Array, start: number, outcomes: Outcomes): number {
    outcomes.append(this.numbers, (start + NUMBERS) >> 1, ints[start + LENGTH]);
    return ints[start + REACHED];
  }
}

const startOf = (part: number, parts: number, count: number): number => 1 + (((part * count) / parts) | 0);
