/** What is drawn over the bodies. It is laid out in CSS pixels, so that marks keep their size at any zoom. */
import type { Body, Joint, Vector } from '../2d.ts';
import type { Brush } from './bodies.ts';
import { TURN, traceLine } from './outlines.ts';

/** What a view draws over the bodies. */
export interface Overlays {
  /** A dot at each contact point. */
  contacts: boolean;
  /** A line along each contact's normal. */
  normals: boolean;
  /** Each body's bounding box. */
  bounds: boolean;
  /** Anchors, lines between them, and an arrow round each motor that turns. On by default. */
  joints: boolean;
  /** A cross at each dynamic body's centre of mass. */
  centersOfMass: boolean;
  /** Sleeping bodies turn grey. */
  sleep: boolean;
}

export const DEFAULT_OVERLAYS: Readonly<Overlays> = {
  contacts: false,
  normals: false,
  bounds: false,
  joints: true,
  centersOfMass: false,
  sleep: false,
};

const DOT_RADIUS = 2.5;
const NORMAL_LENGTH = 16;
const CROSS_ARM = 4;
const COLORS = {
  contacts: '#ff3860',
  normals: '#7ee081',
  bounds: '#d66efd',
  joints: '#9aa7c2',
  centers: '#10141f',
  halo: '#ffffff',
};

/** Where a point of a body is drawn, which under `advance` is a little behind where it is. */
function drawnAt(body: Body | null, local: Vector): Vector {
  if (!body) return local;
  const { renderPosition: origin, renderAngle } = body;
  const [cos, sin] = [Math.cos(renderAngle), Math.sin(renderAngle)];
  return { x: origin.x + cos * local.x - sin * local.y, y: origin.y + sin * local.x + cos * local.y };
}

/** Its anchor in the world is only where it started, and a line from there would look like a rod. */
const slidesOnWorld = ({ type, a }: Joint): boolean => type === 'slider' && !a;

function endsOf(joint: Joint): Vector[] {
  if (joint.joints) return joint.joints.map((geared) => endsOf(geared)[1]);
  const onB = drawnAt(joint.b, joint.localFrameB.position);
  if (slidesOnWorld(joint)) return [onB, onB];
  const onA = joint.type === 'drag' ? joint.target : drawnAt(joint.a, joint.localFrameA.position);
  return [onA, ...[joint.overA, joint.overB].filter((over) => over !== null), onB];
}

/** A spring's bends, and how far they go to each side, in pixels. */
const [BENDS, COIL] = [12, 5];

/** A spring is a zigzag between its ends, which are on the canvas. */
function coiled({ type, spring }: Joint, ends: Vector[]): Vector[] {
  if (type !== 'distance' || !spring) return ends;
  const [from, to] = ends;
  const [x, y] = [to.x - from.x, to.y - from.y];
  const bends = Array.from({ length: BENDS }, (_, i) => {
    const [along, aside] = [(i + 1.5) / (BENDS + 2), (i % 2 ? COIL : -COIL) / (Math.hypot(x, y) || 1)];
    return { x: from.x + along * x - aside * y, y: from.y + along * y + aside * x };
  });
  return [from, ...bends, to];
}

/** A motor's arrow: its radius and the length of its barbs in pixels, and how far round it goes in radians. */
const ARROW = { radius: 10, barb: 5, sweep: 4.5, sides: 12 };

/** An arrow round a motor's axle, in the world. It points the way that the motor turns `b`. */
function arrowOf({ type, motor }: Joint, { x, y }: Vector, scale: number): Vector[][] {
  if (!motor?.speed || (type !== 'hinge' && type !== 'wheel')) return [];
  const at = (angle: number, pixels: number): Vector => ({
    x: x + (Math.cos(angle) * pixels * Math.sign(motor.speed)) / scale,
    y: y + (Math.sin(angle) * pixels) / scale,
  });
  const { radius, barb, sweep, sides } = ARROW;
  const arc = Array.from({ length: sides + 1 }, (_, i) => at((sweep * i) / sides, radius));
  const behind = sweep - barb / radius;
  return [arc, [at(behind, radius - barb / 2), arc[sides], at(behind, radius + barb / 2)]];
}

/** A slider's rails: half their length and half their gauge, in pixels. */
const [RAIL, GAUGE] = [12, 5];

function railsOf(joint: Joint, { x, y }: Vector, scale: number): Vector[][] {
  if (!slidesOnWorld(joint)) return [];
  const { angle = 0 } = joint.localFrameA;
  const [cos, sin] = [Math.cos(angle) / scale, Math.sin(angle) / scale];
  return [-GAUGE, GAUGE].map((aside) =>
    [-RAIL, RAIL].map((along) => ({ x: x + cos * along - sin * aside, y: y + sin * along + cos * aside })),
  );
}

/** A line from an anchor that lies beyond its body to that body's centre, such as a pendulum's rod. */
function armsOf({ type, a, b, anchorA, anchorB }: Joint, ends: readonly Vector[]): Vector[][] {
  return [a, b].flatMap((body, side) => {
    if (body?.type !== 'dynamic' || type === 'wheel' || type === 'gear') return [];
    const [{ x, y }, { min, max }] = [side === 0 ? anchorA : anchorB, body.bounds];
    return x < min.x || x > max.x || y < min.y || y > max.y
      ? [[ends[side * (ends.length - 1)], drawnAt(body, body.localCenterOfMass)]]
      : [];
  });
}

export function paintOverlays({ world, context, projection, pixelRatio }: Brush, show: Overlays): void {
  const project = (point: Vector): Vector => projection.toCanvas(point);

  function lines(color: string, width: number, paths: readonly Vector[][]): void {
    context.beginPath();
    for (const points of paths) traceLine(context, points);
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke();
  }

  function dots(color: string, points: readonly Vector[]): void {
    context.beginPath();
    for (const { x, y } of points) {
      context.moveTo(x + DOT_RADIUS, y);
      context.arc(x, y, DOT_RADIUS, 0, TURN);
    }
    context.fillStyle = color;
    context.fill();
  }

  function boxOf({ bounds: { min, max } }: Body): Vector[] {
    return [min, { x: max.x, y: min.y }, max, { x: min.x, y: max.y }, min].map(project);
  }

  function crossOf(body: Body): Vector[] {
    const { x, y } = project(drawnAt(body, body.localCenterOfMass));
    const arm = (across: number, down: number): Vector => ({ x: x + across * CROSS_ARM, y: y + down * CROSS_ARM });
    return [arm(-1, 0), arm(1, 0), arm(0, 0), arm(0, -1), arm(0, 1)];
  }

  context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
  if (show.bounds) {
    lines(
      COLORS.bounds,
      1,
      world.bodies.filter(({ enabled, shapes }) => enabled && shapes.every(({ type }) => type !== 'plane')).map(boxOf),
    );
  }
  if (show.joints) {
    const ends = world.joints.map(endsOf);
    const marks = world.joints.flatMap((joint, index) => [
      ...armsOf(joint, ends[index]),
      ...railsOf(joint, ends[index][1], projection.scale),
    ]);
    lines(COLORS.joints, 1.5, [
      ...ends.map((points, index) => coiled(world.joints[index], points.map(project))),
      ...marks.map((points) => points.map(project)),
    ]);
    dots(COLORS.joints, ends.flat().map(project));
    const arrows = world.joints
      .flatMap((joint, index) => arrowOf(joint, ends[index][1], projection.scale))
      .map((points) => points.map(project));
    lines(COLORS.halo, 3.5, arrows);
    lines(COLORS.centers, 1.5, arrows);
  }
  if (show.centersOfMass) {
    const crosses = world.bodies.filter(({ enabled, type }) => enabled && type === 'dynamic').map(crossOf);
    // A centre may lie outside its body, so the cross has to show on any background.
    lines(COLORS.halo, 3.5, crosses);
    lines(COLORS.centers, 1.5, crosses);
  }
  const contacts = show.contacts || show.normals ? world.contacts() : [];
  if (show.normals) {
    const length = NORMAL_LENGTH / projection.scale;
    const paths = contacts.map(({ point, normal }) =>
      [point, { x: point.x + normal.x * length, y: point.y + normal.y * length }].map(project),
    );
    lines(COLORS.normals, 1.5, paths);
  }
  if (show.contacts)
    dots(
      COLORS.contacts,
      contacts.map(({ point }) => project(point)),
    );
}
