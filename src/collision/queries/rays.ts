/** Casts a ray through a world. */
import { BOX, type BoxTree } from '../../math/box-tree.ts';
import { rotate, unrotate } from '../../math/quat.ts';
import { DONE, RayWalk } from '../../math/ray-walk.ts';
import { add, addScaled, copy, dot, length, subtract, Vec } from '../../math/vec.ts';
import { Facets } from '../../shapes/facets.ts';
import { COMPOSITE, CONVEX } from '../../shapes/geometry.ts';
import { Manifold } from '../../shapes/manifold.ts';
import { Placed } from '../../shapes/placed.ts';
import { aimBeside, Ray, stretch } from '../../shapes/ray.ts';
import { PARTIAL } from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { collide } from '../narrow-phase/collide.ts';
import { placeShape, selectChild } from '../placement.ts';
import { type Admitting, Found } from './search.ts';

/** Of the way to a hit and of its place: far more than rounding. Hits that are no further apart are at one point. */
const TIE = 1e-11;
/** A cosine. */
const ALIKE = 1 - 1e-10;

const walk = new RayWalk();
const local = new Ray();
/** The ray as it was given. */
const whole = new Ray();
const [placed, sibling, start] = [new Placed(), new Placed(), new Placed()];
const manifold = new Manifold();
manifold.smooth = false;
const [again, hiding] = [new Ray(), new Found()];
const [middle, into] = [new Vec(), new Vec()];
/** Whether another shape was hit at the same point as the nearest. */
let contested = false;

/** Whether a ray starts inside another part of the same concave shape, or where two parts join. */
function startsInSibling(state: State, shape: number, ray: Ray): boolean {
  const { bodies, shapes } = state;
  copy(start.position, ray.origin);
  for (let part = bodies.firstShape[shapes.body[shape]]; part !== NONE; part = shapes.next[part]) {
    if (part === shape || shapes.index[part] !== shapes.index[shape]) continue;
    const { x, y } = ray.origin;
    const { bounds } = shapes;
    if (
      x < bounds[BOX * part] ||
      y < bounds[BOX * part + 1] ||
      x > bounds[BOX * part + 3] ||
      y > bounds[BOX * part + 4]
    )
      continue;
    collide(placeShape(sibling, state, part), start, manifold, state.space);
    if (manifold.separation <= 0) return true;
  }
  return false;
}

function tryShape(state: State, shape: number, ray: Ray, filter: Admitting, found: Found): void {
  const { position, rotation, geometry } = placeShape(placed, state, shape);
  unrotate(local.origin, subtract(local.origin, ray.origin, position), rotation);
  unrotate(local.direction, ray.direction, rotation);
  local.distance = ray.distance;
  stretch.lag = 0;
  const caster = geometry instanceof Facets && state.mirror.caster;
  const isHit = caster ? caster(shape, local) : geometry.castRay(local);
  const lead = -stretch.lag;
  if (!isHit || !filter.admits(state, shape)) return;
  if (state.shapes.flags[shape] & PARTIAL && geometry.kind === CONVEX && startsInSibling(state, shape, ray)) return;
  const tie = TIE * (local.distance + length(ray.origin));
  contested = found.shape !== NONE && local.distance >= found.distance - tie;
  if (!found.yieldsTo(state, shape, NONE, local.distance, lead)) return;
  found.shape = shape;
  found.child = geometry.kind === COMPOSITE ? local.child : NONE;
  found.distance = local.distance;
  found.lead = lead;
  rotate(found.normal, local.normal, rotation);
  addScaled(found.point, ray.origin, ray.direction, found.distance);
  found.accept(ray.distance);
  ray.distance = Math.min(found.distance - found.lead + tie, whole.distance);
}

function tryTree(state: State, tree: BoxTree, ray: Ray, filter: Admitting, found: Found): void {
  walk.begin(tree, ray);
  for (let shape = walk.next(tree, ray); shape !== DONE; shape = walk.next(tree, ray)) {
    tryShape(state, shape, ray, filter, found);
  }
}

function search(state: State, ray: Ray, filter: Admitting, found: Found): boolean {
  const { items, count } = state.planes.list();
  found.shape = found.child = NONE;
  contested = false;
  found.distance = whole.distance = ray.distance;
  for (let i = 0; i < count; i++) tryShape(state, items[i], ray, filter, found);
  tryTree(state, state.staticTree, ray, filter, found);
  tryTree(state, state.movingTree, ray, filter, found);
  return found.shape !== NONE;
}

/** Gives a hit where shapes meet to the one that hides the others. */
function unmask(state: State, ray: Ray, filter: Admitting, found: Found): void {
  const { geometry, facet, position, rotation } = selectChild(placeShape(placed, state, found.shape), found.child);
  subtract(into, position, found.point);
  if (geometry === facet) add(into, into, rotate(middle, facet.middle(middle), rotation));
  if (!search(state, aimBeside(again, ray, into), filter, hiding) || dot(hiding.normal, found.normal) > ALIKE) return;
  found.shape = hiding.shape;
  found.child = hiding.child;
  copy(found.normal, hiding.normal);
}

/** Finds the nearest shape that the ray enters from outside. The ray is shortened to there. */
export function castRay(state: State, ray: Ray, filter: Admitting, found: Found): boolean {
  if (!search(state, ray, filter, found)) return false;
  ray.distance = found.distance;
  if (contested) unmask(state, ray, filter, found);
  return true;
}
