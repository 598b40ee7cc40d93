/** Shapes as components. Their `args` are those of @react-three/rapier, in which sizes are halves. */
import { createElement, type ReactElement, type ReactNode, useContext, useLayoutEffect, useRef } from 'react';
import type { Group, Vector3 } from 'three';
import type { ShapeDefinition, SphereShape } from '../3d.ts';
import { isEventProp, type MeetingProps } from './events.ts';
import { type Mark, marks } from './fitting.ts';
import { fieldsOf, partition, type VectorProp } from './props.ts';
import { isGroupProp, MountContext, type PlaceProps, RigidBody } from './rigid-body.ts';
import type { AutoCollider } from './stage.ts';

/** Beside its place and events, it takes a shape's `name`, `density` and surface. */
export interface ColliderProps
  extends PlaceProps,
    MeetingProps,
    Omit<SphereShape, 'type' | 'radius' | 'offset' | 'rotation' | 'oneWay' | 'surfaceVelocity'> {
  /** The outward normal of the one face that is solid. */
  readonly oneWay?: VectorProp;
  /** The motion that friction sees, for conveyors. */
  readonly surfaceVelocity?: VectorProp;
  /** They are placed as it is. */
  readonly children?: ReactNode;
}

type Component<Props> = (props: ColliderProps & Props) => ReactElement;

/** Outside any body it is a static one of its own. */
function Marked({
  mark,
  props,
}: {
  mark: Pick<Mark, 'inputs' | 'shape' | 'auto'>;
  props: ColliderProps;
}): ReactElement {
  const [mount, group] = [useContext(MountContext), useRef<Group>(null)];
  const { children, ...given } = props;
  const [ofGroup, rest] = partition(given, isGroupProp);
  const [events, surface] = partition(rest, isEventProp);
  if ('mass' in surface)
    throw new TypeError('A collider has no prop mass. Give it a density, or give its <RigidBody> the mass.');
  useLayoutEffect(() => {
    if (group.current) marks.set(group.current, { ...mark, events, surface: fieldsOf(surface) });
    mount?.invalidate();
    return mount?.invalidate;
  });
  if (mount) return createElement('group', { ...ofGroup, ref: group }, children);
  return createElement(
    RigidBody,
    { type: 'static', colliders: false, name: props.name },
    createElement(Marked, { mark, props }),
  );
}

const sized =
  <Args>(shapeOf: (args: Args, size: Vector3, scale: Vector3) => ShapeDefinition): Component<{ readonly args: Args }> =>
  ({ args, ...props }) => {
    const shape = (scale: Vector3): ShapeDefinition =>
      shapeOf(args, scale.clone().set(Math.abs(scale.x), Math.abs(scale.y), Math.abs(scale.z)), scale);
    return createElement(Marked, { mark: { inputs: args, shape }, props });
  };

const scaled = (numbers: ArrayLike<number>, scale: Vector3): number[] =>
  Array.from(numbers, (x, i) => x * scale.getComponent(i % 3));

type Rounded = readonly [halfHeight: number, radius: number];

/** A box. */
export const CuboidCollider = sized<readonly [halfWidth: number, halfHeight: number, halfDepth: number]>(
  ([x, y, z], size) => ({
    type: 'box',
    width: 2 * x * size.x,
    height: 2 * y * size.y,
    depth: 2 * z * size.z,
  }),
);

/** A sphere. */
export const BallCollider = sized<readonly [radius: number]>(([radius], { x }) => ({
  type: 'sphere',
  radius: radius * x,
}));

/** Its half height is without the caps. */
export const CapsuleCollider = sized<Rounded>(([half, radius], { x, y }) => ({
  type: 'capsule',
  radius: radius * x,
  height: 2 * (half * y + radius * x),
}));

/** A cylinder along y. */
export const CylinderCollider = sized<Rounded>(([half, radius], { x, y }) => ({
  type: 'cylinder',
  radius: radius * x,
  height: 2 * half * y,
}));

/** A cone that points along y. */
export const ConeCollider = sized<Rounded>(([half, radius], { x, y }) => ({
  type: 'cone',
  radius: radius * x,
  height: 2 * half * y,
}));

/** The hull of some points, given as x, y and z for each. */
export const ConvexHullCollider = sized<readonly [vertices: ArrayLike<number>]>(([vertices], _, scale) => {
  const all = scaled(vertices, scale);
  return {
    type: 'hull',
    points: Array.from({ length: all.length / 3 }, (_, i) => ({ x: all[3 * i], y: all[3 * i + 1], z: all[3 * i + 2] })),
  };
});

/** Triangles, for a body that is not dynamic. */
export const TrimeshCollider = sized<readonly [vertices: ArrayLike<number>, indices?: ArrayLike<number>]>(
  ([vertices, indices], _, scale) => ({
    type: 'mesh',
    vertices: scaled(vertices, scale),
    indices,
  }),
);

/** Any shape of the engine, such as a heightfield, a grid or a plane. It is not scaled. */
export const Collider: Component<{ readonly shape: ShapeDefinition }> = ({ shape, ...props }) =>
  createElement(Marked, { mark: { inputs: shape, shape: () => shape }, props });

/** Fits one kind of shape to each mesh under it. */
export const MeshCollider: Component<{ readonly type: Exclude<AutoCollider, false> }> = ({ type, ...props }) =>
  createElement(Marked, { mark: { inputs: type, auto: type }, props });
