import { expect, test } from 'vitest';
import { quat, vec3, World } from '../../src/3d.ts';
import { loadScene, saveScene } from '../../src/scene/index.ts';
import { distance, G, kit, run, seeded, size, totalEnergy } from '../support/fixture.ts';
import { expectNear, expectWithin } from '../support/near.ts';
import { SEEDS } from '../support/seeds.ts';

const { v, box, grounded } = kit(3);
const [MASS, RADIUS, WHEELBASE, TRACK] = [1200, 0.35, 2.6, 1.6];
/** A spring of 1.5 Hz sags by g / ω². */
const SAG = G / (3 * Math.PI) ** 2;
const HEIGHT = 0.3 + RADIUS - SAG;

/** Its front wheels come first, and the left before the right. */
function addCar(world, body = {}, wheel = {}) {
  const chassis = world.add({ shape: box(1.6, 0.5, 4), mass: MASS, position: v(0, HEIGHT), ...body });
  const wheels = [-1, 1].flatMap((z) =>
    [-1, 1].map((x) => ({ position: v((x * TRACK) / 2, -0.3, (z * WHEELBASE) / 2), radius: RADIUS, ...wheel })),
  );
  return world.addVehicle({ chassis, wheels });
}

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const assign = (wheels, settings) => wheels.forEach((wheel) => void Object.assign(wheel, settings));
const loadOn = (wheels) => wheels.reduce((total, { load }) => total + load, 0);
const upOf = ({ chassis }) => quat.rotate(chassis.rotation, v(0, 1));

test.for(['fast', 'exact'])(
  'under the %s solver its loads balance its weight, it rides level, and sleeps',
  (solver) => {
    const world = grounded({ solver });
    const car = addCar(world, { localCenterOfMass: v(0, 0, -0.39), position: v(0, 1) });
    run(world, 8);
    expectWithin(loadOn(car.wheels), MASS * G, 0.002);
    expectWithin(loadOn(car.wheels.slice(0, 2)), 0.65 * MASS * G, 0.005);
    expectNear(car.chassis.position.y, HEIGHT, 0.001);
    expectNear(car.wheels[3].renderPosition.y, RADIUS, 0.001);
    expect([car.chassis.sleeping, car.wheels[0].ground, world.stats.fallbacks]).toEqual([true, world.bodies[0], 0]);
  },
);

test('it takes a bend on tiles that are bodies of their own just as on a plane', () => {
  const tiled = new World();
  for (let i = 0; i < 40; i++)
    tiled.add({ type: 'static', shape: box(40, 1, 1), position: v(0, -0.5, 3 - i), friction: 1 });
  const [onTiles, onPlane] = [tiled, grounded({}, { friction: 1 })].map((world) => {
    const car = addCar(world, { velocity: v(0, 0, -10) });
    assign(car.wheels.slice(0, 2), { steer: 0.1 });
    run(world, 2);
    return car.chassis.position;
  });
  expect(distance(onTiles, onPlane)).toBeLessThan(1e-4);
});

test('it speeds up by torque over radius', () => {
  const world = grounded();
  const car = addCar(world);
  assign(car.wheels.slice(2), { torque: 300 });
  run(world, 5);
  expectWithin(-car.chassis.velocity.z, (5 * 600) / RADIUS / MASS, 0.01);
  expectWithin(car.wheels[0].spin * RADIUS, -car.chassis.velocity.z, 0.001);
});

test.for([0.3, 0.5, 1])('with friction %f it stops in v²/2μg, and its load moves forward', (friction) => {
  const world = grounded({}, { friction });
  const car = addCar(world, { velocity: v(0, 0, -25) }, { brake: 5000 });
  run(world, 2);
  const shift = (friction * MASS * G * car.chassis.position.y) / WHEELBASE;
  expectWithin(loadOn(car.wheels.slice(0, 2)) - (MASS * G) / 2, shift, 0.03);
  run(world, 12);
  expectWithin(-car.chassis.position.z, 25 ** 2 / (2 * friction * G), 0.01);
  expect(car.chassis.sleeping).toBe(true);
});

test('slowly, it turns to the left on the circle of its geometry', () => {
  const world = grounded();
  const car = addCar(world, { velocity: v(0, 0, -1.5) });
  car.wheels[0].steer = Math.atan(WHEELBASE / (8 - TRACK / 2));
  car.wheels[1].steer = Math.atan(WHEELBASE / (8 + TRACK / 2));
  run(world, 3);
  const rear = car.chassis.velocityAt(car.chassis.toWorld(v(0, 0, WHEELBASE / 2)));
  expectWithin(size(rear) / car.chassis.angularVelocity.y, 8, 0.01);
});

test('too fast for a bend, it slides at the friction circle', () => {
  const world = grounded();
  const car = addCar(world, { velocity: v(0, 0, -30) });
  assign(car.wheels.slice(0, 2), { steer: 0.2 });
  let most = 0;
  run(world, 3, () => (most = Math.max(most, size({ ...car.chassis.lastAcceleration, y: 0 }))));
  expectWithin(most, 0.5 * G, 0.05);
});

test.for([0, 0.8, Math.PI / 2])('braked on a slope of 20°, heading %f, it does not creep, and sleeps', (heading) => {
  for (const sleep of [true, false]) {
    const world = new World({ sleep });
    const tilt = quat.fromAxisAngle(v(1), Math.PI / 9);
    const normal = quat.rotate(tilt, v(0, 1));
    world.add({ type: 'static', shape: { type: 'plane', normal } });
    const rotation = quat.multiply(tilt, quat.fromAxisAngle(v(0, 1), heading));
    const { chassis } = addCar(world, { rotation, position: vec3.scale(normal, HEIGHT) }, { brake: 2000 });
    run(world, 4);
    const parked = chassis.position;
    run(world, 20);
    expect(distance(chassis.position, parked)).toBeLessThan(1e-4);
    expect(chassis.sleeping).toBe(sleep);
  }
});

test('at 60 m/s over hills it stays upright and on course, and gains no energy', () => {
  const world = new World();
  const [columns, rows] = [41, 401];
  const heights = Array.from(
    { length: columns * rows },
    (_, i) => 0.4 * Math.sin(Math.floor(i / columns) / 9) + 0.02 * Math.sin(i * 1.7),
  );
  world.add({ type: 'static', shape: { type: 'heightfield', heights, columns, rows, width: 80, depth: 800 } });
  const car = addCar(world, { position: v(0, 1, 390), velocity: v(0, 0, -60) });
  const energy = totalEnergy(world);
  run(world, 12, () => {
    expect(upOf(car).y).toBeGreaterThan(0.99);
    expect(totalEnergy(world)).toBeLessThan(1.001 * energy);
  });
  expect(-car.chassis.velocity.z).toBeGreaterThan(55);
});

const KERBS = {
  box: { shape: box(10, 0.4, 40), position: v(0, 0, -23) },
  mesh: {
    shape: {
      type: 'mesh',
      vertices: [-5, 0.2, -3, 5, 0.2, -3, 5, 0.2, -43, -5, 0.2, -43],
      indices: [0, 1, 2, 0, 2, 3],
    },
  },
  cylinder: { shape: { type: 'cylinder', radius: 20, height: 0.4 }, position: v(0, 0, -23) },
};

test.for(Object.keys(KERBS))('it climbs a kerb that is a %s, and its wheels never cut the edge', (kind) => {
  const world = grounded({}, { friction: 1 });
  world.add({ type: 'static', friction: 1, ...KERBS[kind] });
  const car = addCar(world, { velocity: v(0, 0, -2) }, { torque: 150 });
  run(world, 4, () => {
    const { y, z } = car.wheels[0].renderPosition;
    expect(Math.hypot(y - 0.2, Math.max(z + 3, 0))).toBeGreaterThan(RADIUS - 0.04);
  });
  expect(car.wheels.map(({ ground }) => ground.id)).toEqual([2, 2, 2, 2]);
});

/** Each is about a metre wide, and within 0.2 of y = 0 near its middle. */
const GROUNDS = {
  hull: (around) => ({ shape: { type: 'hull', points: times(12, () => v(around(0.7), around(0.2), around(0.7))) } }),
  mesh: (around) => ({ shape: { type: 'mesh', vertices: times(36, (i) => around(i % 3 === 1 ? 0.2 : 0.7)) } }),
  heightfield: (around) => {
    const [rough, width] = [around(0.1), 2 + around(1.5)];
    const heights = times(64, () => around(rough));
    return { shape: { type: 'heightfield', heights, columns: 8, rows: 8, width, depth: width } };
  },
  box: (around) => ({ shape: box(1, 0.2, 1), position: v(around(0.7), 0, around(0.7)) }),
  grid: (around) => ({
    shape: { type: 'grid', size: 0.15, columns: 6, rows: 2, layers: 6, cells: times(72, () => +(around(1) > 0.6)) },
    position: v(-0.45, -0.15, -0.45),
  }),
  plane: (around) => ({ shape: { type: 'plane', normal: v(around(0.3), 1, around(0.3)) } }),
};

test.for(Object.keys(GROUNDS))('a wheel rests where a cast of its cylinder does, on any %s', (kind) => {
  for (const seed of SEEDS(40)) {
    const random = seeded(seed * 7919 + 3);
    const around = (reach) => reach * (2 * random() - 1);
    const tilt = (angle) => quat.fromAxisAngle(v(around(1), around(1), around(1)), angle);
    const world = new World({ gravity: v() });
    world.add({ type: 'static', rotation: tilt(0.2), ...GROUNDS[kind](around) });
    const [rotation, steer] = [tilt(around(0.3)), around(3)];
    const chassis = world.add({ shape: box(0.1), position: v(0, 1.2), rotation });
    const [wheel] = world.addVehicle({
      chassis,
      wheels: [{ position: v(0, -1.2), radius: 0.3, width: 0.2, travel: 1, steer }],
    }).wheels;
    const steered = quat.multiply(rotation, quat.fromAxisAngle(v(0, 1), steer));
    const hit = world.castShape({
      shape: { type: 'cylinder', radius: 0.3, height: 0.2 },
      position: chassis.toWorld(v(0, -0.2)),
      rotation: quat.multiply(steered, quat.fromAxisAngle(v(0, 0, 1), Math.PI / 2)),
      direction: quat.rotate(rotation, v(0, -1)),
      maxDistance: 1,
      ignore: [chassis],
    });
    world.step(1e-6);
    const reach = distance(wheel.renderPosition, chassis.position);
    // What is nearly upright is a wall, which a wheel passes.
    if (hit && vec3.dot(hit.normal, quat.rotate(rotation, v(0, 1))) < 0.1)
      expect(reach, `seed ${seed}`).toBeGreaterThan(0.2 + hit.distance - 1e-4);
    else expect(Math.abs(reach - 0.2 - (hit?.distance ?? 1)), `seed ${seed}`).toBeLessThan(1e-4);
  }
});

test('over two meshes it goes on from a snapshot as it did, whatever it has driven over before', () => {
  const random = seeded(11);
  const world = new World();
  for (const x of [-10, 10]) {
    const heights = times(1600, () => 0.1 * random());
    const shape = { type: 'heightfield', heights, columns: 40, rows: 40, width: 20, depth: 40 };
    world.add({ type: 'static', shape, position: v(x, -0.1) });
  }
  const car = addCar(world, { position: v(2, HEIGHT), velocity: v(0, 0, -4) }, { torque: 100 });
  assign(car.wheels.slice(0, 2), { steer: 0.4 });
  for (let stretch = 0; stretch < 6; stretch++) {
    const snapshot = world.snapshot();
    const copy = World.fromSnapshot(snapshot);
    run(world, 0.7);
    world.restore(snapshot);
    for (const each of [world, copy]) run(each, 0.4);
    expect(copy.hash()).toBe(world.hash());
  }
  expect(car.wheels.map(({ ground }) => ground?.id)).toEqual([1, 1, 1, 1]);
});

test.for([1, 30, 3000])('it stands on a loose board of %i kg, and they sleep', (mass) => {
  const world = grounded();
  const board = world.add({ shape: box(3, 0.1, 6), mass, position: v(0, 0.05) });
  const car = addCar(world, { position: v(0, HEIGHT + 0.2) }, { brake: 500 });
  run(world, 6);
  expectNear(car.chassis.position.y, HEIGHT + 0.1, 0.003);
  expectWithin(
    board.contacts().reduce((total, { force }) => total + force, 0),
    (MASS + mass) * G,
    0.02,
  );
  expect([car.chassis.sleeping, board.sleeping]).toEqual([true, true]);
});

test('it pushes a barge back as it drives off', () => {
  const world = grounded({ combine: { friction: 'min' } }, { friction: 0 });
  const barge = world.add({ shape: box(4, 0.2, 30), mass: 2 * MASS, position: v(0, 0.1) });
  const car = addCar(world, { position: v(0, HEIGHT + 0.2) }, { torque: 100 });
  run(world, 2);
  expectWithin(barge.velocity.z, -car.chassis.velocity.z / 2, 0.005);
  expect(barge.velocity.z).toBeGreaterThan(0.8);
});

test('a sleeping car wakes for its driver, and when its ground goes or moves', () => {
  for (const stir of [
    ({ car }) => assign(car.wheels, { torque: 100 }),
    ({ world, floor }) => world.remove(floor),
    ({ floor }) => Object.assign(floor, { velocity: v(0, 0.5) }),
  ]) {
    const world = new World();
    const floor = world.add({ type: 'kinematic', shape: box(50, 1, 50), position: v(0, -0.5) });
    const car = addCar(world);
    run(world, 2, () => assign(car.wheels, { steer: 0.1, torque: 0 }));
    expect(car.chassis.sleeping).toBe(true);
    stir({ world, floor, car });
    run(world, 1);
    expect(size(car.chassis.velocity)).toBeGreaterThan(0.4);
  }
});

test.for(SEEDS(10))('random vehicle %i, left to itself on rough ground, gains no energy and comes to rest', (seed) => {
  const random = seeded(seed * 104729 + 5);
  random();
  const scale = 0.1 * 30 ** random();
  const world = new World({ timeStep: [1 / 30, 1 / 60, 1 / 120][seed % 3] });
  const heights = Array.from({ length: 41 * 41 }, () => 0.25 * scale * random());
  const side = 120 * scale;
  world.add({
    type: 'static',
    shape: { type: 'heightfield', heights, columns: 41, rows: 41, width: side, depth: side },
  });
  const mass = 1000 ** random();
  const chassis = world.add({
    shape: box(1.6 * scale, 0.5 * scale, 4 * scale),
    mass,
    position: v(0, 2 * scale),
    velocity: v(random() * scale, 0, -4 * random() * Math.sqrt(scale)),
  });
  const axles = 2 + Math.floor(3 * random());
  const settings = {
    radius: (0.3 + 0.3 * random()) * scale,
    travel: (0.1 + 0.4 * random()) * scale,
    frequency: (1 + 3 * random()) / Math.sqrt(scale),
    dampingRatio: 0.2 + random(),
    brake: mass * scale * (0.3 + random()),
  };
  const wheels = Array.from({ length: 2 * axles }, (_, i) => ({
    ...settings,
    position: v(i % 2 ? scale : -scale, -0.4 * scale, ((3 * (i >> 1)) / (axles - 1) - 1.5) * scale),
    steer: i < 2 ? 0.3 : 0,
  }));
  world.addVehicle({ chassis, wheels });
  const energy = totalEnergy(world);
  run(world, 20, () => expect(totalEnergy(world)).toBeLessThan(1.01 * energy));
  expect(chassis.sleeping).toBe(true);
});

test('it rolls back to the bit, with its handles, and is saved in a scene', () => {
  const world = grounded();
  const car = addCar(world, {}, { torque: 200, grip: 2 });
  car.wheels[0].steer = 0.2;
  run(world, 1);
  const snapshot = world.snapshot();
  const [copy, saved] = [World.fromSnapshot(snapshot), loadScene(saveScene(world))];
  expect(saved.vehicles[0].definition).toEqual(car.definition);
  world.remove(car);
  expect([car.removed, car.chassis.removed, world.vehicles]).toEqual([true, false, []]);
  expect(() => car.wheels[0].load).toThrow('was removed');
  world.restore(snapshot);
  expect(world.vehicles[0]).toBe(car);
  for (const each of [world, copy]) run(each, 1);
  expect(copy.hash()).toBe(world.hash());
});

test('bad input is refused by name, and changes nothing', () => {
  const world = grounded();
  const car = addCar(world);
  const chassis = world.add({ shape: box(1) });
  const wheels = [{ position: v(), radius: 1 }];
  const hash = world.hash();
  for (const [call, message] of [
    [() => world.addVehicle({ chassis, wheels: [] }), 'vehicle.wheels'],
    [() => world.addVehicle({ chassis, wheels: [{ position: v(), radius: -1 }] }), 'vehicle.wheels[0].radius'],
    [() => world.addVehicle({ chassis, wheels, forward: v(0, 1) }), 'vehicle.forward'],
    [() => world.addVehicle({ chassis: world.bodies[0], wheels }), 'vehicle.chassis must be a dynamic'],
    [() => world.addVehicle({ chassis: car.chassis, wheels }), 'no wheels yet'],
    [() => Object.assign(car.wheels[0], { brake: -1 }), 'wheel.brake'],
    [() => Object.assign(car.wheels[0], { grip: Number.NaN }), 'wheel.grip'],
    [() => Object.assign(car.wheels[0], { load: 1 }), 'load'],
    [() => Object.assign(car, { throttle: 1 }), 'throttle'],
  ])
    expect(call).toThrow(message);
  expect(world.hash()).toBe(hash);
});

test('the debug lines draw each tyre where it stands', () => {
  const world = new World();
  world.add({ type: 'static', shape: box(20, 1, 20), position: v(0, -0.5) });
  const car = addCar(world);
  run(world, 2);
  const { vertices } = world.debugLines();
  world.remove(car);
  const tyres = vertices.subarray(world.debugLines().vertices.length);
  const [across, heights] = [0, 1].map((axis) => tyres.filter((_, i) => i % 3 === axis));
  expectNear(Math.min(...heights), 0, 0.005);
  expectNear(Math.max(...heights), 2 * RADIUS, 0.005);
  expectNear(Math.max(...across), TRACK / 2 + 0.3 * RADIUS, 0.001);
});

test.for([1.5, 3])('coasting round a loop on springs of %f Hz, it gains no energy', (frequency) => {
  const world = new World();
  const at = (i, x) => [x, 10 - 10 * Math.cos((i * Math.PI) / 100), -10 * Math.sin((i * Math.PI) / 100)];
  const strip = (_, i) => [at(i, -5), at(i, 5), at(i + 1, 5), at(i, -5), at(i + 1, 5), at(i + 1, -5)];
  world.add({
    type: 'static',
    shape: { type: 'mesh', vertices: Array.from({ length: 200 }, strip).flat(2) },
    friction: 1,
  });
  const body = { shape: box(1.6, 0.2, 2.6), position: v(0, 0.72), velocity: v(0, 0, -24), angularVelocity: v(2.55) };
  addCar(world, body, { frequency });
  const before = totalEnergy(world);
  run(world, 10, () => expect(totalEnergy(world)).toBeLessThan(1.01 * before));
  expect(totalEnergy(world)).toBeGreaterThan(0.85 * before);
});

test.for([0, 1, 2, 3, 4, 5, 6, 7])(
  'a kerb at speed, %i eighths into a step, lifts it by what its dampers give',
  (eighths) => {
    const world = grounded({}, { friction: 1 });
    world.add({ type: 'static', shape: box(20, 0.1, 400), position: v(0, 0.05, -205 - eighths / 16), friction: 1 });
    const { chassis } = addCar(world, { velocity: v(0, 0, -30) });
    let rise = 0;
    run(world, 1.5, () => {
      rise = Math.max(rise, chassis.velocity.y);
    });
    // A damper that is pressed in by h gives an impulse of c·h, which is 2ζωh for each kilogram.
    expectWithin(rise, 3 * Math.PI * 0.1, 0.25);
    expect(-chassis.velocity.z).toBeGreaterThan(29);
  },
);

test.for([20, 100, 500])('it keeps the momentum that it shares with a plank of %i kg', (mass) => {
  const world = grounded({ combine: { friction: 'min' } }, { friction: 0 });
  const plank = world.add({ shape: box(6, 0.2, 60), mass, position: v(0, 0.1) });
  const car = addCar(world, { position: v(0, HEIGHT + 0.2) });
  run(world, 1);
  assign(car.wheels, { torque: 20 });
  run(world, 1);
  expectNear(world.momentum().linear.z, 0, 0.5);
  // The plank also has to spin the wheels, whose rims count as 0.5% of the car.
  expectWithin(plank.velocity.z, 80 / RADIUS / (mass + 0.005 * MASS), 0.1);
});

test('braked on a turntable, it stays in its place', () => {
  const world = new World();
  const table = world.add({
    type: 'kinematic',
    shape: box(30, 1, 30),
    position: v(0, -0.5),
    angularVelocity: v(0, 0.5),
  });
  const { chassis } = addCar(world, { position: v(5, HEIGHT) }, { brake: 1e4 });
  run(world, 5);
  const place = table.toLocal(chassis.position);
  run(world, 60);
  expectNear(distance(table.toLocal(chassis.position), place), 0, 0.005);
});

test('a parked car slides when the ground turns to ice', () => {
  const world = grounded({ gravity: v(0, -G, 1) });
  const { chassis } = addCar(world, {}, { brake: 1e4 });
  run(world, 5);
  expect(chassis.sleeping).toBe(true);
  world.bodies[0].friction = 0;
  run(world, 2);
  expectWithin(chassis.velocity.z, 2, 0.01);
});

test.for([30, 1000])('on springs of %i Hz it stands still, and sleeps', (frequency) => {
  const world = grounded();
  const { chassis } = addCar(world, { position: v(0, 0.3 + RADIUS) }, { frequency });
  run(world, 3, () => expectNear(chassis.position.y, 0.3 + RADIUS, 0.005));
  expect(chassis.sleeping).toBe(true);
});

test('a toy that sinks to its belly sleeps', () => {
  const world = grounded();
  const chassis = world.add({ shape: box(0.16, 0.05, 0.4), mass: 1, position: v(0, 0.054) });
  const wheels = [-0.13, 0.13].flatMap((z) => [-0.08, 0.08].map((x) => ({ position: v(x, -0.03, z), radius: 0.035 })));
  world.addVehicle({ chassis, wheels });
  run(world, 3);
  expect(chassis.sleeping).toBe(true);
});

test('a chassis that was made kinematic is saved as it is', () => {
  const world = grounded();
  addCar(world, { velocity: v(1) }).chassis.type = 'kinematic';
  const [{ chassis }] = loadScene(saveScene(world)).vehicles;
  expect([chassis.type, chassis.velocity]).toEqual(['kinematic', v(1)]);
});

test.for([30, 60, 120, 240, 960])(
  'at %i steps a second a driven car in a mild bend turns as its wheels point',
  (rate) => {
    const world = grounded({ timeStep: 1 / rate }, { friction: 0.8 });
    const { chassis, wheels } = addCar(world, { velocity: v(0, 0, -15) });
    assign(wheels.slice(0, 2), { steer: 0.04 });
    assign(wheels.slice(2), { torque: 300 });
    run(world, 1);
    // It is balanced, so its axles slip alike but for the weight that the drive moves back.
    expectWithin(chassis.angularVelocity.y, (size(chassis.velocity) * Math.tan(0.04)) / WHEELBASE, 0.1);
  },
);
