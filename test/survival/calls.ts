/** Random public calls. Each is drawn as plain data first, so that it can be made on more than one world. */
import { grid, grounds, slab, solids, tapers } from '../shapes/catalogue.ts';
import { kit } from '../support/fixture.ts';

/** Whether an error is from a check of a call's arguments. */
export const isRefusal = ({ message }) => /^(body|joint|other|bodyOrJoint|character|vehicle|wheel)\b/.test(message);

function despiteRefusal(action) {
  try {
    action();
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
}

/** A field's edit is made when the step is over, so it may be the step that refuses it. */
function stepWith(world, remover) {
  despiteRefusal(() => world.step());
  remover();
}

/** A handler or field that makes a call when it first runs. */
function atMostOnce(call, world) {
  const due = [call];
  return () => despiteRefusal(() => due.pop()?.makeOn(world));
}

export function randomCalls(dimensions, random) {
  const { v, spin, turned } = kit(dimensions);
  const between = (low, high) => low + (high - low) * random();
  const pick = (items) => items[Math.floor(random() * items.length)];
  const vector = (size) => v(between(-size, size), between(-size, size), between(-size, size) / 3);
  const place = () => ({ ...vector(2), y: between(0, 3) });
  const solid = () => pick(Object.values(pick([solids, solids, tapers])(dimensions, between(0.3, 1.2))));
  const shape = () => (random() < 0.8 ? solid() : [solid(), { ...solid(), offset: vector(1), sensor: random() < 0.3 }]);
  const { plane, segment, chain } = grounds(dimensions);
  const ground = () => pick(dimensions === 2 ? [plane, segment, chain] : [plane, grid(4, 3)]);
  const inSpace = (fields) => (dimensions === 3 ? fields : {});

  const settings = {
    shape,
    type: () => pick(['dynamic', 'dynamic', 'static', 'kinematic']),
    name: () => pick(['a', 'ü', null]),
    position: place,
    [dimensions === 2 ? 'angle' : 'rotation']: () => Object.values(turned(between(-3, 3)))[0],
    velocity: () => vector(pick([0, 3, 3, 40])),
    angularVelocity: () => spin(between(-5, 5)),
    mass: () => between(0.2, 9),
    density: () => between(0.5, 3),
    inertia: () => pick([null, dimensions === 2 ? 0.3 : [0.3, 0, 0, 0, 0.2, 0, 0, 0, 0.4]]),
    localCenterOfMass: () => pick([null, vector(0.1)]),
    friction: random,
    frictionCombine: () => pick([null, 'min', 'average']),
    staticFriction: () => pick([null, 1 + random()]),
    restitution: () => pick([0, random(), 1.2]),
    rollingResistance: () => between(0, 0.1),
    ...inSpace({ spinResistance: () => between(0, 0.1) }),
    material: () => pick(['ice', null]),
    surfaceVelocity: () => pick([null, vector(1)]),
    linearDamping: random,
    angularDamping: random,
    gravityScale: () => between(0, 2),
    acceleration: () => vector(1),
    lockRotation: () => random() < 0.5,
    lockPosition: () => pick([true, null, { x: true }, { y: true }]),
    bullet: () => random() < 0.5,
    sensor: () => random() < 0.4,
    detectSensors: () => random() < 0.7,
    fluid: () => pick([null, { density: between(0.5, 4), flow: vector(1) }]),
    enabled: () => random() < 0.4,
    mask: () => pick([1, 2, 3]),
    category: () => pick([1, 2, 3]),
    oneWay: () => pick([null, v(0, 1)]),
  };
  const setting = () => {
    const key = pick(Object.keys(settings));
    return { [key]: settings[key]() };
  };
  const spring = () => ({ frequency: between(0.5, 4), dampingRatio: random() });
  const motor = () => ({ speed: between(-2, 2), maxForce: between(0, 20) });
  const axes = () =>
    Object.fromEntries(
      (dimensions === 2 ? ['x', 'y', 'about'] : ['x', 'y', 'z', 'aboutX', 'aboutY', 'aboutZ']).map((name) => [
        name,
        pick(['locked', 'free', { spring: spring() }, { motor: motor(), limits: { min: -1, max: 1 } }]),
      ]),
    );
  const jointSetting = () =>
    pick([
      { spring: pick([null, spring()]) },
      { motor: pick([null, motor()]) },
      { friction: pick([null, between(0, 5)]) },
      { limits: pick([null, { min: 0, max: between(0, 2) }]) },
      { collide: random() < 0.5 },
      pick([
        { breakForce: between(0, 50) },
        { breakTorque: between(0, 20) },
        { ratio: between(0.3, 3) },
        { axes: axes() },
      ]),
      { target: place() },
      pick([{ length: between(0.2, 3) }, { maxForce: between(0, 50) }, { name: 'joint' }]),
      ...(dimensions === 3
        ? [pick([{ steer: random() }, { swing: 2 * random() }, { twist: { min: -1, max: 1 } }])]
        : []),
    ]);
  const joint = () =>
    pick([
      { type: 'hinge', anchor: place(), ...inSpace({ axis: vector(1) }) },
      { type: 'slider', anchor: place(), axis: vector(1) },
      { type: 'distance', anchorA: place(), anchorB: place() },
      { type: 'weld', anchor: place() },
      { type: 'wheel', anchor: place(), spring: spring(), ...inSpace({ axle: v(0, 0, 1) }) },
      { type: 'ball', anchor: place(), swing: 1 },
      { type: 'drag', anchor: place() },
      { type: 'generic', anchor: place(), axes: axes(), ranges: [{ axes: ['x', 'y'], max: 1 }] },
      { type: 'pulley', anchorA: place(), anchorB: place(), overA: place(), overB: place() },
    ]);

  /** By name: how often it comes, and what draws its arguments and returns the call. */
  const calls = {
    add: [8, () => [{ shape: shape(), position: place(), ...setting() }], (world, _, body) => world.add(body)],
    addGround: [1, () => [{ type: 'static', shape: ground() }], (world, _, body) => world.add(body)],
    addGrid: [
      1,
      () => [slab(dimensions, between(0.3, 1), 4)],
      (world, _, shape) => world.add({ type: 'static', shape }),
    ],
    setCell: [
      3,
      () => [v(pick([1, 2]), pick([0, 1, 1]), pick([1, 2])), pick([0, 0, 1])],
      (world, _, cell, value) =>
        world.bodies.findLast(({ shapes }) => shapes[0]?.type === 'grid')?.setCell(cell, value),
    ],
    editShapes: [
      3,
      () => [pick([0, 1]), pick([[], [{ ...solid(), offset: vector(1) }]])],
      (_, { a }, first, added) => Object.assign(a, { shape: [...a.shapes.slice(first), ...added] }),
    ],
    addPool: [
      1,
      () => [{ type: 'static', shape: solid(), position: place(), sensor: true, fluid: { density: between(0.5, 9) } }],
      (world, _, body) => world.add(body),
    ],
    ...inSpace({
      addVehicle: [
        2,
        () => [Array.from({ length: pick([1, 2, 4]) }, () => ({ position: vector(0.8), radius: between(0.1, 0.6) }))],
        (world, { a }, wheels) => world.addVehicle({ chassis: a, wheels }),
      ],
      assignWheel: [
        2,
        () => [
          pick([{ steer: random() }, { torque: between(-3, 3) }, { brake: random() }, { radius: between(0.1, 1) }]),
        ],
        (world, _, fields) => Object.assign(world.vehicles.at(-1)?.wheels[0] ?? {}, fields),
      ],
      removeVehicle: [0.5, () => [], (world) => world.vehicles.length > 0 && world.remove(world.vehicles[0])],
    }),
    addCharacter: [
      1,
      () => [place()],
      (world, _, position) => world.addCharacter({ radius: 0.3, height: 1, position }),
    ],
    addJoint: [
      3,
      () => [joint(), random() < 0.7],
      (world, { a, b }, fields, both) => world.addJoint({ ...fields, b, ...(both && fields.type !== 'drag' && { a }) }),
    ],
    addGear: [
      2,
      () => [place(), between(-3, 3)],
      (world, { a, b }, anchor, ratio) => {
        const joints = world.joints.filter(({ type }) => type === 'hinge' || type === 'slider').slice(-2);
        if (joints.length === 2) world.addJoint({ type: 'gear', joints, ratio });
        else world.addJoint({ type: 'hinge', a: a === b ? null : a, b, anchor, ...inSpace({ axis: anchor }) });
      },
    ],
    remove: [4, () => [], (world, { a }) => world.remove(a)],
    removeJoint: [1, () => [], (world, { joint }) => world.remove(joint)],
    assign: [10, () => [setting()], (_, { a }, fields) => Object.assign(a, fields)],
    assignJoint: [3, () => [jointSetting()], (_, { joint }, fields) => joint && Object.assign(joint, fields)],
    assignWorld: [
      1,
      () => [pick([{ gravity: v(between(-1, 1), -9) }, { substeps: pick([1, 2, 4]) }])],
      (world, _, fields) => Object.assign(world, fields),
    ],
    push: [
      4,
      () => [pick(['applyForce', 'applyLocalForce', 'applyImpulse']), vector(3), place()],
      (_, { a }, method, ...values) => a[method](...values),
    ],
    turn: [1, () => [pick(['applyTorque', 'applyAngularImpulse']), spin(0.2)], (_, { a }, method, by) => a[method](by)],
    calm: [1, () => [pick(['wake', 'clearForces'])], (_, { a }, method) => a[method]()],
    moveTo: [2, () => [{ position: place() }], (_, { a }, pose) => a.moveTo(pose)],
    overflow: [0.3, () => [pick(['position', 'velocity'])], (_, { a }, key) => Object.assign(a, { [key]: v(1e300) })],
    walk: [2, () => [vector(0.3)], (world, _, way) => world.characters[0]?.move(way)],
    placeCharacter: [
      0.5,
      () => [place()],
      (world, _, position) => Object.assign(world.characters[0] ?? {}, { position }),
    ],
    assignCharacter: [
      1,
      () => [pick([{ height: between(0.5, 2) }, { up: pick([null, vector(1)]) }, { mass: pick([null, 30]) }])],
      (world, _, fields) => Object.assign(world.characters.at(-1) ?? {}, fields),
    ],
    ignore: [2, () => [random() < 0.3], (_, { a, b }, undo) => [a.ignore(b)].map((stop) => undo && stop())],
    step: [14, () => [pick([1 / 60, 1 / 60, 1 / 240, 1 / 30, 0])], (world, _, dt) => world.step(dt)],
    advance: [3, () => [between(0, 0.1)], (world, _, elapsed) => world.advance(elapsed)],
    stepInField: [
      2,
      () => [vector(3)],
      (world, _, force) =>
        stepWith(
          world,
          world.addField(() => force),
        ),
    ],
    stepFiltered: [
      2,
      () => [],
      (world) =>
        stepWith(
          world,
          world.addPairFilter((a, b) => (a.id + b.id) % 3 > 0),
        ),
    ],
    editInField: [2, () => [drawEdit()], (world, _, edit) => stepWith(world, world.addField(atMostOnce(edit, world)))],
    editInHandler: [
      3,
      () => [pick(['beforeStep', 'afterStep']), drawEdit()],
      (world, _, event, edit) => stepWith(world, world.on(event, atMostOnce(edit, world))),
    ],
    settle: [
      0.7,
      () => [],
      (world) => {
        for (const body of world.bodies) if (body.type === 'kinematic') body.velocity = v();
        for (let i = 0; i < 25; i++) world.step(1 / 30);
      },
    ],
  };
  const total = Object.values(calls).reduce((sum, [weight]) => sum + weight, 0);

  function drawEdit() {
    const call = drawCall();
    return /^(step|advance|settle|editIn)/.test(call.name) ? drawEdit() : call;
  }

  function drawCall() {
    let left = random() * total;
    const [name, [, draw, make]] = Object.entries(calls).find(([, [weight]]) => {
      left -= weight;
      return left <= 0;
    });
    const [values, shares] = [draw(), [random(), random(), random()]];
    const among = (items, i) => items[Math.floor(shares[i] * items.length)];
    return {
      name,
      makeOn(world) {
        const chosen = { a: among(world.bodies, 0), b: among(world.bodies, 1), joint: among(world.joints, 2) };
        if (chosen.a || name === 'add') make(world, chosen, ...values);
      },
    };
  }
  return drawCall;
}

/** Every kind of read and query. */
export function readEverything(world) {
  const { v, ball } = kit(world.dimensions);
  world.castRay({ origin: v(-5, 1), direction: v(1, 0.1) });
  world.castShape({ shape: ball(0.3), position: v(0, 9), direction: v(0, -1) });
  world.overlap({ shape: ball(2), position: v(0, 1) });
  world.castRayAll({ origin: v(-5, 1), direction: v(1, 0.1), where: (body) => body.id % 2 === 0 });
  world.closestPoint(v(3, 3));
  world.bodiesAt(v(0, 0.5));
  world.readTransforms(new Float32Array(7 * world.bodies.length));
  return [
    [world.debugLines(), world.contacts(), world.energy(), world.momentum(), world.hash(), world.snapshot()],
    world.bodies.map((body) => [body.definition, body.bounds, body.density, body.contacts(), body.renderPosition]),
    world.joints.map((joint) => [joint.definition, joint.angle, joint.translation, joint.force]),
    world.characters.map((character) => [character.groundVelocity, character.crushed]),
    world.vehicles?.map(({ definition, wheels }) => [definition, wheels[0].renderPosition, wheels[0].ground]),
  ];
}
