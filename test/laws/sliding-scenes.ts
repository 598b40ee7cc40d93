/** Seeded low bodies on a floor with friction. Each trial returns its miss, as a share of the right value. */
import { quat } from '../../src/3d.ts';
import { distance, G, kit, run, seeded, size } from '../support/fixture.ts';
import { times } from './algebra.ts';
import { Draft } from './draft.ts';
import { cuts } from './surfaces-scenes.ts';

const CELLS = 6;

function stage(dimensions, cut, seed, options) {
  const { World, v, box } = kit(dimensions);
  const random = seeded(Math.imul(seed + 1, 0x9e3779b1) + 7919 * cut.length);
  const between = (low, high) => low + (high - low) * random();
  const width = 0.1 * 20 ** random();
  const [height, cell, friction] = [width * between(0.1, 0.3), width * between(1, 3), between(0.2, 0.6)];
  const bearing = dimensions === 2 ? Math.PI * (seed & 1) : between(0, 7);
  const feet = [0, 1, 2, 3].slice(0, 2 * dimensions - 2).map((i) => ({
    ...box(0.15 * width, height, 0.15 * width),
    offset: v(((i & 1) - 0.5) * width, 0, ((i >> 1) - 0.5) * width),
  }));
  const puck = dimensions === 3 ? { type: 'cylinder', radius: width / 2, height } : box(width, height);
  return {
    v,
    between,
    friction,
    cell,
    along: (way, y = 0) => v(way * Math.cos(bearing), y, way * Math.sin(bearing)),
    /** The body, on its floor, a little off the floor's middle. */
    build(gravity, surface) {
      const world = new World({ gravity, ...options });
      const start = v(cell * between(-0.5, 0.5), height / 2, cell * between(-0.5, 0.5));
      for (const piece of cuts(dimensions, cell, CELLS)[cut]) world.add({ type: 'static', ...piece, ...surface });
      const body = world.add({
        shape: [box(width, height, width), feet, puck][seed % 3],
        position: start,
        mass: 0.1 * 1000 ** random(),
        ...(dimensions === 3 && { rotation: quat.fromAxisAngle(v(0, 1), between(0, 7)) }),
        ...surface,
      });
      return { world, body, start };
    },
  };
}

export function slide(dimensions, cut, seed, options?) {
  const { v, between, friction, cell, along, build } = stage(dimensions, cut, seed, options);
  const { world, body, start } = build(v(0, -G), { friction });
  const way = cell * between(2, 4.5);
  const speed = Math.sqrt(2 * friction * G * way);
  if (between(0, 1) < 0.7) run(world, 0.2);
  body.velocity = along(speed);
  run(world, speed / (friction * G) + 0.1);
  return Math.abs(distance(body.position, start) / way - 1);
}

/** Points at even steps over what a body of `stage` stands on, in its own frame. */
function footprint(shape) {
  const steps = Array.from({ length: 24 }, (_, i) => (i + 0.5) / 24 - 0.5);
  return [shape].flat().flatMap(({ radius, width = 2 * radius, offset }) =>
    steps
      .flatMap((x) => steps.map((z) => [x, z]))
      .filter(([x, z]) => !radius || Math.hypot(x, z) < 0.5)
      .map(([x, z]) => [x * width + (offset?.x ?? 0), z * width + (offset?.z ?? 0)]),
  );
}

/** How far a flat body goes and turns, by Coulomb's law at each point of an evenly pressed footprint. It sets off along `heading`. */
function coast(points, braking, speed, heading, spin) {
  const gyration = points.reduce((sum, [x, z]) => sum + x * x + z * z, 0) / points.length;
  const h = (speed + spin * Math.sqrt(gyration)) / braking / 400;
  let [vx, vz, way, turn] = [speed * Math.cos(heading), speed * Math.sin(heading), 0, 0];
  while (Math.hypot(vx, vz, spin * Math.sqrt(gyration)) > 2 * braking * h) {
    let [fx, fz, torque] = [0, 0, 0];
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    for (const [px, pz] of points) {
      const [x, z] = [cos * px + sin * pz, cos * pz - sin * px];
      const [sx, sz] = [vx + spin * z, vz - spin * x];
      const share = (braking * h) / (points.length * Math.hypot(sx, sz));
      [fx, fz, torque] = [fx + share * sx, fz + share * sz, torque + share * (z * sx - x * sz)];
    }
    [vx, vz, spin] = [vx - fx, vz - fz, spin - torque / gyration];
    [way, turn] = [way + h * Math.hypot(vx, vz), turn + h * spin];
  }
  return { way, turn };
}

/** It is spun about the vertical, and if it `slides` also pushed. The misses are of its turn, and of its way and width. */
export function twirl(cut, seed, slides, options?) {
  const { v, between, friction, along, build } = stage(3, cut, seed, options);
  const { world, body, start } = build(v(0, -G), { friction });
  const points = footprint(body.shapes);
  const width = 2 * Math.max(...points.map(([x]) => x));
  const spin = Math.sqrt((friction * G * between(10, 60)) / width);
  const push = along(slides ? spin * width * between(0.1, 0.6) : 0);
  const heading = Math.atan2(push.z, push.x) + 2 * Math.atan2(body.rotation.y, body.rotation.w);
  const right = coast(points, friction * G, size(push), heading, spin);
  run(world, 0.2);
  Object.assign(body, { velocity: push, angularVelocity: v(0, spin) });
  let turn = 0;
  for (let last = body.rotation; !body.sleeping && world.time < 10; last = body.rotation) {
    world.step();
    const { y, w } = body.rotation;
    turn += 2 * Math.asin(y * last.w - w * last.y);
  }
  return { turn: turn / right.turn - 1, way: (distance(body.position, start) - right.way) / (right.way + width) };
}

/** A thin board slides under a load of up to 500 times its mass, which grips it well. */
export function sledge(dimensions, cut, seed, options?) {
  const { v, between, friction, cell, along, build } = stage(dimensions, cut, 3 * seed, options);
  const { world, body, start } = build(v(0, -G), { friction });
  const { width, height } = body.shape;
  const load = world.add({
    shape: kit(dimensions).box(0.5 * width, 0.2 * width, 0.5 * width),
    position: { ...start, y: height + 0.1 * width },
    mass: body.mass * between(30, 500),
    friction: 4 * friction,
  });
  run(world, 0.2);
  const way = cell * between(2, 4.5);
  const speed = Math.sqrt(2 * friction * G * way);
  body.velocity = load.velocity = along(speed);
  run(world, speed / (friction * G) + 0.1);
  return Math.abs(distance(body.position, start) / way - 1);
}

/** A crate slides under one or two others of its kind, which grip it well. Nothing turns it: the miss is its turn, in radians. */
export function veer(cut, seed, options?) {
  const { World, v, box } = kit(3);
  const { range, spread, within, whole } = new Draft(3, `veer ${seed}`);
  const [world, width, friction] = [new World(options), spread(0.2, 2), range(0.15, 0.4)];
  const [height, cell, bearing] = [width * range(0.3, 0.5), width * spread(0.5, 2), range(0, 7)];
  for (const piece of cuts(3, cell, CELLS)[cut]) world.add({ type: 'static', ...piece, friction });
  const [aside, rotation] = [within(0.5) * cell, quat.fromAxisAngle(v(0, 1), range(0, 7))];
  const crates = times(whole(2, 3), (i) =>
    world.add({
      shape: box(width * 0.9 ** i, height, width * 0.9 ** i),
      position: v(aside - 3 * cell * Math.cos(bearing), (i + 0.5) * height, -3 * cell * Math.sin(bearing)),
      rotation,
      friction: i === 0 ? friction : 2,
    }),
  );
  run(world, 0.2);
  const speed = Math.sqrt(2 * friction * G * cell * range(3, 7));
  for (const crate of crates) crate.velocity = v(speed * Math.cos(bearing), 0, speed * Math.sin(bearing));
  run(world, speed / (friction * G) + 0.1);
  const { y, w } = crates[0].rotation;
  return Math.abs(2 * Math.asin(y * rotation.w - w * rotation.y));
}

/** It is put on a slope that is between its two frictions, or sent up it. The miss is its last speed, in m/s. */
export function holdOnSlope(dimensions, cut, seed, options?) {
  const { between, friction, cell, along, build } = stage(dimensions, cut, seed, options);
  const slope = Math.atan(friction * between(1.1, 1.55));
  const { world, body } = build(along(G * Math.sin(slope), -G * Math.cos(slope)), {
    friction,
    staticFriction: 1.6 * friction,
  });
  const braking = G * (Math.sin(slope) + friction * Math.cos(slope));
  const speed = between(0, 1) < 0.5 ? 0 : Math.sqrt(2 * braking * cell * between(0.2, 3));
  body.velocity = along(-speed);
  run(world, speed / braking + 0.4);
  return size(body.velocity);
}
