/** Serves the many short casts of one walk from a single look into the broad phase. */
import { BOX, boxesOverlap } from '../../math/box-tree.ts';
import { IntList } from '../../math/int-list.ts';
import { copy, type XYZ } from '../../math/vec.ts';
import { Facets } from '../../shapes/facets.ts';
import { PLANE } from '../../shapes/geometry.ts';
import type { MeshProbe } from '../../shapes/mesh-probe.ts';
import { Placed } from '../../shapes/placed.ts';
import { Ray } from '../../shapes/ray.ts';
import { KINEMATIC, STATIC } from '../../state/bodies.ts';
import type { State } from '../../state/state.ts';
import { listChildrenNear, listShapesNear } from '../broad-phase/nearby.ts';
import { placeShape } from '../placement.ts';
import type { Probe, Stops, Visit } from './probe.ts';
import type { Admitting, Found } from './search.ts';

/** Of the capsule's radius: the room round a cast's box that is looked at with it, and the longest cast that is served so. */
const [PADDING, LONGEST] = [2, 8];
/** Of its radius: more than any probe's tolerance. */
const SLACK = 1e-4;

const box = new Float64Array(BOX);
const children = new IntList();
const mesh = new Placed();
const path = new Ray();
/** The shapes that were last listed, and the box that they are near. */
const near = new IntList();
const padded = new Float64Array(BOX);

/** To be called before a walk, since the world may have changed. */
export function forgetSurroundings(): void {
  padded[0] = Number.POSITIVE_INFINITY;
}

/** Its probe is a capsule or a ball. It gives what `probe.sweep` and `probe.meet` would. */
export class Surroundings {
  /** One for each mesh that it is near. */
  private readonly meshProbes: MeshProbe[] = [];

  /** `stops` is not asked about a mesh that is solid from both sides. */
  sweep(state: State, probe: Probe, direction: XYZ, filter: Admitting, found: Found, stops: Stops): void {
    const limit = found.distance;
    if (limit > LONGEST * probe.placed.radius) {
      probe.sweep(state, direction, filter, found, stops);
      return;
    }
    state.space.leaves.boundPlaced(box, probe.placed);
    box[direction.x < 0 ? 0 : 3] += limit * direction.x;
    box[direction.y < 0 ? 1 : 4] += limit * direction.y;
    box[direction.z < 0 ? 2 : 5] += limit * direction.z;
    const { items, count } = this.listShapes(state, probe, 0);
    probe.aim(direction, found);
    for (let i = 0, meshes = 0; i < count; i++) {
      const shape = items[i];
      if (!isInBox(state, shape) || !filter.admits(state, shape)) continue;
      const meshProbe = this.meshProbeFor(state, shape, meshes);
      if (!meshProbe) {
        probe.sweepShape(state, shape, found, stops);
        continue;
      }
      meshes++;
      copy(path.direction, direction);
      path.distance = limit;
      if (
        meshProbe.sweep(children, mesh, probe.placed, path) &&
        found.yieldsTo(state, shape, path.child, path.distance)
      ) {
        found.shape = shape;
        found.child = path.child;
        found.distance = path.distance;
        copy(found.normal, path.normal);
        copy(found.point, path.origin);
      }
      for (let k = 0; k < children.count; k++) probe.sweepChild(state, shape, children.items[k], found, stops);
    }
  }

  meet(state: State, probe: Probe, filter: Admitting, reach: number, visit: Visit): void {
    state.space.leaves.boundPlaced(box, probe.placed);
    const { items, count } = this.listShapes(state, probe, reach);
    for (let i = 0, meshes = 0; i < count; i++) {
      const shape = items[i];
      if (!isInBox(state, shape) || !filter.admits(state, shape)) continue;
      const meshProbe = this.meshProbeFor(state, shape, meshes);
      if (meshProbe) {
        meshes++;
        meshProbe.listNear(children, mesh, probe.placed, reach);
      } else listChildrenNear(children, state, shape, box);
      probe.meetChildren(state, shape, children, reach, visit);
    }
  }

  /** Whether anything that moves, or has a surface that does, may be within reach. */
  hasMotion(state: State, probe: Probe, filter: Admitting, reach: number): boolean {
    const { bodies, shapes } = state;
    state.space.leaves.boundPlaced(box, probe.placed);
    const { items, count } = this.listShapes(state, probe, reach);
    for (let i = 0; i < count; i++) {
      const moves = bodies.type[shapes.body[items[i]]] !== STATIC || shapes.surface[items[i]].surfaceVelocity;
      if (moves && filter.admits(state, items[i])) return true;
    }
    return false;
  }

  /** The kinematic bodies that are awake and within reach, oldest first. */
  listKinematic(state: State, probe: Probe, filter: Admitting, reach: number): number[] {
    const { bodies, shapes, awakeBodies } = state;
    const found: number[] = [];
    state.space.leaves.boundPlaced(box, probe.placed);
    const { items, count } = this.listShapes(state, probe, reach);
    for (let i = 0; i < count; i++) {
      const body = shapes.body[items[i]];
      if (bodies.type[body] !== KINEMATIC || !awakeBodies.has(body) || found.includes(body)) continue;
      if (isInBox(state, items[i]) && filter.admits(state, items[i])) found.push(body);
    }
    return found.sort((a, b) => bodies.id[a] - bodies.id[b]);
  }

  /** Widens `box` by `reach`, and gives at least the shapes whose bounds overlap it. */
  private listShapes(state: State, { placed }: Probe, reach: number): IntList {
    const margin = reach + SLACK * placed.radius;
    let held = true;
    if (state.space.dimensions === 2) box[2] = box[5] = 0;
    for (let k = 0; k < 3; k++) {
      box[k] -= margin;
      box[k + 3] += margin;
      held &&= padded[k] <= box[k] && box[k + 3] <= padded[k + 3];
    }
    if (held) return near;
    for (let k = 0; k < BOX; k++) padded[k] = box[k] + (k < 3 ? -PADDING : PADDING) * placed.radius;
    listShapesNear(near, state, padded, true);
    return near;
  }

  /** If there is one for this shape, that is then placed in `mesh`. */
  private meshProbeFor(state: State, shape: number, index: number): MeshProbe | null {
    const { shapes, space } = state;
    if (!(space.createMeshProbe && shapes.geometry[shape] instanceof Facets) || shapes.surface[shape].oneWay)
      return null;
    placeShape(mesh, state, shape);
    this.meshProbes[index] ??= space.createMeshProbe();
    return this.meshProbes[index];
  }
}

const isInBox = ({ shapes }: State, shape: number): boolean =>
  shapes.kind[shape] === PLANE || boxesOverlap(shapes.bounds, BOX * shape, box, 0);
