/** Gathers what a wheel may stand on in a step: flat faces, which it takes into its own frame, and round shapes. */
import { IntList, withRoom } from '../../math/int-list.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { copy, ORIGIN, subtract, Vec, type XYZ } from '../../math/vec.ts';
import type { TriangleCache } from '../../shapes/3d/triangle-cache.ts';
import { isPolyhedral, polytopeOf } from '../../shapes/faceted.ts';
import { Facets } from '../../shapes/facets.ts';
import { COMPOSITE, type Composite, PLANE } from '../../shapes/geometry.ts';
import { Placed } from '../../shapes/placed.ts';
import { PLANE_NUMBERS, type Polytope } from '../../shapes/polytope.ts';
import type { State } from '../../state/state.ts';
import { placeShape } from '../placement.ts';
import { type WheelFrame, WheelRoom, type WheelSize } from './wheel-frame.ts';

/** A face that looks upwards, in the wheel's frame. */
export class GroundFace {
  shape = 0;
  /** Its plane is normal · point = offset. */
  readonly normal = new Vec();
  offset = REAL_ZERO;
  /** 1 / normal.y */
  secant = REAL_ZERO;
  /** The point of the wheel that is nearest to that plane, from its hub. */
  readonly touch = new Vec();
  /** Three numbers each, counter-clockwise from above. A half space has none. */
  corners: Float64Array = new Float64Array(12);
  count = 0;
}

const placed = new Placed();
const room = new WheelRoom();
const children = new IntList();
const [hub, center] = [new Vec(), new Vec()];

export class WheelGround {
  /** The first `count` of these are in use. */
  readonly faces: GroundFace[] = [new GroundFace()];
  count = 0;
  readonly roundShapes = new IntList();
  private shape = 0;
  private wheel!: WheelSize;

  /** `way` is where the step takes the hub, in the wheel's frame. */
  gather(state: State, frame: WheelFrame, wheel: WheelSize, way: XYZ, shapes: IntList, first: TriangleCache): void {
    const { middle, half } = room;
    middle.x = way.x / 2;
    middle.y = (way.y + wheel.travel - wheel.radius) / 2;
    middle.z = way.z / 2;
    half.x = Math.abs(way.x) / 2 + wheel.radius;
    half.y = (Math.abs(way.y) + wheel.travel + wheel.radius) / 2;
    half.z = (Math.abs(way.z) + wheel.width) / 2;
    this.wheel = wheel;
    this.count = this.roundShapes.count = 0;
    let cache: TriangleCache | null = null;
    for (let i = 0; i < shapes.count; i++) {
      this.shape = shapes.items[i];
      const { geometry } = placeShape(placed, state, this.shape);
      state.space.leaves.viewWheel(room, frame, way, placed);
      if (geometry.kind === PLANE) this.addHalfSpace();
      else if (!reaches(placed)) continue;
      else if (geometry instanceof Facets) {
        cache = cache ? cache.another() : first;
        cache.list(children, geometry, room.box, room.way);
        for (let k = 0; k < children.count; k++) this.addTriangle(state, cache.numbers, children.items[k]);
      } else if (geometry.kind === COMPOSITE) this.addCells(geometry);
      else if (isPolyhedral(geometry)) this.addPolytope(polytopeOf(geometry, 3));
      else this.roundShapes.push(this.shape);
    }
  }

  private addHalfSpace(): void {
    const { hub, forward, up, right } = room.frame;
    const face = this.faces[this.count];
    face.normal.x = forward.y;
    face.normal.y = up.y;
    face.normal.z = right.y;
    face.offset = -hub.y;
    face.count = 0;
    if (up.y > 0) this.keep(face);
  }

  private addCells(grid: Composite): void {
    children.count = 0;
    grid.query(room.box, children);
    copy(hub, room.frame.hub);
    for (let k = 0; k < children.count; k++) {
      subtract(room.frame.hub, hub, grid.centerOf?.(children.items[k], center) ?? ORIGIN);
      this.addPolytope(polytopeOf(grid.child(children.items[k]), 3));
    }
  }

  private addPolytope({ planes, faces, corners }: Polytope): void {
    const { hub, forward, up, right } = room.frame;
    for (let index = 0, at = 0; index < faces.length; index++, at += PLANE_NUMBERS) {
      const face = this.faces[this.count];
      const x = planes[at];
      const y = planes[at + 1];
      const z = planes[at + 2];
      face.normal.y = x * up.x + y * up.y + z * up.z;
      if (face.normal.y <= 0) continue;
      face.normal.x = x * forward.x + y * forward.y + z * forward.z;
      face.normal.z = x * right.x + y * right.y + z * right.z;
      face.offset = planes[at + 3] - (x * hub.x + y * hub.y + z * hub.z);
      if (!planeCrossesRoom(face)) continue;
      const outline = faces[index];
      face.count = outline.length;
      face.corners = withRoom(face.corners, 3 * face.count);
      for (let i = 0; i < face.count; i++) placeCorner(face, i, corners, outline[i]);
      if (!isBesideRoom(face)) this.keep(face);
    }
  }

  /** A triangle has two sides, of which the upper counts. */
  private addTriangle({ space }: State, numbers: Float64Array, at: number): void {
    const face = this.faces[this.count];
    space.leaves.placeTriangle(face, face.corners, room.frame, numbers, at);
    face.count = 3;
    if (face.normal.y > 0 && !isBesideRoom(face)) this.keep(face);
  }

  private keep(face: GroundFace): void {
    const { normal, touch } = face;
    const scale = this.wheel.radius / Math.sqrt(normal.x * normal.x + normal.y * normal.y);
    touch.x = -scale * normal.x;
    touch.y = -scale * normal.y;
    touch.z = this.wheel.width * (+(normal.z < 0) - 0.5);
    face.secant = 1 / normal.y;
    face.shape = this.shape;
    if (++this.count === this.faces.length) this.faces.push(new GroundFace());
  }
}

/** Whether the room overlaps the shape's own box. */
function reaches({ half, radius }: Placed): boolean {
  const { box } = room;
  return (
    Math.max(box[0], -box[3]) <= half.x + radius &&
    Math.max(box[1], -box[4]) <= half.y + radius &&
    Math.max(box[2], -box[5]) <= half.z + radius
  );
}

function planeCrossesRoom({ normal, offset }: GroundFace): boolean {
  const { middle, half } = room;
  const extent = Math.abs(normal.x) * half.x + normal.y * half.y + Math.abs(normal.z) * half.z;
  return Math.abs(normal.x * middle.x + normal.y * middle.y + normal.z * middle.z - offset) <= extent;
}

/** Seen from above, whether a side of the room or of the face separates the two. */
function isBesideRoom({ corners, count }: GroundFace): boolean {
  const { x: middleX, z: middleZ } = room.middle;
  const { x: halfX, z: halfZ } = room.half;
  let fromX = corners[3 * count - 3] - middleX;
  let fromZ = corners[3 * count - 1] - middleZ;
  let beyond = 0b1111;
  let outside = 0;
  for (let at = 0; at < 3 * count; at += 3) {
    const x = corners[at] - middleX;
    const z = corners[at + 2] - middleZ;
    beyond &= +(x > halfX) | (+(x < -halfX) << 1) | (+(z > halfZ) << 2) | (+(z < -halfZ) << 3);
    outside |= +(fromX * z - fromZ * x > halfX * Math.abs(z - fromZ) + halfZ * Math.abs(x - fromX));
    fromX = x;
    fromZ = z;
  }
  return (beyond | outside) !== 0;
}

function placeCorner({ corners }: GroundFace, corner: number, vertices: Float64Array, vertex: number): void {
  const { hub, forward, up, right } = room.frame;
  const x = vertices[3 * vertex] - hub.x;
  const y = vertices[3 * vertex + 1] - hub.y;
  const z = vertices[3 * vertex + 2] - hub.z;
  corners[3 * corner] = x * forward.x + y * forward.y + z * forward.z;
  corners[3 * corner + 1] = x * up.x + y * up.y + z * up.z;
  corners[3 * corner + 2] = x * right.x + y * right.y + z * right.z;
}
