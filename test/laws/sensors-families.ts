/**
 * Seeded scenes in which the crossings of a sensor follow from kinematics alone. Each takes a `kit`, a solver and a source
 * of random numbers, plays its scene, and returns the events that it heard and those that it should have.
 */
import { solids } from '../shapes/catalogue.ts';

const DT = 1 / 60;

function listen(world) {
  const heard = [];
  world.on('sensorEnter', () => heard.push('in'));
  world.on('sensorExit', () => heard.push('out'));
  return heard;
}

const visits = (count) => Array.from({ length: count }, () => ['in', 'out']).flat();
const steps = (world, count) => Array.from({ length: count }, () => world.step());

function draws({ v, box }, random) {
  const flat = v().z === undefined;
  const between = (low, high) => low + (high - low) * random();
  const pick = (items) => items[Math.floor(random() * items.length)];
  const solid = (size) => pick(Object.values(solids(flat ? 2 : 3, size)));
  /** A shape that lies across the x axis, thin and within `half` of it. */
  const sheet = (half) => {
    const ends = [-half, -half / 3, 0.01 * half, half];
    const vertices = ends.flatMap((y) => [0, y, -half, 0, y, half]);
    const indices = [0, 2, 4].flatMap((i) => [i, i + 1, i + 2, i + 1, i + 3, i + 2]);
    const thin = flat
      ? [
          { type: 'segment', from: v(0, -half), to: v(0, half) },
          { type: 'chain', points: ends.map((y) => v(0, y)) },
        ]
      : [{ type: 'mesh', vertices, indices }];
    return pick([box(0.01, 2 * half, 2 * half), ...thin]);
  };
  return { between, pick, solid, sheet };
}

/** An elastic body that cannot turn flies at a wall, whose face is at x = 0. */
function rebound(kit, solver, random, sensorFor) {
  const { v, box, weightless } = kit;
  const { between, solid } = draws(kit, random);
  const world = weightless({ solver });
  const [size, speed] = [between(0.06, 0.2), between(8, 40)];
  world.add({ type: 'static', shape: box(1, 40, 40), position: v(0.5) });
  const { count, ...sensor } = sensorFor(size, speed);
  world.add({ type: 'static', sensor: true, ...sensor });
  const fields = { restitution: 1, friction: 0, lockRotation: true, velocity: v(speed, between(-1, 1)) };
  world.add({ shape: solid(size), position: v(-speed * DT * between(3, 4) - size), ...fields });
  const heard = listen(world);
  steps(world, 9);
  return { heard, expected: visits(count) };
}

export const SENSOR_FAMILIES = {
  'a body that bounces off a lined wall visits the lining once': (kit, solver, random) =>
    rebound(kit, solver, random, (size) => {
      const depth = size * (0.1 + 0.4 * random());
      const plane = { shape: { type: 'plane', normal: kit.v(-1) }, position: kit.v(-depth) };
      return { count: 1, ...(random() < 0.3 ? plane : { shape: kit.box(2 * depth, 9, 9) }) };
    }),

  'a body that bounces back through a gate crosses it twice': (kit, solver, random) =>
    rebound(kit, solver, random, (size) => ({
      count: 2,
      shape: draws(kit, random).sheet(3),
      position: kit.v(-size * (1.4 + 0.6 * random()) - 0.01),
    })),

  'a body that bounces round a sensor does not trip it'(kit, solver, random) {
    const { v, ball, grounded } = kit;
    const { between, solid } = draws(kit, random);
    const world = grounded({ solver, gravity: v() });
    const [speed, time] = [between(40, 60), DT * between(1.3, 1.7)];
    // In the V of its path, where the chord of the step passes.
    const reach = speed * DT;
    const share = time / DT - 1;
    const position = v(0, 0.02 + 2 * share * (1 - share) * reach);
    world.add({ type: 'static', sensor: true, shape: solid(0.1), position });
    const start = v(-speed * time, 0.02 + speed * time);
    world.add({ shape: ball(0.02), position: start, velocity: v(speed, -speed), restitution: 1, friction: 0 });
    const heard = listen(world);
    steps(world, 4);
    return { heard, expected: [] };
  },

  'a ball that is struck through a gate within a step trips it'(kit, solver, random) {
    const { v, ball, weightless } = kit;
    const { between, sheet } = draws(kit, random);
    const world = weightless({ solver });
    const speed = between(20, 60);
    const elastic = { shape: ball(0.03), restitution: 1, friction: 0 };
    world.add({ ...elastic });
    world.add({ ...elastic, position: v(-0.06 - speed * DT * between(1, 2)), velocity: v(speed), category: 2 });
    world.add({ type: 'static', sensor: true, mask: 1, shape: sheet(1), position: v(between(0.06, 0.2)) });
    const heard = listen(world);
    steps(world, 4);
    return { heard, expected: visits(1) };
  },

  'a ball that rattles between two walls crosses the middle each time'(kit, solver, random) {
    const { v, ball, weightless } = kit;
    const { between, sheet } = draws(kit, random);
    const world = weightless({ solver });
    for (const side of [-1, 1])
      world.add({ type: 'static', shape: { type: 'plane', normal: v(-side) }, position: v(0.25 * side) });
    world.add({ type: 'static', sensor: true, shape: sheet(1) });
    const body = world.add({ shape: ball(0.05), position: v(-0.15), velocity: v(between(10, 23)), restitution: 1 });
    const heard = listen(world);
    // Each bounce sends it across again. It is let finish the crossing that it is in.
    let bounces = 0;
    world.on('impact', () => bounces++);
    steps(world, 8);
    while (Math.abs(body.position.x) < 0.06) world.step();
    return { heard, expected: visits(bounces + +(body.position.x * body.velocity.x > 0)) };
  },

  'a spinning blade meets a small body once in each turn'(kit, solver, random) {
    const { v, box, spin, turned, weightless } = kit;
    const { between, pick, solid, sheet } = draws(kit, random);
    const world = weightless({ solver });
    const type = pick(['kinematic', 'dynamic']);
    const rate = between(15, type === 'dynamic' ? 40 : 250);
    const shape = { ...(type === 'dynamic' ? box(0.02, 2, 0.3) : sheet(1)), offset: v(0, 1) };
    const start = between(0.5, 3);
    const blade = world.add({ type, sensor: true, shape, ...turned(start), localCenterOfMass: v() });
    blade.angularVelocity = spin(rate);
    world.add({ type: pick(['static', 'dynamic']), shape: solid(0.05), position: v(0, between(0.7, 1.9)) });
    const heard = listen(world);
    const turns = () => (start + rate * world.time) / (2 * Math.PI);
    while (turns() < 2 || Math.abs((turns() % 1) - 0.5) > 0.4) world.step();
    return { heard, expected: visits(Math.floor(turns())) };
  },

  'a flying sensor and a flying body meet if their paths do'(kit, solver, random) {
    const { v, weightless } = kit;
    const { between, pick, solid } = draws(kit, random);
    const world = weightless({ solver });
    const [time, meets] = [DT * between(2, 3), random() < 0.7];
    for (const [sensor, way] of [
      [true, v(between(20, 90))],
      [false, v(0, between(20, 90))],
    ]) {
      const late = sensor || meets ? time : time + 0.012;
      const position = v(-way.x * late, -way.y * late);
      world.add({ type: pick(['kinematic', 'dynamic']), sensor, shape: solid(0.08), position, velocity: way });
    }
    const heard = listen(world);
    steps(world, 6);
    return { heard, expected: visits(+meets) };
  },

  'changes of type within a sensor are no crossings'(kit, solver, random) {
    const { v, weightless } = kit;
    const { between, pick, solid } = draws(kit, random);
    const world = weightless({ solver });
    const both = [true, false].map((sensor) => ({ sensor, shape: solid(1), position: v(0, between(0, 0.3)) }));
    const bodies = (random() < 0.5 ? both : both.reverse()).map((body) => world.add(body));
    const heard = listen(world);
    for (let change = 0; change < 6; change++) {
      steps(world, 1 + Math.floor(2 * random()));
      const [body, other] = random() < 0.5 ? bodies : [bodies[1], bodies[0]];
      body.type = pick(['dynamic', 'kinematic', ...(other.type === 'static' ? [] : ['static'])]);
    }
    world.step();
    world.remove(bodies[0]);
    world.step();
    return { heard, expected: visits(1) };
  },
};
