/** Decides which of the recorded events are announced, and keeps them true while handlers remove bodies and shapes. */
import type { ImpactEvent, PairEvent, RecordedEvent } from '../../state/events.ts';

type ShapeEvent = PairEvent | ImpactEvent;

/** The ends of contacts and overlaps whose shape has gone. They keep the index that it had. */
const farewells = new WeakSet<RecordedEvent>();

/** What a beginning has in common with its end. */
function keyOf({ name, a, b, shapeA, shapeB }: ShapeEvent): string {
  // Two parts of the same solid shapes may name the bodies in either order.
  const ends = [`${a} ${shapeA}`, `${b} ${shapeB}`];
  return (name.startsWith('sensor') ? ends : ends.sort()).join();
}

/** Nothing begins for what has gone, and what was not announced to begin does not end either. */
function outlives(event: ShapeEvent, withheld: Map<string, ShapeEvent>): boolean {
  if (event.name === 'contactBegin' || event.name === 'sensorEnter') withheld.set(keyOf(event), event);
  return (event.name === 'contactEnd' || event.name === 'sensorExit') && !withheld.delete(keyOf(event));
}

export class Announcer {
  /** How many events have been taken, with the one in hand. It is 0 unless they are being delivered. */
  taken = 0;
  /** The beginnings among those that were not announced, and whose ends are yet to come. */
  private readonly withheld = new Map<string, ShapeEvent>();

  /** Visits each event, also those that are added meanwhile, and empties the list. */
  drain(events: RecordedEvent[], visit: (event: RecordedEvent) => void): void {
    while (this.taken < events.length) visit(events[this.taken++]);
    events.length = this.taken = 0;
    this.withheld.clear();
  }

  /** Whether an event of a body that has been removed is still announced. */
  outlivesBody(event: ShapeEvent): boolean {
    return outlives(event, this.withheld);
  }

  /** When a body's shapes are assigned. `indices` gives the new index of each that is left, by its old one. */
  renumber(events: RecordedEvent[], id: number, indices: ReadonlyMap<number, number>): void {
    // Those that were withheld queue again, so that they still match their ends.
    const pending = [...this.withheld.values(), ...events.splice(this.taken)];
    const withheld = new Map<string, ShapeEvent>();
    this.withheld.clear();
    for (const event of pending) {
      if (!('a' in event) || (event.a !== id && event.b !== id) || farewells.has(event)) {
        events.push(event);
        continue;
      }
      const side = event.a === id ? 'shapeA' : 'shapeB';
      const index = indices.get(event[side]);
      if (index !== undefined) events.push({ ...event, [side]: index });
      else if (outlives(event, withheld)) {
        farewells.add(event);
        events.push(event);
      }
    }
  }
}
