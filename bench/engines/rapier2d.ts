import Rapier from '@dimforge/rapier2d-simd-compat';
import type { Joint, Scene, Shape } from '../../scenes/types.ts';
import { type Added, type CreateSimulation, type Simulation, TIME_STEP, unsupported } from './engine.ts';
import { distance, halfSpine, spin2d, toLocal, ZERO } from './geometry.ts';

const BODY_TYPES = { dynamic: 'dynamic', static: 'fixed', kinematic: 'kinematicVelocityBased' } as const;

function collider(shape: Shape): Rapier.ColliderDesc {
  if (shape.type === 'circle') return Rapier.ColliderDesc.ball(shape.radius);
  if (shape.type === 'box') return Rapier.ColliderDesc.cuboid(shape.width / 2, shape.height / 2);
  if (shape.type === 'capsule') return Rapier.ColliderDesc.capsule(halfSpine(shape), shape.radius);
  return unsupported(shape.type);
}

function jointData(
  joint: Joint,
  { definition: a }: Added<unknown>,
  { definition: b }: Added<unknown>,
): Rapier.JointData {
  if (joint.type !== 'distance') return Rapier.JointData.revolute(toLocal(a, joint.anchor), toLocal(b, joint.anchor));
  // Rapier has no rod. A rope is the same as long as it is taut.
  const { anchorA, anchorB } = joint;
  return Rapier.JointData.rope(distance(anchorA, anchorB), toLocal(a, anchorA), toLocal(b, anchorB));
}

function create({ world: { gravity, sleep, unitsPerMeter = 1 } }: Scene): Simulation<Rapier.RigidBody> {
  let world = new Rapier.World(gravity);
  world.timestep = TIME_STEP;
  world.lengthUnit = unitsPerMeter;
  return {
    add(body) {
      const { type = 'dynamic', position, angle = 0, velocity = ZERO, density, friction, restitution } = body;
      const definition = Rapier.RigidBodyDesc[BODY_TYPES[type]]().setCanSleep(sleep);
      definition.setTranslation(position.x, position.y).setRotation(angle);
      definition.setLinvel(velocity.x, velocity.y).setAngvel(spin2d(body));
      const added = world.createRigidBody(definition);
      world.createCollider(
        collider(body.shape).setDensity(density).setFriction(friction).setRestitution(restitution),
        added,
      );
      return added;
    },
    addJoint(joint, a, b) {
      const added = world.createImpulseJoint(jointData(joint, a, b), a.handle, b.handle, true);
      added.setContactsEnabled(false);
      if (joint.type === 'hinge' && joint.limits) {
        (added as Rapier.RevoluteImpulseJoint).setLimits(joint.limits.min, joint.limits.max);
      }
    },
    remove: (body) => world.removeRigidBody(body),
    step: () => world.step(),
    read: (body) => ({ position: body.translation(), velocity: body.linvel() }),
    castRay: ({ origin, direction, maxDistance }) =>
      world.castRayAndGetNormal(new Rapier.Ray(origin, direction), maxDistance, true)?.timeOfImpact ?? -1,
    saveAndRestore() {
      const bytes = world.takeSnapshot();
      world.free();
      world = Rapier.World.restoreSnapshot(bytes);
      return bytes.length;
    },
    free: () => world.free(),
  };
}

export async function load(): Promise<CreateSimulation> {
  await Rapier.init();
  return create;
}
