// Box2D v3 through box2d3-wasm, which picks its SIMD build under Node. Without a task system it uses one thread.
// The bindings leave out Box2D's length scale, so `unitsPerMeter` is not passed on.
import loadBox2d from 'box2d3-wasm';
import type { Body, Joint, Scene, Vector } from '../../scenes/types.ts';
import { type Added, type CreateSimulation, onlyShape, type Simulation, TIME_STEP, unsupported } from './engine.ts';
import { distance, halfSpine, length, spin2d, toLocal, ZERO } from './geometry.ts';

type Box2d = Awaited<ReturnType<typeof loadBox2d>>;
type Tasks = InstanceType<Box2d['TaskSystem']>;
type WorldId = ReturnType<Box2d['b2CreateWorld']>;
type BodyId = ReturnType<Box2d['b2CreateBody']>;
type JointId = ReturnType<Box2d['b2CreateRevoluteJoint']>;

/** The number that Box2D's manual recommends. */
const SUBSTEPS = 4;

/** Copies a vector out of WebAssembly memory, and frees it. */
function take(vector: Vector & { delete(): void }): Vector {
  const { x, y } = vector;
  vector.delete();
  return { x, y };
}

function angleOf(b2: Box2d, body: BodyId): number {
  const rotation = b2.b2Body_GetRotation(body);
  const angle = Math.atan2(rotation.s, rotation.c);
  rotation.delete();
  return angle;
}

function addShape(b2: Box2d, id: BodyId, body: Body): void {
  const { density, friction, restitution } = body;
  const shape = onlyShape(body);
  const definition = b2.b2DefaultShapeDef();
  definition.density = density;
  Object.assign(definition.material, { friction, restitution });
  if (shape.type === 'circle') {
    const circle = new b2.b2Circle();
    circle.center.Set(0, 0);
    circle.radius = shape.radius;
    b2.b2CreateCircleShape(id, definition, circle);
    circle.delete();
  } else if (shape.type === 'box') {
    const polygon = b2.b2MakeBox(shape.width / 2, shape.height / 2);
    b2.b2CreatePolygonShape(id, definition, polygon);
    polygon.delete();
  } else if (shape.type === 'capsule') {
    const capsule = new b2.b2Capsule();
    capsule.center1.Set(0, -halfSpine(shape));
    capsule.center2.Set(0, halfSpine(shape));
    capsule.radius = shape.radius;
    b2.b2CreateCapsuleShape(id, definition, capsule);
    capsule.delete();
  } else unsupported(shape.type);
  definition.delete();
}

function addBody(b2: Box2d, world: WorldId, body: Body): BodyId {
  const { type = 'dynamic', position, angle, velocity = ZERO } = body;
  const definition = b2.b2DefaultBodyDef();
  definition.type = b2.b2BodyType[`b2_${type}Body`];
  definition.position.Set(position.x, position.y);
  if (angle) Object.assign(definition.rotation, { c: Math.cos(angle), s: Math.sin(angle) });
  definition.linearVelocity.Set(velocity.x, velocity.y);
  definition.angularVelocity = spin2d(body);
  const id = b2.b2CreateBody(world, definition);
  definition.delete();
  addShape(b2, id, body);
  return id;
}

function addJoint(b2: Box2d, world: WorldId, joint: Joint, a: Added<BodyId>, b: Added<BodyId>): JointId {
  const attach = ({ base }: Pick<ReturnType<Box2d['b2DefaultRevoluteJointDef']>, 'base'>, onA: Vector, onB: Vector) => {
    const [localA, localB] = [toLocal(a.definition, onA), toLocal(b.definition, onB)];
    base.bodyIdA = a.handle;
    base.bodyIdB = b.handle;
    base.localFrameA.p.Set(localA.x, localA.y);
    base.localFrameB.p.Set(localB.x, localB.y);
  };
  if (joint.type === 'distance') {
    const rod = b2.b2DefaultDistanceJointDef();
    attach(rod, joint.anchorA, joint.anchorB);
    rod.length = distance(joint.anchorA, joint.anchorB);
    const id = b2.b2CreateDistanceJoint(world, rod);
    rod.delete();
    return id;
  }
  if (joint.type !== 'hinge') return unsupported(`${joint.type} joints`);
  const hinge = b2.b2DefaultRevoluteJointDef();
  attach(hinge, joint.anchor, joint.anchor);
  const { limits } = joint;
  if (limits) Object.assign(hinge, { enableLimit: true, lowerAngle: limits.min, upperAngle: limits.max });
  const id = b2.b2CreateRevoluteJoint(world, hinge);
  hinge.delete();
  return id;
}

function create(b2: Box2d, { world: options }: Scene, tasks: Tasks | null): Simulation<BodyId, JointId> {
  const definition = b2.b2DefaultWorldDef();
  definition.gravity.Set(options.gravity.x, options.gravity.y);
  definition.enableSleep = options.sleep ?? true;
  const world = tasks ? b2.b2CreateThreadedWorld(definition, tasks) : b2.b2CreateWorld(definition);
  const [from, along, filter] = [new b2.b2Vec2(0, 0), new b2.b2Vec2(0, 0), b2.b2DefaultQueryFilter()];
  let substeps = SUBSTEPS;
  function step(): void {
    b2.b2World_Step(world, TIME_STEP, substeps);
    tasks?.ClearTasks();
  }
  return {
    add: (body) => addBody(b2, world, body),
    addJoint: (joint, a, b) => addJoint(b2, world, joint, a, b),
    remove: (body) => b2.b2DestroyBody(body),
    step,
    refine(times) {
      substeps = times * SUBSTEPS;
    },
    watch(bodies, hear, draw) {
      for (const body of bodies) b2.b2Body_EnableContactEvents(body, true);
      return () => {
        step();
        const events = b2.b2World_GetContactEvents(world);
        for (let i = 0, count = events.beginCount; i < count; i++) {
          const event = events.GetBeginEvent(i);
          hear(event.shapeIdA.index1, event.shapeIdB.index1);
          event.delete();
        }
        events.delete();
        for (const body of bodies) {
          const { x, y } = take(b2.b2Body_GetPosition(body));
          draw(x, y, angleOf(b2, body));
        }
      };
    },
    read: (body) => ({
      position: take(b2.b2Body_GetPosition(body)),
      velocity: take(b2.b2Body_GetLinearVelocity(body)),
      angle: angleOf(b2, body),
    }),
    castRay({ origin, direction, maxDistance }) {
      from.x = origin.x;
      from.y = origin.y;
      along.x = direction.x * maxDistance;
      along.y = direction.y * maxDistance;
      const result = b2.b2World_CastRayClosest(world, from, along, filter);
      const reach = result.hit ? result.fraction * maxDistance : -1;
      result.delete();
      return reach;
    },
    jointForce: (joint) => length(take(b2.b2Joint_GetConstraintForce(joint))),
    free: () => b2.b2DestroyWorld(world),
  };
}

export async function load(threads = 1): Promise<CreateSimulation> {
  const b2 = await loadBox2d();
  const tasks = threads > 1 ? new b2.TaskSystem(threads) : null;
  return (scene) => create(b2, scene, tasks);
}
