import * as Cannon from 'cannon-es';
import type { Body, Joint, Scene, Shape, Vector } from '../../scenes/types.ts';
import { sum } from '../statistics.ts';
import { type Added, type Simulation, TIME_STEP, unsupported } from './engine.ts';
import { addScaled, halfExtents, IDENTITY, partsOf, spin3d, toLocal, triple, volume } from './geometry.ts';

const BODY_TYPES = { dynamic: Cannon.Body.DYNAMIC, static: Cannon.Body.STATIC, kinematic: Cannon.Body.KINEMATIC };

function vec(vector?: Vector): Cannon.Vec3 {
  return new Cannon.Vec3(...triple(vector));
}

function makeShape(shape: Shape): Cannon.Shape {
  if (shape.type === 'sphere') return new Cannon.Sphere(shape.radius);
  if (shape.type === 'box') return new Cannon.Box(new Cannon.Vec3(...halfExtents(shape)));
  return unsupported(shape.type === 'capsule' ? 'capsules' : 'contacts between hulls and meshes');
}

function makeBody(body: Body): Cannon.Body {
  const { type = 'dynamic', rotation: turn = IDENTITY } = body;
  const parts = partsOf(body);
  const made = new Cannon.Body({
    type: BODY_TYPES[type],
    mass: type === 'dynamic' ? body.density * sum(parts.map(volume)) : 0,
    position: vec(body.position),
    quaternion: new Cannon.Quaternion(turn.x, turn.y, turn.z, turn.w),
    velocity: vec(body.velocity),
    angularVelocity: vec(spin3d(body)),
    // cannon-es multiplies the coefficients of a pair.
    material: new Cannon.Material({ friction: Math.sqrt(body.friction), restitution: Math.sqrt(body.restitution) }),
    linearDamping: 0,
    angularDamping: 0,
  });
  for (const part of parts) made.addShape(makeShape(part), vec(part.offset));
  return made;
}

function makeJoint(joint: Joint, a: Added<Cannon.Body>, b: Added<Cannon.Body>): Cannon.Constraint {
  // Its rods join the centres of the bodies, which is where the scenes anchor them.
  if (joint.type === 'distance') return new Cannon.DistanceConstraint(a.handle, b.handle);
  if (joint.type === 'hinge' || joint.swing) return unsupported('joint limits');
  const [onA, onB] = [a, b].map(({ definition }) => vec(toLocal(definition, joint.anchor)));
  return new Cannon.PointToPointConstraint(a.handle, onA, b.handle, onB);
}

export function create({ world: { gravity, sleep = false } }: Scene): Simulation<Cannon.Body> {
  const world = new Cannon.World({ gravity: vec(gravity), allowSleep: sleep });
  world.broadphase = new Cannon.SAPBroadphase(world);
  // A pair of frictionless materials falls back on the world's friction.
  world.defaultContactMaterial.friction = 0;
  const hit = new Cannon.RaycastResult();
  return {
    add(body) {
      const added = makeBody(body);
      world.addBody(added);
      return added;
    },
    addJoint: (joint, a, b) => world.addConstraint(Object.assign(makeJoint(joint, a, b), { collideConnected: false })),
    remove: (body) => world.removeBody(body),
    place(body, position) {
      body.position.set(...triple(position));
      body.quaternion.set(0, 0, 0, 1);
      body.velocity.setZero();
      body.angularVelocity.setZero();
      body.aabbNeedsUpdate = true;
    },
    step: () => world.step(TIME_STEP),
    read: (body) => ({
      position: body.position.clone(),
      velocity: body.velocity.clone(),
      spin: { rotation: body.quaternion.clone(), angularVelocity: body.angularVelocity.clone() },
    }),
    castRay: ({ origin, direction, maxDistance }) =>
      world.raycastClosest(vec(origin), vec(addScaled(origin, direction, maxDistance)), {}, hit) ? hit.distance : -1,
  };
}
