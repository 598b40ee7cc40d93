/** Finds what each wheel of a vehicle stands on. */

import { isExempt, isVetoed } from '../../collision/broad-phase/filter.ts';
import { listShapesNear } from '../../collision/broad-phase/nearby.ts';
import { WheelCast } from '../../collision/queries/wheel-cast.ts';
import { Y_AXIS } from '../../math/axes.ts';
import { BOX } from '../../math/box-tree.ts';
import { IntList } from '../../math/int-list.ts';
import { loadQuat, Quat, rotate } from '../../math/quat.ts';
import { cos, sin } from '../../math/trig.ts';
import { add, addScaled, copy, length, load, scale, subtract, Vec } from '../../math/vec.ts';
import { velocityAt } from '../../state/bodies.ts';
import { SENSOR } from '../../state/shapes.ts';
import { DEFAULT_SURFACE, type WheelSpec } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import type { Suspension } from './suspension.ts';

/** Of its radius. A wheel that goes less far in a step does not look ahead. */
const SHORT_WAY = 0.01;

const casts: WheelCast[] = [];
const later = new WheelCast();
const near = new IntList();
const [whole, own] = [new Float64Array(BOX), new Float64Array(BOX)];
const rotation = new Quat();
const [center, forward, up, right, way, underfoot] = Array.from({ length: 6 }, () => new Vec());

/** Wheels meet what their chassis would. */
function isGround(state: State, chassis: number, shape: number): boolean {
  const { bodies, shapes } = state;
  const { category = DEFAULT_SURFACE.category, mask = DEFAULT_SURFACE.mask } = bodies.spec[chassis];
  const [body, surface] = [shapes.body[shape], shapes.surface[shape]];
  if (body === chassis || shapes.flags[shape] & SENSOR || !(surface.category & mask) || !(surface.mask & category))
    return false;
  return !isExempt(state, chassis, body) && !(state.pairFilter && isVetoed(state, chassis, body));
}

/** Casts again from where the step will take the wheel on its ground. */
function lookAhead(state: State, chassis: number, cast: WheelCast, wheel: WheelSpec): void {
  const { bodies, shapes, dt } = state;
  velocityAt(way, bodies, chassis, cast.hub);
  if (cast.shape !== NONE) subtract(way, way, velocityAt(underfoot, bodies, shapes.body[cast.shape], cast.hub));
  if (dt * length(way) < SHORT_WAY * wheel.radius) return;
  addScaled(later.hub, cast.hub, way, dt);
  copy(later.forward, cast.forward);
  copy(later.up, cast.up);
  copy(later.right, cast.right);
  later.lower(state, wheel, near);
  cast.reachTo(later);
}

/** A cast for each wheel of the vehicle whose rows start at `first`. They are reused by the next call. */
export function castWheels(state: State, first: number, suspension: Suspension): readonly WheelCast[] {
  const { bodies, wheels } = state;
  const chassis = wheels.body[first];
  const specs = suspension.vehicle.wheels;
  loadQuat(rotation, bodies.rotation, chassis);
  load(center, bodies.center, chassis);
  rotate(forward, suspension.forward, rotation);
  rotate(right, suspension.right, rotation);
  rotate(up, Y_AXIS, rotation);
  while (casts.length < specs.length) casts.push(new WheelCast());
  for (let i = 0; i < specs.length; i++) {
    const [cast, steer] = [casts[i], wheels.steer[first + i]];
    const [cosine, sine] = steer === 0 ? [1, 0] : [cos(steer), sin(steer)];
    add(cast.hub, center, rotate(cast.hub, suspension.hubs[i], rotation));
    addScaled(cast.forward, scale(cast.forward, forward, cosine), right, -sine);
    addScaled(cast.right, scale(cast.right, right, cosine), forward, sine);
    copy(cast.up, up);
    cast.bound(i === 0 ? whole : own, specs[i]);
    for (let k = 0; k < BOX && i > 0; k++) whole[k] = k < 3 ? Math.min(whole[k], own[k]) : Math.max(whole[k], own[k]);
  }
  const reach =
    state.dt *
    (length(load(way, bodies.velocity, chassis)) +
      length(load(way, bodies.angularVelocity, chassis)) * bodies.reach[chassis]);
  for (let k = 0; k < BOX; k++) whole[k] += k < 3 ? -reach : reach;
  listShapesNear(near, state, whole, true);
  let kept = 0;
  for (let i = 0; i < near.count; i++) if (isGround(state, chassis, near.items[i])) near.items[kept++] = near.items[i];
  near.count = kept;
  // So that the form of the trees cannot reach the result.
  near.sort();
  for (let i = 0; i < specs.length; i++) {
    casts[i].lower(state, specs[i], near);
    lookAhead(state, chassis, casts[i], specs[i]);
    if (casts[i].shape !== NONE) casts[i].placePoint(specs[i]);
  }
  return casts;
}
