// What the host calls of the direct solver. `src/solvers/fast/direct/compiled.ts` is the other side.
import { IntList } from './math/int-list';
import { Island } from './solvers/fast/direct/island';
import { DYNAMIC_BODIES, ENTRY, HEAP_FULL, LISTS, LOG_END, LOG_FULL, ORDER_END, SOLVED, STATUS, WORK } from './solvers/fast/direct/order-form';
import { solveIsland } from './solvers/fast/direct/solve';
import { System } from './solvers/fast/direct/system';
import { ImpactReport } from './solvers/fast/impacts/impact-report';

@global @unmanaged @final class Shapes extends ShapeColumns {}
@global @unmanaged @final class Space extends SpaceConstants {}

// Writes to an order's log. Until its results are stored, an island changes only the flags and extras of its pairs.
@global @unmanaged @final class ContactEvents {
  private flags: Int32Column;
  private extras: Float64Column;

  constructor(private order: Int32Column, private pairs: IntList) {
    this.flags = new Int32Column(pairs.count);
    this.extras = new Float64Column(pairs.count * state.contactLayout.extras.end);
    this.copyPairs(false);
  }

  setTouching(state: State, pair: i32, points: i32): void {
    if (points != state.pairs.touching[pair]) this.addEntry(pair, points);
  }

  recordImpact(state: State, pair: i32, impact: ImpactReport): void {
    // Each pair's touching points come last, when it is too late to give up.
    if (this.order[LOG_END] + 2 * ENTRY * (this.pairs.count + 1) > this.order[ORDER_END]) {
      this.copyPairs(true);
      this.order[STATUS] = LOG_FULL;
      giveUp();
    }
    const entry = this.addEntry(pair, -1).put(2, impact.time).put(3, impact.speed).put(4, impact.impulse);
    entry.put(5, impact.point.x).put(6, impact.point.y).put(7, impact.point.z);
  }

  private addEntry(pair: i32, points: i32): Float64Column {
    const entry = changetype<Float64Column>(4 * this.order[LOG_END]);
    this.order[LOG_END] += 2 * ENTRY;
    return entry.put(0, pair).put(1, points);
  }

  private copyPairs(back: bool): void {
    const size = state.contactLayout.extras.end;
    for (let i = 0; i < this.pairs.count; i++) {
      const pair = this.pairs.items[i];
      if (back) state.pairs.flags[pair] = this.flags[i];
      else this.flags[i] = state.pairs.flags[pair];
      for (let k = 0, at = size * state.pairs.contact[pair]; k < size; k++) {
        if (back) state.contacts.extras[at + k] = this.extras[size * i + k];
        else this.extras[size * i + k] = state.contacts.extras[at + k];
      }
    }
  }
}

@inline function wordsAt(word: i32): Int32Column {
  return changetype<Int32Column>(4 * word);
}

// Returns the word after it.
function readList(out: IntList, word: i32): i32 {
  out.items = wordsAt(word + 1);
  out.count = wordsAt(word)[0];
  return word + 1 + out.count;
}

function solveOrder(start: i32): void {
  const order = wordsAt(start);
  order[STATUS] = HEAP_FULL;
  const island = new Island();
  const work = new Work();
  island.dynamic = order[DYNAMIC_BODIES];
  const fast = readList(island.pairs, readList(island.joints, readList(island.bodies, start + LISTS)));
  work.fastBodies = wordsAt(fast);
  work.strayBodies = wordsAt(fast + island.dynamic + 2);
  const bodies = island.bodies;
  let last = 0;
  for (let i = 0; i < bodies.count; i++) last = max(last, bodies.items[i]);
  // Only the places of its own bodies are read.
  island.places = changetype<Int32Column>(__alloc(4 * (last + 1)));
  store<i32>(changetype<usize>(island.places) - 4, last + 1);
  for (let i = 0; i < bodies.count; i++) island.places[bodies.items[i]] = i + 1;
  state.work = 0;
  solveIsland(new System(state.space, new ContactEvents(order, island.pairs)), state, island, work);
  store<f64>(4 * (start + WORK), state.work);
  order[STATUS] = SOLVED;
}

export function solve(from: i32, to: i32, heaps: usize, heapBytes: usize, thread: usize): void {
  readStep();
  if (CHECKED) {
    firstUnchecked = 4 * from;
    lastUnchecked = 4 * to;
  }
  for (let start = from; start < to; start = wordsAt(start)[ORDER_END]) {
    useHeap(heaps + thread * heapBytes, heaps + (thread + 1) * heapBytes);
    solveOrder(start);
  }
}
