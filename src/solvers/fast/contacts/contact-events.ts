/** Makes the contacts of a step tell of whole surfaces, however many pieces those are cut into. */

import { dropPoints } from '../../../collision/broad-phase/pair-table.ts';
import { setTouching } from '../../../collision/contacts/touching.ts';
import { BOX } from '../../../math/box-tree.ts';
import { IntList, withRoom } from '../../../math/int-list.ts';
import { REAL_ZERO } from '../../../math/real.ts';
import { add, copy, divide, dot, scale, store, Vec } from '../../../math/vec.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import {
  describeImpact,
  type Impact,
  type ImpactEvent,
  joinImpact,
  noteKicks,
  recordImpact,
} from '../../../state/events.ts';
import { BOUNCY, SENSING, STOPPED } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { FLUSH, LANDING_SPEED, ONE_SURFACE, SIMULTANEOUS, TOUCH_GAP } from '../../../state/tolerances.ts';
import type { Members } from '../members.ts';
import { loadPush } from './contact-record.ts';
import { Creep } from './creep.ts';

/** Of a body's collisions in a step, so many are looked through for the one that an impact belongs to. */
const MOST_LOOKED_AT = 8;

class Collision {
  /** The end of its first pair that it is told from. */
  end = 0;
  /** By side: the body's collision before it, as twice its place plus the side. */
  readonly previous = [NONE, NONE];
  /** Its place among the events, if anyone listens. */
  event = NONE;
  /** The further bodies that have been told of it. */
  readonly told: number[] = [];
  time = REAL_ZERO;
  speed = REAL_ZERO;
  readonly point = new Vec();
  /** Towards that end. */
  readonly normal = new Vec();
}

const [normal, vector] = [new Vec(), new Vec()];
const midpoint = new Float64Array(BOX);
/** The widest crack in a surface, for the pair at hand. */
const crack = new Float64Array(1);

/** Whether a shape's bounds come within a crack of a box. */
function isBeside({ shapes: { bounds } }: State, shape: number, box: Float64Array, at: number): boolean {
  for (let k = 0, own = BOX * shape; k < 3; k++) {
    if (Math.max(bounds[own + k] - box[at + k + 3], box[at + k] - bounds[own + k + 3]) > crack[0]) return false;
  }
  return true;
}

/** Whether two shapes move as one surface can. */
function moveAsOne({ bodies, shapes }: State, first: number, second: number): boolean {
  const a = shapes.body[first];
  const b = shapes.body[second];
  return a === b || (bodies.type[a] !== DYNAMIC && bodies.type[b] !== DYNAMIC);
}

/** Whether they also are one shape, or adjoin. */
function adjoin(state: State, first: number, second: number): boolean {
  const { body, index, bounds } = state.shapes;
  if (body[first] === body[second] && index[first] === index[second]) return true;
  return moveAsOne(state, first, second) && isBeside(state, first, bounds, BOX * second);
}

/** Whether the shapes at two ends are of one surface: they adjoin, or a third under the same body lies at `midpoint`. */
function areOneSurface(state: State, firstEnd: number, secondEnd: number): boolean {
  const { bodies, pairs } = state;
  const first = pairs.shape[firstEnd];
  const second = pairs.shape[secondEnd];
  if (adjoin(state, first, second)) return true;
  if (!moveAsOne(state, first, second) || bodies.type[pairs.body[firstEnd ^ 1]] !== DYNAMIC) return false;
  for (let end = bodies.firstEnd[pairs.body[firstEnd ^ 1]]; end !== NONE; end = pairs.nextEnd[end]) {
    const third = pairs.shape[end ^ 1];
    if (third === first || third === second || pairs.flags[end >> 1] & SENSING) continue;
    if (moveAsOne(state, first, third) && isBeside(state, third, midpoint, 0)) return true;
  }
  return false;
}

/** Whether the other's surface has stopped the shape at an end before, and it has lain there since. */
function wasStopped(state: State, own: number): boolean {
  const { bodies, pairs } = state;
  for (let end = bodies.firstEnd[pairs.body[own]]; end !== NONE; end = pairs.nextEnd[end]) {
    const pair = end >> 1;
    if (!(pairs.flags[pair] & STOPPED)) continue;
    if (
      !adjoin(state, pairs.shape[end], pairs.shape[own]) ||
      !moveAsOne(state, pairs.shape[end ^ 1], pairs.shape[own ^ 1])
    )
      continue;
    if (pairs.pointCount[pair] === 0) return true;
    if (dot(loadPush(vector, state, end), normal) > ONE_SURFACE) return true;
  }
  return false;
}

export class ContactEvents {
  /** Pairs that have lost their contact. They touch until the step is over, by when the next piece may have taken over. */
  readonly leaving = new IntList();
  /** The first `count` are this step's. */
  readonly collisions = [new Collision()];
  count = 0;
  /** By body row: its latest collision, if that is under `count` and is the body's. */
  private latest: Int32Array = new Int32Array(0);
  /**
   * What happened in this step's motion, in three numbers each: the pair, its `touching` before or, for an impact, the complement
   * of its flags before, and the place of the event that told of it or `NONE`.
   */
  private readonly happenings = new IntList();

  /** The length of the world's step, of which this may be a part. */
  private wholeStep = REAL_ZERO;
  private readonly creep = new Creep();

  begin({ dt }: State, { depth }: Members): void {
    this.wholeStep = dt * (1 << depth);
    this.count = this.leaving.count = this.happenings.count = 0;
  }

  /** Before the solve, with the list of the pairs that approach. */
  expect(state: State, approaching: Int32Array): void {
    this.creep.measure(state, approaching, this.wholeStep);
  }

  setTouching(state: State, pair: number, points: number): void {
    const before = state.pairs.touching[pair];
    if (points === before) return;
    const next = state.events.length;
    setTouching(state, pair, points);
    this.note(state, pair, before, next);
  }

  /** `next` is how many events there were before it. */
  private note({ events }: State, pair: number, before: number, next: number): void {
    this.happenings.push(pair);
    this.happenings.push(before);
    this.happenings.push(events.length > next ? next : NONE);
  }

  /**
   * Forgets all that the motion did to the members' pairs, each change together with its event. A contact that was struck
   * loses its forces, so that it can be struck again.
   */
  undo(state: State, members: Members): void {
    const { pairs, events } = state;
    const { items, count } = this.happenings;
    for (let i = count - 3; i >= 0; i -= 3) {
      const pair = items[i];
      if (!members.pairs.has(pair)) continue;
      if (items[i + 1] < 0) {
        dropPoints(state, pair);
        pairs.flags[pair] &= ~(items[i + 1] & STOPPED);
      } else {
        state.touchingPoints += items[i + 1] - pairs.touching[pair];
        pairs.touching[pair] = items[i + 1];
        // Only the narrow phase ends a contact, so no cheap test may settle the pair.
        if (items[i + 1] > 0) pairs.expiry[pair] = 0;
      }
    }
    for (let i = 0; i < this.count; i++) if (members.pairs.has(this.collisions[i].end >> 1)) state.impacts--;
    let kept = 0;
    for (let event = 0, i = 0; event < events.length; event++) {
      while (i < count && items[i + 2] < event) i += 3;
      if (!(i < count && items[i + 2] === event && members.pairs.has(items[i]))) events[kept++] = events[event];
    }
    events.length = kept;
  }

  finish(state: State): void {
    const { items, count } = this.leaving;
    for (let i = 0; i < count; i++) this.setTouching(state, items[i], 0);
  }

  /**
   * Records an impact, or adds it to the collision that it is a part of. A body that keeps pressing, for the user's push or its own turning, has none.
   * With `alone`, its impulse is that which would stop the body without the other pieces.
   */
  recordImpact(state: State, pair: number, impact: Impact, alone = false): void {
    const next = state.events.length;
    const flags = state.pairs.flags[pair];
    this.fileImpact(state, pair, impact, alone);
    this.note(state, pair, ~flags, next);
  }

  /** A body's latest collision in this step, as twice its place plus the body's side; or `NONE`. */
  latestOf({ pairs }: State, body: number): number {
    const at = this.latest[body];
    return at < 2 * this.count && pairs.body[(this.collisions[at >> 1].end & ~1) + (at & 1)] === body ? at : NONE;
  }

  /** The same body's collision before this one, in the same form. */
  before(at: number): number {
    return this.collisions[at >> 1].previous[at & 1];
  }

  private fileImpact(state: State, pair: number, impact: Impact, alone: boolean): void {
    const { bodies, pairs } = state;
    const a = pairs.body[2 * pair];
    const b = pairs.body[2 * pair + 1];
    const end = 2 * pair + +((bodies.type[b] - bodies.type[a] || b - a) > 0);
    const body = pairs.body[end];
    const bouncy = pairs.flags[pair] & BOUNCY;
    crack[0] = FLUSH * pairs.size[pair];
    scale(normal, impact.normal, end & 1 ? 1 : -1);
    this.latest = withRoom(this.latest, bodies.capacity);
    const { collisions, latest } = this;
    let looked = 0;
    for (let at = this.latestOf(state, body); at !== NONE && looked++ < MOST_LOOKED_AT; at = this.before(at)) {
      const collision = collisions[at >> 1];
      if ((collision.end ^ at) & 1) continue;
      const late = Math.abs(impact.time - collision.time) * collision.speed;
      if (dot(normal, collision.normal) < ONE_SURFACE || (bouncy && late > SIMULTANEOUS * pairs.size[pair])) continue;
      divide(add(vector, impact.point, collision.point), 2);
      store(midpoint, 0, vector);
      store(midpoint, 1, vector);
      if (!areOneSurface(state, end, collision.end) || !areOneSurface(state, end ^ 1, collision.end ^ 1)) continue;
      pairs.flags[pair] |= STOPPED;
      if (!alone) noteKicks(state, pair, impact);
      if (collision.event !== NONE) addTo(state, collision, end, impact, alone);
      return;
    }
    const way = (impact.time - state.time) * impact.speed;
    // A point beside those that hold a body up may be struck by less than its weight.
    const fall = Math.abs(dot(state.gravity, normal) * bodies.gravityScale[body]) * this.wholeStep;
    const least =
      (bouncy ? 0 : LANDING_SPEED * pairs.size[pair]) + (bodies.type[pairs.body[end ^ 1]] === DYNAMIC ? 0 : fall);
    if (impact.speed <= least) return;
    const pressed =
      !bouncy &&
      way <= 2 * TOUCH_GAP * pairs.size[pair] &&
      (state.disturbed.has(body) || this.creep.explains(pair, impact.speed)) &&
      wasStopped(state, end);
    pairs.flags[pair] |= STOPPED;
    if (pressed) return;

    if (this.count === collisions.length) collisions.push(new Collision());
    const collision = collisions[this.count];
    collision.previous[0] = this.latestOf(state, a);
    collision.previous[1] = this.latestOf(state, b);
    latest[a] = 2 * this.count;
    latest[b] = 2 * this.count++ + 1;
    collision.end = end;
    collision.told.length = 0;
    collision.event = state.heard.has('impact') ? state.events.length : NONE;
    collision.time = impact.time;
    collision.speed = impact.speed;
    copy(collision.point, impact.point);
    copy(collision.normal, normal);
    recordImpact(state, pair, impact);
  }
}

/** A further body that was struck still hears of its own share. */
function addTo(state: State, collision: Collision, end: number, impact: Impact, alone: boolean): void {
  const { events, pairs, bodies } = state;
  const whole = events[collision.event] as ImpactEvent;
  const impulse = alone ? Math.max(impact.impulse - whole.impulse, 0) : impact.impulse;
  events[collision.event] = { ...joinImpact(whole, { ...impact, impulse }), time: Math.min(whole.time, impact.time) };
  const struck = pairs.body[end ^ 1];
  if (struck === pairs.body[collision.end ^ 1] || collision.told.includes(struck)) return;
  collision.told.push(struck);
  events.push({ ...describeImpact(state, end >> 1, impact), only: bodies.id[struck] });
}
