/** What happened in a step, kept until the step is over. Bodies and joints are named by id. */

import { addScaled, load, scale, subtract, toVec, Vec, type XYZ } from '../math/vec.ts';
import { type Bodies, DYNAMIC } from './bodies.ts';
import type { Pairs } from './pairs.ts';
import type { RowSet } from './row-set.ts';
import type { Shapes } from './shapes.ts';
import type { Waypoints } from './waypoints.ts';

export interface PairEvent {
  /** In the sensor events, A is the sensor. */
  readonly name: 'contactBegin' | 'contactEnd' | 'sensorEnter' | 'sensorExit';
  readonly a: number;
  readonly b: number;
  readonly shapeA: number;
  readonly shapeB: number;
}

export interface Impact {
  readonly point: XYZ;
  /** From A to B. */
  readonly normal: XYZ;
  readonly speed: number;
  readonly impulse: number;
  readonly time: number;
}

export interface ImpactEvent extends Omit<PairEvent, 'name'>, Impact {
  readonly name: 'impact';
  /** If it is one body's share of a collision that is announced as a whole: that body, which alone hears of it. */
  readonly only?: number;
}

interface BodyEvent {
  readonly name: 'sleep' | 'wake' | 'invalid';
  readonly body: number;
}

interface JointEvent {
  readonly name: 'jointBreak';
  readonly joint: number;
}

export type RecordedEvent = PairEvent | ImpactEvent | BodyEvent | JointEvent;

/** The part of a state that events are described from and kept in. */
interface Recorder {
  readonly bodies: Bodies;
  readonly shapes: Shapes;
  readonly pairs: Pairs;
  readonly heard: ReadonlySet<string>;
  readonly events: RecordedEvent[];
  readonly sensors: RowSet;
  readonly waypoints: Waypoints;
  readonly time: number;
  impacts: number;
}

/** The two ends of a pair as events name them. With `first` 1, B comes first. */
export function describePair(state: Recorder, pair: number, first = 0): Omit<PairEvent, 'name'> {
  const { pairs, bodies, shapes } = state;
  const endA = 2 * pair + first;
  const endB = endA ^ 1;
  return {
    a: bodies.id[pairs.body[endA]],
    b: bodies.id[pairs.body[endB]],
    shapeA: shapes.index[pairs.shape[endA]],
    shapeB: shapes.index[pairs.shape[endB]],
  };
}

export function recordBodyEvent(state: Recorder, name: BodyEvent['name'], body: number): void {
  if (state.heard.has(name)) state.events.push({ name, body: state.bodies.id[body] });
}

/** An impact bends its bodies' paths, unless the solver has already told where those went. */
export function noteKicks(state: Recorder, pair: number, { normal, impulse, time }: Impact): void {
  if (state.sensors.size === 0) return;
  const { bodies, pairs, waypoints } = state;
  for (let side = 0; side < 2; side++) {
    const body = pairs.body[2 * pair + side];
    if (bodies.type[body] !== DYNAMIC || waypoints.firstOf(body)?.posed) continue;
    const { velocity, spin, kick } = waypoints.add(body, time - state.time, false);
    load(velocity, bodies.velocity, body);
    load(spin, bodies.angularVelocity, body);
    scale(kick, normal, (2 * side - 1) * impulse * bodies.inverseMass[body]);
  }
}

export function describeImpact(state: Recorder, pair: number, impact: Impact): ImpactEvent {
  const { point, normal, speed, impulse, time } = impact;
  const copies = { point: toVec(point), normal: toVec(normal) };
  return { name: 'impact', ...describePair(state, pair), ...copies, speed, impulse, time };
}

/** A collision with one more impact in it. The point is the centre of the impulses. */
export function joinImpact(whole: ImpactEvent, impact: Impact): ImpactEvent {
  const impulse = whole.impulse + impact.impulse;
  const shift = subtract(new Vec(), impact.point, whole.point);
  const point = addScaled(shift, whole.point, shift, impact.impulse / impulse || 0);
  return { ...whole, point, impulse, speed: Math.max(whole.speed, impact.speed) };
}

/** Counts an impact, while the tables hold the velocities of the step's start. The caller may go on using `impact`. */
export function recordImpact(state: Recorder, pair: number, impact: Impact): void {
  state.impacts++;
  noteKicks(state, pair, impact);
  if (state.heard.has('impact')) state.events.push(describeImpact(state, pair, impact));
}
