/** What can be read from a world without changing it. */

import type { Dimension } from '../../checks/dimension.ts';
import { placeShape } from '../../collision/placement.ts';
import { unrotate } from '../../math/quat.ts';
import { Tensor, transform } from '../../math/tensor.ts';
import { add, addScaled, cross, dot, load, negate, Vec, vec } from '../../math/vec.ts';
import { COMPOSITE, PLANE } from '../../shapes/geometry.ts';
import { Placed } from '../../shapes/placed.ts';
import { PLANE_NORMAL } from '../../shapes/plane.ts';
import { DYNAMIC, originOf, worldInertia } from '../../state/bodies.ts';
import { SENSING } from '../../state/pairs.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import type { Host } from '../link.ts';
import type { Bounds, Contact, Energy, Momentum } from '../types.ts';
import type { FieldSet } from './fields.ts';

const inertia = new Tensor();
const [velocity, spin, center, angular] = [new Vec(), new Vec(), new Vec(), new Vec()];

/** Calls `visit` for each dynamic body, with `center`, `velocity`, `spin` and `angular` (about its centre) set. */
function eachDynamic({ bodies }: State, visit: (body: number, mass: number) => void): void {
  for (let body = 0; body < bodies.count; body++) {
    if (bodies.type[body] !== DYNAMIC) continue;
    load(center, bodies.center, body);
    load(velocity, bodies.velocity, body);
    transform(angular, worldInertia(inertia, bodies, body), load(spin, bodies.angularVelocity, body));
    visit(body, bodies.mass[body]);
  }
}

export function energyOf<D extends Dimension>(state: State, fields: FieldSet<D>): Energy {
  let [kinetic, potential] = [0, 0];
  eachDynamic(state, (body, mass) => {
    kinetic += (mass * dot(velocity, velocity) + dot(spin, angular)) / 2;
    potential -= mass * state.bodies.gravityScale[body] * dot(state.gravity, center);
    if (state.fields) potential += fields.potential(body);
  });
  return Object.freeze({ kinetic, potential });
}

export function momentumOf<D extends Dimension>({ state, conversions }: Host<D>): Momentum<D> {
  const [linear, total] = [new Vec(), new Vec()];
  eachDynamic(state, (_body, mass) => {
    addScaled(linear, linear, velocity, mass);
    addScaled(total, add(total, total, angular), cross(center, center, velocity), mass);
  });
  return Object.freeze({ linear: conversions.fromVector(linear), angular: conversions.fromSpin(total) });
}

/** The contact points of a pair, with `a` the body at `end`. */
function contactsAt<D extends Dimension>(core: Host<D>, end: number): Contact<D>[] {
  const { state, conversions } = core;
  const { pairs, shapes } = state;
  if (pairs.touching[end >> 1] === 0 || pairs.flags[end >> 1] & SENSING) return [];
  return core.solver.contactPoints(state, end >> 1).map(({ point, normal, depth, force }) =>
    Object.freeze({
      a: core.bodies.linkAt(pairs.body[end]).handle,
      b: core.bodies.linkAt(pairs.body[end ^ 1]).handle,
      shapeA: shapes.index[pairs.shape[end]],
      shapeB: shapes.index[pairs.shape[end ^ 1]],
      point: conversions.fromVector(point),
      normal: conversions.fromVector(end & 1 ? negate(new Vec(), normal) : normal),
      depth,
      force,
    }),
  );
}

export function allContacts<D extends Dimension>(core: Host<D>): Contact<D>[] {
  const { pairs, bodies } = core.state;
  const contacts: Contact<D>[] = [];
  for (let end = 0; end < 2 * pairs.count; end += 2) {
    if (pairs.shape[end] !== NONE)
      contacts.push(...contactsAt(core, bodies.id[pairs.body[end]] < bodies.id[pairs.body[end + 1]] ? end : end + 1));
  }
  return contacts;
}

export function contactsOf<D extends Dimension>(core: Host<D>, body: number): Contact<D>[] {
  const { pairs, bodies } = core.state;
  const contacts: Contact<D>[] = [];
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) contacts.push(...contactsAt(core, end));
  return contacts;
}

/** How far a placed shape goes along a direction. For a composite it is how far its own box does. */
function furthest({ geometry, position, rotation, half, radius }: Placed, direction: Vec): number {
  const local = unrotate(new Vec(), direction, rotation);
  if (geometry.kind === PLANE)
    return dot(local, PLANE_NORMAL) > 1 - 1e-15 ? dot(position, direction) : Number.POSITIVE_INFINITY;
  const point = vec(Math.sign(local.x) * half.x, Math.sign(local.y) * half.y, Math.sign(local.z) * half.z);
  if (geometry.kind !== COMPOSITE) geometry.support(local, point, 0);
  return dot(position, direction) + dot(point, local) + radius;
}

export function boundsOf<D extends Dimension>({ state, conversions }: Host<D>, body: number): Bounds<D> {
  const placed: Placed[] = [];
  for (let shape = state.bodies.firstShape[body]; shape !== NONE; shape = state.shapes.next[shape]) {
    placed.push(placeShape(new Placed(), state, shape));
  }
  if (placed.length === 0) originOf(placed[placed.push(new Placed()) - 1].position, state.bodies, body);
  const [min, max] = [-1, 1].map((sense) => {
    const [x, y, z] = [vec(sense, 0, 0), vec(0, sense, 0), vec(0, 0, sense)].map(
      (axis) => sense * placed.reduce((most, shape) => Math.max(most, furthest(shape, axis)), Number.NEGATIVE_INFINITY),
    );
    return conversions.fromVector({ x, y, z });
  });
  return Object.freeze({ min, max });
}
