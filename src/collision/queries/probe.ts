/** Tries a convex shape that is not in the world against those that are: where it stands, or along a line. */

import { BOX } from '../../math/box-tree.ts';
import { IntList } from '../../math/int-list.ts';
import { conjugate, copyQuat, multiply, Quat, unrotate, type XYZW } from '../../math/quat.ts';
import { DONE, RayWalk } from '../../math/ray-walk.ts';
import {
  add,
  addScaled,
  copy,
  dot,
  length,
  load,
  negate,
  ORIGIN,
  scale,
  subtract,
  Vec,
  type XYZ,
} from '../../math/vec.ts';
import { COMPOSITE, type Composite, type Convex } from '../../shapes/geometry.ts';
import { Placed } from '../../shapes/placed.ts';
import { Ray } from '../../shapes/ray.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { CONTACT_MARGIN } from '../../state/tolerances.ts';
import { listChildrenNear, listShapesNear } from '../broad-phase/nearby.ts';
import { collide, separate } from '../narrow-phase/collide.ts';
import { placeShape, selectChild } from '../placement.ts';
import { Cast, castShapes } from './cast.ts';
import type { Admitting, Found } from './search.ts';

/** Of a probe's size: it has arrived when it is this near. */
const PRECISION = 1e-8;
/** Of a probe's size. Sharp corners that touch have no one normal, so it is taken this much earlier, and smaller. */
const BACK_OFF = 1e-6;
/** `PRECISION` for that smaller probe. A hidden corner that it passes so near counts as met, and may come before the surface. */
const SHRUNK_PRECISION = 1e-5 * BACK_OFF;
/** Of a probe's size. One that would get no deeper into a shape than this only slides along it, as at a seam. */
const SLIDING = 1e-6;
/** Of a probe's thickness: the point that it shrinks to. It is on no diagonal, since a level's corners line up along those. */
const OFF_CENTER: XYZ = { x: 0.29, y: 0.05, z: 0.17 };
/** Each round gains a share of what is left of that depth, and a graze turns the normal away within a few. */
const MOST_ROUNDS = 16;

const [obstacle, moving, turned] = [new Placed(), new Placed(), new Placed()];
const cast = new Cast();
const { manifold } = cast;
const walk = new RayWalk();
const [path, localPath] = [new Ray(), new Ray()];
const [near, children] = [new IntList(), new IntList()];
const box = new Float64Array(BOX);
const [point, place, inward, ahead, half] = Array.from({ length: 5 }, () => new Vec());
const turn = new Quat();

/** It may turn a hit down, by the probe's `gap` and `normal`. */
export type Stops = (shape: number, placed: Placed) => boolean;
export type Visit = (shape: number, child: number, placed: Placed) => void;

export class Probe {
  readonly placed = new Placed();
  /** Whether it may leave a shape that it starts inside. If not, that is a hit at no distance. */
  mayLeave = false;
  /** How it lies to the shape last met: the gap, and the normal out of that shape. */
  gap = 0;
  readonly normal = new Vec();
  private size = 0;

  place(geometry: Convex, position: XYZ, rotation: XYZW): this {
    const { placed } = this;
    placed.geometry = geometry;
    placed.radius = geometry.radius;
    copy(placed.half, geometry.half);
    copy(placed.position, position);
    copyQuat(placed.rotation, rotation);
    this.size = length(geometry.half) + geometry.radius;
    return this;
  }

  /** Calls `visit` for each shape, or child of one, that is no further away than `reach`. They come in no fixed order. */
  meet(state: State, filter: Admitting, reach: number, visit: Visit): void {
    box[2] = box[5] = 0;
    state.space.leaves.boundPlaced(box, this.placed);
    for (let k = 0; k < BOX; k++) box[k] += k < 3 ? -reach : reach;
    listShapesNear(near, state, box, true);
    for (let i = 0; i < near.count; i++) {
      const shape = near.items[i];
      if (!filter.admits(state, shape)) continue;
      listChildrenNear(children, state, shape, box);
      this.meetChildren(state, shape, children, reach, visit);
    }
  }

  /** The same for these children of one shape. */
  meetChildren(state: State, shape: number, { items, count }: IntList, reach: number, visit: Visit): void {
    for (let k = 0; k < count; k++) {
      selectChild(placeShape(obstacle, state, shape), items[k]);
      this.measure(state, this.placed, reach);
      if (this.gap <= reach) visit(shape, items[k], obstacle);
    }
  }

  /** Moves it along a unit direction, for at most `found.distance`, and puts the hit in `found` if it comes before the one there. */
  sweep(state: State, direction: XYZ, filter: Admitting, found: Found, stops?: Stops): void {
    this.aim(direction, found);
    const planes = state.planes.list();
    for (let i = 0; i < planes.count; i++)
      if (filter.admits(state, planes.items[i])) this.sweepShape(state, planes.items[i], found, stops);
    this.extent(walk.half, state, this.placed.rotation);
    for (const tree of [state.staticTree, state.movingTree]) {
      walk.begin(tree, path);
      for (let shape = walk.next(tree, path); shape !== DONE; shape = walk.next(tree, path))
        if (filter.admits(state, shape)) this.sweepShape(state, shape, found, stops);
    }
  }

  /** Begins a sweep, for the next two to go on with. */
  aim(direction: XYZ, found: Found): void {
    cast.tolerance = PRECISION * this.size;
    // The limit stays as it is, so that each shape's distance is the same whichever are tried first.
    cast.limit = path.distance = found.distance;
    copy(path.origin, this.placed.position);
    copy(path.direction, direction);
  }

  sweepShape(state: State, shape: number, found: Found, stops?: Stops): void {
    if (state.shapes.kind[shape] === COMPOSITE) this.sweepComposite(state, shape, found, stops);
    else this.sweepChild(state, shape, NONE, found, stops);
  }

  sweepChild(state: State, shape: number, child: number, found: Found, stops?: Stops): void {
    selectChild(placeShape(obstacle, state, shape), child);
    if (!this.reaches(state, path.direction) || !found.yieldsTo(state, shape, child, cast.fraction)) return;
    const buried = manifold.separation < -SLIDING * this.size;
    if (!this.entersFrom(state, path.direction)) return;
    this.touch(state, path.direction, buried);
    this.contactPoint(place);
    const lag = this.placed.radius === 0 && !buried ? this.shrink(state, path.direction) : 0;
    if (!found.yieldsTo(state, shape, child, cast.fraction, -lag) || (stops && !stops(shape, obstacle))) return;
    found.shape = shape;
    found.child = child;
    found.distance = cast.fraction;
    found.lead = -lag;
    copy(found.normal, this.normal);
    copy(found.point, place);
    found.accept(path.distance);
    path.distance = localPath.distance = Math.min(found.distance - found.lead, cast.limit);
  }

  private sweepComposite(state: State, shape: number, found: Found, stops?: Stops): void {
    const { position, rotation, geometry } = placeShape(obstacle, state, shape);
    unrotate(localPath.origin, subtract(point, path.origin, position), rotation);
    unrotate(localPath.direction, path.direction, rotation);
    localPath.distance = path.distance;
    this.extent(half, state, multiply(turn, conjugate(turn, rotation), this.placed.rotation));
    (geometry as Composite).sweep(localPath, half, (child) => this.sweepChild(state, shape, child, found, stops));
  }

  /** Half the sides of an upright box that holds it when it is turned so, with room for the tolerance. */
  private extent(out: Vec, state: State, rotation: XYZW): void {
    copy(turned.half, this.placed.half);
    copyQuat(turned.rotation, rotation);
    turned.radius = this.placed.radius + 2 * cast.tolerance;
    box[5] = 0;
    state.space.leaves.boundPlaced(box, turned);
    load(out, box, 1);
  }

  /** Colliders take the higher kind first. */
  private get leads(): boolean {
    return this.placed.geometry.kind > obstacle.geometry.kind;
  }

  private measure({ space }: State, own: Placed, margin: number): void {
    manifold.margin = margin;
    if (this.leads) collide(own, obstacle, manifold, space);
    else collide(obstacle, own, manifold, space);
    this.gap = manifold.separation;
    scale(this.normal, manifold.normal, this.leads ? -1 : 1);
  }

  /** Whether it comes up to the obstacle on its way. */
  private reaches(state: State, direction: XYZ): boolean {
    const { placed } = this;
    moving.geometry = placed.geometry;
    moving.radius = placed.radius;
    copy(moving.half, placed.half);
    copyQuat(moving.rotation, placed.rotation);
    copy(moving.position, placed.position);
    if (this.leads) {
      copy(point, obstacle.position);
      negate(cast.translation, direction);
      if (!castShapes(moving, obstacle, cast, state.space)) return false;
      copy(obstacle.position, point);
    } else {
      copy(cast.translation, direction);
      if (!castShapes(obstacle, moving, cast, state.space)) return false;
    }
    return true;
  }

  /** Fills in the manifold for that moment. */
  private touch(state: State, direction: XYZ, buried: boolean): void {
    const { placed } = this;
    const sharp = placed.radius + obstacle.radius === 0 && !buried;
    addScaled(moving.position, placed.position, direction, cast.fraction - (sharp ? BACK_OFF * this.size : 0));
    this.measure(state, moving, CONTACT_MARGIN * this.size);
  }

  /** Whether it would go on into the obstacle from where it has arrived. The gap is convex along the way, so Newton's method tells. */
  private entersFrom(state: State, direction: XYZ): boolean {
    const depth = SLIDING * this.size;
    // With a rounded skin of radius r, it gets at least r·cosine²/2 deep.
    const cosine = -dot(cast.translation, manifold.normal);
    if (cast.fraction > 0 && (this.placed.radius + obstacle.radius) * cosine * Math.abs(cosine) > 8 * depth)
      return true;
    addScaled(moving.position, this.placed.position, direction, cast.fraction);
    this.measure(state, moving, 0);
    if (cast.fraction === 0 && !this.mayLeave && this.gap < -depth) return true;
    const level = Math.min(this.gap, 0);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const closing = -dot(direction, this.normal);
      if (!(closing > PRECISION)) return false;
      addScaled(moving.position, moving.position, direction, (this.gap - level + 2 * depth) / closing);
      copy(point, this.normal);
      this.measure(state, moving, 0);
      // Two shapes of no thickness pass through each other without any depth.
      if (this.gap < level - depth || dot(point, this.normal) < PRECISION - 1) return true;
    }
    return false;
  }

  /**
   * Where corners meet, many planes part the shapes, and some lie inside a neighbouring piece. A probe that is a little smaller
   * passes the corner and first meets the true surface. This takes the normal from there, and returns how much further that is.
   */
  private shrink({ space }: State, direction: XYZ): number {
    addScaled(inward, moving.position, OFF_CENTER, this.placed.geometry.thickness);
    if (space.dimensions === 2) inward.z = 0;
    scale(inward, subtract(inward, inward, place), BACK_OFF);
    addScaled(point, this.placed.position, direction, cast.fraction);
    let lag = 0;
    let gap = dot(inward, this.normal);
    copy(ahead, this.normal);
    manifold.margin = CONTACT_MARGIN * this.size;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const closing = -dot(direction, ahead);
      if (!(closing > PRECISION)) break;
      copy(this.normal, ahead);
      lag += gap / closing;
      addScaled(moving.position, add(moving.position, point, inward), direction, lag);
      if (this.leads) separate(moving, obstacle, manifold, space);
      else separate(obstacle, moving, manifold, space);
      gap = manifold.separation;
      if (gap <= SHRUNK_PRECISION * this.size) break;
      scale(ahead, manifold.normal, this.leads ? -1 : 1);
    }
    return lag;
  }

  /** The middle of the manifold's nearest points, on the obstacle. */
  private contactPoint(out: Vec): void {
    const { points, gaps, count } = manifold;
    let least = Number.POSITIVE_INFINITY;
    for (let i = 0; i < count; i++) least = Math.min(least, gaps[i]);
    let taken = 0;
    copy(out, ORIGIN);
    for (let i = 0; i < count; i++) {
      if (gaps[i] > least + cast.tolerance) continue;
      add(out, out, load(point, points, i));
      taken++;
    }
    scale(out, out, 1 / taken);
    if (!this.leads) addScaled(out, out, this.normal, -least);
  }
}
