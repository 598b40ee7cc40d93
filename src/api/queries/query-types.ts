/** The public types of queries and characters that 2D and 3D share. */
import type { Dimension } from '../../checks/dimension.ts';

/** Which shapes a query sees. */
export interface QueryFilter<D extends Dimension> {
  /** 32 bits. A shape is seen if its `category` has one of them. Default all. */
  readonly mask?: number;
  /** A body, or several, to look past. */
  readonly ignore?: D['body'] | readonly D['body'][];
  /** Whether sensors are seen. Default false. */
  readonly sensors?: boolean;
  /** A shape is seen only if this returns true for its body and its index in `body.shapes`. */
  readonly where?: (body: D['body'], shape: number) => boolean;
}

interface Path<D extends Dimension> {
  /** Of any length but zero. */
  readonly direction: D['vector'];
  /** In metres. Default no limit. */
  readonly maxDistance?: number;
}

export interface RayQuery<D extends Dimension> extends QueryFilter<D>, Path<D> {
  /** Where it starts, in metres. */
  readonly origin: D['vector'];
}

export type OverlapQuery<D extends Dimension> = QueryFilter<D> & {
  /** Any shape but a plane, chain, mesh, heightfield or grid, or an array of them. */
  readonly shape: D['shape'] | readonly D['shape'][];
  /** In metres. Default the origin. */
  readonly position?: D['vector'];
} & D['turned'];

export type ShapeQuery<D extends Dimension> = OverlapQuery<D> & Path<D>;

export interface Hit<D extends Dimension> {
  /** The body that was hit. */
  readonly body: D['body'];
  /** An index into `body.shapes`. */
  readonly shape: number;
  /** The index, as it was given, of a mesh's triangle, a chain's segment, or a grid's or heightfield's cell. Else `null`. */
  readonly part: number | null;
  /** On the shape that was hit, in the world, in metres. */
  readonly point: D['vector'];
  /** Out of the shape that was hit, of unit length. */
  readonly normal: D['vector'];
  /** How far the ray, shape or character went, or how far away the closest point is, in metres. */
  readonly distance: number;
}

/** Lines for any renderer. */
export interface DebugLines {
  /** Two end points for each line, in metres, of two numbers each in 2D and three in 3D. */
  readonly vertices: Float32Array;
  /** Red, green and blue from 0 to 1, for each end point. */
  readonly colors: Float32Array;
}

export interface CharacterDefinition<D extends Dimension> {
  /** In metres. */
  readonly radius: number;
  /** In metres, with the caps, so at least twice `radius`. */
  readonly height: number;
  /** Of its centre, in metres. Default the origin. */
  readonly position?: D['vector'];
  /** The steepest ground that it can stand on, in radians, below π/2. Default π/4. */
  readonly maxSlope?: number;
  /** The highest step that it climbs, in metres. Default a sixth of `height`. */
  readonly stepHeight?: number;
  /** The most that it pushes a dynamic body with, in newtons. Default its weight, or without a mass no limit. */
  readonly maxForce?: number;
  /** The way that it stands, of any length but zero. Default against gravity. */
  readonly up?: D['vector'];
  /** In kg. Its weight bears on the dynamic body that it stands on. Default none. It is its body's `mass`. */
  readonly mass?: number;
  /** Its body's 32 category bits. Default 1. */
  readonly category?: number;
  /** 32 bits: the categories that it meets. Default all. */
  readonly mask?: number;
  /** Its body's name. */
  readonly name?: string;
  /** Its body's `userData`. */
  readonly userData?: unknown;
}

export interface CharacterMove<D extends Dimension> {
  /** The displacement that it made, in metres. */
  readonly moved: D['vector'];
  /** What it ran into, the ground included, in order. */
  readonly hits: readonly D['hit'][];
}
