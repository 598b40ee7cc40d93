/** The part of a shape that is in a fluid. */
import { X_AXIS, Y_AXIS } from '../../math/axes.ts';
import { between, copyQuat, multiply, Quat, rotate, unrotate } from '../../math/quat.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { rotateTensor, Tensor } from '../../math/tensor.ts';
import { add, dot, isZero, negate, normalize, set, subtract, Vec, type XYZ } from '../../math/vec.ts';
import { FINE_SIDES, faceted, isPolyhedral } from '../../shapes/faceted.ts';
import { type Convex, ROUND } from '../../shapes/geometry.ts';
import { Placed } from '../../shapes/placed.ts';
import { PLANE_NUMBERS } from '../../shapes/polytope.ts';
import { reachAlong } from '../../shapes/reach.ts';
import type { State } from '../../state/state.ts';
import { CONTACT_MARGIN } from '../../state/tolerances.ts';
import { placePair } from '../placement.ts';
import { ClippedSolid, facesOf } from './clipped-solid.ts';
import { exposureAt, lossWithHeight, planesOf } from './layers.ts';

/** A ball is always cut across its axis, so it needs few sides. */
const BALL_SIDES = 6;
/** A cosine. A side of a fluid that faces up by less than this is a wall or a floor. */
const UPWARD = 0.1;

const [a, b] = [new Placed(), new Placed()];
const [normal, local, point] = [new Vec(), new Vec(), new Vec()];
const boundaries = new WeakMap<Convex, Float64Array>();

export class Submersion {
  volume = REAL_ZERO;
  /** In the world. */
  readonly centroid = new Vec();
  /** About there, in the world, for a density of 1. */
  readonly inertia = new Tensor();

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
    const planes = planesOf(fluid, dimensions);
    for (let at = 0; at < planes.length; at += PLANE_NUMBERS) {
      rotate(normal, set(normal, planes[at], planes[at + 1], planes[at + 2]), fluid.rotation);
      const level = planes[at + 3] + dot(normal, subtract(point, fluid.position, this.shape.position));
      if (level + reachAlong(this.shape, negate(point, normal)) <= 0) return false;
      // What leans on the wall of a pool sinks into it a little, and is still wholly in the water.
      const slack = dot(normal, up) > UPWARD ? 0 : CONTACT_MARGIN * geometry.thickness;
      if (reachAlong(this.shape, normal) > level + slack) solid.cut(unrotate(normal, normal, rotation), level);
    }
    solid.measure();
    this.volume = solid.volume;
    rotateTensor(this.inertia, solid.inertia, rotation);
    this.toWorld(this.centroid, solid.centroid);
    if (dimensions === 2) this.centroid.z = 0;
    return this.volume > 0;
  }

  /** After `measure`: visits points of the waterplane, in the world, each with the area that it stands for. */
  sampleWaterplane(state: State, end: number, up: XYZ, visit: (point: XYZ, area: number) => void): void {
    const { shape } = state.pairs;
    this.solid.sampleCuts(
      this.up,
      (middle) => exposureAt(state, shape[end], shape[end ^ 1], this.toWorld(point, middle), up),
      (sample, area) => visit(this.toWorld(point, sample), area),
    );
  }

  /** After `measure`: the volume that it loses for each metre, on average over its way up and out of the fluid. */
  meanWaterplane(state: State, end: number, up: XYZ): number {
    const { shape } = state.pairs;
    const below =
      reachAlong(this.shape, negate(normal, up)) + dot(up, subtract(point, this.centroid, this.shape.position));
    return this.volume * lossWithHeight(state, shape[end], shape[end ^ 1], this.centroid, below, up);
  }

  /** That of a round shape is scaled to its true volume. */
  private boundaryOf(geometry: Convex, dimensions: number, volume: number): Float64Array {
    const sides = geometry.kind === ROUND ? BALL_SIDES : FINE_SIDES;
    const polytope = faceted(geometry, dimensions, sides);
    const faces = facesOf(polytope, dimensions);
    if (isPolyhedral(geometry)) return faces;
    this.solid.begin(faces);
    this.solid.measure();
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

  private toWorld(out: Vec, own: XYZ): Vec {
    return add(out, this.shape.position, rotate(out, own, this.rotation));
  }
}
