/** `kuula/react`: components and hooks for React Three Fiber. */
export * from './colliders.ts';
export type { EventProps, Meeting, MeetingProps, Party } from './events.ts';
export {
  type BodyRef,
  type JointSettings,
  useAfterStep,
  useBeforeStep,
  useCharacter,
  useJoint,
  useVehicle,
  useWorld,
} from './hooks.ts';
export { type Instance, InstancedRigidBodies, type InstancedRigidBodiesProps } from './instanced.ts';
export * from './joints.ts';
export { Physics, type PhysicsProps } from './physics.ts';
export type { BodySettings, VectorProp } from './props.ts';
export { RigidBody, type RigidBodyProps } from './rigid-body.ts';
export type { AutoCollider } from './stage.ts';
