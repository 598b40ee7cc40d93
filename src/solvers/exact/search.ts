/**
 * Finds the moment at which any two shapes collide, along their paths.
 *
 * At each probe, a plane fixed to one body separates them. Every corner of the other is above it by at least
 * gap + rate·t − curve·t²/2, where `curve` bounds all that the paths can do, and that proves a stretch of time clear.
 * The probes either leap from one stretch to the next (conservative advancement), or halve the step and discard the
 * halves that are proven clear. Neither can miss a graze or a thin wall. Once the shapes overlap by a hair, the feature
 * that does so has a smooth gap, whose root is the moment.
 */
import { rotate, unrotate } from '../../math/quat.ts';
import { add, cross, dot, length, normalize, subtract, Vec, type XYZ } from '../../math/vec.ts';
import { checkLimit } from './budget.ts';
import type { Contact } from './constraints/contact.ts';
import { Margins } from './constraints/margins.ts';
import { areCurved } from './geometry/gauge.ts';
import { heightAbove } from './geometry/solid.ts';
import type { Solids } from './geometry/solids.ts';
import { FLOAT } from './hot.ts';
import type { Mover } from './mover.ts';
import { isPassing, meetsOpenSide } from './one-way.ts';
import { bendOf, fastestTurn, PATH, POSITION, START, sharpestTurn } from './paths.ts';
import { FULL_PRECISION, firstMoment, firstRoot, NEVER } from './roots.ts';
import type { Run } from './run.ts';
import { STRAIGHT_PATH } from './tolerances.ts';

/** Of a pair's size. What passes through a one-way shape is looked at each time it has moved this far. */
const PASSING_STRIDE = 0.25;
/** Of a pair's size. Two edges that cross may move this far between probes. */
const CROSSING_STRIDE = 1e-3;
/** Halvings that bring an overlap near enough to its start for the deepest feature to be the first. */
const NEAR_START = 30;

const [firstBend, lastBend, normal, drift, twirl, tilt, term] = Array.from({ length: 7 }, () => new Vec());

/** How fast a body turns in its piece, at most. */
class Turning {
  speed = FLOAT;
  /** The acceleration of a point at unit distance from the centre. */
  pull = FLOAT;
  reach = FLOAT;

  read({ paths, state }: Run, { body, oriented, fixed }: Mover): void {
    const still = fixed || !oriented;
    this.speed = still ? 0 : fastestTurn(paths, body);
    this.pull = still ? 0 : sharpestTurn(paths, body) + this.speed * this.speed;
    this.reach = state.bodies.reach[body];
  }
}

/**
 * How far a cylinder's rim is below its centre, against a plane whose normal n changes at the rate w: r·|P(n + w·t)|, where
 * P projects on the rim's plane. That is at most drop + rate·t + curve·t²/2, and also at most drop + fastest·t.
 */
class RimDrop {
  drop = FLOAT;
  private rate = FLOAT;
  private curve = FLOAT;
  private fastest = FLOAT;

  /** The first two `points` are the centres of the caps. */
  read(radius: number, points: readonly XYZ[], n: XYZ, w: XYZ): void {
    this.drop = this.fastest = 0;
    if (radius === 0) return;
    normalize(term, subtract(term, points[1], points[0]));
    this.drop = radius * length(cross(tilt, n, term));
    this.fastest = radius * length(cross(term, w, term));
    this.rate = (radius * radius * dot(tilt, term)) / this.drop;
    this.curve = (this.fastest * this.fastest) / this.drop;
  }

  /** How long a gap is sure to last, given the rate of the centre's height and a bound on its curvature. */
  firstRoot(gap: number, rate: number, curve: number): number {
    const time = firstRoot(gap, rate - this.fastest, -curve);
    return this.drop > 0 ? Math.max(time, firstRoot(gap, rate - this.rate, -curve - this.curve)) : time;
  }
}

const rim = new RimDrop();

/** The search in hand. No user code runs during one. */
class Search {
  private readonly run: Run;
  private readonly solids: Solids;
  pair = 0;
  a!: Mover;
  b!: Mover;
  end = FLOAT;
  /** The separation at the start if that is an overlap, which is not a new one. */
  level = FLOAT;
  passing = false;
  /** From the last probe: how long the pair is sure to stay clear. */
  clear = FLOAT;
  /** The time of that probe, and the time up to which it needed no path to be straight. */
  lastClear = FLOAT;
  proven = FLOAT;
  readonly margins = new Margins();
  private readonly turningA = new Turning();
  private readonly turningB = new Turning();

  constructor(run: Run) {
    this.run = run;
    this.solids = run.solids;
  }

  begin(pair: number, end: number): void {
    const { run } = this;
    const { paths, now } = run;
    const { pairs } = run.state;
    this.pair = pair;
    this.end = end;
    this.lastClear = this.proven = now;
    this.a = run.moverAt(pairs.body[2 * pair], now);
    this.b = run.moverAt(pairs.body[2 * pair + 1], now);
    this.margins.set(pairs.size[pair], this.a, this.b, true);
    this.turningA.read(run, this.a);
    this.turningB.read(run, this.b);
    const [a, b] = [PATH * this.a.body, PATH * this.b.body];
    // The relative acceleration is linear in time, so its extremes are at the ends.
    bendOf(firstBend, paths, b + POSITION, now - paths[b + START]);
    subtract(firstBend, firstBend, bendOf(term, paths, a + POSITION, now - paths[a + START]));
    bendOf(lastBend, paths, b + POSITION, end - paths[b + START]);
    subtract(lastBend, lastBend, bendOf(term, paths, a + POSITION, end - paths[a + START]));
  }

  private trace(time: number): void {
    const { run } = this;
    this.a.trace(run.paths, time);
    this.b.trace(run.paths, time);
  }

  measure(time: number, enough = NEVER): number {
    const { run } = this;
    const { a, b } = this.solids;
    const { touch } = this.margins;
    checkLimit(run);
    this.trace(time);
    run.gauge.measure(this.a, a, this.b, b, touch, touch, enough);
    run.work += run.gauge.cost;
    return run.gauge.separation;
  }

  /** The most that any point of the two bodies moves against the other, in a second from `time` on. */
  private speedBound(time: number): number {
    const { a, b, turningA, turningB } = this;
    const gain = (this.end - time) * Math.max(length(firstBend), length(lastBend));
    const lever = length(subtract(term, b.center, a.center)) + turningB.reach;
    const turning = turningA.speed * Math.max(turningA.reach, lever) + turningB.speed * turningB.reach;
    return length(subtract(term, b.velocity, a.velocity)) + gain + turning;
  }

  /** Returns whether the shapes have collided by `time`. If not, it sets `clear`. */
  probe(time: number): boolean {
    const { run, pair, margins } = this;
    const separation = this.measure(time);
    if (time === run.now) {
      this.passing = isPassing(run, pair);
      this.level = this.passing ? 0 : Math.min(0, separation);
    }
    const sunk = separation < this.level - margins.touch;
    this.passing = sunk && (this.passing || meetsOpenSide(run, pair, this.a, this.b, time));
    if (this.passing) {
      const stride = Math.max(-separation, (PASSING_STRIDE * run.state.pairs.size[pair]) / 8);
      this.clear = Math.max(stride / this.speedBound(time), 0);
    } else if (!sunk) this.proveClear(time);
    return sunk && !this.passing;
  }

  private proveClear(time: number): void {
    const { gauge, state } = this.run;
    const { flipped, points } = gauge;
    const [host, guest] = flipped ? [this.b, this.a] : [this.a, this.b];
    const [frame, corners] = flipped ? [this.turningB, this.turningA] : [this.turningA, this.turningB];
    const span = this.end - time;
    const sense = flipped ? 1 : -1;
    rotate(normal, gauge.normal, host.rotation);
    subtract(drift, guest.velocity, host.velocity);
    const acceleration = Math.max(length(firstBend), length(lastBend));
    const speed = length(drift) + acceleration * span;
    const lever = length(subtract(term, guest.center, host.center)) + corners.reach + speed * span;
    const curve =
      Math.max(0, sense * dot(normal, firstBend), sense * dot(normal, lastBend)) +
      corners.pull * corners.reach +
      frame.speed * (acceleration * span + 2 * (speed + corners.speed * corners.reach)) +
      frame.pull * lever;

    // In the host's frame, the guest's point p moves at drift + twirl × p.
    if (guest.oriented) subtract(drift, drift, cross(twirl, guest.spin, term));
    twirl.x = twirl.y = twirl.z = 0;
    if (guest.oriented) add(twirl, twirl, guest.spin);
    if (host.oriented) subtract(twirl, twirl, host.spin);
    const sliding = dot(drift, normal);
    cross(twirl, gauge.normal, unrotate(twirl, twirl, host.rotation));
    const floor = this.solids.a.radius + this.solids.b.radius + this.level - 2 * this.margins.touch;
    let [bent, straight] = [NEVER, STRAIGHT_PATH * state.dt];
    const solid = flipped ? this.solids.a : this.solids.b;
    for (let i = 0; i < solid.corners.length; i++) {
      const end = solid.ends?.[i];
      rim.read(end?.rim ?? 0, points, gauge.normal, twirl);
      const height =
        heightAbove(points[i], gauge.origin, gauge.normal) - rim.drop - (end ? end.skin - solid.radius : 0);
      const gap = Math.max(height - floor, this.margins.touch);
      const rate = sliding + dot(twirl, points[i]);
      bent = Math.min(bent, rim.firstRoot(gap, rate, curve));
      straight = Math.min(straight, rim.firstRoot(gap, rate, 0));
    }
    // A plane through two crossing edges is soon cut by the end of one, though the crossing stays open.
    const stride = gauge.crossing ? (CROSSING_STRIDE * state.pairs.size[this.pair]) / this.speedBound(time) : 0;
    this.clear = Math.max(bent, straight, Math.min(stride, STRAIGHT_PATH * state.dt));
    this.lastClear = time;
    this.proven = time + bent;
  }

  /** These two return a time at which the shapes have just collided. */
  advance(): number {
    let time = this.run.now;
    while (!this.probe(time)) {
      if (!(time + this.clear < this.end)) return NEVER;
      time += Math.max(this.clear, Number.EPSILON * this.end);
    }
    return time;
  }

  /** The probe at `from` has been made. */
  halve(from: number, to: number): number {
    const middle = (from + to) / 2;
    if (from + this.clear >= to || middle === from || middle === to) return NEVER;
    const early = this.halve(from, middle);
    if (early < NEVER) return early;
    return this.probe(middle) ? middle : this.halve(middle, to);
  }

  /** After a probe that found an overlap: an earlier time of overlap if that one was deep. */
  nearStart(sunk: number): number {
    const depthAt = (time: number): number => (this.level - this.measure(time)) / this.margins.touch;
    if (this.run.gauge.separation > this.level - 4 * this.margins.touch) return sunk;
    return firstMoment(this.lastClear, sunk, NEAR_START, (time) => depthAt(time) > 1);
  }

  /** Goes back from a time of overlap to the moment of touch. */
  refine(sunk: number): number {
    const { run, margins } = this;
    const { gauge, now } = run;
    this.measure(sunk);
    gauge.findFeatures();
    if (gauge.count === 0) return sunk;
    let deepest = gauge.features[0];
    for (let i = 1; i < gauge.count; i++) if (gauge.features[i].gap < deepest.gap) deepest = gauge.features[i];
    const contact = run.takeContact(this.a, this.b);
    contact.follow(deepest, this.a, this.solids.a, this.b, this.solids.b);
    const time = this.rootOf(contact, sunk);
    this.hasStruck(contact, time);
    const brisk = contact.opening() < -margins.still;
    run.spareContacts.push(contact);
    // The event must find something to do, or it would be predicted again. What there was to do now has been done.
    if (time <= now || (!brisk && time - now < (sunk - now) / 2)) return sunk;
    this.measure(time);
    gauge.findFeatures();
    return gauge.count > 0 ? time : sunk;
  }

  private hasStruck(contact: Contact, time: number): boolean {
    this.trace(time);
    contact.locate();
    return contact.gap <= this.level && contact.opening() < 0;
  }

  private rootOf(contact: Contact, sunk: number): number {
    const { now, state } = this.run;
    if (!this.hasStruck(contact, sunk)) return sunk;
    let back = Math.max((2 * (contact.gap - this.level)) / contact.opening(), Number.EPSILON * sunk);
    while (sunk - back > now && this.hasStruck(contact, sunk - back)) back *= 4;
    let before = Math.max(now, sunk - back);
    if (before === now && this.hasStruck(contact, now)) return now;
    if (state.settings.impactSearch === 'bisection')
      return firstMoment(before, sunk, FULL_PRECISION, (time) => this.hasStruck(contact, time));
    // Newton's method, kept within the bracket.
    let [after, time] = [sunk, sunk];
    for (let round = 0; round < FULL_PRECISION; round++) {
      if (this.hasStruck(contact, time)) after = time;
      else before = time;
      const rate = contact.opening();
      const next = time - (contact.gap - this.level) / rate;
      if (rate < 0 && Math.abs(contact.gap - this.level) <= this.margins.hop / 4)
        return Math.min(Math.max(next, before), after);
      time = next > before && next < after ? next : (before + after) / 2;
    }
    return after;
  }

  /** For a pair with closed contacts: when one of them leaves its features, or another feature strikes. */
  watch(first: Contact): number {
    const { now } = this.run;
    const { end } = this;
    const hasLeft = (time: number): boolean => {
      this.trace(time);
      for (let contact: Contact | null = first; contact; contact = contact.next) if (contact.hasLeft()) return true;
      return false;
    };
    const left = hasLeft(end) ? firstMoment(now, end, FULL_PRECISION, hasLeft) : NEVER;
    const keepsFeatures = this.solids.b.corners.length === 1 || this.turningA.speed + this.turningB.speed === 0;
    if (keepsFeatures && !areCurved(this.solids.a, this.solids.b)) return left;
    // The closed contacts drift by the integrator's error, so an overlap is measured from them.
    const hasSunk = (time: number): boolean => {
      const separation = this.measure(time, this.level - this.margins.touch);
      let level = this.level;
      for (let contact: Contact | null = first; contact; contact = contact.next) {
        contact.locate();
        level = Math.min(level, 2 * contact.gap - this.level);
      }
      return separation < level - this.margins.touch;
    };
    this.level = Math.min(0, this.measure(now, -this.margins.hop));
    const last = Math.min(left, end);
    const sunk = [(now + last) / 2, last].find(hasSunk);
    return sunk === undefined ? left : this.refine(firstMoment(now, sunk, NEAR_START, hasSunk));
  }
}

const searches = new WeakMap<Run, Search>();

/** The time of a pair's next event before `end`, or `NEVER`. */
export function searchPair(run: Run, pair: number, end: number): number {
  const { state, solids, now } = run;
  const search = searches.get(run) ?? new Search(run);
  searches.set(run, search);
  search.begin(pair, end);
  solids.fetch(state, pair);
  const closed = run.closed[pair];
  if (closed) return search.watch(closed);
  let sunk = NEVER;
  if (state.settings.impactSearch === 'roots') sunk = search.advance();
  else if (!search.probe(now)) sunk = search.halve(now, end);
  if (sunk === NEVER && search.proven < end && search.probe(end)) sunk = end;
  return sunk < NEVER ? search.refine(search.nearStart(sunk)) : NEVER;
}
