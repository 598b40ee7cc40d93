/** Draws a world as coloured lines: every shape's outline, and every joint and wheel. */
import { placeShape } from '../../collision/placement.ts';
import { suspensionAt } from '../../edits/vehicles/suspension.ts';
import { AXES, Y_AXIS } from '../../math/axes.ts';
import { withRoom } from '../../math/int-list.ts';
import { copyQuat, loadedQuat, NO_TURN, rotate, turnAbout } from '../../math/quat.ts';
import { cos, sin } from '../../math/trig.ts';
import { add, addScaled, copy, load, loaded, ORIGIN, scale, toVec, Vec, vec, type XYZ } from '../../math/vec.ts';
import type { Pen } from '../../shapes/geometry.ts';
import { Placed } from '../../shapes/placed.ts';
import { DYNAMIC, STATIC } from '../../state/bodies.ts';
import { DISABLED, SENSOR } from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';
import { GROUND } from '../../state/table.ts';
import type { DebugLines } from '../queries/query-types.ts';

type Color = readonly [red: number, green: number, blue: number];

const COLORS = {
  static: [0.45, 0.7, 0.45],
  kinematic: [0.35, 0.55, 0.95],
  awake: [0.95, 0.55, 0.25],
  asleep: [0.55, 0.55, 0.6],
  sensor: [0.9, 0.8, 0.2],
  joint: [0.8, 0.35, 0.8],
} as const satisfies Record<string, Color>;

const CIRCLE_LINES = 24;

const onCircle = (turns: number): Vec => vec(cos(2 * Math.PI * turns), sin(2 * Math.PI * turns), 0);
/** Of the smaller body's size: the arms of the cross at an anchor. */
const ANCHOR_SIZE = 0.1;

class LinePen implements Pen {
  readonly dimensions: number;
  readonly meter: number;
  /** The frame that it draws in. */
  readonly frame = new Placed();
  color: Color = COLORS.static;
  private vertices: Float32Array = new Float32Array(1024);
  private colors: Float32Array = new Float32Array(1024);
  private count = 0;
  private readonly point = new Vec();
  private readonly circle = Array.from({ length: CIRCLE_LINES + 1 }, (_, i) => onCircle(i / CIRCLE_LINES));

  constructor({ space, settings }: State) {
    this.dimensions = space.dimensions;
    this.meter = settings.unitsPerMeter;
  }

  line(from: XYZ, to: XYZ): void {
    this.put(from);
    this.put(to);
  }

  arc(center: XYZ, u: XYZ, v: XYZ, turns: number): void {
    const { point, circle } = this;
    const last = 2 * Math.ceil(CIRCLE_LINES * turns) - 1;
    for (let end = 0; end <= last; end++) {
      const isShort = end === last && !Number.isInteger(CIRCLE_LINES * turns);
      const { x, y } = isShort ? onCircle(turns) : circle[(end + 1) >> 1];
      this.put(addScaled(point, addScaled(point, center, u, x), v, y));
    }
  }

  finish(): DebugLines {
    const { vertices, colors, count, dimensions } = this;
    return Object.freeze({ vertices: vertices.slice(0, dimensions * count), colors: colors.slice(0, 3 * count) });
  }

  private put(local: XYZ): void {
    const { point, frame, dimensions, color } = this;
    const { x, y, z } = add(point, frame.position, rotate(point, local, frame.rotation));
    const at = this.count++;
    this.vertices = withRoom(this.vertices, dimensions * this.count);
    this.colors = withRoom(this.colors, 3 * this.count);
    this.vertices[dimensions * at] = x;
    this.vertices[dimensions * at + 1] = y;
    if (dimensions === 3) this.vertices[3 * at + 2] = z;
    for (let k = 0; k < 3; k++) this.colors[3 * at + k] = color[k];
  }
}

function colorOf({ bodies, shapes, awakeBodies }: State, shape: number): Color {
  const body = shapes.body[shape];
  if (shapes.flags[shape] & SENSOR) return COLORS.sensor;
  if (bodies.type[body] === DYNAMIC) return awakeBodies.has(body) ? COLORS.awake : COLORS.asleep;
  return bodies.type[body] === STATIC ? COLORS.static : COLORS.kinematic;
}

/** A cross at each anchor, a line between the two, and one from each to its body's centre. */
function drawJoint(pen: LinePen, { bodies, joints }: State, joint: number): void {
  const { joints: geared, overA, overB } = joints.spec[joint];
  // A gear is drawn between the anchors of its joints.
  const ends = [0, 1].map((side) => (geared ? 2 * joints.geared[2 * joint + side] + 1 : 2 * joint + side));
  const rows = ends.map((end) => joints.body[end]);
  const arm = ANCHOR_SIZE * Math.min(...rows.map((body) => bodies.size[body] || Number.POSITIVE_INFINITY));
  const [a, b] = ends.map((at, end) => {
    const [center, anchor] = [
      loaded(bodies.center, rows[end]),
      loaded(at & 1 ? joints.anchorB : joints.anchorA, at >> 1),
    ];
    add(anchor, center, rotate(anchor, anchor, loadedQuat(bodies.rotation, rows[end])));
    if (rows[end] !== GROUND) pen.line(center, anchor);
    for (const axis of AXES.slice(0, pen.dimensions))
      pen.line(addScaled(new Vec(), anchor, axis, -arm), addScaled(new Vec(), anchor, axis, arm));
    return anchor;
  });
  const path = overA && overB ? [a, toVec(overA), toVec(overB), b] : [a, b];
  for (let i = 1; i < path.length; i++) pen.line(path[i - 1], path[i]);
}

/** Both sides of each tyre of a vehicle. Returns how many wheels it has. */
function drawWheels(pen: LinePen, state: State, first: number): number {
  const { bodies, wheels } = state;
  const body = wheels.body[first];
  const { vehicle, mounts, forward, right } = suspensionAt(state, body);
  load(pen.frame.position, bodies.center, body);
  copyQuat(pen.frame.rotation, loadedQuat(bodies.rotation, body));
  vehicle.wheels.forEach(({ radius, width }, i) => {
    const steering = turnAbout(Y_AXIS, wheels.steer[first + i]);
    const [ahead, axle] = [forward, right].map((axis) => rotate(new Vec(), axis, steering));
    const hub = addScaled(new Vec(), mounts[i].hub, Y_AXIS, wheels.compression[first + i]);
    scale(ahead, ahead, radius);
    for (const side of [-width / 2, width / 2])
      pen.arc(addScaled(new Vec(), hub, axle, side), ahead, vec(0, radius, 0), 1);
  });
  return mounts.length;
}

export function debugLines(state: State): DebugLines {
  const { shapes, joints } = state;
  const pen = new LinePen(state);
  for (let shape = 0; shape < shapes.count; shape++) {
    if (!shapes.geometry[shape] || shapes.flags[shape] & DISABLED) continue;
    pen.color = colorOf(state, shape);
    placeShape(pen.frame, state, shape).geometry.outline(pen);
  }
  copy(pen.frame.position, ORIGIN);
  copyQuat(pen.frame.rotation, NO_TURN);
  pen.color = COLORS.joint;
  for (let joint = 0; joint < joints.count; joint++) if (joints.id[joint] > 0) drawJoint(pen, state, joint);
  for (let first = 0; first < state.wheels.count; ) first += drawWheels(pen, state, first);
  return pen.finish();
}
