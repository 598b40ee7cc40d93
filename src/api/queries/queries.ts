/** Checks the arguments of queries, runs them, and makes their answers. */

import {
  anything,
  bits,
  boolean,
  type Check,
  type Checks,
  callable,
  isGiven,
  isList,
  isRecord,
  nonNegative,
  outOfRange,
  record,
  unknownKey,
  wrongType,
} from '../../checks/checks.ts';
import type { Dimension } from '../../checks/dimension.ts';
import { type AnyVector, direction } from '../../checks/vectors.ts';
import { findClosest } from '../../collision/queries/closest-point.ts';
import { Probe } from '../../collision/queries/probe.ts';
import { castRay } from '../../collision/queries/rays.ts';
import { Filter, Found, firstOfEach } from '../../collision/queries/search.ts';
import { buildShape, offsetPart } from '../../edits/blueprint.ts';
import { type Turned, turnOf } from '../../edits/turns.ts';
import { multiply, Quat, rotate } from '../../math/quat.ts';
import { add, normalize, ORIGIN, toVec, Vec } from '../../math/vec.ts';
import { COMPOSITE, type Convex, PLANE } from '../../shapes/geometry.ts';
import { Ray } from '../../shapes/ray.ts';
import { Round } from '../../shapes/round.ts';
import { type Part, part } from '../../shapes/shape-type.ts';
import type { ShapeSpec } from '../../state/specs.ts';
import { NONE } from '../../state/table.ts';
import type { Conversions } from '../conversions.ts';
import type { Host } from '../link.ts';
import type { Hit, QueryFilter } from './query-types.ts';

type Fields = Readonly<Record<string, unknown>>;

/** Checks a query, and runs it. */
type Search = <D extends Dimension>(core: Host<D>, query: unknown, into: Found) => void;

interface Placement extends Turned, Fields {
  readonly shape: readonly ShapeSpec[];
  readonly position?: AnyVector;
}

const FILTER_FIELDS = { mask: anything, ignore: anything, sensors: anything, where: anything };
const RAY_KEYS = ['origin', 'direction', 'maxDistance', ...Object.keys(FILTER_FIELDS)];
const POINT = new Round(0);

const filter = new Filter();
const found = new Found();
const probe = new Probe();
const ray = new Ray();
const filterFields = record({}, FILTER_FIELDS);

const reachOf = (value: unknown, path: string): number =>
  isGiven(value) && value !== Number.POSITIVE_INFINITY ? nonNegative(value, path) : Number.POSITIVE_INFINITY;

/** Reads a vector without the copy that its check would make, unless the check has something to say. */
function readVector<D extends Dimension>(out: Vec, conversions: Conversions<D>, value: unknown, path: string): Vec {
  const { x, y, z: depth } = (value ?? {}) as Fields;
  const z = conversions.space.dimensions === 3 ? depth : 0;
  if (!(Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z))) conversions.vector(value, path);
  out.x = x as number;
  out.y = y as number;
  out.z = z as number;
  return out;
}

function readDirection<D extends Dimension>(out: Vec, conversions: Conversions<D>, value: unknown, path: string): Vec {
  const { x, y, z } = readVector(out, conversions, value, path);
  const squared = x * x + y * y + z * z;
  if (!(squared > 0 && Number.isFinite(squared))) direction(conversions.vector)(value, path);
  return normalize(out, out);
}

/** A body that has been removed may still be ignored. */
function readFilter<D extends Dimension>(core: Host<D>, { mask, ignore, sensors, where }: Fields, path: string): void {
  if (isGiven(where)) callable(where, `${path}.where`);
  if (filter.refused.size > 0) filter.refused.clear();
  filter.mask = isGiven(mask) ? bits(mask, `${path}.mask`) | 0 : -1;
  filter.sensors = isGiven(sensors) && boolean(sensors, `${path}.sensors`);
  if (filter.ignored.size > 0) filter.ignored.clear();
  if (isList(ignore)) {
    for (let i = 0; i < ignore.length; i++)
      filter.ignored.add(core.bodies.ownLink(ignore[i], `${path}.ignore[${i}]`).row);
  } else if (isGiven(ignore)) filter.ignored.add(core.bodies.ownLink(ignore, `${path}.ignore`).row);
}

export function hitOf<D extends Dimension>(core: Host<D>, { shape, child, point, normal, distance }: Found): Hit<D> {
  const { shapes } = core.state;
  const geometry = shapes.geometry[shape];
  return Object.freeze({
    body: core.bodies.linkAt(shapes.body[shape]).handle,
    shape: shapes.index[shape],
    part: geometry.kind === COMPOSITE ? geometry.partOf(child) : null,
    point: core.conversions.fromVector(point),
    normal: core.conversions.fromVector(normal),
    distance,
  });
}

/** It is asked only when a search is over, so it may make queries of its own, or change the world. */
function whereOf<D extends Dimension>(query: unknown): (hit: Pick<Hit<D>, 'body' | 'shape'>) => boolean {
  const { where } = query as QueryFilter<D>;
  return ({ body, shape }) => !where || where(body, shape);
}

const hasWhere = (query: unknown): boolean => isRecord(query) && isGiven(query.where);

/** Runs a search that lists its hits. */
function everyHit<D extends Dimension>(core: Host<D>, search: (into: Found) => unknown): Hit<D>[] {
  const [into, all] = [new Found(), [] as Found[]];
  into.all = all;
  search(into);
  return firstOfEach(core.state, all).map((hit) => hitOf(core, hit));
}

/** The nearest hit that `where` takes. Most often that is the nearest of all, and the others need not be found. */
function firstHit<D extends Dimension>(core: Host<D>, query: unknown, search: Search): Hit<D> | null {
  search(core, query, found);
  const nearest = found.shape === NONE ? null : hitOf(core, found);
  if (!nearest || !hasWhere(query)) return nearest;
  const takes = whereOf<D>(query);
  if (takes(nearest)) return nearest;
  const others = everyHit(core, (into) => search(core, query, into));
  return others.find((hit) => (hit.body !== nearest.body || hit.shape !== nearest.shape) && takes(hit)) ?? null;
}

const allHits = <D extends Dimension>(core: Host<D>, query: unknown, search: Search): Hit<D>[] =>
  everyHit(core, (into) => search(core, query, into)).filter(whereOf(query));

export const queryRay = <D extends Dimension>(core: Host<D>, query: unknown): Hit<D> | null =>
  firstHit(core, query, searchRay);
export const queryRayAll = <D extends Dimension>(core: Host<D>, query: unknown): Hit<D>[] =>
  allHits(core, query, searchRay);
export const queryShapeCast = <D extends Dimension>(core: Host<D>, query: unknown): Hit<D> | null =>
  firstHit(core, query, searchShape);
export const queryShapeCastAll = <D extends Dimension>(core: Host<D>, query: unknown): Hit<D>[] =>
  allHits(core, query, searchShape);

function searchRay<D extends Dimension>(core: Host<D>, query: unknown, into: Found): void {
  if (!isRecord(query)) wrongType('ray', 'an object { origin, direction }', query);
  for (const key in query) {
    // Searching the list would take a twentieth of a ray's time.
    if (key === 'origin' || key === 'direction' || key === 'maxDistance') continue;
    if (!RAY_KEYS.includes(key) && Object.hasOwn(query, key)) unknownKey('ray', key, RAY_KEYS);
  }
  readVector(ray.origin, core.conversions, query.origin, 'ray.origin');
  readDirection(ray.direction, core.conversions, query.direction, 'ray.direction');
  ray.distance = reachOf(query.maxDistance, 'ray.maxDistance');
  readFilter(core, query, 'ray');
  castRay(core.state, ray, filter, into);
}

/** The checks of `overlap` and of `castShape`, for each dimension. */
const placements = new Map<object, Check<unknown>[]>();

function checkPlacement<D extends Dimension>(
  { conversions, definitions }: Host<D>,
  query: unknown,
  moving: boolean,
): Placement {
  const checks =
    placements.get(conversions) ??
    [{}, { direction: anything, maxDistance: anything }].map((path) =>
      record({ shape: definitions.spec.shape }, {
        position: conversions.vector,
        ...conversions.turned,
        ...path,
        ...FILTER_FIELDS,
      } as Checks),
    );
  placements.set(conversions, checks);
  return checks[+moving](query, 'query') as Placement;
}

/** The convex parts of a query's shapes, in the world. */
function partsOf<D extends Dimension>({ conversions }: Host<D>, query: Placement): Part[] {
  if (query.shape.length === 0) outOfRange('query.shape', 'a shape or an array of at least one', query.shape);
  const [origin, turn] = [query.position ? toVec(query.position) : ORIGIN, turnOf(query)];
  return query.shape.flatMap((shape, index) => {
    const path = query.shape.length > 1 ? `query.shape[${index}]` : 'query.shape';
    return buildShape(conversions.space, shape, path).parts.map((own) => {
      if (own.geometry.kind >= PLANE)
        throw new RangeError(
          `${path} is a ${shape.type}, which a query cannot carry. Use a solid shape, such as a box.`,
        );
      const { geometry, position, rotation } = offsetPart(shape, own);
      return part(
        geometry,
        add(new Vec(), origin, rotate(new Vec(), position, turn)),
        multiply(new Quat(), turn, rotation),
      );
    });
  });
}

const probeOf = ({ geometry, position, rotation }: Part): Probe => probe.place(geometry as Convex, position, rotation);

function searchShape<D extends Dimension>(core: Host<D>, value: unknown, into: Found): void {
  const query = checkPlacement(core, value, true);
  const way = readDirection(new Vec(), core.conversions, query.direction, 'query.direction');
  const parts = partsOf(core, query);
  readFilter(core, query, 'query');
  into.shape = NONE;
  into.distance = reachOf(query.maxDistance, 'query.maxDistance');
  for (const own of parts) probeOf(own).sweep(core.state, way, filter, into);
}

/** In creation order. */
function bodiesMeeting<D extends Dimension>(core: Host<D>, parts: readonly Part[], query: unknown): D['body'][] {
  const { body, index } = core.state.shapes;
  const { id } = core.state.bodies;
  const rows = new Set<number>();
  for (const own of parts) probeOf(own).meet(core.state, filter, 0, (shape) => rows.add(shape));
  const met = [...rows]
    .sort((a, b) => id[body[a]] - id[body[b]] || index[a] - index[b])
    .filter((row, i, all) => i === 0 || body[row] !== body[all[i - 1]] || index[row] !== index[all[i - 1]])
    .map((row) => ({ body: core.bodies.linkAt(body[row]).handle, shape: index[row] }));
  return [...new Set(met.filter(whereOf<D>(query)).map((hit) => hit.body))];
}

export function queryOverlap<D extends Dimension>(core: Host<D>, value: unknown): D['body'][] {
  const query = checkPlacement(core, value, false);
  readFilter(core, query, 'query');
  return bodiesMeeting(core, partsOf(core, query), query);
}

export function queryPoint<D extends Dimension>(core: Host<D>, point: unknown, options: unknown): D['body'][] {
  const position = readVector(new Vec(), core.conversions, point, 'point');
  readFilter(core, filterFields(options, 'options'), 'options');
  return bodiesMeeting(core, [part(POINT, position)], options);
}

export function queryClosest<D extends Dimension>(core: Host<D>, point: unknown, options: unknown): Hit<D> | null {
  const position = readVector(new Vec(), core.conversions, point, 'point');
  const [fields, refused] = [filterFields(options, 'options'), [] as number[]];
  for (;;) {
    readFilter(core, fields, 'options');
    for (const shape of refused) filter.refused.add(shape);
    if (!findClosest(core.state, position, filter, found)) return null;
    const hit = hitOf(core, found);
    refused.push(found.shape);
    if (whereOf<D>(fields)(hit)) return hit;
  }
}
