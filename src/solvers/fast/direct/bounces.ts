/**
 * Bounces in the direct solver. A piece ends when a point that bounces closes. The impact then follows Poisson's law:
 * the impulses that stop the approach, through all joints and supports, are given again times the restitution.
 */

import { Vec } from '../../../math/vec.ts';
import { BOUNCY } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { SIMULTANEOUS, STILL_SPEED, TOUCH_GAP } from '../../../state/tolerances.ts';
import { loadNormal } from '../contacts/contact-record.ts';
import { bearsLoad } from '../impacts/supports.ts';
import { converge, IMPACT } from './converge.ts';
import { measureSpin } from './geometry.ts';
import { reportImpact } from './impact-reports.ts';
import { setImpactLaws } from './laws.ts';
import type { System } from './system.ts';
import { NORMAL } from './tables.ts';
import { addTailSpeed } from './tails.ts';

/** Of a substep. A point that closes sooner does so now. */
const AT_ONCE = 1e-3;
const [COMING, STRIKING] = [1, 2];

const normal = new Vec();

/** Marks the points that would bounce, and ends the piece when the first of them closes. Returns whether any does now. */
export function foreseeBounces(system: System, { pairs, gravity, dt }: State): boolean {
  const { rows } = system;
  const { jacobian } = rows;
  const spent = system.work > system.budget;
  let now = false;
  for (let row = system.firstContactRow; row < rows.count; row++) {
    const awaited = rows.bouncing[row] === COMING;
    rows.bouncing[row] = 0;
    if (rows.role[row] !== NORMAL || !(pairs.flags[rows.source[row]] & BOUNCY) || (spent && !awaited)) continue;
    const speed = rows.startSpeed[row];
    const pull = rows.acceleration[row];
    const gap = Math.max(rows.value[row], 0);
    const approach = Math.sqrt(Math.max(speed * speed - 2 * pull * gap, 0));
    const at = 12 * row + 6;
    const fall = Math.abs(gravity.x * jacobian[at] + gravity.y * jacobian[at + 1] + gravity.z * jacobian[at + 2]);
    // No faster than gravity or its load would drive it in one step, it is coming to rest.
    const resting = (Math.max(Math.abs(pull), fall) + rows.force[row] * rows.response[row]) * dt;
    if (speed >= 0 || approach <= STILL_SPEED * pairs.size[rows.source[row]] + resting) continue;
    const time = (2 * gap) / (approach - speed);
    // With no work to spare, only the bounce for which the last piece ended is taken.
    if (spent && time >= AT_ONCE * system.substep) continue;
    rows.bouncing[row] = time < AT_ONCE * system.substep ? STRIKING : COMING;
    if (rows.bouncing[row] === STRIKING) now = true;
    else if (time < system.piece - AT_ONCE * system.substep) system.piece = time;
  }
  return now;
}

export function bounce(system: System, state: State): void {
  const { rows, links, leaves, firstContactRow } = system;
  const { pairs, contacts, contactLayout, dt } = state;
  let fastest = 0;
  let bumps = false;
  for (let row = firstContactRow; row < rows.count; row++) {
    if (rows.bouncing[row] !== STRIKING) continue;
    fastest = Math.max(fastest, -rows.startSpeed[row]);
    const first = row - rows.index[row];
    for (let other = first; other < first + pairs.pointCount[rows.source[row]]; other++)
      if (rows.bouncing[other] === COMING && rows.value[other] < SIMULTANEOUS * pairs.size[rows.source[row]])
        rows.bouncing[other] = STRIKING;
  }
  setImpactLaws(system, state);
  for (let row = firstContactRow; row < rows.count; row++) {
    if (rows.role[row] !== NORMAL || rows.bouncing[row] === STRIKING) continue;
    const pair = rows.source[row];
    const holds =
      !(pairs.flags[pair] & BOUNCY) ||
      bearsLoad(state, loadNormal(normal, state, pair), rows.force[row] * rows.response[row] * dt, fastest);
    if (!holds || rows.value[row] > TOUCH_GAP * pairs.size[pair]) rows.high[row] = rows.holds[row] = 0;
    rows.aim[row] = Math.min(rows.startSpeed[row], 0);
  }
  system.staleness = Number.POSITIVE_INFINITY;
  converge(system, state, IMPACT);
  for (let row = firstContactRow; row < rows.count; row++) {
    if (rows.bouncing[row] !== STRIKING) continue;
    const extras = pairs.contact[rows.source[row]] * contactLayout.extras.end;
    rows.impulse[row] = Math.max(rows.impulse[row], 0);
    const restitution = contacts.extras[extras + contactLayout.extras.restitution];
    bumps ||= restitution > 1;
    rows.impulse[row] *= 1 + restitution;
    rows.low[row] = rows.high[row] = rows.impulse[row];
    rows.holds[row] = 0;
  }
  system.staleness = Number.POSITIVE_INFINITY;
  converge(system, state, IMPACT);
  if (!bumps) withholdGain(system);

  for (let row = firstContactRow; row < rows.count; row++) {
    rows.push[row] = rows.bouncing[row] === STRIKING ? rows.impulse[row] : 0;
  }
  for (let row = firstContactRow; row < rows.count; row++)
    if (rows.role[row] === NORMAL && rows.index[row] === 0) reportImpact(system, state, row, false);
  for (let at = 0; at < 6 * system.dynamic; at++) links.velocity[at] = links.trial[at];
  for (let row = 0; row < rows.count; row++) {
    leaves.measureTrial(rows, row, links);
    if (rows.tail[row]) addTailSpeed(system, row);
    rows.startSpeed[row] = rows.speed[row];
    rows.total[row] += rows.impulse[row];
    rows.rebound[row] += rows.impulse[row];
  }
  system.staleness = Number.POSITIVE_INFINITY;
  system.smooth = false;
  measureSpin(system, links.velocity);
}

/** Unequal restitutions can add energy. All impulses then shrink until they add none. */
function withholdGain({ rows, links: { trial, velocity }, dynamic }: System): void {
  let taken = 0;
  let given = 0;
  for (let row = 0; row < rows.count; row++) {
    taken -= 2 * rows.impulse[row] * rows.startSpeed[row];
    given += rows.impulse[row] * (rows.speed[row] - rows.startSpeed[row]);
  }
  if (given <= taken) return;
  const share = Math.max(taken, 0) / given;
  for (let row = 0; row < rows.count; row++) rows.impulse[row] *= share;
  for (let at = 0; at < 6 * dynamic; at++) trial[at] = velocity[at] + share * (trial[at] - velocity[at]);
}
