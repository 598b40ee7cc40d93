/** The scene format, described for editors. Loading does not use it; a test holds its keys to the engine's. */
import { type JsonSchema, toJsonSchemaDefs } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { FORMAT } from '../src/scene/format.ts';

type Schema = v.GenericSchema;
type Fields = Record<string, Schema>;

const about = (schema: Schema, text: string): Schema => v.pipe(schema, v.description(text));

const number = v.number();
const positive = v.pipe(number, v.gtValue(0));
const rule = v.picklist(['average', 'min', 'max', 'multiply', 'geometric']);
const nonNegative = v.pipe(number, v.minValue(0));
const between = (least: number, most: number): Schema => v.pipe(number, v.minValue(least), v.maxValue(most));
const whole = (least: number, most = 2 ** 32 - 1): Schema =>
  v.pipe(number, v.integer(), v.minValue(least), v.maxValue(most));
const exactly = (count: number, item: Schema): Schema => v.pipe(v.array(item), v.length(count));
const atLeast = (count: number, item: Schema): Schema => v.pipe(v.array(item), v.minLength(count));

/** As in the loader, `null` for an optional key is the same as leaving it out. */
function record(required: Fields, optional: Fields = {}): Schema {
  const rest = Object.entries(optional).map(([key, schema]) => [key, v.nullish(schema)]);
  return v.strictObject({ ...required, ...Object.fromEntries(rest) });
}

/** One record for each `type`. */
function typed(kinds: Record<string, [required: Fields, optional?: Fields]>, common: Fields): Schema {
  return v.union(
    Object.entries(kinds).map(([type, [required, optional]]) =>
      record({ type: v.literal(type), ...required }, { ...optional, ...common }),
    ),
  );
}

const reference = about(v.union([v.string(), whole(0)]), "A body's name, or its index from 0.");
const limits = about(
  record({}, { min: number, max: number }),
  'In radians or metres. An end that is left out is open.',
);
const motor = about(record({ speed: number, maxForce: nonNegative }), 'maxForce is a torque where the joint turns.');
const springOf = (others: Fields): Schema =>
  v.union([
    record(
      { stiffness: nonNegative },
      { damping: nonNegative, perMass: v.boolean(), ...others, maxForce: nonNegative },
    ),
    record(
      { frequency: about(nonNegative, 'In hertz.') },
      { dampingRatio: nonNegative, ...others, maxForce: nonNegative },
    ),
  ]);
const spring = springOf({ target: number, speed: number });
const springRates = springOf({});
const rotation = about(record({ x: number, y: number, z: number, w: number }), 'A quaternion.');
const friction = about(nonNegative, "Coulomb's coefficient. Default 0.5.");
const restitution = about(nonNegative, "Newton's coefficient. Default 0.");
const rollingResistance = about(nonNegative, 'The torque against rolling is this × radius × normal force.');
const bits = about(whole(-(2 ** 31)), "32 bits. Two shapes meet if each one's category is in the other's mask.");
const density = about(positive, 'In kg/m² or kg/m³. Default 1.');

/** What the descriptions of one dimension are made of. */
interface Space {
  readonly flat: boolean;
  readonly vector: Schema;
  readonly turned: Fields;
  readonly surface: Fields;
}

function spaceOf(dimensions: 2 | 3): Space {
  const flat = dimensions === 2;
  const vector = record({ x: number, y: number, ...(!flat && { z: number }) });
  const surface = {
    friction,
    staticFriction: nonNegative,
    restitution,
    rollingResistance,
    spinResistance: nonNegative,
    frictionCombine: rule,
    restitutionCombine: rule,
    material: v.string(),
    surfaceVelocity: vector,
    oneWay: vector,
    sensor: v.boolean(),
    detectSensors: about(v.boolean(), 'On a sensor: whether it reports other sensors too.'),
    fluid: about(
      record({ density: positive }, { drag: nonNegative, flow: vector }),
      'On a sensor: it buoys and drags.',
    ),
    category: bits,
    mask: bits,
  };
  return { flat, vector, surface, turned: flat ? { angle: about(number, 'In radians.') } : { rotation } };
}

function shapeOf({ flat, vector, turned, surface }: Space): Schema {
  const [radius, width, height, depth] = [positive, positive, positive, positive];
  const common = { name: v.string(), offset: vector, ...turned, density: nonNegative, ...surface };
  const grid = { size: positive, columns: whole(1), rows: whole(1), cells: about(atLeast(1, whole(0)), '0 is empty.') };
  if (flat) {
    return typed(
      {
        circle: [{ radius }],
        box: [{ width, height }],
        plane: [{ normal: vector }],
        segment: [{ from: vector, to: vector }],
        capsule: [{ radius, height }, { topRadius: nonNegative }],
        polygon: [{ points: atLeast(3, vector) }, { holes: v.array(atLeast(3, vector)) }],
        grid: [grid],
        chain: [{ points: atLeast(2, vector) }, { loop: v.boolean() }],
      },
      common,
    );
  }
  return typed(
    {
      sphere: [{ radius }],
      box: [{ width, height, depth }],
      plane: [{ normal: vector }],
      capsule: [{ radius, height }, { topRadius: nonNegative }],
      cylinder: [{ radius, height }],
      cone: [{ radius, height }, { topRadius: nonNegative }],
      grid: [{ ...grid, layers: whole(1) }],
      hull: [{ points: atLeast(4, vector) }],
      mesh: [{ vertices: atLeast(9, number) }, { indices: atLeast(3, whole(0)) }],
      heightfield: [{ heights: atLeast(4, number), columns: whole(2), rows: whole(2), width, depth }],
    },
    common,
  );
}

/** All but `shape`. */
function bodyFieldsOf({ flat, vector, turned, surface }: Space): Fields {
  const locks = v.union([
    v.boolean(),
    record({}, { x: v.boolean(), y: v.boolean(), ...(!flat && { z: v.boolean() }) }),
  ]);
  return {
    name: v.string(),
    type: about(v.picklist(['dynamic', 'static', 'kinematic']), 'Default dynamic.'),
    position: vector,
    ...turned,
    velocity: vector,
    angularVelocity: flat ? about(number, 'In rad/s.') : vector,
    density,
    mass: about(positive, 'In kg. Give this or density.'),
    inertia: about(flat ? positive : exactly(9, number), 'About the centre of mass, in kg·m².'),
    localCenterOfMass: vector,
    linearDamping: about(nonNegative, 'Per second.'),
    angularDamping: about(nonNegative, 'Per second.'),
    gravityScale: number,
    acceleration: vector,
    lockRotation: flat ? v.boolean() : locks,
    lockPosition: locks,
    enabled: about(v.boolean(), 'A disabled body is not moved, touched, sensed or found by queries.'),
    bullet: about(v.boolean(), 'Whether it is swept against moving bodies too.'),
    ...surface,
    userData: about(v.unknown(), 'Anything. It is loaded, but never saved.'),
  };
}

function characterOf({ vector }: Space, body: Schema): Schema {
  return record(
    { radius: positive, height: positive },
    {
      name: v.string(),
      position: vector,
      maxSlope: about(between(0, Math.PI / 2), 'In radians.'),
      stepHeight: nonNegative,
      up: about(vector, 'Default against gravity.'),
      maxForce: nonNegative,
      mass: positive,
      category: bits,
      mask: bits,
      userData: v.unknown(),
      body: about(body, "Settings to assign to the character's body."),
    },
  );
}

function vehicleOf({ vector }: Space): Schema {
  const wheel = record(
    { position: about(vector, "Of the hub in the chassis's frame, with the spring unloaded."), radius: positive },
    {
      width: positive,
      travel: nonNegative,
      frequency: about(positive, 'In hertz. Default 1.5.'),
      dampingRatio: nonNegative,
      grip: nonNegative,
      sideGrip: nonNegative,
      steer: about(number, 'In radians, positive to the left.'),
      torque: number,
      brake: nonNegative,
      spin: number,
    },
  );
  return record({ chassis: reference, wheels: atLeast(1, wheel) }, { forward: about(vector, 'Default −z.') });
}

function jointOf({ flat, vector, turned }: Space): Schema {
  const [anchor, axis, a, b] = [vector, vector, reference, reference];
  const frame = record({}, { position: vector, ...turned });
  const rubbing = { friction: about(nonNegative, 'A torque where the joint turns, else a force. Default 0.') };
  const driven = { limits, motor, spring, ...rubbing };
  const steered = !flat && { axle: vector, localAxle: vector, steer: number };
  const names = flat ? ['x', 'y', 'about'] : ['x', 'y', 'z', 'aboutX', 'aboutY', 'aboutZ'];
  const freedom = v.union([v.picklist(['locked', 'free']), record({}, { limits, motor, spring })]);
  const axes = about(
    record({}, Object.fromEntries(names.map((name) => [name, freedom]))),
    'One that is left out is locked.',
  );
  const ranges = v.array(
    record({ axes: atLeast(1, v.picklist(names)) }, { min: number, max: number, spring: springRates }),
  );
  const posed = { spring: springOf({ target: rotation }), motor: record({ speed: vector, maxForce: nonNegative }) };
  const [held, roped] = [
    { a, localFrameA: frame, localFrameB: frame },
    { anchorA: anchor, anchorB: anchor, length: nonNegative },
  ];
  return typed(
    {
      hinge: [{ b }, { ...held, anchor, ...(!flat && { axis }), angle: number, ...driven }],
      slider: [{ b }, { ...held, anchor, axis, ...driven }],
      distance: [{ b }, { ...held, ...roped, ...driven }],
      weld: [{ b }, { ...held, anchor, spring: springRates }],
      wheel: [{ b }, { ...held, anchor, axis, angle: number, ...steered, ...driven }],
      ...(!flat && {
        ball: [{ b }, { ...held, anchor, axis, swing: between(0, Math.PI), twist: limits, ...rubbing, ...posed }],
      }),
      drag: [{ b }, { localFrameA: frame, localFrameB: frame, anchor, target: vector, maxForce: positive }],
      generic: [{ b }, { ...held, anchor, axis, angle: number, axes, ranges }],
      gear: [
        { joints: about(exactly(2, v.union([v.string(), whole(0)])), 'Names or indices of previous joints.') },
        { a, b, ratio: number },
      ],
      pulley: [
        { b, overA: vector, overB: vector },
        { ...held, ...roped, ratio: positive },
      ],
    },
    {
      name: v.string(),
      collide: v.boolean(),
      breakForce: nonNegative,
      breakTorque: nonNegative,
      userData: v.unknown(),
    },
  );
}

function worldOf({ vector }: Space): Schema {
  return record(
    {},
    {
      gravity: vector,
      solver: about(v.picklist(['fast', 'exact']), 'Default fast.'),
      timeStep: about(positive, 'In seconds. Default 1/60.'),
      substeps: whole(1, 1024),
      sleep: v.boolean(),
      unitsPerMeter: about(positive, 'For worlds in pixels.'),
      combine: record({}, { friction: rule, restitution: rule }),
      pairs: v.array(
        record({ materials: exactly(2, v.string()) }, { friction, staticFriction: nonNegative, restitution }),
      ),
      backend: v.picklist(['auto', 'wasm', 'js']),
      integrator: about(v.picklist(['euler', 'midpoint', 'rk4']), 'Of the exact solver. Default rk4.'),
      impactSearch: about(v.picklist(['roots', 'bisection']), 'Of the exact solver. Default roots.'),
      restSpeed: about(nonNegative, 'Of the exact solver: slower impacts do not bounce. In m/s.'),
      strict: about(v.boolean(), 'Of the exact solver: fail rather than fall back to time-stepping.'),
    },
  );
}

export function definitionsOf(dimensions: 2 | 3): Fields {
  const space = spaceOf(dimensions);
  const shape = shapeOf(space);
  const [shapes, bodyFields] = [v.union([shape, v.array(shape)]), bodyFieldsOf(space)];
  const [world, body, joint] = [worldOf(space), record({ shape: shapes }, bodyFields), jointOf(space)];
  const character = characterOf(space, record({}, { shape: shapes, ...bodyFields }));
  const scene = record(
    { dimensions: v.literal(dimensions) },
    {
      $schema: v.string(),
      format: v.literal(FORMAT),
      description: v.string(),
      world,
      bodies: v.array(body),
      characters: v.array(character),
      vehicles: space.flat ? exactly(0, v.unknown()) : v.array(vehicleOf(space)),
      joints: v.array(joint),
      ignore: about(v.array(exactly(2, reference)), 'Pairs of bodies that make no contact.'),
    },
  );
  const named = Object.entries({ scene, world, body, shape, character, joint, vector: space.vector });
  return Object.fromEntries(named.map(([name, schema]) => [`${name}${dimensions}d`, schema]));
}

export function sceneSchema(): JsonSchema & { allowComments: boolean; allowTrailingCommas: boolean } {
  const shared = {
    reference,
    limits,
    motor,
    spring,
    springRates,
    rotation,
    friction,
    restitution,
    rollingResistance,
    bits,
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Kuula scene',
    description: 'A world of rigid bodies, in seconds, radians and metres.',
    // Visual Studio Code reads these two.
    allowComments: true,
    allowTrailingCommas: true,
    anyOf: [{ $ref: '#/$defs/scene2d' }, { $ref: '#/$defs/scene3d' }],
    $defs: toJsonSchemaDefs({ ...definitionsOf(2), ...definitionsOf(3), ...shared }),
  };
}
