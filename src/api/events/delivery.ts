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
  core.announcer.drain(events, (event) => deliver(core, event));
  core.bodies.departed.clear();
  core.joints.departed.clear();
}

function deliver<D extends Dimension>(core: Core<D>, event: RecordedEvent): void {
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
    if ((a.removed || b.removed) && !core.announcer.outlivesBody(event)) return;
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
