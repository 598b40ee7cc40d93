/** The joint hooks of @react-three/rapier. Anchors and axes are in each body's own frame. */
import type { RefObject } from 'react';
import { type Frame, type Joint, quat } from '../3d.ts';
import { type BodyRef, useJoint } from './hooks.ts';
import { toVector, type VectorProp } from './props.ts';

type Hook<Rest extends readonly unknown[]> = (
  a: BodyRef,
  b: BodyRef,
  args: readonly [anchorA: VectorProp, anchorB: VectorProp, ...Rest],
) => RefObject<Joint | null>;
type Axial = [axis: VectorProp, limits?: readonly [min: number, max: number]];
type QuaternionProp = readonly [number, number, number, number];

function frames(
  anchorA: VectorProp,
  anchorB: VectorProp,
  axis: VectorProp = [1, 0, 0],
): { localFrameA: Frame; localFrameB: Frame } {
  const rotation = quat.between({ x: 1, y: 0, z: 0 }, toVector(axis));
  return {
    localFrameA: { position: toVector(anchorA), rotation },
    localFrameB: { position: toVector(anchorB), rotation },
  };
}

/** A `ball` joint. */
export const useSphericalJoint: Hook<[]> = (a, b, [from, to]) => useJoint(a, b, { type: 'ball', ...frames(from, to) });

/** A `hinge`. */
export const useRevoluteJoint: Hook<Axial> = (a, b, [from, to, axis, ends]) =>
  useJoint(a, b, { type: 'hinge', ...frames(from, to, axis), limits: ends && { min: ends[0], max: ends[1] } });

/** A `slider`. */
export const usePrismaticJoint: Hook<Axial> = (a, b, [from, to, axis, ends]) =>
  useJoint(a, b, { type: 'slider', ...frames(from, to, axis), limits: ends && { min: ends[0], max: ends[1] } });

/** A `distance` joint that can go slack. */
export const useRopeJoint: Hook<[length: number]> = (a, b, [from, to, max]) =>
  useJoint(a, b, { type: 'distance', ...frames(from, to), limits: { max } });

/** A `distance` joint with a spring. */
export const useSpringJoint: Hook<[length: number, stiffness: number, damping: number]> = (
  a,
  b,
  [from, to, length, stiffness, damping],
) => useJoint(a, b, { type: 'distance', ...frames(from, to), length, spring: { stiffness, damping } });

/** A `weld`. */
export function useFixedJoint(
  a: BodyRef,
  b: BodyRef,
  [from, turnA, to, turnB]: readonly [
    anchorA: VectorProp,
    turnA: QuaternionProp,
    anchorB: VectorProp,
    turnB: QuaternionProp,
  ],
): RefObject<Joint | null> {
  const frame = (anchor: VectorProp, [x, y, z, w]: QuaternionProp): Frame => ({
    position: toVector(anchor),
    rotation: { x, y, z, w },
  });
  return useJoint(a, b, { type: 'weld', localFrameA: frame(from, turnA), localFrameB: frame(to, turnB) });
}
