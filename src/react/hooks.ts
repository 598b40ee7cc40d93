/** The world, its steps, and the things that belong to bodies. */
import { type RefObject, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type {
  Body,
  Character,
  CharacterDefinition,
  Joint,
  JointDefinition,
  Vehicle,
  VehicleData,
  World,
} from '../3d.ts';
import { poseFields, updateWorldMatrix } from '../three/frames.ts';
import { changes, type Fields } from './props.ts';
import { type Stage, useStage } from './stage.ts';

/** The `ref` of a `<RigidBody>`. */
export type BodyRef = RefObject<Body | null>;

/** A joint's definition without its bodies. */
export type JointSettings = JointDefinition extends infer Each
  ? Each extends unknown
    ? Omit<Each, 'a' | 'b'>
    : never
  : never;

/** That of the nearest `<Physics>`. */
export const useWorld = (): World => useStage('useWorld').world;

function useLatest<Value>(value: Value): { current: Value } {
  const latest = useRef(value);
  useLayoutEffect(() => {
    latest.current = value;
  });
  return latest;
}

function useStep(event: 'beforeStep' | 'afterStep', handler: (world: World, dt: number) => void): void {
  const [world, latest] = [useWorld(), useLatest(handler)];
  useLayoutEffect(() => world.on(event, ({ dt }) => latest.current(world, dt)), [world, event, latest]);
}

/** The place for forces, which last one step. A frame may have any number of steps. */
export const useBeforeStep = (handler: (world: World, dt: number) => void): void => useStep('beforeStep', handler);
/** Called after each step and its events. */
export const useAfterStep = (handler: (world: World, dt: number) => void): void => useStep('afterStep', handler);

interface Recipe<Member> {
  /** What it belongs to. It is made once all are there, and again if one is replaced. */
  readonly owners: readonly RefObject<Body | Object3D | null>[];
  readonly fields: Fields;
  /** The fields that are assigned when they change. A change to another makes it again. */
  readonly assignable?: RegExp;
  add(stage: Stage): Member;
  show?(member: Member): void;
}

/** Owners can come and go with no render of the hook's own component, so they are looked at in each frame too. */
function useMember<Member extends Joint | Character | Vehicle>(
  user: string,
  recipe: Recipe<Member>,
): RefObject<Member | null> {
  const [stage, latest, member] = [useStage(user), useLatest(recipe), useRef<Member | null>(null)];
  const [keeper] = useState(() => {
    let made: { owners: unknown[]; fields: Fields } | undefined;
    function remove(): void {
      if (member.current && !member.current.removed) stage.world.remove(member.current);
      [member.current, made] = [null, undefined];
    }
    function keep(): void {
      const { owners: refs, fields, assignable, add } = latest.current;
      const owners = refs.map(({ current }) => current);
      const changed = made && made.fields !== fields ? changes(made.fields, fields) : [];
      if (owners.some((owner, i) => owner !== made?.owners[i]) || changed.some(([key]) => !assignable?.test(key)))
        remove();
      if (owners.some((owner) => !owner || ('removed' in owner && owner.removed))) return;
      if (!made) member.current = add(stage);
      else if (member.current?.removed) member.current = null;
      else if (member.current) Object.assign(member.current, Object.fromEntries(changed));
      made = { owners, fields };
    }
    return {
      keep,
      remove,
      show: (): void => void (member.current?.removed === false && latest.current.show?.(member.current)),
    };
  });
  useEffect(() => {
    stage.before.add(keeper.keep);
    stage.after.add(keeper.show);
    return () => {
      stage.before.delete(keeper.keep);
      stage.after.delete(keeper.show);
      // After a hot reload, and under StrictMode, the effect is back at once.
      queueMicrotask(() => stage.before.has(keeper.keep) || keeper.remove());
    };
  }, [stage, keeper]);
  useEffect(keeper.keep);
  return member;
}

/** Joins `b` to `a`, or to the world if that is `null`. The ref is `null` until both are there, and once the joint breaks. */
export const useJoint = (a: BodyRef | null, b: BodyRef, settings: JointSettings): RefObject<Joint | null> =>
  useMember('useJoint', {
    owners: a ? [a, b] : [b],
    fields: settings,
    assignable: /^(?!(type|anchor[AB]?|axis|axle|local\w+|angle|joints)$)/,
    add: ({ world }) => world.addJoint({ ...settings, a: a?.current, b: b.current } as JointDefinition),
  });

/** A character that starts where an object is. The object then follows it, and is yours to turn. */
export const useCharacter = (
  object: RefObject<Object3D | null>,
  settings: Omit<CharacterDefinition, 'position'>,
): RefObject<Character | null> =>
  useMember('useCharacter', {
    owners: [object],
    fields: { ...settings },
    assignable: /^(radius|height|maxSlope|stepHeight|mass|maxForce|up|userData)$/,
    add({ world, objects }) {
      updateWorldMatrix(object.current as Object3D);
      const character = world.addCharacter({ ...settings, position: poseFields(object.current as Object3D).position });
      objects.set(character.body, object.current as Object3D);
      return character;
    },
    show({ renderPosition }) {
      object.current?.position.copy(renderPosition);
      object.current?.parent?.worldToLocal(object.current.position);
    },
  });

const [matrix, position, turn, scale] = [new Matrix4(), new Vector3(), new Quaternion(), new Vector3()];

/** Puts wheels on a body. Each of `wheels` follows the wheel with its index, and may have any parent. */
export const useVehicle = (
  chassis: BodyRef,
  settings: VehicleData,
  wheels: readonly RefObject<Object3D | null>[] = [],
): RefObject<Vehicle | null> =>
  useMember('useVehicle', {
    owners: [chassis],
    fields: { ...settings },
    add: ({ world }) => world.addVehicle({ ...settings, chassis: chassis.current as Body }),
    show(vehicle) {
      vehicle.wheels.forEach(({ renderPosition, renderRotation: { x, y, z, w } }, index) => {
        const object = wheels[index]?.current;
        if (!object?.parent) return;
        updateWorldMatrix(object.parent);
        matrix.compose(position.copy(renderPosition), turn.set(x, y, z, w), scale.set(1, 1, 1));
        matrix
          .premultiply(object.parent.matrixWorld.clone().invert())
          .decompose(object.position, object.quaternion, scale);
      });
    },
  });
