/** Finds what each wheel of a vehicle stands on. */

import { isExempt, isVetoed } from '../../collision/broad-phase/filter.ts';
import { listShapesNear } from '../../collision/broad-phase/nearby.ts';
import { STEEPEST, WheelCast } from '../../collision/wheels/wheel-cast.ts';
import { toWheelFrame, WheelFrame } from '../../collision/wheels/wheel-frame.ts';
import { WheelGround } from '../../collision/wheels/wheel-ground.ts';
import { BOX } from '../../math/box-tree.ts';
import { IntList } from '../../math/int-list.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { add, addScaled, copy, dot, isZero, normalize, Vec } from '../../math/vec.ts';
import type { TriangleCache } from '../../shapes/3d/triangle-cache.ts';
import { STATIC, velocityAt } from '../../state/bodies.ts';
import { SENSOR } from '../../state/shapes.ts';
import { DEFAULT_SURFACE } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import type { MountCache } from './mount-cache.ts';
import { Mount } from './suspension.ts';

/** Of its radius. A wheel that goes less far in a step does not look ahead. */
const SHORT_WAY = 0.01;

/** A wheel in the world, and what it stands on. */
export class Footing {
  readonly mount = new Mount();
  readonly frame = new WheelFrame();
  /** Where the step takes its hub over its ground, in that frame. */
  readonly way = new Vec();
  /** The shape or `NONE`, how far it raises the hub, and its normal and point. */
  shape = NONE;
  compression = REAL_ZERO;
  readonly normal = new Vec();
  readonly point = new Vec();
}

const footings: Footing[] = [];
const ground = new WheelGround();
/** From the two ends of a wheel's way through the step. */
const [now, later] = [new WheelCast(), new WheelCast()];
const near = new IntList();
const box = new Float64Array(BOX);
const [chord, normal, underfoot] = [new Vec(), new Vec(), new Vec()];

/** Wheels meet what their chassis would. */
function isGround(state: State, chassis: number, shape: number): boolean {
  const { bodies, shapes } = state;
  const body = shapes.body[shape];
  if (body === chassis || shapes.flags[shape] & SENSOR) return false;
  // Unsigned, the default mask would be allocated.
  const { category = DEFAULT_SURFACE.category, mask = DEFAULT_SURFACE.mask | 0 } = bodies.spec[chassis];
  const surface = shapes.surface[shape];
  if (!(surface.category & mask) || !(surface.mask & category)) return false;
  return !isExempt(state, chassis, body) && !(state.pairFilter && isVetoed(state, chassis, body));
}

function listGroundNear(state: State, chassis: number, mounts: MountCache): void {
  state.space.leaves.boundWheels(box, state.bodies, chassis, mounts, state);
  listShapesNear(near, state, box, true);
  let kept = 0;
  for (let i = 0; i < near.count; i++) if (isGround(state, chassis, near.items[i])) near.items[kept++] = near.items[i];
  near.count = kept;
  // So that the form of the trees cannot reach the result.
  if (kept > 1) near.sort();
}

/**
 * Takes as the wheel's ground the chord to where it rests later. A force that is held along the chord's normal through a step
 * then does just the work that the spring gives up, on a kerb or a curve as on the flat. Its compression may be negative.
 */
function followChord(): void {
  copy(chord, later.hub).y += later.compression;
  if (now.shape === NONE) {
    now.shape = later.shape;
    now.compression = Math.min(dot(chord, copy(now.normal, later.normal)) / later.normal.y, 0);
  }
  chord.y -= now.compression;
  add(normal, now.normal, later.normal);
  normalize(normal, addScaled(normal, normal, chord, -dot(normal, chord) / (dot(chord, chord) || 1)));
  if (normal.y > STEEPEST) copy(now.normal, normal);
}

/** Casts it from where it is, and from where the step will take it on its ground. */
function castWheel(state: State, { mount: wheel, frame, way }: Footing, triangles: TriangleCache): void {
  const { bodies, shapes } = state;
  ground.gather(state, frame, wheel, way, near, triangles);
  now.lower(state, frame, wheel, ground);
  const body = now.shape === NONE ? NONE : shapes.body[now.shape];
  if (body !== NONE && bodies.type[body] !== STATIC && !isZero(velocityAt(underfoot, bodies, body, frame.hub))) {
    now.face = NONE;
    addScaled(way, way, toWheelFrame(underfoot, underfoot, frame), -state.dt);
    ground.gather(state, frame, wheel, way, near, triangles);
  }
  const shortest = SHORT_WAY * wheel.radius;
  if (way.x * way.x + way.y * way.y + way.z * way.z < shortest * shortest) return;
  copy(later.hub, way);
  later.lower(state, frame, wheel, ground);
  // A chord between two places on one face lies along it.
  if (later.shape !== NONE && !(later.face !== NONE && later.face === now.face)) followChord();
}

/** A footing for each wheel of the vehicle whose rows run from `first` up to `end`. They are reused by the next call. */
export function findFootings(state: State, mounts: MountCache, first: number, end: number): readonly Footing[] {
  const { bodies, wheels } = state;
  const { leaves } = state.space;
  const chassis = wheels.body[first];
  mounts.open(state, first, end);
  listGroundNear(state, chassis, mounts);
  while (footings.length < end - first) footings.push(new Footing());
  for (let row = first; row < end; row++) {
    const footing = footings[row - first];
    const { mount } = footing;
    mounts.read(mount, state, row);
    leaves.placeWheel(footing.frame, footing.way, bodies, chassis, mount, state);
    castWheel(state, footing, mounts.triangles[row]);
    footing.shape = now.shape;
    footing.compression = now.compression;
    if (now.shape !== NONE) leaves.placeFooting(footing, now, mount);
  }
  return footings;
}
