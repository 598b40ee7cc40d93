/** Hands the events that a step recorded to their listeners. */

import type { Dimension } from '../../checks/dimension.ts';
import { negate, Vec } from '../../math/vec.ts';
import type { ImpactEvent, PairEvent, RecordedEvent } from '../../state/events.ts';
import type { BodyLink } from '../link.ts';
import type { Core } from '../world/core.ts';

/** Also those that handlers cause while it runs, such as the end of a contact whose body they remove. */
export function deliverEvents<D extends Dimension>(core: Core<D>): void {
  const { events } = core.state;
  if (events.length === 0) return;
  const unannounced = new Set<string>();
  core.delivering = true;
  for (const event of events) deliver(core, event, unannounced);
  core.delivering = false;
  events.length = 0;
  core.bodies.departed.clear();
  core.joints.departed.clear();
}

/** Nothing begins for a body that has been removed, and what was not announced to begin does not end either. */
function deliver<D extends Dimension>(core: Core<D>, event: RecordedEvent, unannounced: Set<string>): void {
  if ('body' in event) {
    const link = core.bodies.named(event.body);
    if (link.removed && event.name !== 'invalid') return;
    const carried = { body: link.handle };
    core.listeners.emit(event.name, carried);
    link.listeners?.emit(event.name, carried);
  } else if ('joint' in event) {
    core.listeners.emit(event.name, { joint: core.joints.named(event.joint).handle });
  } else {
    const [a, b] = [core.bodies.named(event.a), core.bodies.named(event.b)];
    if (a.removed || b.removed) {
      // Two parts of the same solid shapes may name the bodies in either order.
      const ends = [`${event.a} ${event.shapeA}`, `${event.b} ${event.shapeB}`];
      const key = (event.name.startsWith('sensor') ? ends : ends.sort()).join();
      if (event.name === 'contactBegin' || event.name === 'sensorEnter') unannounced.add(key);
      if ((event.name !== 'contactEnd' && event.name !== 'sensorExit') || unannounced.delete(key)) return;
    }
    const only = event.name === 'impact' ? event.only : undefined;
    if (only === undefined) core.listeners.emit(event.name, seenFrom(core, event, a, b, b.id < a.id));
    if (only !== b.id) a.listeners?.emit(event.name, seenFrom(core, event, a, b, false));
    if (only !== a.id) b.listeners?.emit(event.name, seenFrom(core, event, a, b, true));
  }
}

function seenFrom<D extends Dimension>(
  core: Core<D>,
  event: PairEvent | ImpactEvent,
  a: BodyLink<D>,
  b: BodyLink<D>,
  flipped: boolean,
): object {
  const { shapeA, shapeB } = event;
  if (event.name === 'sensorEnter' || event.name === 'sensorExit') {
    return { sensor: a.handle, sensorShape: shapeA, body: b.handle, shape: shapeB };
  }
  const pair = flipped
    ? { a: b.handle, b: a.handle, shapeA: shapeB, shapeB: shapeA }
    : { a: a.handle, b: b.handle, shapeA, shapeB };
  if (event.name !== 'impact') return pair;
  const { fromVector } = core.conversions;
  const { point, normal, speed, impulse, time } = event;
  return {
    ...pair,
    point: fromVector(point),
    normal: fromVector(flipped ? negate(new Vec(), normal) : normal),
    speed,
    impulse,
    time,
  };
}
