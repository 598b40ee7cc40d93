/**
 * Contacts are foreseen from the velocities at the start of a step, and are straight lines through it. Where bodies are
 * struck or turn far that can be wrong, and they end in or beyond each other. Their neighbourhood then goes back, and
 * takes the step again in two halves, each of which may be halved in turn. The rest of the world is not touched.
 */
import { updateBodyBounds } from '../../../collision/broad-phase/bounds.ts';
import { findPairs } from '../../../collision/broad-phase/broad-phase.ts';
import { dropPoints } from '../../../collision/broad-phase/pair-table.ts';
import type { Runner } from '../../../collision/broad-phase/runner.ts';
import { loadQuat, Quat, storeQuat } from '../../../math/quat.ts';
import { addScaled, load, scale, store, Vec } from '../../../math/vec.ts';
import { DYNAMIC, LOPSIDED, updateInverseInertia } from '../../../state/bodies.ts';
import { EXPIRED, STOPPED } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import type { ContactEvents } from '../contacts/contact-events.ts';
import { OUTDATED } from '../islands/effort.ts';
import { Members } from '../members.ts';
import { Neighbourhood } from './neighbourhood.ts';
import { WholeStep } from './whole-step.ts';

const [velocity, vector] = [new Vec(), new Vec()];
const rotation = new Quat();

export class Retakes {
  readonly wholeStep = new WholeStep();
  /** One for each depth. */
  private readonly neighbourhoods = [new Neighbourhood(new Members(0))];
  private depth = 0;
  private readonly contactEvents: ContactEvents;

  constructor(contactEvents: ContactEvents) {
    this.contactEvents = contactEvents;
  }

  /** That of the step under way. */
  get neighbourhood(): Neighbourhood {
    return this.neighbourhoods[this.depth];
  }

  begin(state: State): void {
    this.depth = 0;
    this.neighbourhood.members.takeAll(state);
  }

  /** Has the bodies that were chosen in the step just taken take it again, by calling `advance` for each part. */
  retake<Context extends Runner>(
    state: State,
    context: Context,
    advance: (state: State, context: Context) => void,
  ): void {
    const { members, chosen } = this.neighbourhood;
    const { dt, time } = state;
    const { items, count } = chosen.bodies.list();
    for (let i = 0; i < count; i++) if (!state.awakeBodies.has(items[i])) chosen.bodies.delete(items[i]);
    chosen.follow(state);
    if (members.depth === 0) this.wholeStep.begin(state, chosen);
    else this.wholeStep.addPart(state, members, chosen);
    if (chosen.bodies.size === 0) return;

    rewind(state, chosen, this.contactEvents);
    this.neighbourhoods[++this.depth] ??= new Neighbourhood(chosen);
    setStep(state, context, chosen, dt / 2);
    for (let half = 0; half < 2 && state.overflowed.size === 0; half++) {
      state.time = time + half * state.dt;
      advance(state, context);
      this.retake(state, context, advance);
    }
    this.depth--;
    state.time = time;
    if (members.depth === 0) this.wholeStep.end(state, dt);
    setStep(state, context, chosen, dt);
    const taken = chosen.bodies.list();
    for (let i = 0; i < taken.count; i++) if (members.depth > 0) members.bodies.add(taken.items[i]);
  }
}

/** Puts bodies back to the start of the step, and forgets what happened to them in it. */
function rewind(state: State, chosen: Members, contactEvents: ContactEvents): void {
  const { bodies, pairs } = state;
  const { items, count } = chosen.bodies.list();
  // Else a contact that loses its points would pass for a gap.
  for (let i = 0; i < count; i++) {
    if (bodies.type[items[i]] !== DYNAMIC) continue;
    for (let end = bodies.firstEnd[items[i]]; end !== NONE; end = pairs.nextEnd[end])
      if (pairs.pointCount[end >> 1] > 0) pairs.expiry[end >> 1] = 0;
  }
  contactEvents.undo(state, chosen);
  for (let i = 0; i < count; i++) {
    const body = items[i];
    store(bodies.center, body, load(vector, bodies.previousCenter, body));
    storeQuat(bodies.rotation, body, loadQuat(rotation, bodies.previousRotation, body));
    if (bodies.type[body] !== DYNAMIC) continue;
    let held = bodies.firstJointEnd[body] !== NONE;
    for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
      if (pairs.touching[end >> 1] > 0) held ||= pairs.pointCount[end >> 1] > 0;
      else {
        dropPoints(state, end >> 1);
        pairs.flags[end >> 1] &= ~STOPPED;
      }
    }
    addScaled(velocity, load(velocity, bodies.velocity, body), load(vector, bodies.lastAcceleration, body), -state.dt);
    store(bodies.velocity, body, velocity);
    store(bodies.angularVelocity, body, load(vector, bodies.previousSpin, body));
    store(bodies.lastAcceleration, body, scale(vector, state.gravity, held ? 0 : bodies.gravityScale[body]));
    bodies.quietTime[body] = Math.max(bodies.quietTime[body] - state.dt, 0);
    if (bodies.flags[body] & LOPSIDED) updateInverseInertia(bodies, body);
    state.waypoints.forget(body);
  }
}

/** Readies the bodies for steps of `dt`: their bounds, manifolds and efforts are all for one length. */
function setStep(state: State, runner: Runner, members: Members, dt: number): void {
  const { bodies, pairs } = state;
  const { items, count } = members.bodies.list();
  state.pace *= dt / state.dt;
  state.dt = dt;
  for (let i = 0; i < count; i++) {
    const body = items[i];
    updateBodyBounds(state, body, false);
    if (bodies.type[body] !== DYNAMIC) continue;
    bodies.planned[body] |= OUTDATED;
    for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
      // A gap holds along its normal whatever the step.
      const isGap = pairs.pointCount[end >> 1] === 0 && pairs.expiry[end >> 1] !== 0;
      pairs.expiry[end >> 1] = isGap ? EXPIRED : 0;
    }
  }
  findPairs(state, runner);
}
