/** Seeded levels that have come to rest, and what a game then does to them. */
import { slab, solids } from '../shapes/catalogue.ts';
import { distance, kit, run, seeded } from '../support/fixture.ts';
import { times } from './algebra.ts';

export function dice(seed) {
  const random = seeded(Math.imul(seed + 1, 0x9e3779b1) ^ (seed << 13));
  const between = (low, high) => low + (high - low) * random();
  return {
    between,
    spread: (low, high) => low * (high / low) ** random(),
    pick: (items) => items[Math.floor(random() * items.length)],
  };
}

/** One thing at rest on, in or from a support, whose top is at y = 0. */
function level(dimensions, seed, options) {
  const { World, v, box, ball } = kit(dimensions);
  const { between, spread, pick } = dice(seed);
  const world = new World(options);
  const axis = dimensions === 3 && { axis: v(0, 0, 1) };
  const add = (definition) => world.add({ density: spread(200, 800), rollingResistance: 0.05, ...definition });
  const fixed = (definition) => world.add({ type: pick(['static', 'kinematic']), ...definition });
  const pile = (x, y = 0) =>
    times(pick([1, 2, 3]), (i) => i).map((i, _, { length }) =>
      add({
        shape: i === length - 1 ? pick(Object.values(solids(dimensions, 0.5))) : box(0.8, 0.5, 0.8),
        position: v(x, y + 0.25 + 0.5 * i),
        ...(i === length - 1 && { angularDamping: 2 }),
      }),
    );
  const hang = (definition, load = {}) => {
    const a = fixed({ shape: pick([ball(0.1), []]), position: v(0, 1) });
    const b = add({ shape: box(0.5), position: v(0, -1), linearDamping: 2, angularDamping: 2, ...load });
    const joint = definition(b);
    world.addJoint({ ...(joint.type !== 'drag' && { a }), b, ...joint });
    if (pick([true, false])) add({ shape: box(0.15), position: v(b.position.x, b.bounds.max.y + 0.075) });
  };
  const levels = {
    shelf: () => fixed({ shape: box(4, 0.4, 4), position: v(0, -0.2) }) && pile(-0.6) && pile(0.6),
    tiles: () => fixed({ shape: times(4, (i) => ({ ...box(1, 0.4, 4), offset: v(i - 1.5, -0.2) })) }) && pile(0.5),
    grid: () => fixed({ shape: slab(dimensions, 1, 4) }) && pile(between(-1, 1)),
    ledge: () => fixed({ shape: box(4, 0.1, 4), position: v(0, -0.05), oneWay: v(0, 1) }) && pile(0),
    table() {
      fixed({ shape: box(6, 0.4, 6), position: v(0, -1.4) });
      for (const x of [-1, 1]) add({ shape: box(0.5, 1, 1.5), position: v(x, -0.7) });
      add({ shape: box(3, 0.2, 1.5), position: v(0, -0.1) });
      pile(between(-0.5, 0.5));
    },
    pool() {
      fixed({ shape: box(8, 2, 8), position: v(0, -1), sensor: true, fluid: { density: 1000 } });
      fixed({ shape: box(8, 0.4, 8), position: v(0, -2.2) });
      add({ shape: box(0.5), position: v(2, -1.75), density: spread(1200, 3000) });
      add({ shape: box(2, 0.5, 2), position: v(-1, 0), density: 400 });
      if (pick([true, false])) add({ shape: box(0.4), position: v(-1, 0.45) });
    },
    rope: () => hang((b) => ({ type: 'distance', anchorA: v(0, 1), anchorB: b.position, limits: { max: 2 } })),
    spring: () =>
      hang((b) => ({ type: 'slider', anchor: b.position, axis: v(0, 1), spring: { frequency: 2, dampingRatio: 1 } })),
    lift: () =>
      hang((b) => ({ type: 'slider', anchor: b.position, axis: v(0, 1), motor: { speed: 0, maxForce: 40 * b.mass } })),
    flap: () =>
      hang(() => ({ type: 'hinge', anchor: v(0, 1), ...axis, limits: { min: 0, max: 1 } }), {
        shape: box(1.5, 0.2, 1),
        position: v(1, 1),
      }),
    weld: () => hang(() => ({ type: 'weld', anchor: v(0, 1) }), { position: v(1, 1) }),
    held: () => hang((b) => ({ type: 'drag', anchor: b.position })),
  };
  const name = pick(Object.keys(levels));
  levels[name]();
  return { world, name };
}

/** Makes one edit, the same for the same seed in worlds that are alike. Returns its name. */
export function edit(dimensions, world, seed) {
  const { v, box, ball, turned, spin } = kit(dimensions);
  const { between, spread, pick } = dice(seed ^ 0x5bd1e995);
  const [body, other, joint] = [pick(world.bodies), pick(world.bodies), pick(world.joints)];
  if (!body) return 'nothing';
  const { x, y, z } = body.position;
  const assign = (target, key, value) => [key, () => (target[key] = value)];
  const grid = body.shapes[0]?.type === 'grid';
  const cell = () => v(pick([1, 2]), pick([0, 1, 1]), pick([1, 2]));
  const edits = [
    ['remove', () => world.remove(body)],
    assign(body, 'position', v(x + between(-0.2, 0.2), y + (body.type === 'dynamic' ? 2 : -between(0.05, 1)), z)),
    assign(body, 'enabled', !body.enabled),
    assign(body, 'mask', body.mask ? 0 : 1),
    assign(body, 'category', body.category ? 0 : 1),
    assign(body, 'friction', pick([0, 1])),
    assign(body, 'surfaceVelocity', v(between(-2, 2))),
    assign(body, 'oneWay', v(0, -1)),
    assign(world, 'gravity', v(between(-10, 10), between(-15, 5))),
    ['field', () => world.addField(({ mass }) => v(8 * mass))],
    ['add', () => world.add({ shape: ball(0.2), position: v(x, 3, z), velocity: v(0, -15), density: 500 })],
    ['flood', () => world.add({ type: 'static', shape: box(30), sensor: true, fluid: { density: 2000 } })],
    !body.fluid && assign(body, 'sensor', !body.sensor),
    !grid && body.shapes.length > 0 && assign(body, 'type', pick(['static', 'kinematic', 'dynamic'])),
    body.shapes.length > 1 && ['cut', () => (body.shape = body.shapes.toSpliced(pick([0, 1]), 1))],
    !grid && assign(body, 'shape', box(0.2)),
    body !== other && ['ignore', () => body.ignore(other)],
    ...(grid ? times(6, () => ['dig', () => times(6, () => body.setCell(cell(), 0))]) : []),
    ...(body.type === 'static' ? [] : [assign(body, 'velocity', v(between(-2, 2), between(-2, 2)))]),
    ...(body.type === 'kinematic'
      ? [
          ['moveTo', () => body.moveTo({ position: v(x + 0.03, y + between(-0.05, 0.03), z) })],
          assign(body, 'angularVelocity', spin(between(-1, 1))),
        ]
      : []),
    ...(body.type === 'dynamic'
      ? [
          assign(body, 'mass', body.mass * spread(0.02, 50)),
          assign(body, 'gravityScale', between(-2, 3)),
          assign(body, 'acceleration', v(between(-15, 15), between(0, 15))),
          assign(body, 'localCenterOfMass', v(between(-0.6, 0.6))),
          assign(body, 'lockRotation', !body.lockRotation),
          assign(body, 'lockPosition', !body.lockPosition),
          ['blast', () => body.applyImpulse(v(body.mass * between(-3, 3), body.mass * 3), v(x + 0.05, y, z))],
        ]
      : [['tilt', () => Object.assign(body, { ...turned(between(-0.2, 0.2)), position: v(x, y - 0.6, z) })]]),
    ...(body.fluid
      ? times(3, () => [
          assign(body, 'fluid', null),
          assign(body, 'fluid', { density: spread(200, 5000) }),
          assign(body, 'fluid', { density: 1000, flow: v(between(-5, 5)) }),
          assign(body, 'position', v(x, y + between(-1.5, 1.5), z)),
          assign(body, 'shape', box(8, between(0.5, 4), 8)),
        ]).flat()
      : []),
    ...(joint ? [['unjoin', () => world.remove(joint)], assign(joint, 'breakForce', 1e-3)] : []),
    ...(joint?.type === 'drag' ? times(4, () => assign(joint, 'target', v(between(-1, 1), between(-2, 0)))) : []),
    ...(['hinge', 'slider', 'distance'].includes(joint?.type)
      ? times(2, () => [
          assign(joint, 'motor', pick([null, { speed: between(-1, 1), maxForce: 1e5 }])),
          assign(
            joint,
            'limits',
            pick([null, { max: joint.type === 'distance' ? between(1.5, 3) : between(-0.5, 0) }]),
          ),
          assign(joint, 'spring', pick([null, { frequency: 3, dampingRatio: 0.5, target: between(0.2, 1) }])),
        ]).flat()
      : []),
  ];
  const [name, make] = pick(edits.filter(Boolean));
  const label = `${name} of ${body.type} ${body.id}`;
  make();
  return label;
}

/** A new world of what another's bodies and joints say that they are. */
function rebuilt(dimensions, world, options) {
  const copy = new (kit(dimensions).World)({ ...options, gravity: world.gravity });
  const copies = new Map(world.bodies.map((body) => [body, copy.add(body.definition)]));
  for (const { definition, a, b } of world.joints)
    copy.addJoint({ ...definition, ...(a && { a: copies.get(a) }), b: copies.get(b) });
  return copy;
}

/** How two worlds part in the next third of a second: by over 2 cm and a fifth of the furthest that anything went. */
function parting(world, twin) {
  const start = twin.bodies.map((body) => body.centerOfMass);
  for (const each of [world, twin]) run(each, 1 / 3);
  const gone = Math.max(...twin.bodies.map((body, i) => distance(body.centerOfMass, start[i])));
  const gap = Math.max(...twin.bodies.map((body, i) => distance(body.centerOfMass, world.bodies[i].centerOfMass)));
  return gap > 0.02 + gone / 5 ? `is ${gap.toFixed(3)} m off in ${gone.toFixed(3)}` : null;
}

const FAMILIES = {
  sleep(dimensions, seed) {
    const { world, name } = level(dimensions, seed);
    run(world, 5);
    const twin = rebuilt(dimensions, world, { sleep: false });
    run(twin, 0.25);
    const [what] = [world, twin].map((each) => edit(dimensions, each, seed));
    const fault = parting(world, twin);
    return fault && `${name}, ${what}: ${fault}`;
  },

  afresh(dimensions, seed) {
    const { world, name } = level(dimensions, seed);
    const { pick } = dice(seed + 1e6);
    run(world, pick([0.2, 3]));
    const edits = [];
    for (let i = 0, count = pick([1, 2, 3]); i < count; i++) {
      if (i > 0) run(world, pick([0, 1 / 60, 0.1, 1.5]));
      edits.push(edit(dimensions, world, 4 * seed + i));
    }
    // A definition holds none of these.
    if (edits.some((what) => /field|ignore|moveTo/.test(what))) return null;
    const fault = parting(world, rebuilt(dimensions, world));
    return fault && `${name}, ${edits.join(', ')}: ${fault}`;
  },

  /** Balls strike the bricks of one body in the same step. A handler cuts out each brick that it is told of. */
  bricks(dimensions, seed) {
    const { v, box, ball, weightless } = kit(dimensions);
    const { between, pick } = dice(seed);
    const world = weightless();
    const sensor = pick([true, false, false]);
    const shape = times(8, (i) => ({ ...box(1), offset: v(i), name: `${i}` }));
    const wall = world.add({ type: 'static', shape, sensor });
    // One between two bricks strikes both.
    const places = times(8, (i) => i + pick([0, 0, 0.5])).filter((x) => x <= 7 && between(0, 1) < 0.6);
    for (const x of places) world.add({ shape: ball(0.2), position: v(x, 1), velocity: v(0, -5) });
    const [begins, ends] = sensor ? ['sensorEnter', 'sensorExit'] : ['contactBegin', 'contactEnd'];
    let [open, fault] = [0, null];
    world.on(begins, () => open++);
    world.on(ends, () => open--);
    world.on(sensor ? begins : pick([begins, 'impact']), ({ b, body = b, shapeA, sensorShape = shapeA }) => {
      const brick = wall.shapes[sensorShape];
      if (!(Math.abs(brick?.offset.x - body.position.x) < 0.6))
        fault ??= `the ball at ${body.position.x} strikes brick ${brick?.name}`;
      if (pick([true, false])) world.remove(body);
      wall.shape = wall.shapes.filter((each) => each !== brick);
    });
    run(world, 0.2);
    world.remove(wall);
    world.step();
    return fault ?? (open !== 0 ? `${open} contacts are left open` : null);
  },

  events(dimensions, seed) {
    const { v, box } = kit(dimensions);
    const { world, name } = level(dimensions, seed);
    const { between, pick } = dice(seed + 1e6);
    times(2, () =>
      world.add({
        type: pick(['static', 'kinematic']),
        shape: box(1.5),
        position: v(between(-1, 1), between(-1, 1)),
        sensor: true,
      }),
    );
    const [open, edits] = [new Map(), []];
    let fault = null;
    const change = () => edits.length < 12 && edits.push(edit(dimensions, world, 16 * seed + edits.length));
    const note = (key, by) => {
      open.set(key, (open.get(key) ?? 0) + by);
      if (open.get(key) < 0) fault ??= `${key} ends before it begins`;
      if (between(0, 1) < 0.3) change();
    };
    // They are counted by bodies, since a shape's index changes when one before it is cut out.
    const contact = ({ a, b }) => `the contact of ${a.id} and ${b.id}`;
    const overlap = ({ sensor, body }) => `the stay of ${body.id} in ${sensor.id}`;
    world.on('contactBegin', (event) => note(contact(event), 1));
    world.on('contactEnd', (event) => note(contact(event), -1));
    world.on('sensorEnter', (event) => note(overlap(event), 1));
    world.on('sensorExit', (event) => note(overlap(event), -1));
    run(world, 2, () => between(0, 1) < 0.06 && change());
    const made = edits.join(', ');
    edits.length = 12;
    world.step();
    const stays = (map) => [...map].filter(([key, count]) => count > 0 && key.includes('stay')).length;
    const [twin, found] = [rebuilt(dimensions, world), new Map()];
    twin.on('sensorEnter', (event) => found.set(overlap(event), 1));
    twin.step(1e-6);
    if (!/ignore/.test(made) && stays(open) !== stays(found))
      fault ??= `${stays(open)} are in sensors, not ${stays(found)}`;
    for (const body of [...world.bodies]) world.remove(body);
    world.step();
    for (const [key, count] of open) if (count !== 0) fault ??= `${key} never ends`;
    return fault && `${name}, ${made}: ${fault}`;
  },
};

export function faultIn(family, dimensions, seed) {
  const fault = FAMILIES[family](dimensions, seed);
  return fault && `seed ${seed}: ${fault}`;
}
