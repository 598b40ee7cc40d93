// Havok, as Babylon.js ships it: with SIMD, on one thread.
import loadHavok, {
  type HavokPhysicsWithBindings as Havok,
  type HP_BodyId,
  type HP_ConstraintId,
  type HP_ShapeId,
  type MassProperties,
  type Quaternion,
  type Vector3,
} from '@babylonjs/havok';
import type { Body, Joint, Limits, Scene, Shape, Vector } from '../../scenes/types.ts';
import { type Added, type CreateSimulation, type Simulation, TIME_STEP } from './engine.ts';
import { distance, halfSpine, IDENTITY, perpendicular, spin3d, toLocal, triple, unrotate } from './geometry.ts';

const ORIGIN: Vector3 = [0, 0, 0];
const UNTURNED: Quaternion = [0, 0, 0, 1];
const MOTION_TYPES = { dynamic: 'DYNAMIC', static: 'STATIC', kinematic: 'KINEMATIC' } as const;
const EVERY_LAYER = 0xffffffff;
/** In words from the start of a collision event. */
const [EVENT_BODY_A, EVENT_BODY_B] = [2, 18];

const point = ([x, y, z]: number[]): Required<Vector> => ({ x, y, z });

/** Lends `use` the addresses of copies of the arrays in Havok's memory. */
function withCopies<Result>(
  havok: Havok,
  arrays: (Float32Array | Uint32Array)[],
  use: (addresses: number[]) => Result,
): Result {
  const addresses = arrays.map((array) => {
    const address = havok._malloc(array.byteLength);
    havok.HEAPU8.set(new Uint8Array(array.buffer), address);
    return address;
  });
  const result = use(addresses);
  for (const address of addresses) havok._free(address);
  return result;
}

function geometry(havok: Havok, shape: Shape): HP_ShapeId {
  switch (shape.type) {
    case 'box':
      return havok.HP_Shape_CreateBox(ORIGIN, UNTURNED, [shape.width, shape.height, shape.depth ?? 0])[1];
    case 'capsule':
      return havok.HP_Shape_CreateCapsule([0, -halfSpine(shape), 0], [0, halfSpine(shape), 0], shape.radius)[1];
    case 'hull':
      return withCopies(havok, [new Float32Array(shape.points.flatMap(triple))], ([points]) =>
        havok.HP_Shape_CreateConvexHull(points, shape.points.length),
      )[1];
    case 'mesh':
      return withCopies(
        havok,
        [new Float32Array(shape.vertices), new Uint32Array(shape.indices)],
        ([vertices, indices]) =>
          havok.HP_Shape_CreateMesh(vertices, shape.vertices.length / 3, indices, shape.indices.length / 3),
      )[1];
    default:
      return havok.HP_Shape_CreateSphere(ORIGIN, shape.radius)[1];
  }
}

function makeShape(havok: Havok, body: Body): HP_ShapeId {
  const { shape, density, friction, restitution } = body;
  if (Array.isArray(shape)) {
    const [, container] = havok.HP_Shape_CreateContainer();
    for (const part of shape) {
      const child = makeShape(havok, { ...body, shape: part });
      havok.HP_Shape_AddChild(container, child, [triple(part.offset), UNTURNED, [1, 1, 1]]);
    }
    return container;
  }
  const made = geometry(havok, shape);
  const { GEOMETRIC_MEAN, MAXIMUM } = havok.MaterialCombine;
  havok.HP_Shape_SetMaterial(made, [friction, friction, restitution, GEOMETRIC_MEAN, MAXIMUM]);
  havok.HP_Shape_SetDensity(made, density);
  return made;
}

function makeBody(havok: Havok, body: Body, sleep: boolean, shape: HP_ShapeId, mass?: MassProperties): HP_BodyId {
  const { type = 'dynamic', rotation: turn = IDENTITY } = body;
  const [, id] = havok.HP_Body_Create();
  havok.HP_Body_SetShape(id, shape);
  havok.HP_Body_SetMotionType(id, havok.MotionType[MOTION_TYPES[type]]);
  havok.HP_Body_SetQTransform(id, [triple(body.position), [turn.x, turn.y, turn.z, turn.w]]);
  if (type === 'static') return id;
  havok.HP_Body_SetMassProperties(id, mass ?? havok.HP_Shape_BuildMassProperties(shape)[1]);
  havok.HP_Body_SetLinearDamping(id, 0);
  havok.HP_Body_SetAngularDamping(id, 0);
  havok.HP_Body_SetLinearVelocity(id, triple(body.velocity));
  havok.HP_Body_SetAngularVelocity(id, triple(spin3d(body)));
  if (!sleep) havok.HP_Body_SetActivationControl(id, havok.ActivationControl.ALWAYS_ACTIVE);
  return id;
}

type Axes = Partial<Record<keyof Havok['ConstraintAxis'], Limits | 'locked'>>;

/** What a joint does to each axis of its frame, whose x is the joint's own axis. The rest are free. */
function axesOf(joint: Joint): Axes {
  if (joint.type === 'distance') {
    const rod = distance(joint.anchorA, joint.anchorB);
    return { LINEAR_DISTANCE: { min: rod, max: rod } };
  }
  const pinned: Axes = { LINEAR_X: 'locked', LINEAR_Y: 'locked', LINEAR_Z: 'locked' };
  if (joint.type === 'hinge') return { ...pinned, ANGULAR_X: joint.limits, ANGULAR_Y: 'locked', ANGULAR_Z: 'locked' };
  const swing = joint.swing === undefined ? undefined : { min: -joint.swing, max: joint.swing };
  return { ...pinned, ANGULAR_X: joint.twist, ANGULAR_Y: swing, ANGULAR_Z: swing };
}

function makeJoint(havok: Havok, joint: Joint, a: Added<HP_BodyId>, b: Added<HP_BodyId>): HP_ConstraintId {
  const [, id] = havok.HP_Constraint_Create();
  const isRod = joint.type === 'distance';
  const axis = (!isRod && joint.axis) || { x: 1, y: 0, z: 0 };
  const frame = ({ definition }: Added<HP_BodyId>, anchor: Vector): [Vector3, Vector3, Vector3] => {
    const [x, y] = [axis, perpendicular(axis)].map((each) => triple(unrotate(definition.rotation ?? IDENTITY, each)));
    return [triple(toLocal(definition, anchor)), x, y];
  };
  havok.HP_Constraint_SetParentBody(id, a.handle);
  havok.HP_Constraint_SetChildBody(id, b.handle);
  havok.HP_Constraint_SetAnchorInParent(id, ...frame(a, isRod ? joint.anchorA : joint.anchor));
  havok.HP_Constraint_SetAnchorInChild(id, ...frame(b, isRod ? joint.anchorB : joint.anchor));
  const { LOCKED, LIMITED } = havok.ConstraintAxisLimitMode;
  for (const [name, range] of Object.entries(axesOf(joint))) {
    if (!range) continue;
    const along = havok.ConstraintAxis[name as keyof Axes];
    havok.HP_Constraint_SetAxisMode(id, along, range === 'locked' ? LOCKED : LIMITED);
    if (range === 'locked') continue;
    havok.HP_Constraint_SetAxisMinLimit(id, along, range.min);
    havok.HP_Constraint_SetAxisMaxLimit(id, along, range.max);
  }
  havok.HP_Constraint_SetCollisionsEnabled(id, 0);
  havok.HP_Constraint_SetEnabled(id, 1);
  return id;
}

function create(havok: Havok, { world: { gravity, sleep = true } }: Scene): Simulation<HP_BodyId> {
  const [, world] = havok.HP_World_Create();
  const [, nearest] = havok.HP_QueryCollector_Create(1);
  havok.HP_World_SetGravity(world, triple(gravity));
  const bodies = new Set<HP_BodyId>();
  const joints: HP_ConstraintId[] = [];
  let shared: HP_ShapeId | undefined;
  let parts = 1;
  const remove = (body: HP_BodyId): void => {
    const [, shape] = havok.HP_Body_GetShape(body);
    havok.HP_World_RemoveBody(world, body);
    havok.HP_Body_Release(body);
    if (shape[0] !== shared?.[0]) havok.HP_Shape_Release(shape);
    bodies.delete(body);
  };
  const enter = (body: HP_BodyId): HP_BodyId => {
    havok.HP_World_AddBody(world, body, false);
    bodies.add(body);
    return body;
  };
  const step = (): void => {
    for (let i = 0; i < parts; i++) havok.HP_World_Step(world, TIME_STEP / parts);
  };
  return {
    add: (body) => enter(makeBody(havok, body, sleep, makeShape(havok, body))),
    addCopies(body, places) {
      shared = makeShape(havok, body);
      const [, mass] = havok.HP_Shape_BuildMassProperties(shared);
      for (const position of places) enter(makeBody(havok, { ...body, position }, sleep, shared, mass));
    },
    addJoint: (joint, a, b) => joints.push(makeJoint(havok, joint, a, b)),
    remove,
    place(body, position) {
      havok.HP_Body_SetQTransform(body, [triple(position), UNTURNED]);
      havok.HP_Body_SetLinearVelocity(body, ORIGIN);
      havok.HP_Body_SetAngularVelocity(body, ORIGIN);
    },
    step,
    refine(times) {
      parts = times;
      havok.HP_World_SetIdealStepTime(world, TIME_STEP / parts);
    },
    watch(watched, hear, draw) {
      const { value: started } = havok.EventType.COLLISION_STARTED as unknown as { value: number };
      for (const body of watched) havok.HP_Body_SetEventMask(body, started);
      const offsets = watched.map((body) => havok.HP_Body_GetWorldTransformOffset(body)[1]);
      const address = Number(world[0]);
      return () => {
        step();
        const { HEAPU32: words, HEAPF32: m } = havok;
        for (
          let [, at] = havok.HP_World_GetCollisionEvents(world);
          at;
          at = havok.HP_World_GetNextCollisionEvent(address, at)
        )
          hear(words[at / 4 + EVENT_BODY_A], words[at / 4 + EVENT_BODY_B]);
        const [, buffer] = havok.HP_World_GetBodyBuffer(world);
        for (const offset of offsets) {
          const i = (buffer + offset) / 4;
          draw(m[i + 12], m[i + 13], m[i + 14], m[i], m[i + 1], m[i + 2], m[i + 4], m[i + 5], m[i + 6]);
        }
      };
    },
    read(body) {
      const [, [position, rotation]] = havok.HP_Body_GetQTransform(body);
      return {
        position: point(position),
        velocity: point(havok.HP_Body_GetLinearVelocity(body)[1]),
        spin: {
          rotation: { ...point(rotation), w: rotation[3] },
          angularVelocity: point(havok.HP_Body_GetAngularVelocity(body)[1]),
        },
      };
    },
    castRay({ origin, direction: { x, y, z = 0 }, maxDistance }) {
      const from = triple(origin);
      const to: Vector3 = [from[0] + x * maxDistance, from[1] + y * maxDistance, from[2] + z * maxDistance];
      havok.HP_World_CastRayWithCollector(world, nearest, [from, to, [EVERY_LAYER, EVERY_LAYER], false, [0n]]);
      if (havok.HP_QueryCollector_GetNumHits(nearest)[1] === 0) return -1;
      return havok.HP_QueryCollector_GetCastRayResult(nearest, 0)[1][0] * maxDistance;
    },
    free() {
      for (const joint of joints) {
        havok.HP_Constraint_SetEnabled(joint, 0);
        havok.HP_Constraint_Release(joint);
      }
      for (const body of bodies) remove(body);
      if (shared) havok.HP_Shape_Release(shared);
      havok.HP_QueryCollector_Release(nearest);
      havok.HP_World_Release(world);
    },
  };
}

/** In a browser it fetches its WebAssembly from beside its own file, which Node's `fetch` cannot do. */
export async function load(): Promise<CreateSimulation> {
  const file = globalThis.process && new URL('HavokPhysics.wasm', import.meta.resolve('@babylonjs/havok'));
  const wasmBinary = file && new Uint8Array(process.getBuiltinModule('node:fs').readFileSync(file)).buffer;
  const havok = await loadHavok({ wasmBinary });
  return (scene) => create(havok, scene);
}
