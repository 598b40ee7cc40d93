/** Seeded trials of a character among things that move. */
import { add, along, apart, norm, rotate, scale, spatial, sub, times, turn, v, Y } from './algebra.ts';
import { demand, heading, lay, level } from './characters-stage.ts';

const floor = (scene) => lay(scene, [v(-30), v(-1), v(0.3), v(1), v(30)]);

/** It keeps its place on a platform, or walks on that as on firm ground. */
function ride(scene) {
  const { between, pick, flat, world, dt, skin, fromWorld, toWorld, box } = scene;
  const type = pick(['kinematic', 'kinematic', 'dynamic']);
  const drift = v(between(-8, 8), pick([0, between(-10, 10)]), flat ? 0 : between(-8, 8));
  const spin = flat ? v() : v(0, pick([0, between(-2, 2)]));
  const sway = pick([0, between(0, 3)]);
  const tiles = type === 'kinematic' && norm(spin) === 0 ? pick([1, 4]) : 1;
  const _kerb = pick([0, 0, 1]);
  const parts = times(tiles, (i) => {
    const deck = { ...box(16 / tiles, 0.2, 16), offset: v(((i + 0.5) * 16) / tiles - 8, -0.1) };
    const weightless = type === 'dynamic' && { gravityScale: 0, mass: 1e6 };
    return scene.add({ type, shape: deck, velocity: drift, spin, ...weightless });
  });
  const start = v(between(-1, 1), skin, flat ? 0 : between(-2, 2));
  const hero = scene.hero(start, pick([{}, { mass: 80 }]));
  const walk = norm(spin) === 0 ? heading(scene.bearing(180), pick([0, Math.min(scene.speed, 5)])) : v();
  scene.notes.push(
    `${type} ${tiles} tiles, drift ${JSON.stringify(drift)} spin ${spin.y} sway ${sway} walk ${norm(walk)}`,
  );
  for (let step = 1; step <= 1 / dt; step++) {
    for (const part of parts) part.velocity = toWorld(along(drift, v(1, 1), sway * Math.sin(6 * step * dt)));
    hero.move(walk);
    world.step();
    const place = rotate(turn(Y, -spin.y * step * dt), sub(hero.feet(), fromWorld(parts[0].position)));
    const slip = apart(place, along(start, walk, step * dt));
    demand(slip < 4 * skin, 'drifted', slip, step);
    demand(hero.character.grounded, 'lost the ground', step);
  }
}

/** A deck that rocks under it does not make it creep. */
function rock(scene) {
  const { between, world, dt, skin, maxSlope, flat, box } = scene;
  const [swing, rate] = [between(0.2, 0.9) * maxSlope, between(1, 2)];
  const deck = scene.add({
    type: 'kinematic',
    shape: { ...box(16, 0.2, 16), offset: v(0, -0.1) },
    localCenterOfMass: scene.toWorld(v()),
  });
  const start = v(between(-3, 3), skin);
  const hero = scene.hero(start);
  const steps = Math.round(4 / rate / dt);
  const tilt = (step) => swing * Math.sin((2 * Math.PI * step) / steps);
  scene.notes.push(`swing ${swing} at ${start.x}`);
  for (let step = 1; step <= steps; step++) {
    const spin = (tilt(step) - tilt(step - 1)) / dt;
    deck.angularVelocity = flat ? spin : v(0, 0, spin);
    hero.move();
    world.step();
    demand(hero.character.grounded, 'lost the ground', step);
  }
  demand(apart(hero.feet(), start) < 4 * skin, 'drifted', apart(hero.feet(), start));
}

/** A wall that comes at it, however thin and fast, takes it along. */
function shove(scene) {
  const { between, pick, box, world, dt, skin, radius, speed } = scene;
  floor(scene);
  const [thickness, against] = [pick([0.05, 0.3, 2]), pick([0, 0, 3])];
  const from = -radius - between(0.1, 3) * speed * dt - skin;
  scene.add({
    type: 'kinematic',
    shape: box(thickness, 4, 8),
    position: v(from - thickness / 2, 1.9),
    velocity: v(speed),
  });
  const hero = scene.hero(v(0, skin));
  scene.notes.push(`${thickness} thick, against ${against}`);
  for (let step = 1; step <= 20; step++) {
    hero.move(v(-against));
    world.step();
    const [feet, face] = [hero.feet(), from + speed * step * dt];
    demand(feet.x - radius > face - skin, 'overrun', feet.x - radius - face, step);
    demand(step < 5 || feet.x - radius < face + 3 * skin, 'flung', feet.x - radius - face, step);
    demand(hero.character.grounded && !hero.character.crushed && feet.y < 3 * skin, 'lost the ground', feet.y, step);
  }
}

/** A wall drives it up a kerb or down a ramp, as if it walked. */
function herd(scene) {
  const { between, pick, box, world, dt, skin, radius, stepHeight, maxSlope } = scene;
  const [rise, speed] = [between(0.2, 0.9) * stepHeight, Math.max(scene.speed, 1)];
  const brink = pick([v(0.6, rise), v(0.6 + rise / Math.tan(0.8 * maxSlope), -rise)]);
  lay(scene, [v(-12), v(0.6), brink, v(12, brink.y)]);
  scene.add({ type: 'kinematic', shape: box(1, 6, 8), position: v(-radius - skin - 0.5, 1), velocity: v(speed) });
  const hero = scene.hero(v(0, skin));
  for (let step = 1; step <= 1.5 / speed / dt; step++) {
    hero.move();
    world.step();
    demand(Math.abs(hero.feet().x - speed * step * dt) < 2 * skin, 'overrun', hero.feet().x - speed * step * dt, step);
    demand(hero.character.grounded && !hero.character.crushed, 'lost the ground', hero.feet().x, step);
  }
}

/** A lift that rises to meet it in the air catches it. */
function meet(scene) {
  const { between, pick, world, dt, skin, speed } = scene;
  const oneWay = pick([false, true]);
  lay(scene, [v(-5), v(0.1), v(5)], {
    type: 'kinematic',
    velocity: v(0, speed),
    ...(oneWay && { oneWay: scene.flat ? { x: 0, y: 1 } : Y }),
  });
  const hero = scene.hero(v(0, between(0.05, 1)));
  scene.notes.push(`oneWay ${oneWay}`);
  for (let step = 1; step <= 0.6 / dt; step++) {
    hero.move();
    world.step();
    demand(hero.feet().y > speed * step * dt - skin, 'overrun', hero.feet().y - speed * step * dt, step);
  }
  demand(hero.character.grounded, 'lost the ground');
}

/** It pushes loose things up to a wall: no faster than it walks, and not into that wall. */
function push(scene) {
  const { between, pick, box, world, dt, skin, radius, stepHeight, fromWorld } = scene;
  floor(scene);
  const speed = Math.min(Math.max(scene.speed, 1), 8);
  const [size, mass, count] = [
    Math.max(between(0.6, 1.2), 1.5 * stepHeight),
    0.5 * 100 ** scene.random(),
    pick([1, 1, 2]),
  ];
  const wall = radius + 0.1 + count * 2 * size + between(0.3, 1);
  scene.add({ shape: box(0.1, 6, 20), position: v(wall + 0.05, 2) });
  const crates = times(count, (i) =>
    scene.add({
      type: 'dynamic',
      shape: box(2 * size, size, 2 * size),
      mass,
      position: v(radius + 0.1 + (2 * i + 1) * size, size / 2),
    }),
  );
  const weight = pick([{}, { mass: 80 }]);
  const hero = scene.hero(v(0, skin), weight);
  scene.notes.push(`${count} of ${size} m and ${mass} kg, ${weight.mass}`);
  for (let step = 1; step <= (1.5 / speed + 0.7) / dt; step++) {
    hero.move(v(speed));
    world.step();
    for (const [i, crate] of crates.entries()) {
      const [at, fast] = [fromWorld(crate.position), norm(fromWorld(crate.velocity))];
      demand(fast < 1.25 * speed, 'launched', fast / speed, step);
      const depth = at.x + (2 * (count - i) - 1) * size - wall;
      demand(depth < 0.03, 'pressed into the wall', depth, step);
    }
    demand(hero.feet().y < 3 * skin && !hero.character.crushed, 'climbed', hero.feet().y, step);
  }
  const left = wall - fromWorld(crates.at(-1).position).x - size;
  if (!weight.mass || count * mass < 40) demand(left < 0.03, 'not pushed', left);
}

/** Characters that all make for one spot, perhaps on a ferry, keep apart. */
function crowd(scene) {
  const { between, pick, flat, world, skin, radius, speed, fromWorld, box } = scene;
  const drift = pick([v(), v(between(-8, 8), between(-3, 3))]);
  const ferry = scene.add({ type: 'kinematic', shape: { ...box(30, 1, 30), offset: v(0, -0.5) }, velocity: drift });
  const places = times(4, (i) =>
    flat ? v((i - 1.5) * 2.2 * radius) : heading(1.57 * i + between(0, 0.3), 2 * radius),
  );
  const heroes = places.map((at) => scene.hero(add(at, v(0, skin))));
  scene.notes.push(`drift ${norm(drift)}`);
  const seen = (hero) => sub(hero.feet(), fromWorld(ferry.position));
  for (let step = 1; step <= 40; step++) {
    for (const hero of heroes) hero.move(scale(level(seen(hero)), -speed / (norm(level(seen(hero))) + 1e-9)));
    const before = heroes.map(seen);
    world.step();
    for (const [i, hero] of heroes.entries()) {
      demand(apart(seen(hero), before[i]) < 2 * skin, 'drifted', apart(seen(hero), before[i]), step);
      demand(seen(hero).y < 3 * skin && hero.character.grounded, 'climbed', seen(hero).y, step);
      for (const other of heroes.slice(i + 1))
        demand(
          apart(hero.feet(), other.feet()) > 2 * radius - skin,
          'inside',
          apart(hero.feet(), other.feet()) - 2 * radius,
          step,
        );
    }
  }
}

/** Cargo that travels with it, on a ferry or a belt, is not disturbed by it. */
function cargo(scene) {
  const { between, pick, box, world, dt, skin, radius, fromWorld } = scene;
  const belt = pick([false, true]);
  const drift = v(between(1, 8), belt ? 0 : between(-3, 3));
  const deck = belt ? { surfaceVelocity: scene.sized(drift) } : { type: 'kinematic', velocity: drift };
  scene.add({ shape: { ...box(30, 1, 30), offset: v(0, -0.5) }, ...deck });
  const start = v(-radius - 0.5 - between(0.01, 0.3), 0.5);
  const crate = scene.add({ type: 'dynamic', shape: box(1), position: start, velocity: drift });
  const hero = scene.hero(v(0, skin));
  scene.notes.push(`belt ${belt} at ${drift.x}`);
  for (let step = 1; step <= 30; step++) {
    hero.move();
    world.step();
    const [own, its] = [sub(hero.feet(), v(0, skin)), sub(fromWorld(crate.position), start)];
    const slip = Math.max(...[own, its].map((way) => apart(way, scale(drift, step * dt))));
    demand(slip < 0.01, 'drifted', slip, step);
  }
}

/** A motor with force to spare lifts it. The lift's own sensor goes on seeing it, and the lift stops under it at the top. */
function hoist(scene) {
  const { between, pick, box, world, skin, fromWorld, toWorld } = scene;
  const [width, speed] = [between(0.8, 4), between(0.3, 5)];
  const shape = [box(width, 0.2, width), { ...box(width, 1, width), sensor: true }];
  const lift = scene.add({ type: 'dynamic', shape, position: v(0, -0.1), mass: 200 });
  const units = norm(spatial(toWorld(Y)));
  const joint = world.addJoint({ type: 'slider', b: lift, anchor: toWorld(v()), axis: toWorld(Y) });
  const start = v(between(-0.4, 0.4) * width, skin);
  const hero = scene.hero(start, pick([{}, { mass: 80 }]));
  const heard = [];
  for (const name of ['sensorEnter', 'sensorExit']) world.on(name, () => heard.push(name));
  scene.notes.push(`${width} wide at ${speed}`);
  for (let step = 1; step <= 30; step++) {
    const wish = step > 5 && step < 25 ? speed : 0;
    joint.motor = { speed: wish * units, maxForce: 1e6 * units };
    hero.move();
    world.step();
    demand(Math.abs(fromWorld(lift.velocity).y - wish) < 0.05 * speed, 'held down', fromWorld(lift.velocity).y, step);
    const slip = apart(hero.feet(), add(start, v(0, fromWorld(lift.position).y + 0.1)));
    demand(slip < skin && hero.character.grounded, 'drifted', slip, step);
  }
  demand(heard.join() === 'sensorEnter', 'unseen', heard.length);
}

/** It weighs nothing, so a free raft that it drops onto, and jumps on, goes on as it would have. */
function raft(scene) {
  const { between, world, dt, fromWorld, box } = scene;
  const velocity = v(between(-1, 1), between(-2, 4));
  const body = scene.add({
    type: 'dynamic',
    shape: { ...box(8, 0.4, 8), offset: v(0, -0.2) },
    velocity,
    gravityScale: 0,
    mass: 200,
  });
  const hero = scene.hero(v(between(-2, 2), between(0.05, 0.5)));
  scene.notes.push(`rising at ${velocity.y}`);
  for (let step = 1; step <= 0.8 / dt; step++) {
    hero.move();
    world.step();
    demand(apart(fromWorld(body.velocity), velocity) < 0.01, 'struck', apart(fromWorld(body.velocity), velocity), step);
    demand(hero.feet().y > velocity.y * step * dt - scene.skin, 'overrun', step);
  }
}

/** It wades through loose things. None is thrown much faster than it runs, or lost, and a copy of the world keeps in step. */
function litter(scene) {
  const { between, pick, flat, box, world, dt, skin, fromWorld, toWorld } = scene;
  floor(scene);
  const speed = Math.min(Math.max(scene.speed, 1), 8);
  const things = times(5, (i) => {
    const size = between(0.1, 0.7);
    const shape = pick([box(size), { type: flat ? 'circle' : 'sphere', radius: size / 2 }, box(0.7, 0.1, 0.5)]);
    const position = v(1 + 0.75 * i, (shape.height ?? size) / 2, flat ? 0 : between(-0.4, 0.4));
    return scene.add({ type: 'dynamic', shape, position, mass: 0.2 * 100 ** scene.random() });
  });
  const weight = pick([{}, { mass: 80 }]);
  const hero = scene.hero(v(0, skin), weight);
  scene.notes.push(`mass ${weight.mass}`);
  const fall = toWorld(v(speed * dt, -0.02));
  for (let step = 1; step <= Math.min(4 / speed, 2) / dt; step++) {
    const twin = step % 20 === 0 ? world.constructor.fromSnapshot(world.snapshot()) : null;
    if (twin) {
      for (const each of [world, twin]) {
        each.characters[0].move(fall);
        each.step();
      }
      demand(twin.hash() === world.hash(), 'not restored', step);
    }
    hero.move(v(speed));
    world.step();
    demand(hero.feet().y > 0, 'inside', hero.feet().y, step);
    for (const thing of things) {
      const fast = norm(fromWorld(thing.velocity));
      demand(fast < 2 * speed + 3, 'launched', fast, speed, step);
      demand(fromWorld(thing.position).y > 0 || Math.abs(fromWorld(thing.position).x) > 19, 'pressed through', step);
    }
  }
}

export const rides = { ride, rock, shove, herd, meet, push, crowd, cargo, hoist, raft, litter };
