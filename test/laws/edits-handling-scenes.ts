/** Seeded bodies that are spawned in each other, dragged, carried and thrown. */
import { grounds, slab, solids } from '../shapes/catalogue.ts';
import { distance, G, kit, run, size } from '../support/fixture.ts';
import { times, turn, v as xyz } from './algebra.ts';
import { dice } from './edits-scenes.ts';

/** Beyond this a body may have fallen off the floor's end. */
const EDGE = 18;

function stage(dimensions, seed, options) {
  const { World, v, box } = kit(dimensions);
  const chance = dice(seed);
  const { between, spread, pick } = chance;
  const world = new World(options);
  const floors = {
    ...grounds(dimensions),
    grid: slab(dimensions, 1, 40),
    box: { ...box(40, 0.2, 40), offset: v(0, -0.1) },
  };
  const floor = pick(Object.keys(floors));
  world.add({ type: 'static', shape: floors[floor] });
  const length = spread(0.15, 1.5);
  const pose = () =>
    dimensions === 2
      ? { angle: between(-3, 3) }
      : { rotation: turn(xyz(between(-1, 1), between(-1, 1), between(-1, 1)), between(0, 3)) };
  // Concave bodies that are made in each other can be hooked together.
  const { arch: _, ...convex } = solids(dimensions, length);
  const shape = () => pick([...Object.values(convex), box(length, length / 5, length / 2)]);
  const near = (y, by) => v(between(-by, by), y + between(-by, by), between(-by, by));
  const loose = () => world.bodies.filter(({ type }) => type === 'dynamic');
  const deepest = () => Math.max(0, ...world.contacts().map(({ depth }) => depth)) / length;
  /** Nothing is faster than a fall from `height` and a push of 3 m/s, nor goes under the floor, nor stays in another. */
  function watch(seconds, height, afterEach) {
    let fastest = 0;
    run(world, seconds, (step) => {
      afterEach?.(step);
      fastest = Math.max(fastest, ...loose().map((body) => size(body.velocity)));
    });
    if (fastest > 3 + Math.sqrt(2 * G * height)) return `flies at ${fastest.toFixed(1)} m/s`;
    if (loose().some(({ position }) => position.y < 0 && size(position) < EDGE)) return 'goes through the floor';
    return deepest() > 0.05 && `stays ${deepest().toFixed(2)} of its size deep`;
  }
  return { ...chance, world, length, pose, shape, near, deepest, watch, label: `${length.toFixed(2)} m on ${floor}` };
}

const FAMILIES = {
  debris(dimensions, seed) {
    const { world, length, pose, shape, near, watch, pick, label } = stage(dimensions, seed);
    const count = pick([2, 4, 8, 16]);
    times(count, () => world.add({ shape: shape(), ...pose(), position: near(0.8 * length, 0.4 * length) }));
    return [`${count} of ${label}`, watch(3, 3 * length)];
  },
  stream(dimensions, seed) {
    const { v } = kit(dimensions);
    const { world, length, shape, watch, pick, label } = stage(dimensions, seed);
    const [every, each] = [pick([0, 1, 3, 10]), shape()];
    const spawn = () => world.add({ shape: each, position: v(0, 2 * length) });
    if (every === 0) times(8, spawn);
    return [
      `${each.type} every ${every} of ${label}`,
      watch(5, 8 * length, (step) => step < 8 * every && step % every === 0 && spawn()),
    ];
  },
  teleport(dimensions, seed) {
    const { v, box } = kit(dimensions);
    const { world, length, pose, shape, near, watch, spread, label } = stage(dimensions, seed);
    times(9, (i) =>
      world.add({ shape: box(length), position: v(length * ((i % 3) - 1), length * (0.5 + Math.floor(i / 3))) }),
    );
    const body = world.add({ shape: shape(), position: v(10, length), density: spread(0.1, 10) });
    run(world, 1);
    Object.assign(body, { position: near(1.2 * length, 0.8 * length), ...pose() });
    return [`${body.shape.type} of ${label}`, watch(3, 4 * length)];
  },
  wall(dimensions, seed) {
    const { v, box } = kit(dimensions);
    const { world, length, pose, shape, watch, spread, between, label } = stage(dimensions, seed);
    const thickness = spread(0.05, 2);
    world.add({ type: 'static', shape: box(thickness, 20, 20), position: v(-thickness / 2) });
    const body = world.add({ shape: shape(), position: v(10, length) });
    run(world, 1);
    Object.assign(body, { position: v(length * between(0.05, 0.4), length * between(0.2, 1.5)), ...pose() });
    const fault = watch(2, 2 * length);
    return [`${body.shape.type} of ${label}`, body.position.x < 0 ? 'goes through the wall' : fault];
  },

  /** A pointer pulls it into the floor or at a wall, perhaps against a crate. */
  drag(dimensions, seed, options) {
    const { v, box } = kit(dimensions);
    const { world, length, shape, spread, between, pick, near, deepest, label } = stage(dimensions, seed, options);
    world.add({ type: 'static', shape: box(0.2, 40, 40), position: v(-3.1) });
    const density = spread(1, 1000);
    const bodies = [world.add({ shape: shape(), position: v(0, length / 2), density })];
    if (pick([true, false]))
      bodies.push(world.add({ shape: box(length), position: v(length / 2 - 3, length / 2), density }));
    run(world, 1);
    const anchor = bodies[0].toWorld(near(0, 0.25 * length));
    const joint = world.addJoint({ type: 'drag', b: bodies[0], anchor });
    const [way, steps] = [v(between(-8, 0), between(-4, 2)), pick([1, 10, 40])];
    run(world, 1.5, (step) => {
      const share = Math.min(1, (step + 1) / steps);
      joint.target = v(anchor.x + share * way.x, anchor.y + share * way.y, anchor.z);
    });
    if (bodies.some(({ position }) => (position.x < -3 || position.y < 0) && size(position) < EDGE))
      return [label, 'goes through'];
    return [label, deepest() > 0.1 && `is pressed ${deepest().toFixed(2)} of its size deep`];
  },

  /** What is let go from a hand that moves steadily has the hand's velocity, at any frame rate. */
  throw(dimensions, seed) {
    const { v } = kit(dimensions);
    const { world, shape, spread, between, pick } = stage(dimensions, seed);
    const [type, clock] = [pick(['drag', 'weld']), pick(['step', 'advance', 'beforeStep'])];
    // What is led once a frame moves by fits, unless each frame is a whole number of steps.
    const [rate, jitter] = clock === 'advance' ? [pick([30, 60]), 0] : [pick([30, 60, 144]), pick([0, 0.5])];
    const speed = spread(1, 15);
    const body = world.add({ shape: shape(), position: v(0, 5) });
    const { x, y, z } = body.centerOfMass;
    const hand = type === 'weld' && world.add({ type: 'kinematic', shape: [], position: v(x, y, z) });
    const joint = world.addJoint({ type, ...(hand && { a: hand }), b: body, anchor: v(x, y, z) });
    function lead(time) {
      const position = v(x + speed * time, y, z);
      if (hand) hand.moveTo({ position });
      else joint.target = position;
    }
    if (clock === 'beforeStep') world.on('beforeStep', ({ dt }) => lead(world.time + dt));
    for (let time = 0; time < 1; ) {
      const dt = (1 + jitter * between(-1, 1)) / rate;
      time += dt;
      if (clock !== 'beforeStep') lead(time);
      world[clock === 'step' ? 'step' : 'advance'](dt);
    }
    world.remove(joint);
    const share = body.velocity.x / speed;
    return [
      `${type} by ${clock} at ${rate} Hz`,
      Math.abs(share - 1) > 0.2 && `leaves at ${share.toFixed(2)} of its speed`,
    ];
  },

  /** A platform that is given its pose once a frame moves evenly through the frame's steps, and so keeps its load. */
  platform(dimensions, seed) {
    const { World, v, box, turned, angleOf } = kit(dimensions);
    const { between, pick } = dice(seed);
    const [timeStep, frame] = pick([
      [1 / 60, 1 / 30],
      [1 / 60, 1 / 20],
      [1 / 120, 1 / 60],
      [1 / 240, 1 / 60],
      [1 / 60, 1 / 60],
    ]);
    const world = new World({ timeStep });
    const [velocity, rate] = [v(between(-3, 3), between(-2, 2)), between(-0.1, 0.1)];
    const platform = world.add({ type: 'kinematic', shape: box(4, 0.2, 4) });
    const crate = world.add({ shape: box(0.5), position: v(0, 0.35), velocity });
    for (let count = 1; count * frame < 1; count++) {
      const time = count * frame;
      const position = v(velocity.x * time, velocity.y * time);
      platform.moveTo({ position, ...turned(rate * time) });
      world.advance(frame);
      if (distance(platform.position, position) + Math.abs(angleOf(platform) - rate * time) > 1e-12)
        return ['the platform', 'is late'];
    }
    const slip = distance(platform.toLocal(crate.position), v(0, 0.35));
    return [`${Math.round(frame / timeStep)} steps a frame`, slip > 0.01 && `slips by ${slip.toFixed(2)} m`];
  },
};

export function faultIn(family, dimensions, seed, options) {
  const [what, fault] = FAMILIES[family](dimensions, seed, options);
  return fault ? `seed ${seed}: ${what} ${fault}` : null;
}
