/** Lets bodies that were made at one spot come apart gently, and at a cost in proportion to their number. */
import type { int } from '../../../math/int.ts';
import { withRoom } from '../../../math/int-list.ts';
import { addScaled, length, load, scale, store, Vec } from '../../../math/vec.ts';
import { type Bodies, DYNAMIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { PUSH_OUT_SPEED } from '../../../state/tolerances.ts';
import type { Members } from '../members.ts';

/** Pushed from every other at once they would fly apart, so each is pushed from so many at a time. */
const MOST_DEEP_OVERLAPS = 8;
/** A body that is deep in so many others was put among them, and not driven there. */
const BURIED = 4;
/** Of the speed at which overlap is undone. Balls at one spot all part along y, and would form a line unless stirred. */
const STIR = 0.1;

/** By body row, for this step, once `anyDeepOverlap` is set. */
let deepOverlaps: Uint8Array = new Uint8Array(0);
let anyDeepOverlap = false;
const [velocity, before] = [new Vec(), new Vec()];

export function forgetDeepOverlaps(): void {
  anyDeepOverlap = false;
}

function beginCounting(bodies: Bodies): void {
  if (!anyDeepOverlap) deepOverlaps = withRoom(deepOverlaps, bodies.capacity).fill(0, 0, bodies.count);
  anyDeepOverlap = true;
}

/** Has a body calmed in this step, however few its overlaps are. */
export function bury({ bodies }: State, body: int): void {
  beginCounting(bodies);
  deepOverlaps[body] = Math.max(deepOverlaps[body], BURIED);
}

/** For two bodies that overlap deeply: whether they must go without a contact in this step. @hosted */
export function isCrowdedOut({ bodies }: State, a: int, b: int): boolean {
  if (bodies.type[a] !== DYNAMIC || bodies.type[b] !== DYNAMIC) return false;
  beginCounting(bodies);
  if (deepOverlaps[a] >= MOST_DEEP_OVERLAPS || deepOverlaps[b] >= MOST_DEEP_OVERLAPS) return true;
  deepOverlaps[a]++;
  deepOverlaps[b]++;
  return false;
}

/** From −1 to 1, scattered over the rows. */
const scattered = (body: number, factor: number): number => Math.imul(body, factor) / 2 ** 31;

/**
 * Before the substeps. Each overlap is undone slowly, but along a row of buried bodies those speeds add up, and are
 * kept. So a buried body keeps no speed from the last step beyond that of undoing one overlap, save what gravity gave it.
 */
export function calmBuriedBodies(state: State, members: Members): void {
  if (!anyDeepOverlap) return;
  const { bodies, dt } = state;
  const { items, count } = members.bodies.list();
  for (let i = 0; i < count; i++) {
    const body = items[i];
    if (deepOverlaps[body] < BURIED || state.disturbed.has(body)) continue;
    const pushOut = PUSH_OUT_SPEED * Math.max(bodies.size[body], state.settings.unitsPerMeter);
    load(velocity, bodies.velocity, body);
    addScaled(before, velocity, load(before, bodies.lastAcceleration, body), -dt);
    addScaled(before, before, state.gravity, dt * bodies.gravityScale[body]);
    if (bodies.lastAcceleration[3 * body] === 0) velocity.x += STIR * pushOut * scattered(body, 0x9e3779b1);
    if (bodies.lastAcceleration[3 * body + 2] === 0 && state.space.dimensions === 3)
      velocity.z += STIR * pushOut * scattered(body, 0x85ebca6b);
    const most = Math.max(pushOut, length(before));
    store(bodies.velocity, body, scale(velocity, velocity, Math.min(1, most / length(velocity))));
  }
}
