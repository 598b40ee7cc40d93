import type Rapier from '@dimforge/rapier2d-simd-compat';
import type { Joint, Scene, Shape } from '../../scenes/types.ts';
import { type Added, type CreateSimulation, onlyShape, type Simulation, TIME_STEP, unsupported } from './engine.ts';
import { distance, halfSpine, spin2d, toLocal, ZERO } from './geometry.ts';

type Build = typeof Rapier;

const BODY_TYPES = { dynamic: 'dynamic', static: 'fixed', kinematic: 'kinematicVelocityBased' } as const;

function collider(rapier: Build, shape: Shape): Rapier.ColliderDesc {
  if (shape.type === 'circle') return rapier.ColliderDesc.ball(shape.radius);
  if (shape.type === 'box') return rapier.ColliderDesc.cuboid(shape.width / 2, shape.height / 2);
  if (shape.type === 'capsule') return rapier.ColliderDesc.capsule(halfSpine(shape), shape.radius);
  return unsupported(shape.type);
}

function jointData(
  rapier: Build,
  joint: Joint,
  { definition: a }: Added<unknown>,
  { definition: b }: Added<unknown>,
): Rapier.JointData {
  if (joint.type !== 'distance') return rapier.JointData.revolute(toLocal(a, joint.anchor), toLocal(b, joint.anchor));
  // Rapier has no rod. A rope is the same as long as it is taut.
  const { anchorA, anchorB } = joint;
  return rapier.JointData.rope(distance(anchorA, anchorB), toLocal(a, anchorA), toLocal(b, anchorB));
}

function create(
  rapier: Build,
  { world: { gravity, sleep = true, unitsPerMeter = 1 } }: Scene,
): Simulation<Rapier.RigidBody> {
  let world = new rapier.World(gravity);
  world.timestep = TIME_STEP;
  world.lengthUnit = unitsPerMeter;
  return {
    add(body) {
      const { type = 'dynamic', position, angle = 0, velocity = ZERO, density, friction, restitution } = body;
      const definition = rapier.RigidBodyDesc[BODY_TYPES[type]]().setCanSleep(sleep);
      definition.setTranslation(position.x, position.y).setRotation(angle);
      definition.setLinvel(velocity.x, velocity.y).setAngvel(spin2d(body));
      const added = world.createRigidBody(definition);
      world.createCollider(
        collider(rapier, onlyShape(body)).setDensity(density).setFriction(friction).setRestitution(restitution),
        added,
      );
      return added;
    },
    addJoint(joint, a, b) {
      const added = world.createImpulseJoint(jointData(rapier, joint, a, b), a.handle, b.handle, true);
      added.setContactsEnabled(false);
      if (joint.type === 'hinge' && joint.limits) {
        (added as Rapier.RevoluteImpulseJoint).setLimits(joint.limits.min, joint.limits.max);
      }
    },
    remove: (body) => world.removeRigidBody(body),
    step: () => world.step(),
    refine(times) {
      world.numSolverIterations *= times;
    },
    watch(bodies, hear, draw) {
      const events = new rapier.EventQueue(true);
      for (const body of bodies) body.collider(0).setActiveEvents(rapier.ActiveEvents.COLLISION_EVENTS);
      return () => {
        world.step(events);
        events.drainCollisionEvents((a: number, b: number, started: boolean) => started && hear(a, b));
        for (const body of bodies) {
          const { x, y } = body.translation();
          draw(x, y, body.rotation());
        }
      };
    },
    read: (body) => ({ position: body.translation(), velocity: body.linvel(), angle: body.rotation() }),
    castRay: ({ origin, direction, maxDistance }) =>
      world.castRayAndGetNormal(new rapier.Ray(origin, direction), maxDistance, true)?.timeOfImpact ?? -1,
    snapshot: () => world.takeSnapshot(),
    restore(bytes) {
      world.free();
      world = rapier.World.restoreSnapshot(bytes);
    },
    free: () => world.free(),
  };
}

/** The SIMD build is the faster, but of an older release. The latest is the more accurate. */
export async function load(build: 'simd' | 'latest'): Promise<CreateSimulation> {
  const entry = await (build === 'simd'
    ? import('@dimforge/rapier2d-simd-compat')
    : import('@dimforge/rapier2d-compat'));
  const rapier = entry.default as unknown as Build;
  await rapier.init();
  return (scene) => create(rapier, scene);
}
