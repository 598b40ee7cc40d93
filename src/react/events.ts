/** A body's events as props. */
import type { Object3D } from 'three';
import type { Body, ImpactEvent } from '../3d.ts';
import type { Stage } from './stage.ts';

/** One of the two that met. */
export interface Party {
  /** It may have been removed by now. */
  readonly rigidBody: Body;
  /** Its group or instanced mesh, if a component made it. */
  readonly rigidBodyObject?: Object3D;
  /** An index into `rigidBody.shapes`. */
  readonly shape: number;
}

/** What a handler is told. */
export interface Meeting {
  /** The body whose prop this is. */
  readonly target: Party;
  /** What it met. */
  readonly other: Party;
}

/** The events of a body or a collider. */
export interface MeetingProps {
  /** For each pair of shapes that begins to touch. */
  readonly onCollisionEnter?: (event: Meeting) => void;
  /** When they part. */
  readonly onCollisionExit?: (event: Meeting) => void;
  /** Once for each collision. The normal points away from the target. */
  readonly onImpact?: (event: Meeting & Pick<ImpactEvent, 'point' | 'normal' | 'speed' | 'impulse' | 'time'>) => void;
  /** When either is a sensor. */
  readonly onIntersectionEnter?: (event: Meeting) => void;
  /** When they no longer overlap. */
  readonly onIntersectionExit?: (event: Meeting) => void;
}

/** The events of a body. */
export interface EventProps extends MeetingProps {
  /** When it has come to rest. */
  readonly onSleep?: (body: Body) => void;
  /** When it moves again. */
  readonly onWake?: (body: Body) => void;
}

const EVENTS = {
  onCollisionEnter: 'contactBegin',
  onCollisionExit: 'contactEnd',
  onImpact: 'impact',
  onIntersectionEnter: 'sensorEnter',
  onIntersectionExit: 'sensorExit',
  onSleep: 'sleep',
  onWake: 'wake',
} as const;

export const isEventProp = (name: string): name is keyof typeof EVENTS => Object.hasOwn(EVENTS, name);

/** Listens for these props' events. `hearers` gives the props that are to hear of one at a shape. Returns what ends it. */
export function listen(
  stage: Stage,
  body: Body,
  names: readonly string[],
  hearers: (shape?: number) => EventProps[],
): () => void {
  const party = (rigidBody: Body, shape: number): Party => ({
    rigidBody,
    rigidBodyObject: stage.objects.get(rigidBody),
    shape,
  });
  const stops = names.filter(isEventProp).map((name) =>
    body.on(EVENTS[name], (event) => {
      if (!('a' in event || 'sensor' in event)) return void hearers()[0][name]?.(body as never);
      const [first, second] =
        'a' in event
          ? [party(event.a, event.shapeA), party(event.b, event.shapeB)]
          : [party(event.sensor, event.sensorShape), party(event.body, event.shape)];
      const [target, other] = first.rigidBody === body ? [first, second] : [second, first];
      for (const props of hearers(target.shape)) props[name]?.({ ...event, target, other } as never);
    }),
  );
  return () => {
    for (const stop of stops) stop();
  };
}
