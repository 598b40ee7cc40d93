/** Seeded walks among things that stand still. */
import { oracle, randomShapes } from '../shapes/oracle.ts';
import { add, along, apart, DEGREE, norm, rotate, scale, sub, times, turn, unit, v, Y, Z } from './algebra.ts';
import { BREADTH, demand, heading, lay, level, restOn } from './characters-stage.ts';

const FAR = 12;

const floor = (scene) => scene.add({ shape: { type: 'plane', normal: scene.flat ? { x: 0, y: 1 } : Y } });
const stepsFor = ({ dt }, distance, speed) => Math.ceil(distance / Math.abs(speed) / dt);

/** Nothing is in its way, so it keeps its level speed, its footing and its distance from the ground. At each edge it may take up its skin. */
function cross(scene, hero, velocity, steps, line, edges = 0) {
  const { dt, radius, skin } = scene;
  const start = hero.feet();
  for (let step = 1; step <= steps; step++) {
    hero.move(velocity);
    const feet = hero.feet();
    const lag = apart(level(feet), level(along(start, velocity, step * dt)));
    demand(lag < (1 + 2 * edges) * skin, 'held up', lag, feet.x, step);
    demand(hero.character.grounded, 'lost the ground', feet.x, feet.y, step);
    if (!line) continue;
    const [least, most] = [radius, radius + 3 * skin].map((size) => restOn(line, feet.x, size) + size - radius);
    demand(least - 1e-6 < feet.y && feet.y < most, 'off the surface', feet.y - least, feet.x);
  }
}

function thereAndBack(scene, line, from, to, bearing, edges) {
  // It must not walk off the side.
  const widest = Math.atan2(BREADTH - 2, to - from);
  const velocity = heading(Math.max(-widest, Math.min(bearing, widest)), scene.speed);
  const hero = scene.hero(v(from, restOn(line, from, scene.radius) + 0.02)).land();
  const steps = stepsFor(scene, to - from, velocity.x);
  cross(scene, hero, velocity, steps, line, edges);
  cross(scene, hero, scale(velocity, -1), steps, line, edges);
}

/** Steps that are no higher than `stepHeight`, up and down. */
function stairs(scene) {
  const { between, pick, radius, stepHeight } = scene;
  const rise = stepHeight * pick([0.98, between(0.2, 0.98)]);
  const [count, tread] = [pick([1, 1, 3]), between(1, 2) * radius];
  const flight = times(count, (i) => [v(i * tread, i * rise), v(i * tread, (i + 1) * rise)]).flat();
  const line = [v(-FAR), ...flight, v(FAR, count * rise)];
  scene.notes.push(`${count} of ${rise} by ${tread}`);
  lay(scene, line);
  thereAndBack(scene, line, -radius - between(0.02, 0.2), (count - 1) * tread + 0.1, scene.bearing(85), count);
}

/** A step that is too high, or a slope that is too steep, is a wall: it slides along that, and is no higher for it. */
function barrier(scene) {
  const { between, pick, radius, stepHeight, maxSlope, skin, dt } = scene;
  const angle = pick([90 * DEGREE, maxSlope + DEGREE, between(maxSlope + DEGREE, 150 * DEGREE)]);
  // Its round foot meets a lower edge than this as it would a slope that it can climb.
  const highest = Math.max(stepHeight, radius * (1 - Math.cos(maxSlope)) + skin);
  const top = angle === 90 * DEGREE ? pick([highest + 2 * skin, between(1.1, 2) * highest, 3]) : 3;
  const brink = v(top / Math.tan(angle) + 1e-9, top);
  const pieces = pick([1, 7]);
  const line = [v(-FAR), ...times(pieces + 1, (i) => scale(brink, i / pieces)), v(FAR, top)];
  scene.notes.push(`${top} high at ${angle / DEGREE}`);
  lay(scene, line);
  const velocity = heading(scene.bearing(80), scene.speed);
  const from = Math.min(0, (scene.height + radius) / Math.tan(angle)) - radius - 0.05;
  const hero = scene.hero(v(from, 0.02)).land();
  const steps = Math.min(stepsFor(scene, -from, velocity.x) + 10, stepsFor(scene, BREADTH - 2, scene.speed));
  for (let step = 1; step <= steps; step++) {
    const moved = hero.move(velocity);
    const feet = hero.feet();
    demand(feet.y < 3 * skin, 'climbed', feet.y, step);
    demand(hero.character.grounded, 'lost the ground', feet.x, step);
    demand(moved.x > -skin, 'thrown back', moved.x, step);
    demand(Math.abs(feet.z - velocity.z * step * dt) < skin, 'caught', feet.z - velocity.z * step * dt, step);
  }
  cross(scene, hero, scale(velocity, -1), 5);
}

/** Ups and downs that are no steeper than `maxSlope`. */
function hills(scene) {
  const { between, pick, maxSlope, flat } = scene;
  const [count, run] = [8, pick([0.1, 0.3, 0.6])];
  const heights = [0, 0];
  for (let angle = 0; heights.length < count; ) {
    // At a sharper turn than a right angle, one plank would stick out through the next.
    const wish = (maxSlope - DEGREE) * pick([-1, 1, between(-1, 1)]);
    angle += Math.sign(wish - angle) * Math.min(Math.abs(wish - angle), Math.PI / 2);
    heights.push(heights.at(-1) + run * Math.tan(angle));
  }
  const line = [v(-FAR), ...heights.map((y, i) => v(i * run, y)), v(FAR, heights.at(-1))];
  const margin = Math.ceil(2 / run);
  const row = [...times(margin, () => 0), ...heights, ...times(margin, () => heights.at(-1))];
  const field = { columns: row.length, rows: 9, width: (row.length - 1) * run, depth: 2 * BREADTH };
  const shape = { type: 'heightfield', heights: times(9, () => row).flat(), ...field };
  lay(scene, line, {}, !flat && { heightfield: [{ shape, position: v(((count - 1) * run) / 2) }] });
  thereAndBack(scene, line, -0.3, Math.min(count * run, 2 * scene.speed), scene.bearing(60));
}

/** A gutter between two faces that it can each stand on, or along which it can walk however steep they are. */
function gutter(scene) {
  if (scene.flat) return;
  const { between, pick, maxSlope, radius, dt, skin } = scene;
  const [pitch, steep] = [pick([0, between(-0.95, 0.95) * maxSlope]), pick([false, true])];
  const most = Math.acos(Math.cos(maxSlope - DEGREE) / Math.cos(pitch));
  const [left, right] = times(2, () => (steep ? between(maxSlope + DEGREE, 80 * DEGREE) : between(0.3, 1) * most));
  const line = [v(-FAR * Math.cos(left), FAR * Math.sin(left)), v(), v(FAR * Math.cos(right), FAR * Math.sin(right))];
  scene.notes.push(`${left / DEGREE} and ${right / DEGREE}, pitched ${pitch / DEGREE}`);
  lay(scene, line, { rotation: turn(v(1), pitch) });
  const hero = scene.hero(v(0, (8 * radius) / Math.cos(pitch))).land();
  const velocity = heading(90 * DEGREE + scene.bearing(30), scene.speed);
  if (!steep) return cross(scene, hero, velocity, 12);
  for (let step = 1; step <= 12; step++) {
    const moved = hero.move(velocity);
    demand(moved.z > 0.9 * velocity.z * dt - skin / 10, 'held up', moved.z / (velocity.z * dt), step);
    demand(hero.character.grounded, 'lost the ground', step);
  }
}

/** It leans on a bank, a wall or a roof as it walks up or down a path, and slides along the line where the two meet. */
function bank(scene) {
  if (scene.flat) return;
  const { between, pick, maxSlope, radius, height, dt, skin } = scene;
  const [pitch, camber] = times(2, () => pick([0, 1, 1]) * between(-0.6, 0.6) * maxSlope);
  const angle = pick([90, 165, between(maxSlope / DEGREE + 2, 165)]) * DEGREE;
  const line = [v(-30 * Math.cos(camber), 30 * Math.sin(camber)), v(), v(30 * Math.cos(angle), 30 * Math.sin(angle))];
  if (angle + camber > 160 * DEGREE) return;
  scene.notes.push(`${angle / DEGREE}, camber ${camber / DEGREE}, pitched ${pitch / DEGREE}`);
  lay(scene, line, { rotation: turn(v(1), pitch) });
  const from = angle < 90 * DEGREE ? -1 : -1 - (1.3 * height) / Math.tan(Math.min(Math.PI - angle - camber, 1));
  const hero = scene.hero(v(from, (-from * Math.tan(camber)) / Math.cos(pitch) + radius / 2)).land();
  for (let step = 0; step < 60; step++) hero.character.move(scene.toWorld(v(0.2, -skin)));
  const velocity = heading(between(30, 89) * DEGREE, scene.speed);
  for (let step = 1; step <= 12; step++) {
    const moved = hero.move(velocity);
    demand(hero.character.grounded, 'lost the ground', step);
    demand(step < 3 || moved.z > 0.9 * velocity.z * dt - skin / 10, 'held up', moved.z / (velocity.z * dt), step);
  }
}

/** Two walls meet. It slides into their corner, rests there, and walks out again. */
function corner(scene) {
  if (scene.flat) return;
  const { between, pick, radius, speed, skin, box } = scene;
  floor(scene);
  const half = between(10, 85) * DEGREE;
  const lean = pick([0, 0, between(-20, 20) * DEGREE]);
  // Walls that lean back so far make a gutter, and it may walk up that.
  if (Math.sin(half) < -Math.tan(lean) * Math.tan(scene.maxSlope + DEGREE)) return;
  for (const side of [-1, 1]) {
    const shape = { ...box(1, 20, 40), offset: v(0.5), rotation: turn(Z, lean) };
    scene.add({
      shape: { ...shape, offset: rotate(shape.rotation, v(0.5)) },
      rotation: turn(Y, side * (Math.PI / 2 - half)),
    });
  }
  scene.notes.push(`half ${half / DEGREE} lean ${lean / DEGREE}`);
  const cap = lean > 0 ? scene.height - radius : radius;
  const apex = -(radius / Math.cos(lean) + cap * Math.tan(lean)) / Math.sin(half);
  const bearing = between(-0.8, 0.8) * (Math.PI / 2 - half);
  const run = Math.min(speed / 4, 0.5) + 0.05;
  const hero = scene.hero(v(apex - run, 0.02)).land();
  const velocity = heading(bearing, speed);
  const steps = stepsFor(scene, run / Math.cos(half), speed * Math.cos(half + Math.abs(bearing))) + 5;
  for (let step = 0; step < steps; step++) hero.move(velocity);
  const miss = apart(level(hero.feet()), v(apex));
  demand(miss < (3 * skin) / Math.sin(half), 'short of the corner', miss);
  for (let step = 0; step < 10; step++) {
    const moved = norm(hero.move(velocity));
    demand(moved < skin / 2 && hero.character.grounded, 'restless', moved, step);
  }
  cross(scene, hero, v(-speed), 5);
}

/** A low ceiling does not matter while there is room under it: over a step, a ramp or a level floor. */
function tunnel(scene) {
  const { between, pick, radius, height, stepHeight, maxSlope, box } = scene;
  const rise = between(0.2, 0.95) * stepHeight;
  const line = [v(-FAR), v(), v(pick([0, rise / Math.tan(0.9 * maxSlope)]), rise), v(FAR, rise)];
  lay(scene, line);
  const room = between(0.02, 0.2);
  const start = pick([-FAR, between(-0.5, 0.5)]);
  scene.notes.push(`rise ${rise} over ${line[2].x}, room ${room} from ${start}`);
  scene.add({ shape: box(2 * FAR, 1, 2 * BREADTH), position: v(start + FAR, rise + height + room + 0.5) });
  thereAndBack(scene, line, -radius - 0.1, line[2].x + 0.1, scene.bearing(70), 1);
}

/** It runs and jumps at random among rocks. */
function clutter(scene) {
  const { between, pick, flat, random, radius, height, skin, dt } = scene;
  floor(scene);
  const makers = Object.values(randomShapes(flat ? 2 : 3, random).convex);
  const rocks = times(flat ? 6 : 16, () => {
    const rotation = turn(flat ? Z : v(between(-1, 1), between(-1, 1), between(-1, 1)), between(0, 6));
    const position = v(between(-3, 3), 2.5 * random() ** 3 - 0.3, flat ? 0 : between(-2, 2));
    const { offset, angle, rotation: _, ...shape } = pick(makers)();
    scene.add({ shape, position, rotation });
    return { position, ...oracle({ shape, position, rotation }) };
  });
  const hero = scene.hero(v(0, 5));
  const speed = Math.max(scene.speed, 1);
  let [velocity, still] = [v(), 0];
  for (let step = 0; step < 400; step++) {
    const from = hero.feet();
    if (step % 25 === 0) {
      const way = v(between(-2, 2) - from.x, 0, flat ? 0 : between(-2, 2) - from.z);
      velocity = scale(unit(way), pick([0, speed, speed, speed]));
    }
    const [stood, jump] = [hero.character.grounded, random() < 0.02 ? 5 : 0];
    const moved = hero.move(velocity, jump);
    const feet = hero.feet();
    demand(feet.y > 0, 'inside', feet.y, step);
    for (const rock of rocks.filter(({ position }) => apart(level(position), level(feet)) < 2))
      for (const share of [0, 0.5, 1]) {
        const gap = rock.distance(add(feet, v(0, radius + share * (height - 2 * radius)))) - radius;
        demand(gap > -1e-6, 'inside', gap, step);
      }
    const { grounded } = hero.character;
    // Coming down off a steep face may take it as far again as it walked.
    if (stood && grounded && !jump)
      demand(
        norm(level(moved)) < 2 * norm(velocity) * dt + 3 * skin,
        'hurried',
        norm(level(moved)),
        norm(velocity) * dt,
        step,
      );
    if (stood && moved.y <= 0 && norm(velocity) === 0) demand(grounded, 'slipped', moved.y, step);
    // What it came onto over level ground, it can leave the same way.
    if (
      stood &&
      grounded &&
      feet.y < 3 * skin &&
      from.y < 3 * skin &&
      apart(moved, scale(velocity, dt)) < skin / 10 &&
      norm(velocity) * dt < radius / 4
    ) {
      const { position } = hero.character;
      const back = scene.fromWorld(hero.character.move(scene.toWorld(scale(moved, -1))).moved);
      demand(norm(level(add(back, moved))) < 2 * skin, 'trapped', norm(add(back, moved)), step);
      hero.character.position = position;
    }
    still = !grounded && hero.falls() && norm(moved) < skin / 100 ? still + 1 : 0;
    demand(still < 12, 'hangs in the air', norm(velocity), step);
  }
}

/** Voxels are the boxes that they stand for: a walk at random among the one keeps to that among the other. */
function voxels(scene) {
  const { between, pick, flat, box, random, skin, stepHeight } = scene;
  const size = pick([0.9, 0.45]) * stepHeight;
  const [columns, rows, layers] = [12, 4, flat ? 1 : 12];
  const blocks = times(16, () => pick([1, 1, 2, 2, 3, 4]));
  const tall = (x, z) => blocks[Math.floor(x / 3) + 4 * Math.floor(z / 3)];
  const cells = times(
    columns * rows * layers,
    (i) => +(Math.floor(i / columns) % rows < tall(i % columns, Math.floor(i / columns / rows))),
  );
  const apartBy = 64;
  floor(scene);
  scene.add({ shape: { type: 'grid', size, columns, rows, ...(!flat && { layers }), cells } });
  for (const [i, count] of blocks.slice(0, flat ? 4 : 16).entries()) {
    const middle = v(3 * (i % 4) + 1.5, count / 2, flat ? 0 : 3 * Math.floor(i / 4) + 1.5);
    scene.add({ shape: box(3 * size, count * size, 3 * size), position: add(scale(middle, size), v(apartBy)) });
  }
  const start = v(between(0, 12) * size, 4 * size + 0.02, flat ? 0 : between(0, 12) * size);
  const [one, other] = [scene.hero(start).land(), scene.hero(add(start, v(apartBy))).land()];
  let velocity = v();
  for (let step = 0; step < 100; step++) {
    if (step % 20 === 0)
      velocity = scale(unit(level(sub(scale(v(random(), 0, +!flat * random()), 12 * size), one.feet()))), scene.speed);
    const gap = apart(one.move(velocity), other.move(velocity));
    demand(gap < 3 * skin, 'felt', gap, step);
    other.character.position = scene.toWorld(add(one.feet(), v(apartBy, scene.height / 2)));
  }
}

export const walks = { voxels, stairs, barrier, hills, gutter, bank, corner, tunnel, clutter };
