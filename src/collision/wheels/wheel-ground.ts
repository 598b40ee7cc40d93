/** Gathers what a wheel may stand on in a step: flat faces, which it takes into its own frame, and round shapes. */
import { IntList, withRoom } from '../../math/int-list.ts';
import { copy, dot, ORIGIN, subtract, Vec, type XYZ } from '../../math/vec.ts';
import { CORNERS, type TriangleCache } from '../../shapes/3d/triangle-cache.ts';
import { isPolyhedral, polytopeOf } from '../../shapes/faceted.ts';
import { Facets } from '../../shapes/facets.ts';
import { COMPOSITE, type Composite, PLANE } from '../../shapes/geometry.ts';
import { Placed } from '../../shapes/placed.ts';
import { PLANE_NUMBERS, type Polytope } from '../../shapes/polytope.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { FLUSH } from '../../state/tolerances.ts';
import { placeShape } from '../placement.ts';
import { isCovered } from './covered-faces.ts';
import { GroundFace, STEEPEST } from './ground-face.ts';
import { type WheelFrame, WheelRoom, type WheelSize } from './wheel-frame.ts';

/** In its own frame. */
const HALF_SPACE = new Float64Array([0, 1, 0, 0]);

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
  /** Whether a solid or an upright triangle rises above the hub's top place. Elsewhere, the true top of a wall outranks its seams. */
  private walled = false;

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
    this.walled = false;
    let cache: TriangleCache | null = null;
    for (let i = 0; i < shapes.count; i++) {
      this.shape = shapes.items[i];
      const { geometry } = placeShape(placed, state, this.shape);
      state.space.leaves.viewWheel(room, frame, way, placed);
      if (geometry.kind === PLANE) this.addHalfSpace(state, HALF_SPACE, 0);
      else if (!reaches(placed)) continue;
      else if (geometry instanceof Facets) {
        cache = cache ? cache.another() : first;
        cache.list(children, geometry, room.box, room.way);
        for (let k = 0; k < children.count; k++) this.addTriangle(state, cache.numbers, children.items[k]);
      } else if (geometry.kind === COMPOSITE) this.addCells(state, geometry);
      else if (isPolyhedral(geometry)) this.addSolid(state, polytopeOf(geometry, 3));
      else this.roundShapes.push(this.shape);
    }
    if (this.walled) this.dropSeams(state, frame, shapes);
  }

  /** Drops the faces of walls, and those that walls stand on. */
  private dropSeams(state: State, frame: WheelFrame, shapes: IntList): void {
    const { faces, count } = this;
    this.count = 0;
    for (let i = 0; i < count; i++) {
      const face = faces[i];
      if (face.normal.y <= STEEPEST) continue;
      if (face.count > 0 && isCovered(state, face, frame, room, shapes, FLUSH * this.wheel.radius)) continue;
      faces[i] = faces[this.count];
      faces[this.count++] = face;
    }
  }

  private addHalfSpace({ space }: State, planes: Float64Array, at: number): void {
    const face = this.faces[this.count];
    space.leaves.placePlane(face, room, this.wheel, planes, at);
    face.count = 0;
    if (face.inReach) this.keep(face);
  }

  private addCells(state: State, grid: Composite): void {
    children.count = 0;
    grid.query(room.box, children);
    copy(hub, room.frame.hub);
    for (let k = 0; k < children.count; k++) {
      subtract(room.frame.hub, hub, grid.centerOf?.(children.items[k], center) ?? ORIGIN);
      this.addPolytope(state, polytopeOf(grid.child(children.items[k]), 3));
    }
  }

  /** If only one of its planes cuts the room, it is a half space there. */
  private addSolid(state: State, polytope: Polytope): void {
    const { planes, faces } = polytope;
    const { box } = room;
    let cutting = NONE;
    for (let at = 0; at < PLANE_NUMBERS * faces.length; at += PLANE_NUMBERS) {
      let highest = 0;
      for (let k = 0; k < 3; k++) highest += planes[at + k] * box[planes[at + k] > 0 ? k + 3 : k];
      if (highest < planes[at + 3]) continue;
      if (cutting !== NONE) {
        this.addPolytope(state, polytope);
        return;
      }
      cutting = at;
    }
    if (cutting !== NONE) this.addHalfSpace(state, planes, cutting);
  }

  private addPolytope({ space }: State, { planes, faces, corners, half }: Polytope): void {
    const { up } = room.frame;
    const top = Math.abs(up.x) * half.x + Math.abs(up.y) * half.y + Math.abs(up.z) * half.z;
    this.walled ||= top - dot(up, room.frame.hub) >= this.wheel.travel;
    for (let index = 0; index < faces.length; index++) {
      const face = this.faces[this.count];
      space.leaves.placePlane(face, room, this.wheel, planes, PLANE_NUMBERS * index);
      if (!face.inReach) continue;
      const outline = faces[index];
      face.count = outline.length;
      if (3 * face.count > face.corners.length) face.corners = withRoom(face.corners, 3 * face.count);
      for (let i = 0; i < face.count; i++) space.leaves.placeCorner(face.corners, i, room, corners, outline[i]);
      this.keep(face);
    }
  }

  private addTriangle({ space }: State, numbers: Float64Array, at: number): void {
    const face = this.faces[this.count];
    space.leaves.placeTriangle(face, room, this.wheel, face.corners, numbers, at);
    face.count = 3;
    if (face.inReach) this.keep(face);
    const { up, hub } = room.frame;
    if (Math.abs(along(up, numbers, at)) > STEEPEST) return;
    for (let k = 0; k < 3; k++)
      this.walled ||= along(up, numbers, at + CORNERS + 3 * k) - dot(up, hub) >= this.wheel.travel;
  }

  private keep(face: GroundFace): void {
    face.shape = this.shape;
    if (++this.count === this.faces.length) this.faces.push(new GroundFace());
  }
}

const along = ({ x, y, z }: XYZ, numbers: Float64Array, at: number): number =>
  x * numbers[at] + y * numbers[at + 1] + z * numbers[at + 2];

/** Whether the room overlaps the shape's own box. */
function reaches({ half, radius }: Placed): boolean {
  const { box } = room;
  return (
    Math.max(box[0], -box[3]) <= half.x + radius &&
    Math.max(box[1], -box[4]) <= half.y + radius &&
    Math.max(box[2], -box[5]) <= half.z + radius
  );
}
