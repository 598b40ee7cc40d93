import { add, dot, length, load, subtract, Vec } from '../../../math/vec.ts';
import { type Bodies, DYNAMIC, velocityAt } from '../../../state/bodies.ts';
import { CONVEYING } from '../../../state/pairs.ts';
import { putToSleep } from '../../../state/sleep.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { FEW_CONSTRAINTS, SLEEP_SIZE, SLEEP_SPEED, SLEEP_TIME } from '../../../state/tolerances.ts';
import { loadArm, loadRecorded, recordStart } from '../contacts/contact-record.ts';
import type { Work } from '../memory/work.ts';
import type { Workspace } from '../memory/workspace.ts';
import { DIRECT } from './effort.ts';
import { ANCHORED, RESTLESS } from './islands.ts';

/** Of a body's size, in a step. Nothing would stop an island that drifts free, so it is quiet only below this. */
const ADRIFT_STRIDE = 1e-8;

function isAdrift({ bodies, borne }: State, { rootOf, islandFlagsOf }: Work, body: number): boolean {
  if ((rootOf[body] !== NONE && islandFlagsOf[rootOf[body]] & ANCHORED) || borne.has(body)) return false;
  const spin = bodies.angularVelocity;
  const turning = Math.abs(spin[3 * body]) + Math.abs(spin[3 * body + 1]) + Math.abs(spin[3 * body + 2]);
  return bodies.stride[body] / bodies.size[body] + turning > ADRIFT_STRIDE;
}

/** Of a body's size per second. A slower body is still, whatever it does. */
const STILL = 0.002;
/** Per second. A slow body whose speed grows by more than this share is setting off, as a ball does on a gentle slope. */
const GATHERING = 0.04;

/** Of its speed. One that has made less headway than this on average, while it was quiet, only sways to and fro. */
const HEADWAY = 0.03;

/** The way that its surface goes for each radian, and the size by which its speeds are judged. */
const leverOf = ({ reach, size }: Bodies, body: number): number => Math.max(reach[body], 0.5 * size[body]);
const sizeOf = ({ bodies, settings }: State, body: number): number =>
  Math.min(bodies.size[body], SLEEP_SIZE * settings.unitsPerMeter);

function isSettingOff(state: State, body: number): boolean {
  const { velocity, angularVelocity, lastAcceleration, previousSpin, strayed, quietTime } = state.bodies;
  const lever = leverOf(state.bodies, body);
  const least = STILL * sizeOf(state, body);
  let squared = 0;
  let power = 0;
  let headway = 0;
  for (let k = 0, at = 3 * body; k < 3; k++, at++) {
    const turning = lever * lever * angularVelocity[at];
    squared += velocity[at] * velocity[at] + turning * angularVelocity[at];
    power += velocity[at] * lastAcceleration[at] + (turning * (angularVelocity[at] - previousSpin[at])) / state.dt;
    headway += velocity[at] * strayed[6 * body + k] + turning * strayed[6 * body + 3 + k];
  }
  const gathers = squared > least * least && power > GATHERING * squared;
  // One that has long been quiet, and gathers speed too quickly to have made that headway, is only turning back.
  const sways = 2 * HEADWAY * (quietTime[body] - SLEEP_TIME) * power > squared;
  return gathers && !sways && headway > HEADWAY * squared * quietTime[body];
}

/** Of a body's size per second squared. With less acceleration than this it is in balance. */
const BALANCED = 0.02;
/** At a steady acceleration a, what stays within d of its start for a time t has ½·a·t² ≤ (1 + √2)²·d. */
const OUT_AND_BACK = 6;
/** Of the speed of a quiet body. Iteration can keep a stack fluttering in one place at up to this, so in time that counts as quiet. */
const FLUTTER = 4;

const [acceleration, spin] = [new Vec(), new Vec()];

/**
 * A body that has just been struck has not gone far yet, so one that is quick now waits. And a swing is slow at its far end, and
 * must not be frozen there. So a body that is out of balance waits until it has been quiet for longer than its acceleration
 * would allow, which shows that it only quivers. In a pile some body would always wait.
 */
function mayGoOn(state: State, body: number): boolean {
  const { bodies, dt } = state;
  if (bodies.crowd[body] > FEW_CONSTRAINTS && bodies.effort[body] !== DIRECT) return false;
  const size = sizeOf(state, body);
  const turning = length(load(spin, bodies.angularVelocity, body)) * leverOf(bodies, body);
  const time = bodies.quietTime[body];
  const quick = SLEEP_SPEED * size * Math.min(Math.max(time / (2 * SLEEP_TIME), 1), FLUTTER);
  if (Math.max(length(load(acceleration, bodies.velocity, body)), turning) > quick) return true;
  subtract(spin, load(spin, bodies.angularVelocity, body), load(acceleration, bodies.previousSpin, body));
  const rate = length(load(acceleration, bodies.lastAcceleration, body)) + (length(spin) * leverOf(bodies, body)) / dt;
  return rate > BALANCED * size && 0.5 * rate * time * time < OUT_AND_BACK * SLEEP_SPEED * SLEEP_TIME * size;
}

/** Of a conveyor's speed. A body whose touching point goes along more slowly than this is held up. */
const CARRIED = 0.1;

const [drift, point, relative, velocityA] = [new Vec(), new Vec(), new Vec(), new Vec()];

function isConveyed(state: State, body: number): boolean {
  const { bodies, pairs, contactLayout, dt } = state;
  const turn = length(load(spin, bodies.angularVelocity, body)) * dt;
  if (bodies.stride[body] / bodies.size[body] + turn < CARRIED * STILL * dt) return false;
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
    const pair = end >> 1;
    if (!(pairs.flags[pair] & CONVEYING) || pairs.pointCount[pair] === 0 || pairs.touching[pair] === 0) continue;
    loadRecorded(drift, state, recordStart(state, pair) + contactLayout.drift);
    add(point, loadArm(point, state, pair, 0, 1), load(relative, bodies.center, pairs.body[2 * pair + 1]));
    velocityAt(velocityA, bodies, pairs.body[2 * pair], point);
    subtract(relative, velocityAt(relative, bodies, pairs.body[2 * pair + 1], point), velocityA);
    if (dot(relative, drift) > CARRIED * dot(drift, drift)) return true;
  }
  return false;
}

const isQuiet = (state: State, work: Work, body: number): boolean =>
  state.bodies.quietTime[body] >= SLEEP_TIME &&
  state.bodies.type[body] === DYNAMIC &&
  !isAdrift(state, work, body) &&
  !isSettingOff(state, body) &&
  !mayGoOn(state, body) &&
  !isConveyed(state, body);

/** To be called after `findPairsAfterMotion`: a pair that was found later would wake its bodies again. */
export function sleepQuietIslands(state: State, { islands, work }: Workspace): void {
  if (!state.settings.sleep || !islands.due) return;
  const { items, count } = state.awakeBodies.list();
  const borne = state.borne.list();
  const { rootOf, islandFlagsOf } = work;
  for (let i = 0; i < borne.count; i++) {
    const root = state.awakeBodies.has(borne.items[i]) ? rootOf[borne.items[i]] : NONE;
    if (root !== NONE) islandFlagsOf[root] |= ANCHORED;
  }
  for (let i = 0; i < count; i++)
    if (rootOf[items[i]] !== NONE && !isQuiet(state, work, items[i])) islandFlagsOf[rootOf[items[i]]] |= RESTLESS;
  for (let i = 0; i < count; i++) {
    const body = items[i];
    const root = rootOf[body];
    if (root === NONE ? isQuiet(state, work, body) : !(islandFlagsOf[root] & RESTLESS))
      putToSleep(state, body, root === NONE ? body : root);
  }
}
