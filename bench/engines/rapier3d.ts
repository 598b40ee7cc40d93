import Rapier from '@dimforge/rapier3d-simd-compat';
import type { Body, Character, Joint, Scene, Shape, Vehicle } from '../../scenes/types.ts';
import { type CreateSimulation, onlyShape, type Simulation, TIME_STEP, unsupported, type Walker } from './engine.ts';
import { distance, halfExtents, halfSpine, IDENTITY, partsOf, spin3d, toLocal, triple, xyz, ZERO } from './geometry.ts';

const BODY_TYPES = { dynamic: 'dynamic', static: 'fixed', kinematic: 'kinematicVelocityBased' } as const;

/** The number of the turn about x in Rapier's list of a joint's axes. Those about y and z follow it. */
const FIRST_ANGULAR_AXIS = 3;

function collider(shape: Shape): Rapier.ColliderDesc {
  const { ColliderDesc } = Rapier;
  switch (shape.type) {
    case 'box':
      return ColliderDesc.cuboid(...halfExtents(shape));
    case 'capsule':
      return ColliderDesc.capsule(halfSpine(shape), shape.radius);
    case 'hull':
      return ColliderDesc.convexHull(new Float32Array(shape.points.flatMap(triple))) ?? unsupported('such hull');
    case 'mesh':
      return ColliderDesc.trimesh(new Float32Array(shape.vertices), new Uint32Array(shape.indices));
    default:
      return ColliderDesc.ball(shape.radius);
  }
}

function jointData(joint: Joint, a: Body, b: Body): Rapier.JointData {
  if (joint.type === 'distance') {
    // Rapier has no rod. A rope is the same as long as it is taut.
    const { anchorA, anchorB } = joint;
    return Rapier.JointData.rope(distance(anchorA, anchorB), toLocal(a, anchorA), toLocal(b, anchorB));
  }
  const [onA, onB] = [toLocal(a, joint.anchor), toLocal(b, joint.anchor)];
  if (joint.type === 'ball') return Rapier.JointData.spherical(onA, onB);
  return Rapier.JointData.revolute(onA, onB, xyz(joint.axis));
}

/** Rapier limits a ball joint axis by axis, and only through its raw interface. The twist is about x, y or z. */
function limit(world: Rapier.World, added: Rapier.ImpulseJoint, joint: Joint): void {
  if (joint.type === 'hinge' && joint.limits) {
    (added as Rapier.RevoluteImpulseJoint).setLimits(joint.limits.min, joint.limits.max);
  } else if (joint.type === 'ball' && joint.swing && joint.twist) {
    for (const [axis, share] of triple(joint.axis).entries()) {
      const { min, max } = share ? joint.twist : { min: -joint.swing, max: joint.swing };
      world.impulseJoints.raw.jointSetLimits(added.handle, FIRST_ANGULAR_AXIS + axis, min, max);
    }
  }
}

/** Its springs are for each kilogram of the chassis, and these are Kuula's defaults: 1.5 Hz and half of critical damping. */
function vehicleController(
  world: Rapier.World,
  { wheels }: Vehicle,
  chassis: Rapier.RigidBody,
): Rapier.DynamicRayCastVehicleController {
  const controller = world.createVehicleController(chassis);
  const frequency = 3 * Math.PI;
  wheels.forEach(({ position, radius, travel, steer, torque }, i) => {
    controller.addWheel(
      { ...position, y: position.y + travel },
      { x: 0, y: -1, z: 0 },
      { x: 1, y: 0, z: 0 },
      travel,
      radius,
    );
    controller.setWheelSuspensionStiffness(i, frequency ** 2 / wheels.length);
    controller.setWheelSuspensionCompression(i, frequency / wheels.length);
    controller.setWheelSuspensionRelaxation(i, frequency / wheels.length);
    controller.setWheelSteering(i, steer);
    controller.setWheelEngineForce(i, torque / radius);
  });
  return controller;
}

function addCharacter(world: Rapier.World, character: Character): Walker {
  const { position, radius, stepHeight, maxSlope } = character;
  const body = world.createRigidBody(Rapier.RigidBodyDesc.kinematicPositionBased().setTranslation(...triple(position)));
  const capsule = world.createCollider(collider({ type: 'capsule', ...character }), body);
  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(stepHeight, radius / 4, true);
  controller.enableSnapToGround(stepHeight);
  controller.setMaxSlopeClimbAngle(maxSlope);
  controller.setMinSlopeSlideAngle(maxSlope);
  return {
    walk({ x, y, z }) {
      controller.computeColliderMovement(capsule, { x: x * TIME_STEP, y: y * TIME_STEP, z: z * TIME_STEP });
      const [from, way] = [body.translation(), controller.computedMovement()];
      body.setNextKinematicTranslation({ x: from.x + way.x, y: from.y + way.y, z: from.z + way.z });
      return controller.computedGrounded();
    },
    position: () => body.translation(),
  };
}

function create({ world: { gravity, sleep = true, unitsPerMeter = 1 } }: Scene): Simulation<Rapier.RigidBody> {
  let world = new Rapier.World(xyz(gravity));
  world.timestep = TIME_STEP;
  world.lengthUnit = unitsPerMeter;
  const vehicles: Rapier.DynamicRayCastVehicleController[] = [];
  return {
    add(body) {
      const { type = 'dynamic', position, rotation = IDENTITY, velocity, density, friction, restitution } = body;
      const definition = Rapier.RigidBodyDesc[BODY_TYPES[type]]().setCanSleep(sleep);
      definition.setTranslation(...triple(position)).setRotation(rotation);
      definition.setLinvel(...triple(velocity)).setAngvel(spin3d(body));
      const added = world.createRigidBody(definition);
      for (const part of partsOf(body)) {
        const placed = collider(part).setTranslation(...triple(part.offset));
        world.createCollider(placed.setDensity(density).setFriction(friction).setRestitution(restitution), added);
      }
      return added;
    },
    addCopies(body, places) {
      const definition = Rapier.RigidBodyDesc.dynamic().setCanSleep(sleep);
      let shape = collider(onlyShape(body));
      places.forEach((place, index) => {
        shape.setDensity(body.density).setFriction(body.friction).setRestitution(body.restitution);
        const added = world.createCollider(shape, world.createRigidBody(definition.setTranslation(...triple(place))));
        // Its bindings share no shapes, but they need not find a hull's faces again.
        if (index === 0) shape = Rapier.ColliderDesc.convexMesh(added.vertices(), added.indices()) ?? shape;
      });
    },
    addJoint(joint, a, b) {
      const added = world.createImpulseJoint(jointData(joint, a.definition, b.definition), a.handle, b.handle, true);
      added.setContactsEnabled(false);
      limit(world, added, joint);
    },
    addVehicle: (vehicle, chassis) => void vehicles.push(vehicleController(world, vehicle, chassis)),
    addCharacter: (character) => addCharacter(world, character),
    remove: (body) => world.removeRigidBody(body),
    place(body, position) {
      body.setTranslation(xyz(position), true);
      body.setRotation(IDENTITY, true);
      body.setLinvel(ZERO, true);
      body.setAngvel(ZERO, true);
    },
    step() {
      for (const vehicle of vehicles) vehicle.updateVehicle(TIME_STEP);
      world.step();
    },
    refine(times) {
      world.numSolverIterations *= times;
    },
    watch(bodies, hear, draw) {
      const events = new Rapier.EventQueue(true);
      for (const body of bodies) body.collider(0).setActiveEvents(Rapier.ActiveEvents.COLLISION_EVENTS);
      const [p, q] = [{ ...ZERO }, { ...IDENTITY }];
      return () => {
        world.step(events);
        events.drainCollisionEvents((a, b, started) => started && hear(a, b));
        for (const body of bodies) {
          body.translation(p);
          body.rotation(q);
          draw(p.x, p.y, p.z, q.x, q.y, q.z, q.w);
        }
      };
    },
    read: (body) => ({
      position: body.translation(),
      velocity: body.linvel(),
      spin: { rotation: body.rotation(), angularVelocity: body.angvel() },
    }),
    castRay: ({ origin, direction, maxDistance }) =>
      world.castRayAndGetNormal(new Rapier.Ray(xyz(origin), xyz(direction)), maxDistance, true)?.timeOfImpact ?? -1,
    snapshot: () => world.takeSnapshot(),
    restore(bytes) {
      world.free();
      world = Rapier.World.restoreSnapshot(bytes);
    },
    free: () => world.free(),
  };
}

export async function load(): Promise<CreateSimulation> {
  await Rapier.init();
  return create;
}
