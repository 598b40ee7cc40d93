/** `<InstancedRigidBodies>`: a body for each instance of an instanced mesh. */
import {
  createElement,
  type ForwardRefExoticComponent,
  forwardRef,
  type Key,
  type ReactNode,
  type RefAttributes,
  useContext,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { Euler, type Group, type InstancedMesh, Object3D } from 'three';
import type { Body, ShapeDefinition } from '../3d.ts';
import { poseFields, updateWorldMatrix, worldScale } from '../three/frames.ts';
import { type EventProps, isEventProp, listen } from './events.ts';
import { fittedAtScale, roots } from './fitting.ts';
import { useEnd, useExposed } from './lifetime.ts';
import { assignFields, assignPlace, type Place, withStandInMass } from './mount.ts';
import {
  type BodySettings,
  copied,
  type Fields,
  fieldsOf,
  isSame,
  partition,
  toVector,
  type VectorProp,
} from './props.ts';
import { isGroupProp, type PlaceProps } from './rigid-body.ts';
import { type AutoCollider, AutoColliderContext, type Stage, useStage } from './stage.ts';

/** Its settings and events go over those of all. */
export interface Instance extends BodySettings, EventProps {
  /** An instance keeps its body for as long as its key is in the list. Default: its index. */
  readonly key?: Key;
  /** Where it starts, in the mesh's frame. */
  readonly position?: VectorProp;
  /** Euler angles. */
  readonly rotation?: VectorProp;
  /** Of its geometry, and so of its shape. */
  readonly scale?: VectorProp | number;
}

/** Its settings and events are for every instance. */
export interface InstancedRigidBodiesProps extends BodySettings, EventProps, PlaceProps {
  /** One for each body. */
  readonly instances: readonly Instance[];
  /** What is fitted to the mesh's geometry. Default: that of `<Physics>`. */
  readonly colliders?: AutoCollider;
  /** Each body's shape, in place of a fitted one. It is not scaled. */
  readonly shape?: ShapeDefinition | readonly ShapeDefinition[];
  /** One or more `<instancedMesh>`, with room for all the instances. */
  readonly children?: ReactNode;
}

interface Member {
  readonly body: Body;
  fields: Fields;
  place: Place;
  events: EventProps;
  stop?: () => void;
}

/** It stands where an instance starts, without being drawn. */
function standIn({ position = [0, 0, 0], rotation = [0, 0, 0], scale = 1 }: Instance, parent: Object3D): Object3D {
  const [object, { x, y, z }] = [new Object3D(), toVector(rotation)];
  object.position.copy(toVector(position));
  object.quaternion.setFromEuler(new Euler(x, y, z));
  object.scale.copy(toVector(typeof scale === 'number' ? [scale, scale, scale] : scale));
  object.parent = parent;
  object.updateWorldMatrix(false, false);
  return object;
}

class Crowd {
  /** The same array from one render to the next. */
  readonly bodies: Body[] = [];
  readonly #stage: Stage;
  #members = new Map<Key, Member>();
  #meshes: InstancedMesh[] = [];
  #shapes = new Map<string, ShapeDefinition[]>();

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  #drop({ body, stop }: Member): void {
    stop?.();
    if (!body.removed) this.#stage.world.remove(body);
  }

  unmount(): void {
    for (const member of this.#members.values()) this.#drop(member);
    for (const mesh of this.#meshes) this.#stage.sync.remove(mesh);
    this.#members.clear();
  }

  #settle(member: Member | undefined, object: Object3D, wanted: Omit<Member, 'body'>): Member {
    const settled = member ?? {
      ...wanted,
      events: {},
      body: this.#stage.world.add({ shape: [], ...wanted.fields, ...poseFields(object) }),
    };
    const { body } = settled;
    if (body.removed) return settled;
    assignFields(body, settled.fields, wanted.fields);
    assignPlace(body, object, settled.place, wanted.place);
    const names = Object.keys(wanted.events);
    if (!isSame(names, Object.keys(settled.events))) {
      settled.stop?.();
      settled.stop = listen(this.#stage, body, names, () => [settled.events]);
    }
    return Object.assign(settled, wanted);
  }

  update(
    group: Group,
    instances: readonly Instance[],
    shared: Fields,
    shape: InstancedRigidBodiesProps['shape'],
    auto: AutoCollider,
  ): void {
    const { sync, objects } = this.#stage;
    const meshes = group.getObjectsByProperty('isInstancedMesh', true) as InstancedMesh[];
    if (meshes.length === 0) throw new Error('<InstancedRigidBodies> must have an <instancedMesh> under it.');
    const room = Math.min(...meshes.map((mesh) => mesh.instanceMatrix.count));
    if (instances.length > room)
      throw new RangeError(`There are ${instances.length} instances, but the <instancedMesh> has room for ${room}.`);
    const keys = instances.map(({ key }, index) => key ?? index);
    if (new Set(keys).size < keys.length) throw new RangeError('Two instances have the same key.');
    for (const mesh of this.#meshes) sync.remove(mesh);
    for (const mesh of meshes) updateWorldMatrix(mesh);
    const [earlier, kept, shapes] = [this.#members, new Set(keys), new Map<string, ShapeDefinition[]>()];
    for (const [key, member] of earlier) if (!kept.has(key) && earlier.delete(key)) this.#drop(member);
    const bodies = instances.map((instance, index) => {
      const { key: _, position, rotation, scale: __, ...own } = instance;
      const [object, [events, settings]] = [
        standIn(instance, meshes[0]),
        partition({ ...shared, ...own }, isEventProp),
      ];
      const scale = worldScale(object);
      const size = `${auto} ${meshes.map(({ geometry }) => geometry.uuid)} ${scale.toArray().map((x) => x.toPrecision(6))}`;
      const fits =
        shapes.get(size) ??
        this.#shapes.get(size) ??
        (shape ? [] : meshes.flatMap((mesh) => fittedAtScale(mesh, scale, auto)));
      shapes.set(size, fits);
      const all = shape ? [shape].flat() : fits;
      const fields = { ...withStandInMass(fieldsOf(settings), all), shape: all };
      const member = this.#settle(earlier.get(keys[index]), object, {
        fields,
        events,
        place: { position: copied([position]), rotation: copied([rotation]) },
      });
      earlier.set(keys[index], member);
      objects.set(member.body, meshes[0]);
      for (const mesh of meshes) mesh.setMatrixAt(index, object.matrix);
      return member.body;
    });
    [this.#meshes, this.#shapes] = [meshes, shapes];
    for (const mesh of meshes) sync.addInstances(bodies, mesh);
    this.bodies.splice(0, Infinity);
    for (const body of bodies) this.bodies.push(body);
  }
}

/** A body for each instance of the meshes under it. Its `ref` is the array of them. */
export const InstancedRigidBodies: ForwardRefExoticComponent<InstancedRigidBodiesProps & RefAttributes<Body[]>> =
  forwardRef(function InstancedRigidBodies(
    { instances, colliders, shape, children, ...props }: InstancedRigidBodiesProps,
    ref,
  ) {
    const [stage, inherited] = [useStage('<InstancedRigidBodies>'), useContext(AutoColliderContext)];
    const [crowd] = useState(() => new Crowd(stage));
    const group = useRef<Group>(null);
    const [ofGroup, shared] = partition(props, isGroupProp);
    useEnd(crowd);
    useLayoutEffect(() => {
      roots.add(group.current as Group);
      crowd.update(group.current as Group, instances, shared, shape, colliders ?? inherited);
    });
    useExposed(ref, () => crowd.bodies);
    return createElement('group', { ...ofGroup, ref: group }, children);
  });
