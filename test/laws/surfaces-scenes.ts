/** Seeded trials on one flat surface, cut up in every way. Each is held to the same trial on a plane. */
import { quat } from '../../src/3d.ts';
import { grid, slab, solids } from '../shapes/catalogue.ts';
import { distance, G, kit, run, seeded, size } from '../support/fixture.ts';

/** Cells from the middle of a surface to its rim. */
const CELLS = 7;
const range = (count) => Array.from({ length: count }, (_, i) => i);

/** For each way to cut up the surface y = 0, its static bodies. */
export function cuts(dimensions, cell, cells = CELLS) {
  const { v, box } = kit(dimensions);
  const width = 2 * cells * cell;
  const middles = range(2 * cells).map((i) => (i + 0.5 - cells) * cell);
  const tiles = middles.flatMap((x) => (dimensions === 2 ? [0] : middles).map((z) => v(x, -cell / 2, z)));
  const line = range(2 * cells + 1).map((i) => v((i - cells) * cell));
  const shared = {
    plane: [{ shape: { type: 'plane', normal: v(0, 1) } }],
    box: [{ shape: box(width, cell, width), position: v(0, -cell / 2) }],
    grid: [{ shape: slab(dimensions, cell, 2 * cells) }],
    bodies: tiles.map((position) => ({ shape: box(cell), position })),
    shapes: [{ shape: tiles.map((offset) => ({ ...box(cell), offset })) }],
  };
  if (dimensions === 2) {
    const teeth = line.map(({ x }, i) => v(-x, i % 2 ? -cell / 2 : -cell));
    return {
      ...shared,
      chain: [{ shape: { type: 'chain', points: line } }],
      segments: line.slice(1).map((to, i) => ({ shape: { type: 'segment', from: line[i], to } })),
      polygon: [{ shape: { type: 'polygon', points: [...line, ...teeth] } }],
    };
  }
  const field = (count) => ({
    type: 'heightfield',
    heights: new Float32Array((count + 1) ** 2),
    columns: count + 1,
    rows: count + 1,
    width: count * cell,
    depth: count * cell,
  });
  const quarters = range(4).map((i) => v((i & 1 ? width : -width) / 4, 0, (i & 2 ? width : -width) / 4));
  return {
    ...shared,
    mesh: [{ shape: grid(2 * cells, cell) }],
    heightfield: [{ shape: field(2 * cells) }],
    chunks: quarters.map((position) => ({ shape: field(cells), position })),
  };
}

/** The choices that all families share. Vectors are given in the surface's frame, which `lean` turns about z. */
function stage(dimensions, seed) {
  const { World, v, turned } = kit(dimensions);
  const random = seeded(Math.imul(seed, 0x9e3779b1) ^ (seed << 13));
  const between = (low, high) => low + (high - low) * random();
  const pick = (items) => items[Math.floor(random() * items.length)];
  const meter = pick([1, 1, 64, 0.1]);
  const scale = meter * pick([0.2, 0.5, 1, 2]);
  const cell = scale * pick([0.5, 1, 1, 2, between(0.5, 3)]);
  const lean = pick([0, 0, Math.PI / 2, between(-3, 3)]);
  const [name, shape] = pick(Object.entries(solids(dimensions, scale)));
  const cut = pick(Object.keys(cuts(dimensions, cell, 1)).slice(1));
  const [cosine, sine] = [Math.cos(lean), Math.sin(lean)];
  const at = (x = 0, y = 0, z = 0) => v(cosine * x - sine * y, sine * x + cosine * y, z);
  // Games put things on the grid, so that edges meet edges.
  const spot = () => pick([0, scale / 2, cell / 2, between(-1, 1) * cell, between(-1, 1) * cell]);
  const bearing = dimensions === 2 ? pick([0, Math.PI]) : pick([0, Math.PI / 2, Math.PI / 4, between(0, 7)]);
  const rollers = [kit(dimensions).ball(scale / 2)];
  const rotation = quat.fromAxisAngle({ x: Math.cos(bearing), y: 0, z: Math.sin(bearing) }, Math.PI / 2);
  if (dimensions === 3)
    for (const type of ['capsule', 'cylinder'])
      rollers.push({ type, radius: scale / 2, height: 1.5 * scale, rotation });
  return {
    rollers,
    ...{ between, pick, meter, scale, cell, name, shape, cut, at },
    label: `${name} on ${cut}`,
    start: [spot(), dimensions === 2 ? 0 : spot()],
    along: (speed, up = 0) => at(speed * Math.cos(bearing), up, speed * Math.sin(bearing)),
    /** The spin of what rolls along at this many radii a second. */
    rolling: (rate) =>
      dimensions === 2 ? -rate * Math.cos(bearing) : at(rate * Math.sin(bearing), 0, -rate * Math.cos(bearing)),
    upright(yaw) {
      if (dimensions === 2) return turned(lean);
      return { rotation: quat.multiply(turned(lean).rotation, quat.fromAxisAngle(v(0, 1), yaw)) };
    },
    build(which, gravity, surface) {
      const world = new World({ gravity, unitsPerMeter: meter, sleep: false });
      for (const { shape, position: { x, y, z } = v() } of cuts(dimensions, cell)[which])
        world.add({ type: 'static', shape, position: at(x, y, z), ...turned(lean), ...surface });
      return world;
    },
  };
}

/** Plays a trial on the plane and on the cut surface, and names the first thing in which they differ. */
function compare(scene, { gravity, body: fields, surface, seconds, speed, beforeStep }) {
  const { scale, cut, shape } = scene;
  const [plane, other] = ['plane', cut].map((which) => {
    const world = scene.build(which, gravity, surface);
    const body = world.add({ shape, ...surface, ...fields });
    const played = { path: [], impacts: [], contactBegin: 0, contactEnd: 0 };
    world.on('impact', (impact) => played.impacts.push(impact));
    for (const name of ['contactBegin', 'contactEnd']) world.on(name, () => played[name]++);
    world.on('beforeStep', () => beforeStep?.(body));
    run(world, seconds, () => played.path.push({ position: body.position, velocity: body.velocity, ...turnOf(body) }));
    return played;
  });
  const worst = (measure) => Math.max(...plane.path.map((own, step) => measure(own, other.path[step])));
  const drift = worst((a, b) => distance(a.position, b.position)) / (scale + speed * seconds);
  if (!(drift < 0.01)) return `path: ${drift}`;
  const turn = worst((a, b) => 2 * Math.hypot(...a.turn.map((x, k) => x - b.turn[k])));
  if (scene.name !== 'ball' && !(turn < 0.02)) return `turn: ${turn}`;
  // A landing may fall a step sooner or later.
  const strays = other.path.map(({ velocity }, step) =>
    Math.min(...plane.path.slice(Math.max(step - 1, 0), step + 2).map((own) => distance(own.velocity, velocity))),
  );
  const jolt = Math.max(...strays) / (speed + Math.sqrt(size(gravity) * scale));
  if (!(jolt < 0.02)) return `velocity: ${jolt}`;
  if (other.impacts.length !== plane.impacts.length)
    return `impacts: ${other.impacts.length}, not ${plane.impacts.length}`;
  const [first, own] = [plane.impacts[0], other.impacts[0]];
  if (first && !(Math.abs(own.speed / first.speed - 1) < 0.02)) return `impact speed: ${own.speed / first.speed}`;
  if (first && !(Math.abs(own.impulse / first.impulse - 1) < 0.1)) return `impulse: ${own.impulse / first.impulse}`;
  // Contacts are announced for each pair of shapes.
  const oneShape = ['box', 'grid', 'chain', 'polygon', 'mesh', 'heightfield'].includes(cut);
  if (oneShape && (other.contactBegin !== plane.contactBegin || other.contactEnd !== plane.contactEnd))
    return `contacts: ${other.contactBegin} begin and ${other.contactEnd} end, not ${plane.contactBegin} and ${plane.contactEnd}`;
  return null;
}

function turnOf({ angle, rotation }) {
  return { turn: angle === undefined ? Object.values(rotation) : [Math.cos(angle / 2), Math.sin(angle / 2)] };
}

/** Where the body starts, this high over the surface, and for how long it may go at a speed and stay on it. */
function setOut({ at, start: [x, z], scale, cell, name, upright, pick, between }, height, speed) {
  const pose = { position: at(x, scale / 2 + height, z), ...upright(pick([0, between(0, 7)])) };
  // A capsule would fall over, at a moment that rounding chooses.
  return { pose: { ...pose, lockRotation: name === 'capsule' }, longest: ((CELLS - 1) * cell - 1.3 * scale) / speed };
}

function landing(scene, restitution) {
  const { at, along, meter, scale, between, pick } = scene;
  const height = scale * between(0.2, 3);
  const fall = Math.sqrt((2 * height) / (G * meter));
  const sideways = pick([0, 0.5, 1]) * scale;
  const { pose, longest } = setOut(scene, height, sideways);
  return compare(scene, {
    gravity: at(0, -G * meter),
    body: { ...pose, velocity: along(sideways) },
    surface: { restitution, friction: pick([0, 0.3]) },
    seconds: Math.min(fall * (1 + (restitution ? 1.5 * restitution : 1)), longest),
    speed: G * meter * fall,
  });
}

export const FAMILIES = {
  land: (scene) => landing(scene, 0),
  bounce: (scene) => landing(scene, scene.between(0.3, 0.9)),
  slide(scene) {
    const { at, along, meter, pick } = scene;
    const speed = meter * pick([0.3, 1, 3, 10]);
    const { pose, longest } = setOut(scene, 0, speed);
    const [body, surface] = [{ ...pose, velocity: along(speed) }, { friction: pick([0, 0.2]) }];
    return compare(scene, { gravity: at(0, -G * meter), body, surface, seconds: Math.min(longest, 1.5), speed });
  },
  roll(scene) {
    const { at, along, rolling, meter, scale, pick } = scene;
    const ball = { ...scene, name: 'ball', shape: pick(scene.rollers) };
    const speed = meter * pick([0.3, 1, 5, 25]);
    const { pose, longest } = setOut(ball, 0, speed);
    const body = {
      ...pose,
      ...scene.upright(0),
      velocity: along(speed),
      angularVelocity: rolling((2 * speed) / scale),
    };
    const surface = { restitution: pick([0, 0.8]) };
    return compare(ball, { gravity: at(0, -G * meter), body, surface, seconds: Math.min(longest, 1.5), speed });
  },
  /** As in a platform game: it jumps along a wall, and its velocity into the wall is set again in each step. */
  wall(scene) {
    const { at, along, meter, between } = scene;
    const [speed, push, up] = [meter * between(2, 11), meter * between(0.3, 3), at(0, 1)];
    const { pose, longest } = setOut(scene, 0, speed);
    const beforeStep = (body) => {
      const { velocity } = body;
      const change = -push - velocity.x * up.x - velocity.y * up.y;
      body.velocity = { ...velocity, x: velocity.x + change * up.x, y: velocity.y + change * up.y };
    };
    const body = { ...pose, velocity: along(speed), lockRotation: true };
    const seconds = Math.min(longest, speed / (G * meter));
    return compare(scene, { gravity: along(-G * meter), body, surface: { friction: 0 }, seconds, speed, beforeStep });
  },
  cast(scene) {
    const { at, along, cut, scale, cell, name, shape, between, pick } = scene;
    const [height, descent] = pick([
      [0, 0],
      [0, 0],
      [0, -0.3],
      [0, 0.5],
      [scale * between(0, 1), between(0.5, 3)],
    ]);
    const { lockRotation: _, ...pose } = setOut(scene, height, 1).pose;
    const query = { shape: name === 'arch' ? kit(2).box(scale) : shape, ...pose, maxDistance: 3 * cell };
    const hit = scene.build(cut, at()).castShape({ ...query, direction: along(1, -descent) });
    const expected = descent > 0 ? (height * Math.hypot(1, descent)) / descent : Number.POSITIVE_INFINITY;
    if (!hit) return expected < 3 * cell ? 'missed' : null;
    if (!(Math.abs(hit.distance - expected) < 1e-5 * scale)) return `hit: at ${hit.distance}, not ${expected}`;
    return distance(hit.normal, at(0, 1)) < 1e-3 ? null : `normal: ${JSON.stringify(hit.normal)}`;
  },
};

/** What is wrong in one trial, or null. */
export function faultIn(family, dimensions, seed) {
  const scene = stage(dimensions, seed);
  const fault = FAMILIES[family](scene, dimensions);
  return fault && `${fault} (seed ${seed}, ${scene.label})`;
}
