// Jolt's multithreaded WebAssembly build, the only one with SIMD. It has no worker threads unless it is asked for them.
import loadJolt from 'jolt-physics/wasm-compat-multithread';
import type { Body, Character, Joint, Ray, Scene, Vector, Vehicle } from '../../scenes/types.ts';
import { type CreateSimulation, type Simulation, TIME_STEP, type Walker } from './engine.ts';
import { halfExtents, halfSpine, IDENTITY, perpendicular, spin3d, triple } from './geometry.ts';

type Jolt = Awaited<ReturnType<typeof loadJolt>>;
type Of<Name extends keyof Jolt> = Jolt[Name] extends { prototype: infer Instance } ? Instance : never;

const STILL = 0;
const MOVING = 1;

/** As many as fit in the build's fixed scratch memory. The default of 10,240 drops contacts in the large piles. */
const MAX_CONTACT_CONSTRAINTS = 18_000;

function point(vector: Of<'Vec3'> | Of<'RVec3'> | Of<'Quat'>): Required<Vector> {
  return { x: vector.GetX(), y: vector.GetY(), z: vector.GetZ() };
}

function createInterface(jolt: Jolt, scene: Scene, threads: number): Of<'JoltInterface'> {
  const pairs = new jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(STILL, MOVING);
  pairs.EnableCollision(MOVING, MOVING);
  const trees = new jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [STILL, MOVING]) {
    const tree = new jolt.BroadPhaseLayer(layer);
    trees.MapObjectToBroadPhaseLayer(layer, tree);
    jolt.destroy(tree);
  }
  const settings = new jolt.JoltSettings();
  settings.mMaxBodies = Math.max(settings.mMaxBodies, scene.bodies.length);
  settings.mMaxWorkerThreads = threads - 1;
  settings.mMaxContactConstraints = MAX_CONTACT_CONSTRAINTS;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new jolt.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, 2);
  const created = new jolt.JoltInterface(settings);
  jolt.destroy(settings);
  return created;
}

function meshSettings(jolt: Jolt, vertices: number[], indices: number[]): Of<'ShapeSettings'> {
  const mesh = new jolt.MeshShapeSettings();
  for (let i = 0; i < vertices.length; i += 3) {
    const vertex = new jolt.Float3(vertices[i], vertices[i + 1], vertices[i + 2]);
    mesh.mTriangleVertices.push_back(vertex);
    jolt.destroy(vertex);
  }
  for (let i = 0; i < indices.length; i += 3) {
    const triangle = new jolt.IndexedTriangle(indices[i], indices[i + 1], indices[i + 2], 0);
    mesh.mIndexedTriangles.push_back(triangle);
    jolt.destroy(triangle);
  }
  return mesh;
}

function shapeSettings(jolt: Jolt, body: Body, scratch: Of<'Vec3'>): Of<'ShapeSettings'> {
  const { shape, density } = body;
  if (Array.isArray(shape)) {
    const compound = new jolt.StaticCompoundShapeSettings();
    for (const part of shape) {
      const child = shapeSettings(jolt, { ...body, shape: part }, scratch);
      scratch.Set(...triple(part.offset));
      compound.AddShape(scratch, jolt.Quat.prototype.sIdentity(), child, 0);
    }
    return compound;
  }
  if (shape.type === 'mesh') return meshSettings(jolt, shape.vertices, shape.indices);
  let convex: Of<'ConvexShapeSettings'>;
  if (shape.type === 'box') {
    scratch.Set(...halfExtents(shape));
    // The default rounding of the edges does not fit a thin box.
    convex = new jolt.BoxShapeSettings(scratch, Math.min(0.05, ...halfExtents(shape)));
  } else if (shape.type === 'hull') {
    const hull = new jolt.ConvexHullShapeSettings();
    for (const corner of shape.points) {
      scratch.Set(...triple(corner));
      hull.mPoints.push_back(scratch);
    }
    convex = hull;
  } else if (shape.type === 'capsule') convex = new jolt.CapsuleShapeSettings(halfSpine(shape), shape.radius);
  else convex = new jolt.SphereShapeSettings(shape.radius);
  convex.mDensity = density;
  return convex;
}

function jointSettings(jolt: Jolt, joint: Joint): Of<'TwoBodyConstraintSettings'> {
  if (joint.type === 'distance' || !joint.axis) {
    const isRod = joint.type === 'distance';
    const ends = isRod ? new jolt.DistanceConstraintSettings() : new jolt.PointConstraintSettings();
    ends.mPoint1.Set(...triple(isRod ? joint.anchorA : joint.anchor));
    ends.mPoint2.Set(...triple(isRod ? joint.anchorB : joint.anchor));
    return ends;
  }
  const [anchor, axis, normal] = [joint.anchor, joint.axis, perpendicular(joint.axis)].map(triple);
  if (joint.type === 'hinge') {
    const hinge = new jolt.HingeConstraintSettings();
    for (const side of [1, 2] as const) {
      hinge[`mPoint${side}`].Set(...anchor);
      hinge[`mHingeAxis${side}`].Set(...axis);
      hinge[`mNormalAxis${side}`].Set(...normal);
    }
    return Object.assign(hinge, joint.limits && { mLimitsMin: joint.limits.min, mLimitsMax: joint.limits.max });
  }
  const ball = new jolt.SwingTwistConstraintSettings();
  for (const side of [1, 2] as const) {
    ball[`mPosition${side}`].Set(...anchor);
    ball[`mTwistAxis${side}`].Set(...axis);
    ball[`mPlaneAxis${side}`].Set(...normal);
  }
  ball.mNormalHalfConeAngle = ball.mPlaneHalfConeAngle = joint.swing ?? Math.PI;
  ball.mTwistMinAngle = joint.twist?.min ?? -Math.PI;
  ball.mTwistMaxAngle = joint.twist?.max ?? Math.PI;
  return ball;
}

/** Its wheels are cast as cylinders, as Kuula's are. Its engine drives the front ones, at part throttle. */
function addVehicle(jolt: Jolt, system: Of<'PhysicsSystem'>, { wheels }: Vehicle, chassis: Of<'Body'>): void {
  const settings = new jolt.VehicleConstraintSettings();
  settings.mForward.Set(0, 0, -1);
  for (const { position, radius, travel, steer } of wheels) {
    const wheel = new jolt.WheelSettingsWV();
    wheel.mPosition.Set(position.x, position.y + travel, position.z);
    wheel.mWheelForward.Set(0, 0, -1);
    const sizes = { mRadius: radius, mWidth: 0.6 * radius, mSuspensionMinLength: 0, mSuspensionMaxLength: travel };
    settings.mWheels.push_back(Object.assign(wheel, sizes, { mMaxSteerAngle: steer }));
  }
  const controller = new jolt.WheeledVehicleControllerSettings();
  controller.mDifferentials.push_back(
    Object.assign(new jolt.VehicleDifferentialSettings(), { mLeftWheel: 0, mRightWheel: 1 }),
  );
  settings.mController = controller;
  const constraint = new jolt.VehicleConstraint(chassis, settings);
  constraint.SetVehicleCollisionTester(new jolt.VehicleCollisionTesterCastCylinder(MOVING, 0.05));
  system.AddConstraint(constraint);
  system.AddStepListener(new jolt.VehicleConstraintStepListener(constraint));
  jolt.castObject(constraint.GetController(), jolt.WheeledVehicleController).SetDriverInput(0.25, -1, 0, 0);
}

/** Filters that let a query meet everything. */
function openFilters(
  jolt: Jolt,
  world: Of<'JoltInterface'>,
): [Of<'BroadPhaseLayerFilter'>, Of<'ObjectLayerFilter'>, Of<'BodyFilter'>, Of<'ShapeFilter'>] {
  return [
    new jolt.DefaultBroadPhaseLayerFilter(world.GetObjectVsBroadPhaseLayerFilter(), MOVING),
    new jolt.DefaultObjectLayerFilter(world.GetObjectLayerPairFilter(), MOVING),
    new jolt.BodyFilter(),
    new jolt.ShapeFilter(),
  ];
}

function addCharacter(jolt: Jolt, world: Of<'JoltInterface'>, character: Character): Walker {
  const { position, radius, stepHeight, maxSlope } = character;
  const system = world.GetPhysicsSystem();
  const settings = new jolt.CharacterVirtualSettings();
  settings.mShape = settings.mInnerBodyShape = new jolt.CapsuleShape(
    halfSpine({ type: 'capsule', ...character }),
    radius,
  );
  settings.mInnerBodyLayer = MOVING;
  settings.mMaxSlopeAngle = maxSlope;
  const place = new jolt.RVec3(...triple(position));
  const added = new jolt.CharacterVirtual(settings, place, jolt.Quat.prototype.sIdentity(), system);
  const update = new jolt.ExtendedUpdateSettings();
  update.mWalkStairsStepUp.Set(0, stepHeight, 0);
  update.mStickToFloorStepDown.Set(0, -stepHeight, 0);
  const [gravity, velocity] = [new jolt.Vec3(...triple(point(system.GetGravity()))), new jolt.Vec3()];
  const [trees, layers, bodies, shapes] = openFilters(jolt, world);
  const allocator = world.GetTempAllocator();
  return {
    walk({ x, y, z }) {
      velocity.Set(x, y, z);
      added.SetLinearVelocity(velocity);
      added.ExtendedUpdate(TIME_STEP, gravity, update, trees, layers, bodies, shapes, allocator);
      return added.IsSupported();
    },
    position: () => point(added.GetPosition()),
  };
}

function rayCaster(jolt: Jolt, world: Of<'JoltInterface'>): (ray: Ray) => number {
  const query = world.GetPhysicsSystem().GetNarrowPhaseQuery();
  const [ray, settings] = [new jolt.RRayCast(), new jolt.RayCastSettings()];
  const nearest = new jolt.CastRayClosestHitCollisionCollector();
  const { mOrigin, mDirection } = ray;
  const { mHit } = nearest;
  const [trees, layers, bodies, shapes] = openFilters(jolt, world);
  return ({ origin, direction: { x, y, z = 0 }, maxDistance }) => {
    mOrigin.Set(origin.x, origin.y, origin.z ?? 0);
    mDirection.Set(x * maxDistance, y * maxDistance, z * maxDistance);
    nearest.Reset();
    query.CastRay(ray, settings, nearest, trees, layers, bodies, shapes);
    return nearest.HadHit() ? mHit.mFraction * maxDistance : -1;
  };
}

function create(jolt: Jolt, scene: Scene, threads: number): Simulation<Of<'Body'>> {
  const world = createInterface(jolt, scene, threads);
  const system = world.GetPhysicsSystem();
  const bodies = system.GetBodyInterface();
  const [scratch, place, turn] = [new jolt.Vec3(...triple(scene.world.gravity)), new jolt.RVec3(), new jolt.Quat()];
  system.SetGravity(scratch);
  const types = {
    dynamic: jolt.EMotionType_Dynamic,
    static: jolt.EMotionType_Static,
    kinematic: jolt.EMotionType_Kinematic,
  };
  const joined = scene.joints.length > 0 ? new jolt.GroupFilterTable(scene.bodies.length) : undefined;
  function settingsOf(body: Body): Of<'BodyCreationSettings'> {
    const { type = 'dynamic', rotation = IDENTITY } = body;
    place.Set(...triple(body.position));
    turn.Set(rotation.x, rotation.y, rotation.z, rotation.w);
    const shape = shapeSettings(jolt, body, scratch);
    const settings = new jolt.BodyCreationSettings(
      shape.Create().Get(),
      place,
      turn,
      types[type],
      type === 'static' ? STILL : MOVING,
    );
    settings.mFriction = body.friction;
    settings.mRestitution = body.restitution;
    settings.mLinearDamping = settings.mAngularDamping = 0;
    settings.mAllowSleeping = scene.world.sleep ?? true;
    settings.mLinearVelocity.Set(...triple(body.velocity));
    settings.mAngularVelocity.Set(...triple(spin3d(body)));
    jolt.destroy(shape);
    return settings;
  }
  let parts = 1;
  let cast: Simulation['castRay'];
  return {
    add(body) {
      const settings = settingsOf(body);
      const added = bodies.CreateBody(settings);
      jolt.destroy(settings);
      bodies.AddBody(added.GetID(), jolt.EActivation_Activate);
      return added;
    },
    addCopies(body, places) {
      const [settings, ids] = [settingsOf(body), new jolt.ArrayBodyID()];
      const { mPosition } = settings;
      for (const position of places) {
        mPosition.Set(...triple(position));
        ids.push_back(bodies.CreateBody(settings).GetID());
      }
      const batch = bodies.AddBodiesPrepare(ids.data(), places.length);
      bodies.AddBodiesFinalize(ids.data(), places.length, batch, jolt.EActivation_Activate);
      jolt.destroy(settings);
      jolt.destroy(ids);
    },
    addJoint(joint, { handle: a }, { handle: b }) {
      const settings = jointSettings(jolt, joint);
      system.AddConstraint(settings.Create(a, b));
      jolt.destroy(settings);
      if (!joined) return;
      joined.DisableCollision(joint.a, joint.b);
      for (const [body, index] of [
        [a, joint.a],
        [b, joint.b],
      ] as const) {
        const group = body.GetCollisionGroup();
        group.SetGroupFilter(joined);
        group.SetGroupID(0);
        group.SetSubGroupID(index);
      }
    },
    addVehicle: (vehicle, chassis) => addVehicle(jolt, system, vehicle, chassis),
    addCharacter: (character) => addCharacter(jolt, world, character),
    finishLoading: () => system.OptimizeBroadPhase(),
    remove(body) {
      bodies.RemoveBody(body.GetID());
      bodies.DestroyBody(body.GetID());
    },
    place(body, position) {
      place.Set(...triple(position));
      turn.Set(0, 0, 0, 1);
      scratch.Set(0, 0, 0);
      bodies.SetPositionRotationAndVelocity(body.GetID(), place, turn, scratch, scratch);
    },
    step: () => world.Step(TIME_STEP, parts),
    refine(times) {
      parts = times;
    },
    watch(watched, hear, draw) {
      const listener = Object.assign(new jolt.ContactListenerJS(), {
        OnContactValidate: () => jolt.ValidateResult_AcceptAllContactsForThisBodyPair,
        OnContactAdded: hear,
        OnContactPersisted() {},
        OnContactRemoved() {},
      });
      system.SetContactListener(listener);
      return () => {
        world.Step(TIME_STEP, parts);
        for (const body of watched) {
          const [p, q] = [body.GetPosition(), body.GetRotation()];
          draw(p.GetX(), p.GetY(), p.GetZ(), q.GetX(), q.GetY(), q.GetZ(), q.GetW());
        }
      };
    },
    read: (body) => ({
      position: point(body.GetPosition()),
      velocity: point(body.GetLinearVelocity()),
      spin: {
        rotation: { ...point(body.GetRotation()), w: body.GetRotation().GetW() },
        angularVelocity: point(body.GetAngularVelocity()),
      },
    }),
    castRay(ray) {
      cast ??= rayCaster(jolt, world);
      return cast(ray);
    },
    // What is left would break up its fixed memory, until no new world fits.
    free() {
      for (const made of [scratch, place, turn, world]) jolt.destroy(made);
    },
  };
}

export async function load(threads = 1): Promise<CreateSimulation> {
  const jolt = await loadJolt();
  return (scene) => create(jolt, scene, threads);
}
