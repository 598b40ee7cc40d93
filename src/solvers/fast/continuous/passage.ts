/** Whether one shape went into another in the step just taken: a ball inside it is cast along its way, as the other saw it. */

import { listChildrenNear } from '../../../collision/broad-phase/nearby.ts';
import { findPair } from '../../../collision/broad-phase/pair-table.ts';
import { isSolidAlong } from '../../../collision/contacts/one-way.ts';
import { placeShape, selectChild } from '../../../collision/placement.ts';
import { Cast, castShapes } from '../../../collision/queries/cast.ts';
import { BOX } from '../../../math/box-tree.ts';
import type { int } from '../../../math/int.ts';
import type { IntList } from '../../../math/int-list.ts';
import { conjugate, loadQuat, multiply, normalizeQuat, Quat, rotate, setQuat } from '../../../math/quat.ts';
import { REAL_ZERO } from '../../../math/real.ts';
import { add, addScaled, copy, length, load, ORIGIN, subtract, Vec, type XYZ } from '../../../math/vec.ts';
import { Placed } from '../../../shapes/placed.ts';
import { STATIC } from '../../../state/bodies.ts';
import { PASSING } from '../../../state/pairs.ts';
import { isAwake } from '../../../state/sleep.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { TOUCH_GAP } from '../../../state/tolerances.ts';

/** Of the thinner shape's thickness: how deep the inner ball may go. Resting and sliding never bring it near. */
export const ALLOWED_DEPTH = 0.25;
/** Of the moving shape's thickness: what a sheet counts as. */
const SHEET = 0.4;
/** In radians. Beside a body that turns, the way is an arc, and is followed in chords of this angle. */
const CHORD_TURN = 0.25;

export class Passage {
  /** The question: how deep is too deep, as `ALLOWED_DEPTH`. */
  depth = REAL_ZERO;
  /** The share of the step after which they touched. */
  share = REAL_ZERO;
  /** What takes the shape back to where it touched the obstacle, as that lies now. */
  readonly setback = new Vec();
}

const [moving, ball, obstacle] = [new Placed(), new Placed(), new Placed()];
const cast = new Cast();
const [shift, obstacleShift, center] = [new Vec(), new Vec(), new Vec()];
const [start, end, vector] = [new Vec(), new Vec(), new Vec()];
const [turn, rotation] = [new Quat(), new Quat()];
const path = new Float64Array(BOX);

export const hasMoved = (state: State, body: int): boolean =>
  state.bodies.type[body] !== STATIC && isAwake(state, body);

/** How far a body's centre went in the step. */
export function shiftOf(out: Vec, state: State, body: int): Vec {
  const { bodies } = state;
  if (!hasMoved(state, body)) return copy(out, ORIGIN);
  return subtract(out, load(out, bodies.center, body), load(vector, bodies.previousCenter, body));
}

/** Sets `turn` to the one that moved a body's surface, and returns about its angle. */
function measureTurn(state: State, body: int): number {
  const { bodies } = state;
  if (bodies.reach[body] === 0 || !hasMoved(state, body)) return 0;
  conjugate(turn, loadQuat(turn, bodies.previousRotation, body));
  multiply(turn, loadQuat(rotation, bodies.rotation, body), turn);
  if (turn.w < 0) setQuat(turn, -turn.x, -turn.y, -turn.z, -turn.w);
  return (4 * Math.sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z)) / (1 + turn.w);
}

export function enclose(box: Float64Array, from: XYZ, to: XYZ, radius: number): void {
  box[0] = Math.min(from.x, to.x) - radius;
  box[1] = Math.min(from.y, to.y) - radius;
  box[2] = Math.min(from.z, to.z) - radius;
  box[3] = Math.max(from.x, to.x) + radius;
  box[4] = Math.max(from.y, to.y) + radius;
  box[5] = Math.max(from.z, to.z) + radius;
}

/** Where the moving shape was with this share of the step left, carried on with the obstacle from then. */
function placeOnWay(out: Vec, left: number, turns: boolean): void {
  addScaled(out, addScaled(out, moving.position, shift, -left), obstacleShift, left);
  if (!turns) return;
  normalizeQuat(rotation, setQuat(rotation, left * turn.x, left * turn.y, left * turn.z, 1 + left * (turn.w - 1)));
  add(out, center, rotate(out, subtract(out, out, center), rotation));
}

/** Returns whether `shape` went into `other` sooner than `passage.share`. If so, it fills `passage`. `children` is a list to work in. */
export function findPassage(passage: Passage, state: State, shape: int, other: int, children: IntList): boolean {
  const { shapes, bodies } = state;
  placeShape(moving, state, shape);
  shiftOf(shift, state, shapes.body[shape]);
  shiftOf(obstacleShift, state, shapes.body[other]);
  load(center, bodies.center, shapes.body[other]);
  const angle = measureTurn(state, shapes.body[other]);
  const chords = Math.max(Math.ceil(angle / CHORD_TURN), 1);
  const known = passage.share;
  placeOnWay(end, 1, angle > 0);
  for (let chord = 0; chord < chords * passage.share; chord++) {
    copy(start, end);
    placeOnWay(end, 1 - (chord + 1) / chords, angle > 0);
    subtract(cast.translation, end, start);
    if (chords === 1 && length(cast.translation) < passage.depth * SHEET * shapes.thickness[shape]) break;
    enclose(path, start, end, 0.5 * shapes.thickness[shape]);
    listChildrenNear(children, state, other, path);
    for (let k = 0; k < children.count; k++) {
      selectChild(placeShape(obstacle, state, other), children.items[k]);
      if (!entersOnChord(state, shape, other, passage.depth) || chord + cast.fraction >= chords * passage.share)
        continue;
      if (isPassing(state, shape, other, children.items[k])) continue;
      passage.share = (chord + cast.fraction) / chords;
      subtract(passage.setback, ball.position, moving.position);
    }
  }
  return passage.share < known;
}

/** Whether one of two shapes began the step part of the way through the other. */
function isPassing(state: State, shape: int, other: int, child: int): boolean {
  let pair = findPair(state, other, shape, child);
  if (pair === NONE) pair = findPair(state, shape, other, child);
  return pair !== NONE && (state.pairs.flags[pair] & PASSING) !== 0;
}

/** If the shape's inner ball goes in too deep, it is left where it touches. */
function entersOnChord({ shapes, space }: State, shape: int, other: int, depth: number): boolean {
  const thickness = shapes.thickness[shape];
  const { normal } = cast.manifold;
  cast.tolerance = TOUCH_GAP * thickness;
  ball.radius = thickness / 2 - depth * Math.min(Math.max(shapes.thickness[other], SHEET * thickness), thickness);
  copy(ball.position, start);
  if (!castShapes(obstacle, ball, cast, space) || cast.fraction === 0) return false;
  if (!isSolidAlong(shapes.surface[other], obstacle, normal, 1)) return false;
  if (!isSolidAlong(shapes.surface[shape], moving, normal, -1)) return false;
  ball.radius = thickness / 2;
  copy(ball.position, start);
  return castShapes(obstacle, ball, cast, space);
}
