/**
 * Runs the direct solver as WebAssembly, on a world whose columns are lodged in the working memory. Its orders and heaps are
 * in the room that the wide kernels use later in the step. It writes only an island's own rows, and logs what others would see.
 */
import { type IntList, withRoom } from '../../../math/int-list.ts';
import { set } from '../../../math/vec.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { GIVE_UP, MOST_PARTS } from '../../../threads/board.ts';
import type { ContactEvents } from '../contacts/contact-events.ts';
import { loadNormal } from '../contacts/contact-record.ts';
import { ImpactReport } from '../impacts/impact-report.ts';
import { CompiledInstance } from '../memory/compiled-instance.ts';
import { FLOAT_BYTES } from '../memory/layouts.ts';
import type { WorkingMemory } from '../memory/working-memory.ts';
import type { Island } from './island.ts';
import {
  DYNAMIC_BODIES,
  ENTRY,
  HEAP_FULL,
  LISTS,
  LOG_END,
  LOG_START,
  ORDER_END,
  SOLVED,
  STATUS,
  WAITING,
  WORK,
} from './order-form.ts';

interface Exports {
  /** Takes the orders between two words of the memory. Each thread has so many bytes for its heap, from `heaps` on. */
  solve(from: number, to: number, heaps: number, heapBytes: number, thread: number): void;
}

/** The entries that a log has at first for each pair: its touching points, its landing and two bounces. */
const ENTRIES_PER_PAIR = 4;
/** Another thread is given no fewer bodies. */
const FEWEST_BODIES = 16;

const report = new ImpactReport();

function writeList(ints: Int32Array, at: number, { items, count }: IntList): number {
  ints[at] = count;
  for (let i = 0; i < count; i++) ints[at + 1 + i] = items[i];
  return at + 1 + count;
}

function appendList(list: Int32Array, ints: Int32Array, at: number): void {
  for (let i = 1; i <= ints[at]; i++) list[++list[0]] = ints[at + i];
}

export class CompiledSolver {
  private readonly instance = new CompiledInstance<Exports>('direct');
  private readonly contactEvents: ContactEvents;
  /** The memory that holds the queue, even once the world has moved to another. */
  private queue: Int32Array = new Int32Array(0);
  /** The words that the queue takes, and would take if there were room; and its bodies. */
  private queued = 0;
  private wanted = 0;
  private bodies = 0;
  /** In words, for each thread. */
  private heap = 1 << 16;
  private numbers: Float64Array = new Float64Array(0);
  /** By body row, while the world has sensors: the velocity and spin that an order's bodies start with. */
  private motions: Float64Array = new Float64Array(0);

  constructor(contactEvents: ContactEvents) {
    this.contactEvents = contactEvents;
  }

  /** To be called before a step's first island, and `end` after its last. */
  begin(state: State, memory: WorkingMemory): void {
    if (memory.threads > 1) memory.makeRoom(state, this.wanted + memory.mostThreads * this.heap);
    this.queue = memory.ints;
    this.queued = this.wanted = this.bodies = 0;
  }

  end({ ints }: WorkingMemory): void {
    this.queue = ints;
  }

  /** Solves an island at once. Returns whether it could. */
  solve(state: State, island: Island, memory: WorkingMemory): boolean {
    for (
      let entries = ENTRIES_PER_PAIR, exports = this.instance.bind(state, memory);
      exports;
      exports = this.instance.bind(state, memory)
    ) {
      const { ints, firstSolverBody } = memory;
      const order = firstSolverBody + this.queued;
      const end = this.write(state, island, ints, order, entries, ints.length);
      try {
        if (end <= ints.length) exports.solve(order, end, FLOAT_BYTES * end, FLOAT_BYTES * (ints.length - end), 0);
      } catch (error) {
        if (error !== GIVE_UP) throw error;
      }
      const status = end <= ints.length ? ints[order + STATUS] : HEAP_FULL;
      if (status === SOLVED) return this.commit(state, memory, order, ints);
      if (status === HEAP_FULL) memory.makeRoom(state, 2 * (ints.length - firstSolverBody) + 1);
      else entries *= 4;
    }
    return false;
  }

  /** Queues an island for `solveQueue`. Returns its order, or `NONE` if there is no room for it in this step. */
  enqueue(state: State, island: Island, { ints, firstSolverBody, mostThreads }: WorkingMemory): number {
    const order = firstSolverBody + this.queued;
    const heaps = ints.length - mostThreads * this.heap;
    const end = this.write(state, island, ints, order, ENTRIES_PER_PAIR, heaps);
    this.wanted += end - order;
    if (end > heaps) return NONE;
    this.queued += end - order;
    this.bodies += island.dynamic;
    return order;
  }

  /** Shares the queue among the threads, in parts of about as many bodies, if there is enough of it. */
  solveQueue(state: State, memory: WorkingMemory): void {
    const { ints, firstSolverBody } = memory;
    const parts = Math.min(MOST_PARTS, (this.bodies / FEWEST_BODIES) | 0);
    const exports = parts > 1 ? this.instance.bind(state, memory) : null;
    const { team } = this.instance;
    if (!exports || !team) return;
    const end = firstSolverBody + this.queued;
    for (let part = 1, bodies = 0, to = firstSolverBody; to < end; part++) {
      const from = to;
      for (; to < end && bodies * parts < part * this.bodies; to = ints[to + ORDER_END])
        bodies += ints[to + DYNAMIC_BODIES];
      if (from === to) continue;
      team.addPart();
      team.addCall(exports.solve, from, to, FLOAT_BYTES * end, FLOAT_BYTES * this.heap);
    }
    team.run();
    let wasFull = false;
    for (let order = firstSolverBody; order < end; order = ints[order + ORDER_END])
      wasFull ||= ints[order + STATUS] === HEAP_FULL;
    if (wasFull) this.heap *= 2;
  }

  /** Carries out an order's answers. Returns whether it has any. */
  commit(state: State, { work }: WorkingMemory, order: number, ints = this.queue): boolean {
    if (ints[order + STATUS] !== SOLVED) return false;
    if (this.numbers.buffer !== ints.buffer) this.numbers = new Float64Array(ints.buffer);
    let fast = order + LISTS;
    for (let list = 0; list < 3; list++) fast += ints[fast] + 1;
    appendList(work.fastBodies, ints, fast);
    appendList(work.strayBodies, ints, fast + ints[order + DYNAMIC_BODIES] + 2);
    state.work += this.numbers[(order + WORK) >> 1];
    this.swapMotions(state, ints, order);
    for (let at = ints[order + LOG_START] >> 1; at < ints[order + LOG_END] >> 1; at += ENTRY) this.replay(state, at);
    this.swapMotions(state, ints, order);
    return true;
  }

  /** Returns where the order ends. It is written only if that is within the limit. */
  private write(state: State, island: Island, ints: Int32Array, order: number, entries: number, limit: number): number {
    const { bodies, joints, pairs, dynamic } = island;
    const fast = order + LISTS + bodies.count + joints.count + pairs.count + 3;
    const log = (fast + 2 * (dynamic + 2) + 1) & ~1;
    const end = log + 2 * ENTRY * entries * pairs.count;
    if (end > limit) return end;
    ints[order + STATUS] = WAITING;
    ints[order + DYNAMIC_BODIES] = dynamic;
    ints[order + LOG_START] = ints[order + LOG_END] = log;
    ints[order + ORDER_END] = end;
    writeList(ints, writeList(ints, writeList(ints, order + LISTS, bodies), joints), pairs);
    ints[fast] = ints[fast + dynamic + 2] = 0;
    this.swapMotions(state, ints, order, false);
    return end;
  }

  private replay(state: State, at: number): void {
    const { numbers, contactEvents } = this;
    const pair = numbers[at] | 0;
    if (numbers[at + 1] >= 0) {
      contactEvents.setTouching(state, pair, numbers[at + 1] | 0);
      return;
    }
    report.time = numbers[at + 2];
    report.speed = numbers[at + 3];
    report.impulse = numbers[at + 4];
    set(report.point, numbers[at + 5], numbers[at + 6], numbers[at + 7]);
    loadNormal(report.normal, state, pair);
    contactEvents.recordImpact(state, pair, report);
  }

  /** For the sensors, an impact must be recorded while the tables hold the velocities of the step's start. */
  private swapMotions({ bodies, sensors }: State, ints: Int32Array, order: number, bothWays = true): void {
    if (sensors.size === 0) return;
    this.motions = withRoom(this.motions, 6 * bodies.capacity);
    for (let i = 1; i <= ints[order + DYNAMIC_BODIES]; i++) {
      const body = ints[order + LISTS + i];
      for (let k = 0; k < 6; k++) {
        const column = k < 3 ? bodies.velocity : bodies.angularVelocity;
        const kept = this.motions[6 * body + k];
        this.motions[6 * body + k] = column[3 * body + (k % 3)];
        if (bothWays) column[3 * body + (k % 3)] = kept;
      }
    }
  }
}
