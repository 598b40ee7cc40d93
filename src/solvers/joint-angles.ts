/** Follows joints through a step of either solver: their angles, and whether they break. */

import type { IntList } from '../math/int-list.ts';
import { length, load, Vec } from '../math/vec.ts';
import { BREAKS, formOf, INTRICATE, LIMIT, MOTOR, TURNS, TWIST, WINDS } from '../state/joints.ts';
import type { State } from '../state/state.ts';
import { NONE } from '../state/table.ts';

/** In radians. The angle of a joint that turns freely is needed only to count its turns, so it may lag by this much. */
const LONGEST_LAG = 1;

/** A joint's angle within half a turn, and how far its bodies' velocities would turn it in a step. */
export class Twist {
  angle = 0;
  turn = 0;
}

const measured = new Twist();
const carried = new Vec();

/** A limb that is struck late in a step has a speed that would have taken it far past its limits. */
function stopAtLimits({ joints, parts }: State, joint: number): void {
  for (let part = joints.firstPart[joint]; part !== NONE; part = parts.next[part]) {
    if (formOf(parts, part) !== TWIST || parts.law[part] !== LIMIT) continue;
    const least = Math.min(parts.low[part] - joints.angle[joint], 0);
    measured.turn = Math.min(Math.max(measured.turn, least), Math.max(parts.high[part] - joints.angle[joint], 0));
  }
}

/** Measures a joint's angle. After a step it has turned about as its velocities say, else by under half a turn. */
function measureAngle(state: State, joint: number, stepped: boolean): void {
  const { joints, bodies } = state;
  state.space.leaves.measureTwist(
    measured,
    joints,
    joint,
    bodies,
    joints.body[2 * joint],
    joints.body[2 * joint + 1],
    state,
  );
  if (stepped && Math.abs(measured.turn) > LONGEST_LAG) stopAtLimits(state, joint);
  const expected = joints.flags[joint] & WINDS ? joints.angle[joint] + (stepped ? measured.turn : 0) : 0;
  measured.angle += 2 * Math.PI * Math.round((expected - measured.angle) / (2 * Math.PI));
}

export function updateAngle(state: State, joint: number, stepped: boolean): void {
  measureAngle(state, joint, stepped);
  state.joints.angle[joint] = measured.angle;
  state.joints.lag[joint] = 0;
}

/**
 * Before it is measured after one of its bodies was placed. That has no way to count turns along, and the other body may be placed next. So a
 * joint that was within half a turn of the middle of its limits, or else of its spring's target, stays so.
 */
export function centerAngle(state: State, joint: number): void {
  const { joints, parts } = state;
  let firmest = NONE;
  for (let part = joints.firstPart[joint]; part !== NONE; part = parts.next[part])
    if (formOf(parts, part) === TWIST && parts.law[part] !== MOTOR) firmest = part;
  if (firmest === NONE || parts.high[firmest] - parts.low[firmest] >= 2 * Math.PI) return;
  const middle = (parts.low[firmest] + parts.high[firmest]) / 2;
  if (Math.abs(joints.angle[joint] - middle) <= Math.PI) joints.angle[joint] = middle;
}

export function angleOf(state: State, joint: number): number {
  measureAngle(state, joint, false);
  return measured.angle;
}

/** Notes the angles after a step, and the joints that carried more than they can. */
export function trackJoints(state: State, { items, count }: IntList): void {
  const { flags, force, torque, breakForce, breakTorque, body, lag, spec, geared } = state.joints;
  const spin = state.bodies.angularVelocity;
  const firstAxis = state.space.dimensions === 2 ? 2 : 0;
  for (let i = 0; i < count; i++) {
    const joint = items[i];
    if (flags[joint] & TURNS) updateAngle(state, joint, true);
    else if (flags[joint] & WINDS) {
      let turning = 0;
      for (let k = firstAxis; k < 3; k++)
        turning += Math.abs(spin[3 * body[2 * joint + 1] + k] - spin[3 * body[2 * joint] + k]);
      lag[joint] += turning * state.dt;
      if (lag[joint] > LONGEST_LAG) updateAngle(state, joint, true);
    }
    // A gear may be driven by a joint with no dynamic body, which is in no list.
    for (let end = 2 * joint; end < 2 * joint + 2 && flags[joint] & INTRICATE && spec[joint].joints; end++)
      if (!state.awakeJoints.has(geared[end])) updateAngle(state, geared[end], true);
    if (!(flags[joint] & BREAKS)) continue;
    if (
      length(load(carried, force, joint)) > breakForce[joint] ||
      length(load(carried, torque, joint)) > breakTorque[joint]
    )
      state.brokenJoints.add(joint);
  }
}
