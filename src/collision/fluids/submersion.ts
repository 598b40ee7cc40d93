/** The part of a shape that is in a fluid. */
import { X_AXIS, Y_AXIS } from '../../math/axes.ts';
import { between, copyQuat, multiply, Quat, rotate, unrotate } from '../../math/quat.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { add, dot, isZero, negate, normalize, set, subtract, Vec, type XYZ } from '../../math/vec.ts';
import { FINE_SIDES, faceted, isPolyhedral, polytopeOf } from '../../shapes/faceted.ts';
import { type Convex, PLANE, ROUND } from '../../shapes/geometry.ts';
import { Placed } from '../../shapes/placed.ts';
import { PLANE_NUMBERS } from '../../shapes/polytope.ts';
import type { State } from '../../state/state.ts';
import { CONTACT_MARGIN } from '../../state/tolerances.ts';
import { placePair } from '../placement.ts';
import { ClippedSolid, facesOf } from './clipped-solid.ts';

/** A ball is always cut across its axis, so it needs few sides. */
const BALL_SIDES = 6;
/** A cosine. A side of a fluid that faces up by less than this is a wall or a floor. */
const UPWARD = 0.1;
const HALF_SPACE = new Float64Array([0, 1, 0, 0]);

const [a, b] = [new Placed(), new Placed()];
const [normal, local, point] = [new Vec(), new Vec(), new Vec()];
const boundaries = new WeakMap<Convex, Float64Array>();

export class Submersion {
  volume = REAL_ZERO;
  /** In the world. */
  readonly centroid = new Vec();
  /** The mean squared distance of its points from there. */
  spread = REAL_ZERO;
  /** How far the shape would have to rise to leave the fluid. */
  depth = REAL_ZERO;

  private readonly solid = new ClippedSolid();
  private shape = a;
  /** The frame of the shape's faces. */
  private readonly rotation = new Quat();
  private readonly up = new Vec();

  /** For a pair with the fluid at `end`. Returns whether any of the other shape is in it. */
  measure(state: State, end: number, up: XYZ, volumeOf: (state: State, shape: number) => number): boolean {
    const { solid, rotation } = this;
    const { dimensions } = state.space;
    placePair(a, b, state, end >> 1);
    const fluid = end & 1 ? b : a;
    this.shape = end & 1 ? a : b;
    const geometry = this.shape.geometry as Convex;
    if (!boundaries.has(geometry))
      boundaries.set(geometry, this.boundaryOf(geometry, dimensions, volumeOf(state, state.pairs.shape[end ^ 1])));
    solid.begin(boundaries.get(geometry) as Float64Array);
    this.orient(up, dimensions);
    const planes = fluid.geometry.kind === PLANE ? HALF_SPACE : polytopeOf(fluid.geometry as Convex, dimensions).planes;
    this.depth = Number.POSITIVE_INFINITY;
    for (let at = 0; at < planes.length; at += PLANE_NUMBERS) {
      rotate(normal, set(normal, planes[at], planes[at + 1], planes[at + 2]), fluid.rotation);
      const level = planes[at + 3] + dot(normal, subtract(point, fluid.position, this.shape.position));
      const room = level + this.reachAlong(negate(point, normal));
      if (room <= 0) return false;
      const upward = dot(normal, up);
      if (upward > UPWARD) this.depth = Math.min(this.depth, room / upward);
      // What leans on the wall of a pool sinks into it a little, and is still wholly in the water.
      const slack = upward > UPWARD ? 0 : CONTACT_MARGIN * geometry.thickness;
      if (this.reachAlong(normal) > level + slack) solid.cut(unrotate(normal, normal, rotation), level);
    }
    solid.measure(dimensions);
    this.volume = solid.volume;
    this.spread = solid.spread;
    this.toWorld(this.centroid, solid.centroid);
    if (dimensions === 2) this.centroid.z = 0;
    return this.volume > 0;
  }

  /** Visits points of the waterplane, in the world, each with the area that it stands for. */
  sampleWaterplane(visit: (point: XYZ, area: number) => void): void {
    this.solid.sampleCuts(this.up, (sample, area) => visit(this.toWorld(point, sample), area));
  }

  /** That of a round shape is scaled to its true volume. */
  private boundaryOf(geometry: Convex, dimensions: number, volume: number): Float64Array {
    const sides = geometry.kind === ROUND ? BALL_SIDES : FINE_SIDES;
    const polytope = faceted(geometry, dimensions, sides);
    const faces = facesOf(polytope, dimensions);
    if (isPolyhedral(geometry)) return faces;
    this.solid.begin(faces);
    this.solid.measure(dimensions);
    // The root, to the square of an excess that is under 1%.
    const excess = volume / this.solid.volume - 1;
    const factor = 1 + (excess / dimensions) * (1 - (excess * (dimensions - 1)) / (2 * dimensions));
    polytope.corners.set(polytope.corners.map((coordinate) => coordinate * factor));
    return facesOf(polytope, dimensions);
  }

  /** A round shape's facets are turned to lie evenly about `up`, or they would make it roll. */
  private orient(up: XYZ, dimensions: number): void {
    const { shape, rotation } = this;
    copyQuat(rotation, shape.rotation);
    if (shape.geometry.kind === ROUND && !isZero(up)) copyQuat(rotation, between(Y_AXIS, up));
    else if (dimensions === 3 && !isPolyhedral(shape.geometry as Convex)) {
      unrotate(local, up, rotation).y = 0;
      const sense = local.x < 0 ? -1 : 1;
      if (!isZero(normalize(local, local)))
        multiply(rotation, rotation, between(X_AXIS, set(local, sense * local.x, 0, sense * local.z)));
    }
    unrotate(this.up, up, rotation);
  }

  /** How far the shape reaches from its origin along a unit vector of the world. */
  private reachAlong(direction: XYZ): number {
    const { geometry, rotation, radius } = this.shape;
    (geometry as Convex).support(unrotate(local, direction, rotation), point, 0);
    return dot(local, point) + radius;
  }

  private toWorld(out: Vec, own: XYZ): Vec {
    return add(out, this.shape.position, rotate(out, own, this.rotation));
  }
}
