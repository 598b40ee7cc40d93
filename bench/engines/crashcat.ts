import * as crashcat from 'crashcat';
import type { Body, Joint, Scene } from '../../scenes/types.ts';
import { type CreateSimulation, type Simulation, TIME_STEP } from './engine.ts';
import { distance, halfExtents, halfSpine, IDENTITY, perpendicular, spin3d, triple } from './geometry.ts';

const { MotionType, rigidBody } = crashcat;
const BODY_TYPES = { dynamic: MotionType.DYNAMIC, static: MotionType.STATIC, kinematic: MotionType.KINEMATIC };

function makeShape(body: Body): crashcat.Shape {
  const { shape, density } = body;
  if (Array.isArray(shape)) {
    const children = shape.map((part): crashcat.CompoundShape['children'][number] => ({
      position: triple(part.offset),
      quaternion: [0, 0, 0, 1],
      shape: makeShape({ ...body, shape: part }),
    }));
    return crashcat.staticCompound.create({ children });
  }
  switch (shape.type) {
    case 'box': {
      const half = halfExtents(shape);
      // The default rounding of the edges does not fit a thin box.
      return crashcat.box.create({ halfExtents: half, density, convexRadius: Math.min(0.05, ...half) });
    }
    case 'capsule':
      return crashcat.capsule.create({ halfHeightOfCylinder: halfSpine(shape), radius: shape.radius, density });
    case 'hull':
      return crashcat.convexHull.create({ positions: shape.points.flatMap(triple), density });
    case 'mesh':
      return crashcat.triangleMesh.create({ positions: shape.vertices, indices: shape.indices });
    default:
      return crashcat.sphere.create({ radius: shape.radius, density });
  }
}

function addJoint(world: crashcat.World, joint: Joint, a: crashcat.RigidBody, b: crashcat.RigidBody): void {
  const pair = { bodyIdA: a.id, bodyIdB: b.id, space: crashcat.ConstraintSpace.WORLD };
  if (joint.type === 'distance') {
    const rod = distance(joint.anchorA, joint.anchorB);
    const ends = { pointA: triple(joint.anchorA), pointB: triple(joint.anchorB) };
    crashcat.distanceConstraint.create(world, { ...pair, ...ends, minDistance: rod, maxDistance: rod });
    return;
  }
  const anchor = triple(joint.anchor);
  if (!joint.axis) {
    crashcat.pointConstraint.create(world, { ...pair, pointA: anchor, pointB: anchor });
    return;
  }
  const [axis, normal] = [triple(joint.axis), triple(perpendicular(joint.axis))];
  if (joint.type === 'hinge') {
    crashcat.hingeConstraint.create(world, {
      ...pair,
      ...{ pointA: anchor, hingeAxisA: axis, normalAxisA: normal },
      ...{ pointB: anchor, hingeAxisB: axis, normalAxisB: normal },
      ...{ limitsMin: joint.limits?.min, limitsMax: joint.limits?.max },
    });
  } else {
    crashcat.swingTwistConstraint.create(world, {
      ...pair,
      ...{ position1: anchor, twistAxis1: axis, planeAxis1: normal },
      ...{ position2: anchor, twistAxis2: axis, planeAxis2: normal },
      ...{ normalHalfConeAngle: joint.swing, planeHalfConeAngle: joint.swing },
      ...{ twistMinAngle: joint.twist?.min, twistMaxAngle: joint.twist?.max },
    });
  }
}

function point([x, y, z]: number[]): { x: number; y: number; z: number } {
  return { x, y, z };
}

function create(scene: Scene): Simulation<crashcat.RigidBody> {
  const settings = crashcat.createWorldSettings();
  const moving = crashcat.addObjectLayer(settings, crashcat.addBroadphaseLayer(settings));
  const still = crashcat.addObjectLayer(settings, crashcat.addBroadphaseLayer(settings));
  crashcat.enableCollision(settings, moving, still);
  crashcat.enableCollision(settings, moving, moving);
  settings.gravity = triple(scene.world.gravity);
  settings.sleeping.allowSleeping = scene.world.sleep ?? true;
  const world = crashcat.createWorld(settings);
  const skipJoined: crashcat.Listener = { onBodyPairValidate: (a, b) => !rigidBody.bodiesShareConstraint(a, b) };
  const listener = scene.joints.length > 0 ? skipJoined : undefined;
  const nearest = crashcat.createClosestCastRayCollector();
  const raySettings = crashcat.createDefaultCastRaySettings();
  const everything = crashcat.filter.create(settings.layers);
  return {
    add(body) {
      const { type = 'dynamic', rotation: turn = IDENTITY, friction, restitution } = body;
      const added = rigidBody.create(world, {
        shape: makeShape(body),
        motionType: BODY_TYPES[type],
        objectLayer: type === 'static' ? still : moving,
        position: triple(body.position),
        quaternion: [turn.x, turn.y, turn.z, turn.w],
        friction,
        restitution,
        linearDamping: 0,
        angularDamping: 0,
      });
      if (body.velocity) rigidBody.setLinearVelocity(world, added, triple(body.velocity));
      if (body.angularVelocity) rigidBody.setAngularVelocity(world, added, triple(spin3d(body)));
      return added;
    },
    addJoint: (joint, a, b) => addJoint(world, joint, a.handle, b.handle),
    addCharacter(character) {
      const { kcc } = crashcat;
      const { position, radius, stepHeight, maxSlope } = character;
      const shape = crashcat.capsule.create({
        halfHeightOfCylinder: halfSpine({ type: 'capsule', ...character }),
        radius,
      });
      const own = { shape, maxSlopeAngle: maxSlope, innerRigidBody: { shape, objectLayer: moving } };
      const added = kcc.create(own, triple(position), [0, 0, 0, 1]);
      const update = kcc.createDefaultUpdateSettings();
      update.walkStairsStepUp = [0, stepHeight, 0];
      update.stickToFloorStepDown = [0, -stepHeight, 0];
      kcc.add(world, added);
      return {
        walk(velocity) {
          added.linearVelocity = triple(velocity);
          kcc.update(world, added, TIME_STEP, settings.gravity, update, undefined, everything);
          return kcc.isSupported(added);
        },
        position: () => point(added.position),
      };
    },
    remove: (body) => rigidBody.remove(world, body),
    place(body, position) {
      rigidBody.setTransform(world, body, triple(position), [0, 0, 0, 1], true);
      rigidBody.setLinearVelocity(world, body, [0, 0, 0]);
      rigidBody.setAngularVelocity(world, body, [0, 0, 0]);
    },
    step: () => crashcat.updateWorld(world, listener, TIME_STEP),
    read: ({ position, quaternion, motionProperties: { linearVelocity, angularVelocity } }) => ({
      position: point(position),
      velocity: point(linearVelocity),
      spin: { rotation: { ...point(quaternion), w: quaternion[3] }, angularVelocity: point(angularVelocity) },
    }),
    castRay({ origin, direction, maxDistance }) {
      nearest.reset();
      crashcat.castRay(world, nearest, raySettings, triple(origin), triple(direction), maxDistance, everything);
      return nearest.hit.status === crashcat.CastRayStatus.COLLIDING ? nearest.hit.fraction * maxDistance : -1;
    },
  };
}

export function load(): CreateSimulation {
  crashcat.registerAll();
  return create;
}
