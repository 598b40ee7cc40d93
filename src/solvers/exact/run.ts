/** One world's working memory. Nothing in it outlives a step, and no table's motion is written until the step is sure. */

import { IntList, withRoom } from '../../math/int-list.ts';
import { toVec, type XYZ } from '../../math/vec.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import type { Impact } from '../../state/events.ts';
import type { State } from '../../state/state.ts';
import type { Meter } from './budget.ts';
import { Contact } from './constraints/contact.ts';
import type { Part } from './constraints/part.ts';
import { Crowd } from './crowd.ts';
import { Gauge } from './geometry/gauge.ts';
import { Solids } from './geometry/solids.ts';
import { Guesses } from './guesses.ts';
import { FLOAT } from './hot.ts';
import type { Island } from './island.ts';
import { Mover } from './mover.ts';
import { coast, noteWaypoint, PATH, PLANE_RECORD } from './paths.ts';
import { EventQueue } from './queue.ts';

/** What is known of a body in this step: it has no path yet; */
export const UNSEEN = 0;
/** it keeps its velocities, being static, kinematic or asleep; */
export const COASTING = 1;
/** it is a plain ball in free flight or on a level floor, which needs no `Mover`; */
export const LONE = 2;
/** it has yet to be planned for; */
export const WAITING = 3;
/** it follows the piece of its island; */
export const BOUND = 4;
/** it stands at an event; */
export const HALTED = 5;
/** or it is left to the time-stepper. */
export const ABANDONED = 6;

/** A joint's record: the force and the torque on B. */
export const JOINT_RECORD = 6;

export class Run implements Meter {
  readonly state: State;
  /** The moment of the event in hand, from the start of the step. */
  now = FLOAT;
  work = FLOAT;
  limit = FLOAT;
  /** A field has asked about one body for the sake of another, so all must keep in step. */
  coupled = false;
  /** An island has crept in this step. */
  crept = false;
  /** A joint that was out of place has been closed in this step. */
  closedJoints = false;

  /** By body row. An event is stale once the version of one of its bodies has risen. */
  paths: Float64Array = new Float64Array(0);
  status: Uint8Array = new Uint8Array(0);
  version: Int32Array = new Int32Array(0);
  spent: Float64Array = new Float64Array(0);
  readonly islands: (Island | null)[] = [];
  /** For a lone ball that rolls or glides along a level plane, one more than their pair. Else 0. */
  floors: Int32Array = new Int32Array(0);
  /** The last `round`, of predictions or of gathering a group, in which the body had its turn. */
  marks: Int32Array = new Int32Array(0);
  round = 0;
  /** By shape row. */
  planes: Float64Array = new Float64Array(0);
  /** By joint row: a `JOINT_RECORD`. */
  jointLoads: Float64Array = new Float64Array(0);
  /** The joints that a blow has broken in this step. */
  readonly snapped = new Set<number>();
  /** By pair row: the first of its closed contacts. */
  readonly closed: (Contact | null)[] = [];

  readonly queue = new EventQueue();
  readonly crowd = new Crowd();
  readonly guesses = new Guesses();
  readonly gauge = new Gauge();
  readonly solids = new Solids();
  /** The bodies that the event in hand has yet to reach, those that it has, and their new islands. */
  readonly pending = new IntList();
  readonly halted: Mover[] = [];
  readonly planned: Island[] = [];
  /** The bodies that it has given new paths. */
  readonly changed = new IntList();
  readonly abandoned = new IntList();
  /** How many dynamic bodies there are, awake or not. */
  dynamics = 0;
  /** The pair of each impact so far, and its particulars if anything listens. */
  readonly struck = new IntList();
  readonly impacts: Impact[] = [];

  readonly spareIslands: Island[] = [];
  readonly spareContacts: Contact[] = [];
  readonly spareParts: Part[] = [];
  private readonly movers: (Mover | null)[] = [];
  private stamp = 0;

  constructor(state: State) {
    this.state = state;
  }

  begin(): void {
    const { bodies, shapes, pairs, joints } = this.state;
    this.stamp++;
    this.now = this.work = this.round = 0;
    this.coupled = this.crept = this.closedJoints = false;
    this.dynamics = 0;
    for (let body = 0; body < bodies.count; body++) this.dynamics += +(bodies.type[body] === DYNAMIC);
    this.paths = withRoom(this.paths, PATH * bodies.count);
    this.status = withRoom(this.status, bodies.count).fill(UNSEEN);
    this.version = withRoom(this.version, bodies.count).fill(0);
    this.spent = withRoom(this.spent, bodies.count).fill(0);
    this.floors = withRoom(this.floors, bodies.count).fill(0);
    this.marks = withRoom(this.marks, bodies.count).fill(0);
    this.planes = withRoom(this.planes, PLANE_RECORD * shapes.count);
    this.jointLoads = withRoom(this.jointLoads, JOINT_RECORD * joints.count).fill(0);
    if (this.snapped.size > 0) this.snapped.clear();
    this.guesses.clear();
    this.closed.fill(null);
    this.makeRoomForPairs(pairs.count);
    this.islands.fill(null);
    while (this.islands.length < bodies.count) this.islands.push(null);
    while (this.movers.length < bodies.count) this.movers.push(null);
    this.queue.count = this.abandoned.count = this.struck.count = this.impacts.length = 0;
  }

  /** Nothing is left for events to do, as when the world is one heap. */
  get allAbandoned(): boolean {
    return this.dynamics > 0 && this.abandoned.count === this.dynamics;
  }

  makeRoomForPairs(count: number): void {
    while (this.closed.length < count) this.closed.push(null);
  }

  /** Makes sure that a body has a path. */
  see(body: number): void {
    if (this.status[body] !== UNSEEN) return;
    coast(this.paths, this.state, body);
    this.status[body] = COASTING;
  }

  mover(body: number): Mover {
    const mover = this.movers[body] ?? new Mover(body);
    if (mover.stamp === this.stamp) return mover;
    this.movers[body] = mover;
    mover.stamp = this.stamp;
    mover.read(this.state);
    this.see(body);
    return mover;
  }

  /** The body's mover, standing at a moment on its path unless it is halted. */
  moverAt(body: number, time: number): Mover {
    const mover = this.mover(body);
    mover.show(this.paths, time);
    return mover;
  }

  /** To be called when a body's path has been replaced. */
  renew(body: number): void {
    const mover = this.movers[body];
    if (mover) mover.shown = Number.NaN;
    this.floors[body] = 0;
    this.version[body]++;
    this.changed.push(body);
    if (this.state.sensors.size > 0) noteWaypoint(this.paths, this.state, body);
  }

  takeContact(a: Mover, b: Mover): Contact {
    return this.spareContacts.pop() ?? new Contact(a, b);
  }

  /** Gives a contact or a joint's part to the island of its bodies, which solves for its rows if it is `solved`. */
  attach(constraint: Contact | Part, solved: boolean): void {
    const { body } = constraint.b.dynamic ? constraint.b : constraint.a;
    (this.islands[body] as Island).add(constraint, solved);
    if (!(constraint instanceof Contact)) return;
    constraint.next = this.closed[constraint.pair];
    this.closed[constraint.pair] = constraint;
  }

  private freeContact(contact: Contact): void {
    this.closed[contact.pair] = null;
    this.spareContacts.push(contact);
  }

  /** Frees an island's bodies, and keeps it and its constraints for reuse. */
  dissolve(island: Island): void {
    for (const { body } of island.movers) this.islands[body] = null;
    for (const contact of island.contacts) this.freeContact(contact);
    for (const contact of island.seams) this.freeContact(contact);
    for (const part of island.parts) this.spareParts.push(part);
    island.clear();
    this.spareIslands.push(island);
  }

  /** The normal points from the pair's A to its B. */
  logImpact(pair: number, point: XYZ, normal: XYZ, speed: number, impulse: number): void {
    const { heard, time } = this.state;
    this.struck.push(pair);
    if (heard.has('impact'))
      this.impacts.push({ point: toVec(point), normal: toVec(normal), speed, impulse, time: time + this.now });
  }
}
