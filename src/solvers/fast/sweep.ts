/**
 * The last guard against passing through a wall. Contacts are foreseen from the velocities at the start of a step, so
 * a body that is struck within it may have none. A ball inside each of its shapes is cast along the way that it went.
 */
import { Cast, castShapes } from '../../collision/cast.ts';
import { shapesMeet } from '../../collision/filter.ts';
import { listChildrenNear, listShapesNear } from '../../collision/nearby.ts';
import { isSolidAlong } from '../../collision/one-way.ts';
import { placeShape, selectChild } from '../../collision/placement.ts';
import { BOX } from '../../math/box-tree.ts';
import { IntList } from '../../math/int-list.ts';
import { copy, load, subtract, Vec } from '../../math/vec.ts';
import { Placed } from '../../shapes/placed.ts';
import { BULLET } from '../../state/bodies.ts';
import { SENSOR } from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { LARGEST, TOUCH_GAP } from '../../state/tolerances.ts';

/** Of a shape's thickness: the ball that must not get in. Resting and sliding never bring it near. */
const CORE_RADIUS = 0.25;

const [moving, ball, obstacle] = [new Placed(), new Placed(), new Placed()];
const cast = new Cast();
const start = new Vec();
const path = new Float64Array(BOX);
const [obstacles, children] = [new IntList(), new IntList()];
/** The share of its motion that the body being swept may keep. */
const allowed = new Float64Array(1);

export function sweepFastBodies(state: State, fastBodies: Int32Array): void {
  const { bodies, shapes } = state;
  const { translation } = cast;
  for (let i = 1; i <= fastBodies[0]; i++) {
    const body = fastBodies[i];
    subtract(translation, load(translation, bodies.center, body), load(start, bodies.previousCenter, body));
    if (!(Math.abs(translation.x) + Math.abs(translation.y) + Math.abs(translation.z) < LARGEST)) continue;
    allowed[0] = 1;
    for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) {
      if (!(shapes.flags[shape] & SENSOR)) sweepShape(state, body, shape);
    }
    if (allowed[0] < 1) holdBack(state, body);
  }
  fastBodies[0] = 0;
}

function sweepShape(state: State, body: number, shape: number): void {
  const { bodies, shapes } = state;
  const { position: end } = placeShape(moving, state, shape);
  const radius = CORE_RADIUS * shapes.thickness[shape];
  subtract(start, end, cast.translation);
  path[0] = Math.min(start.x, end.x) - radius;
  path[1] = Math.min(start.y, end.y) - radius;
  path[2] = Math.min(start.z, end.z) - radius;
  path[3] = Math.max(start.x, end.x) + radius;
  path[4] = Math.max(start.y, end.y) + radius;
  path[5] = Math.max(start.z, end.z) + radius;
  listShapesNear(obstacles, state, path, (bodies.flags[body] & BULLET) !== 0);
  for (let i = 0; i < obstacles.count; i++) {
    const other = obstacles.items[i];
    if (shapes.flags[other] & SENSOR || bodies.flags[shapes.body[other]] & BULLET || !shapesMeet(state, other, shape))
      continue;
    listChildrenNear(children, state, other, path);
    for (let k = 0; k < children.count; k++) {
      selectChild(placeShape(obstacle, state, other), children.items[k]);
      sweepAgainst(state, shape, other);
    }
  }
}

/** If the core gets in, the body is stopped where the whole of its inner ball touches. */
function sweepAgainst({ shapes, space }: State, shape: number, other: number): void {
  const thickness = shapes.thickness[shape];
  const { normal } = cast.manifold;
  cast.tolerance = TOUCH_GAP * thickness;
  ball.radius = CORE_RADIUS * thickness;
  copy(ball.position, start);
  if (!castShapes(obstacle, ball, cast, space) || cast.fraction === 0) return;
  if (
    !isSolidAlong(shapes.surface[other], obstacle, normal, 1) ||
    !isSolidAlong(shapes.surface[shape], moving, normal, -1)
  )
    return;
  ball.radius = thickness / 2;
  copy(ball.position, start);
  castShapes(obstacle, ball, cast, space);
  allowed[0] = Math.min(allowed[0], cast.fraction);
}

/** The body loses the rest of its step, and with it the speed that gravity gave it there. */
function holdBack({ bodies, pairs, gravity }: State, body: number): void {
  const { center, previousCenter, velocity } = bodies;
  const { x, y, z } = cast.translation;
  const gained = 2 * (1 - allowed[0]) * bodies.gravityScale[body] * (gravity.x * x + gravity.y * y + gravity.z * z);
  let squared = 0;
  for (let k = 3 * body; k < 3 * body + 3; k++) squared += velocity[k] * velocity[k];
  const slowing = gained > 0 && squared > gained ? Math.sqrt(1 - gained / squared) : 1;
  for (let k = 3 * body; k < 3 * body + 3; k++) {
    center[k] = previousCenter[k] + allowed[0] * (center[k] - previousCenter[k]);
    velocity[k] *= slowing;
  }
  bodies.boundsExpiry[body] = 0;
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) pairs.expiry[end >> 1] = 0;
}
