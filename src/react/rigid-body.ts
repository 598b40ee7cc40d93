/** `<RigidBody>`: a group that follows a body. */
import type { ThreeElements } from '@react-three/fiber';
import {
  createContext,
  createElement,
  type ForwardRefExoticComponent,
  forwardRef,
  type ReactNode,
  type RefAttributes,
  useContext,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { Group } from 'three';
import type { Body } from '../3d.ts';
import { type EventProps, isEventProp } from './events.ts';
import { roots } from './fitting.ts';
import { useEnd, useExposed } from './lifetime.ts';
import { Mount } from './mount.ts';
import { type BodySettings, copied, fieldsOf, partition } from './props.ts';
import { type AutoCollider, AutoColliderContext, useStage } from './stage.ts';

type GroupProps = ThreeElements['group'];

/** Where an object starts, within its parent. A change to one of them puts it there again. */
export type PlaceProps = Pick<GroupProps, 'position' | 'rotation' | 'quaternion' | 'scale'>;

/** The fields of a body, the place of its group, and its events. */
export interface RigidBodyProps
  extends BodySettings,
    EventProps,
    PlaceProps,
    Pick<GroupProps, 'visible' | Extract<keyof GroupProps, `onPointer${string}` | `on${string}Click` | 'onClick'>> {
  /** What is fitted to each mesh under it. Default: that of `<Physics>`. */
  readonly colliders?: AutoCollider;
  /** Whether meshes that start hidden are fitted too. Default `false`. */
  readonly includeInvisible?: boolean;
  /** Its meshes and colliders. */
  readonly children?: ReactNode;
}

export const MountContext = createContext<Mount | null>(null);

export const isGroupProp = (name: string): boolean =>
  /^(position|rotation|quaternion|scale)(-|$)|^visible$|^on(Pointer|Click|DoubleClick|ContextMenu|Wheel)/.test(name);

/** A body, whose shapes come from the meshes and colliders under it. Its `ref` is the `Body`. */
export const RigidBody: ForwardRefExoticComponent<RigidBodyProps & RefAttributes<Body>> = forwardRef(function RigidBody(
  { colliders, includeInvisible, children, ...props }: RigidBodyProps,
  ref,
) {
  const [stage, inherited] = [useStage('<RigidBody>'), useContext(AutoColliderContext)];
  const [mount] = useState(() => new Mount(stage));
  const group = useRef<Group>(null);
  const [ofGroup, rest] = partition(props, isGroupProp);
  const [events, settings] = partition(rest, isEventProp);

  useEnd(mount);
  useLayoutEffect(() => {
    const placing = (names: RegExp): unknown =>
      copied(Object.values(partition(ofGroup, (name) => names.test(name))[0]));
    const place = { position: placing(/^position/), rotation: placing(/^(rotation|quaternion)/) };
    roots.add(group.current as Group);
    mount.update(group.current as Group, {
      fields: fieldsOf(settings),
      events,
      auto: colliders ?? inherited,
      includeInvisible,
      place,
    });
  });
  useExposed(ref, () => mount.body);

  const labels = {
    name: props.name ?? '',
    ...(typeof props.userData === 'object' && props.userData && { userData: props.userData }),
  };
  return createElement(
    MountContext.Provider,
    { value: mount },
    createElement('group', { ...ofGroup, ...labels, ref: group }, children),
  );
});
