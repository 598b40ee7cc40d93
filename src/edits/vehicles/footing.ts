/**
 * Finds what each wheel of a vehicle stands on.
 *
 * A dynamic body may give way, and only the step will tell. So the wheel also has a footing on what is under that, which carries
 * what the bodies above it did not bear in the last step. A wheel thus stays on the road as it pushes a ball along, and hands its
 * load to a brick that holds.
 */

import { isExempt, isVetoed } from '../../collision/broad-phase/filter.ts';
import { listShapesNear } from '../../collision/broad-phase/nearby.ts';
import { placeShape } from '../../collision/placement.ts';
import { STEEPEST } from '../../collision/wheels/ground-face.ts';
import { WheelCast } from '../../collision/wheels/wheel-cast.ts';
import { toWheelFrame, WheelFrame } from '../../collision/wheels/wheel-frame.ts';
import { WheelGround } from '../../collision/wheels/wheel-ground.ts';
import { BOX } from '../../math/box-tree.ts';
import { IntList } from '../../math/int-list.ts';
import { rotate, unrotate } from '../../math/quat.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { add, addScaled, copy, dot, isZero, length, normalize, subtract, Vec, type XYZ } from '../../math/vec.ts';
import type { TriangleCache } from '../../shapes/3d/triangle-cache.ts';
import { Placed } from '../../shapes/placed.ts';
import { DYNAMIC, STATIC, velocityAt } from '../../state/bodies.ts';
import { SENSOR } from '../../state/shapes.ts';
import { DEFAULT_SURFACE } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { MOST_BEARERS } from '../../state/wheels.ts';
import type { MountCache } from './mount-cache.ts';
import { Mount, springFrequency } from './suspension.ts';

/** Of its radius. A wheel that goes less far in a step does not look ahead. */
const SHORT_WAY = 0.01;
/** The slope of a chord over the ground that it starts from. Under this, it is level. */
const LEVEL = 1e-3;
/** Of its travel, in a second: how fast a wheel rises out of a dynamic body that has got into it. */
const EMERGING = 0.3;

/** A wheel in the world, and what it stands on. */
export class Footing {
  readonly mount: Mount;
  readonly frame: WheelFrame;
  /** Where the step takes its hub over its ground, in that frame. */
  readonly way = new Vec();
  /** The shape or `NONE`, how far it raises the hub, and its normal and point. */
  shape = NONE;
  compression = REAL_ZERO;
  readonly normal = new Vec();
  readonly point = new Vec();
  /** How many of the wheel's footings are above it, and the share of the spring's force there that is left to it and those below. */
  readonly layer: number;
  share = REAL_ZERO;
  /** What its body bore in the last step, if that is dynamic. */
  borne = REAL_ZERO;
  /** The next one down, if the wheel has one in this step. It is then the `spare`. */
  below: Footing | null = null;
  readonly spare: Footing | null;

  constructor(mount = new Mount(), frame = new WheelFrame(), layer = 0) {
    this.mount = mount;
    this.frame = frame;
    this.layer = layer;
    this.spare = layer + 1 < MOST_BEARERS ? new Footing(mount, frame, layer + 1) : null;
  }
}

export const isDynamic = ({ bodies, shapes }: State, shape: number): boolean =>
  shape !== NONE && bodies.type[shapes.body[shape]] === DYNAMIC;

/** The nearest point of the box round a shape's core: a ball's centre, a capsule's axis, or the box itself. */
export function nearestOfCore(out: Vec, state: State, shape: number, point: XYZ): Vec {
  const { position, rotation, half } = placeShape(placed, state, shape);
  unrotate(out, subtract(out, point, position), rotation);
  out.x = Math.min(Math.max(out.x, -half.x), half.x);
  out.y = Math.min(Math.max(out.y, -half.y), half.y);
  out.z = Math.min(Math.max(out.z, -half.z), half.z);
  return add(out, rotate(out, out, rotation), position);
}

const footings: Footing[] = [];
const ground = new WheelGround();
/** From the two ends of a wheel's way through the step. */
const [now, later] = [new WheelCast(), new WheelCast()];
/** The shapes near a vehicle, and those of them that are left for a wheel's lower footings. */
const [near, lower] = [new IntList(), new IntList()];
const placed = new Placed();
const box = new Float64Array(BOX);
const [chord, normal, underfoot, foot] = [new Vec(), new Vec(), new Vec(), new Vec()];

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
function followChord(state: State): void {
  copy(chord, later.hub).y += later.compression;
  if (now.shape === NONE) {
    now.shape = later.shape;
    now.compression = Math.min(dot(chord, copy(now.normal, later.normal)) / later.normal.y, 0);
  }
  chord.y -= now.compression;
  // What raises the wheel is what the wheel pushes.
  if (isDynamic(state, later.shape) && dot(chord, now.normal) > LEVEL * length(chord)) now.shape = later.shape;
  add(normal, now.normal, later.normal);
  normalize(normal, addScaled(normal, normal, chord, -dot(normal, chord) / (dot(chord, chord) || 1)));
  if (normal.y > STEEPEST) copy(now.normal, normal);
}

/** Casts it from where it is, and from where the step will take it on its ground. */
function castWheel(state: State, footing: Footing, among: IntList, triangles: TriangleCache): void {
  const { mount: wheel, frame, way } = footing;
  const { bodies, shapes } = state;
  ground.gather(state, frame, wheel, way, among, triangles);
  now.lower(state, frame, wheel, ground);
  const body = now.shape === NONE ? NONE : shapes.body[now.shape];
  if (body !== NONE && bodies.type[body] !== STATIC) {
    // A ball's spin does not move its surface.
    const point = bodies.type[body] === DYNAMIC ? nearestOfCore(foot, state, now.shape, frame.hub) : frame.hub;
    if (!isZero(velocityAt(underfoot, bodies, body, point))) {
      now.face = NONE;
      addScaled(way, way, toWheelFrame(underfoot, underfoot, frame), -state.dt);
      ground.gather(state, frame, wheel, way, among, triangles);
    }
  }
  const shortest = SHORT_WAY * wheel.radius;
  if (way.x * way.x + way.y * way.y + way.z * way.z < shortest * shortest) return;
  copy(later.hub, way);
  later.lower(state, frame, wheel, ground);
  // A chord between two places on one face lies along it.
  if (later.shape !== NONE && !(later.face !== NONE && later.face === now.face)) followChord(state);
}

function findFooting(state: State, footing: Footing, row: number, among: IntList, mounts: MountCache): void {
  const { bodies, wheels, space } = state;
  space.leaves.placeWheel(footing.frame, footing.way, bodies, wheels.body[row], footing.mount, state);
  castWheel(state, footing, among, mounts.triangles[row]);
  footing.shape = now.shape;
  footing.compression = now.compression;
  footing.share = 1;
  footing.below = null;
  if (now.shape !== NONE) space.leaves.placeFooting(footing, now, footing.mount);
  if (isDynamic(state, now.shape)) resumeOnBody(state, footing, row);
}

/**
 * A body may get into a wheel from its side, or by turning. To take the spring as pressed by that would give it energy that
 * nothing has paid for. So it starts from where the last step left it.
 */
function resumeOnBody({ bodies, shapes, wheels, dt }: State, footing: Footing, row: number): void {
  const most = wheels.compression[row] + EMERGING * footing.mount.travel * dt;
  if (wheels.stepped[row]) footing.compression = Math.min(footing.compression, most);
  footing.borne = 0;
  for (let at = MOST_BEARERS * row; at < MOST_BEARERS * (row + 1); at++)
    if (wheels.bearer[at] === bodies.id[shapes.body[footing.shape]]) footing.borne = wheels.borne[at];
}

/** Casts the wheel again without each dynamic body in turn, for as long as that leaves anything to carry. */
function findFootingsBelow(state: State, top: Footing, row: number, mounts: MountCache): void {
  const { shapes, dt } = state;
  const frequency = springFrequency(top.mount, dt);
  const stiffness = top.mount.mass * frequency * frequency;
  lower.count = 0;
  for (let i = 0; i < near.count; i++) lower.push(near.items[i]);
  let taken = 0;
  for (let above = top; above.spare && isDynamic(state, above.shape); above = above.spare) {
    const next = above.spare;
    taken += above.borne / stiffness;
    if (taken > 0 && taken >= above.compression) return;
    let kept = 0;
    for (let i = 0; i < lower.count; i++)
      if (shapes.body[lower.items[i]] !== shapes.body[above.shape]) lower.items[kept++] = lower.items[i];
    lower.count = kept;
    findFooting(state, next, row, lower, mounts);
    if (next.shape === NONE || (taken > 0 && taken >= next.compression)) return;
    if (taken > 0) next.share = 1 - taken / next.compression;
    above.below = next;
  }
}

/** The top footing of each wheel of the vehicle whose rows run from `first` up to `end`. They are reused by the next call. */
export function findFootings(state: State, mounts: MountCache, first: number, end: number): readonly Footing[] {
  const chassis = state.wheels.body[first];
  mounts.open(state, first, end);
  listGroundNear(state, chassis, mounts);
  while (footings.length < end - first) footings.push(new Footing());
  for (let row = first; row < end; row++) {
    const footing = footings[row - first];
    mounts.read(footing.mount, state, row);
    findFooting(state, footing, row, near, mounts);
    if (isDynamic(state, footing.shape)) findFootingsBelow(state, footing, row, mounts);
  }
  return footings;
}
