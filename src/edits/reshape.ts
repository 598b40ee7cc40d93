/** Gives a body other shapes. Those that stay as they were keep their rows, and with them their pairs and what sleeps on them. */
import { untrackShape, updateBodyBounds } from '../collision/broad-phase/bounds.ts';
import { shapesMeet } from '../collision/broad-phase/filter.ts';
import { combineSurfaces } from '../collision/contacts/materials.ts';
import { BOX } from '../math/box-tree.ts';
import { loaded } from '../math/vec.ts';
import { DYNAMIC } from '../state/bodies.ts';
import { SENSING } from '../state/pairs.ts';
import { PARTIAL } from '../state/shapes.ts';
import type { State } from '../state/state.ts';
import { addRow, eraseRow, NONE } from '../state/table.ts';
import type { Blueprint, BodyPart } from './blueprint.ts';
import { applyBlueprint, removePairsAt } from './bodies.ts';
import { stirAt } from './contacts.ts';
import { deriveJoint } from './joint-parts.ts';
import { jointsAt, refreshJointsAt } from './joints.ts';
import { matchItems } from './match.ts';
import { setVelocities } from './motion.ts';
import { renewPositionLock } from './position-locks.ts';

/** For each new part, the row that has it already, or `NONE`; and the rows that are left over. */
function matchRows({ bodies, shapes }: State, body: number, { spec, indices }: Blueprint): [number[], Set<number>] {
  const before = bodies.spec[body].shape;
  const old: number[] = [];
  for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) old.push(shape);
  const matches = matchItems(
    old.map((shape) => before[shapes.index[shape]]),
    indices.map((index) => spec.shape[index]),
  );
  const rows = matches.map((at) => (at < 0 ? NONE : old[at]));
  for (const at of matches) if (at >= 0) old[at] = NONE;
  return [rows, new Set(old.filter((shape) => shape !== NONE))];
}

/** Whether a new part can take an old one's row, and with it that one's place in sensors. */
function isLike({ shapes }: State, shape: number, { geometry, partial, surface }: BodyPart): boolean {
  const { sensor, detectSensors } = shapes.surface[shape];
  const simple = !partial && !(shapes.flags[shape] & PARTIAL);
  return (
    simple &&
    geometry.kind === shapes.kind[shape] &&
    surface.sensor === sensor &&
    surface.detectSensors === detectSensors
  );
}

/** Returns the new index of each shape that keeps its rows, by its old one. */
function replaceRows(state: State, body: number, blueprint: Blueprint): Map<number, number> {
  const { bodies, shapes, pairs } = state;
  const [rows, old] = matchRows(state, body, blueprint);
  const oldAt = new Map(Array.from(old, (shape) => [shapes.index[shape], shape]));
  const gone = new Set(old);
  blueprint.parts.forEach((part, i) => {
    const shape = rows[i] === NONE ? oldAt.get(blueprint.indices[i]) : undefined;
    if (shape !== undefined && isLike(state, shape, part) && gone.delete(shape)) rows[i] = shape;
  });
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end])
    if (old.has(pairs.shape[end])) stirAt(state, end);
  removePairsAt(state, body, (end) => (pairs.flags[end >> 1] & SENSING ? gone : old).has(pairs.shape[end]));
  for (const shape of old) untrackShape(state, shape);
  for (const shape of gone) eraseRow(shapes, shape);
  const indices = new Map<number, number>();
  bodies.firstShape[body] = NONE;
  for (let i = rows.length - 1; i >= 0; i--) {
    if (rows[i] !== NONE) indices.set(shapes.index[rows[i]], blueprint.indices[i]);
    const shape = rows[i] === NONE ? addRow(shapes) : rows[i];
    if (rows[i] === NONE || old.has(shape)) {
      shapes.body[shape] = body;
      shapes.leaf[shape] = NONE;
      // Bounds that hold nothing are renewed.
      shapes.bounds.fill(Number.MAX_VALUE, BOX * shape, BOX * (shape + 1));
    }
    shapes.next[shape] = bodies.firstShape[body];
    bodies.firstShape[body] = shape;
  }
  return indices;
}

/** `renumber` is given the shapes' new indices by their old ones, before any event is recorded with a new one. */
export function reshapeBody(
  state: State,
  body: number,
  blueprint: Blueprint,
  renumber?: (indices: ReadonlyMap<number, number>) => void,
): void {
  const { bodies, pairs } = state;
  const indices = replaceRows(state, body, blueprint);
  renumber?.(indices);
  const velocity = applyBlueprint(state, body, blueprint);
  removePairsAt(state, body, (end) => !shapesMeet(state, pairs.shape[end & ~1], pairs.shape[end | 1]));
  // Contacts are measured from centres of mass.
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
    pairs.expiry[end >> 1] = 0;
    combineSurfaces(state, end >> 1);
  }
  if (bodies.type[body] === DYNAMIC || state.awakeBodies.has(body)) {
    setVelocities(state, body, velocity, loaded(bodies.angularVelocity, body));
    refreshJointsAt(state, body, 'other');
    renewPositionLock(state, body);
  } else for (const joint of jointsAt(state, body)) deriveJoint(state, joint);
  updateBodyBounds(state, body, false);
}
