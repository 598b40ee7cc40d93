/**
 * A game in a closed room that mixes every feature at random. What it does in a frame follows from its seed, the frame and the
 * world's state alone, so that it can be played again from any snapshot.
 */
import { kit, seeded } from '../support/fixture.ts';
import { dice, ROOM, times } from './busy-shapes.ts';

const FEATURES = (
  'terrain movers joints characters vehicles water sensors oneWay conveyors fields filters fast compounds masses ' +
  'locks edits handlers uneven advance digging bouncy mishaps'
).split(' ');

const scatter = (seed, salt) => {
  const mixed = Math.imul(seed + 1, 0x9e3779b1) ^ Math.imul(salt + 7, 0x85ebca6b);
  return seeded(Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35));
};

export function busyGame(dimensions, seed, { without = [], frames = 90, peek = () => {} } = {}) {
  const { World, v, box } = kit(dimensions);
  let stream = scatter(seed, -1);
  const draw = dice(dimensions, () => stream());
  const { random, between, pick, maybe, vector, inSpace, turn, spin, solid, terrain } = draw;
  const share = pick([0.25, 0.4, 0.7]);
  const features = FEATURES.filter((name) => random() < share && !without.includes(name));
  const has = (name) => features.includes(name);
  const option = (name, chance, make) => maybe(has(name) ? chance : 0, make);
  const plus = (a, b, scale = 1) => v(a.x + scale * b.x, a.y + scale * b.y, a.z + scale * b.z);
  const place = (reach = ROOM - 1.5) => ({ ...vector(dimensions === 2 ? reach : reach / 2), y: between(-reach, 0) });
  const speed = () => (has('fast') ? pick([0, 3, 30, 200]) : pick([0, 3]));
  const isIndoors = ({ position }) => Object.values(position).every((at) => Math.abs(at) < ROOM - 1.2);
  const props = (world) => world.bodies.filter(({ name }) => !name);

  const surface = () => ({
    ...maybe(0.3, () => ({ friction: pick([0, 0.2, 1]), rollingResistance: pick([0, 0.05]) })),
    ...maybe(0.1, () => ({ staticFriction: 1.2 })),
    ...option('bouncy', 0.4, () => ({ restitution: pick([0.3, 0.8, 1]) })),
    ...option('conveyors', 0.3, () => ({ surfaceVelocity: vector(3) })),
  });
  const part = () => ({
    ...solid(between(0.2, 0.7)),
    offset: vector(0.3),
    ...turn(),
    ...option('sensors', 0.15, () => ({ sensor: true, detectSensors: random() < 0.5 })),
  });
  const shape = () => (has('compounds') && random() < 0.4 ? [solid(), ...times(pick([1, 3]), part)] : solid());
  const addProp = (world, fields) =>
    world.add({
      shape: shape(),
      position: place(),
      ...maybe(0.6, turn),
      velocity: vector(speed()),
      angularVelocity: spin(speed() / 3),
      bullet: random() < 0.15,
      ...surface(),
      ...option('masses', 0.4, () => ({ density: pick([0.02, 30, 500]) })),
      ...option('locks', 0.2, () => pick([{ lockRotation: true }, { lockPosition: { x: true } }])),
      ...fields,
    });
  const addScenery = (world, type) =>
    world.add({
      name: 'scenery',
      type,
      shape: pick([terrain, terrain, () => box(3, 0.2, 3), () => [terrain(), solid()], solid])(),
      position: place(type === 'static' ? ROOM - 1 : 2),
      ...maybe(0.4, () => turn(0.6)),
      ...surface(),
      ...option('oneWay', 0.5, () => ({ oneWay: v(0, 1) })),
    });
  const addZone = (world, fields) =>
    times(pick([1, 2, 3]), (i) =>
      world.add({
        name: 'zone',
        type: pick(['static', 'static', 'kinematic']),
        sensor: true,
        ...pick([
          () => ({ shape: box(8, 1, 8), position: v(0, i + 0.5 - ROOM) }),
          () => ({ shape: [solid(4), { ...solid(3), offset: vector(2) }], position: place(), ...turn() }),
          () => ({ shape: { type: 'plane', normal: v(0, 1) }, position: v(0, -3) }),
          () => ({ shape: fields.fluid ? solid(5) : terrain(), position: place() }),
        ])(),
        ...fields,
      }),
    );

  const spring = () => ({ frequency: pick([1, 5, 60]), dampingRatio: random() });
  const motor = () => ({ speed: between(-1, 1) * (2 + speed() / 5), maxForce: pick([1, 100]) });
  const drive = () => ({
    ...maybe(0.3, () => ({ motor: motor() })),
    ...maybe(0.3, () => ({ spring: spring() })),
    ...maybe(0.4, () => ({ limits: { min: -0.5, max: 0.5 } })),
  });
  function join(world, a, b) {
    const [anchor, axis] = [plus(b.position, vector(0.4)), vector(1)];
    const ends = { anchorA: a?.position ?? plus(anchor, v(0, 1)), anchorB: b.position };
    const names = dimensions === 2 ? ['x', 'y', 'about'] : ['x', 'y', 'z', 'aboutX', 'aboutY', 'aboutZ'];
    const fields = pick([
      () => ({ type: 'hinge', anchor, ...inSpace({ axis }), ...drive() }),
      () => ({ type: 'hinge', anchor, ...inSpace({ axis }), friction: 0.1 }),
      () => ({ type: 'slider', anchor, axis, ...drive() }),
      () => ({ type: 'distance', ...ends, ...pick([{}, { spring: spring() }, { limits: { max: 3 } }]) }),
      () => ({ type: 'weld', anchor, ...maybe(0.3, () => ({ spring: spring() })) }),
      () => ({ type: 'wheel', anchor, ...inSpace({ axle: v(0, 0, 1) }), ...drive() }),
      () => ({
        type: 'generic',
        anchor,
        axes: Object.fromEntries(names.map((k) => [k, pick(['locked', 'free', drive()])])),
      }),
      () =>
        a ? { type: 'pulley', ...ends, overA: vector(3), overB: vector(3) } : { type: 'drag', anchor, target: place() },
      ...(dimensions === 3 ? [() => ({ type: 'ball', anchor, ...maybe(0.5, () => ({ swing: 1 })) })] : []),
    ])();
    const breaks = maybe(0.15, () => ({ breakForce: pick([5, 500]) }));
    return world.addJoint({ ...fields, ...(a && { a }), b, ...breaks, ...maybe(0.2, () => ({ collide: true })) });
  }
  function addMachine(world) {
    const [start, velocity] = [place(3), vector(speed())];
    const links = times(pick([1, 2, 5]), (i) =>
      addProp(world, { position: plus(start, v(0.5 * i - 1)), ...maybe(0.8, () => ({ velocity })) }),
    );
    const joints = links.flatMap((b, i) => (i > 0 || random() < 0.5 ? [join(world, links[i - 1], b)] : []));
    const geared = joints.filter(({ type }) => type === 'hinge' || type === 'slider').slice(0, 2);
    if (geared.length === 2 && random() < 0.5) world.addJoint({ type: 'gear', joints: geared, ratio: between(0.5, 3) });
  }
  /** Most are put on something, so that they meet it. */
  const perch = (world) => {
    const under = pick(world.bodies.slice(1).filter(isIndoors));
    return under && random() < 0.7 ? plus(under.position, v(0, 1)) : place();
  };
  const addCharacter = (world) =>
    world.addCharacter({ name: 'hero', radius: 0.3, height: 1.2, position: perch(world), mass: pick([null, 1, 70]) });
  function addCar(world) {
    const corners = [-0.5, 0.5].flatMap((z) => [-0.4, 0.4].map((x) => v(x, -0.15, z)));
    if (dimensions === 2) return;
    const chassis = addProp(world, { shape: box(0.8, 0.25, 1.2), position: perch(world), ...turn(0.2) });
    world.addVehicle({ chassis, wheels: corners.map((position) => ({ position, radius: 0.2 })) });
  }
  function dig(world) {
    const level = pick(world.bodies.slice(1).filter(({ shapes }) => shapes[0]?.type === 'grid'));
    const index = () => Math.floor(random() * level.shapes[0].columns);
    if (level) times(4, () => level.setCell(v(index(), index() >> 1, index()), pick([0, 0, 2])));
  }

  function edit(world, body = pick(props(world))) {
    const [other, joint] = [pick(props(world)), pick(world.joints)];
    const scenery = pick(world.bodies.slice(1).filter(({ name }) => name || random() < 0.3)) ?? body;
    if (!body || body.removed || body.name) return;
    const isChassis = world.vehicles?.some(({ chassis }) => chassis === body);
    const isFree = !world.joints.some(({ a, b }) => a === body || b === body);
    const isDynamic = body.type === 'dynamic';
    pick([
      () => addProp(world),
      () => world.remove(body),
      () => world.remove(scenery),
      () => joint && world.remove(joint),
      () => has('joints') && addMachine(world),
      () => has('joints') && isDynamic && other !== body && join(world, other, body),
      () => has('terrain') && addScenery(world, 'static'),
      () => has('characters') && addCharacter(world),
      () => isIndoors(body) && Object.assign(body, { shape: shape() }),
      () => isIndoors(body) && Object.assign(body, { shape: [...body.shapes.slice(0, 2), part()] }),
      () => scenery.name === 'scenery' && Object.assign(scenery, pick([{ shape: terrain() }, { position: place(2) }])),
      () => scenery.name === 'scenery' && Object.assign(scenery, { type: pick(['static', 'kinematic']) }),
      () => scenery.name === 'scenery' && has('oneWay') && Object.assign(scenery, { oneWay: pick([null, v(0, 1)]) }),
      () => isFree && Object.assign(body, { position: place(), ...turn() }),
      () => isDynamic && Object.assign(body, { velocity: vector(speed()) }),
      () => isDynamic && body.applyImpulse(plus(v(), vector(speed()), body.mass), body.centerOfMass),
      () => isDynamic && body.applyForce(vector(30 * body.mass)),
      () => isChassis || Object.assign(body, { type: isDynamic ? 'static' : 'dynamic' }),
      () => Object.assign(scenery, { enabled: !scenery.enabled }),
      () => Object.assign(body, surface()),
      () => scenery !== body && body.ignore(scenery),
      () => Object.assign(world, pick([{ gravity: v(between(-3, 3), -9) }, { substeps: pick([2, 4, 6]) }])),
      () => has('mishaps') && scenery.type !== 'static' && Object.assign(scenery, { velocity: v(1e30) }),
      () => has('mishaps') && isDynamic && body.applyForce(v(1e30)),
      () => has('vehicles') && addCar(world),
      () => scenery.name === 'zone' && Object.assign(scenery, { fluid: null }),
      () => scenery.name === 'hero' && Object.assign(scenery, { position: place() }),
      () => pick(world.characters)?.resize({ height: between(0.7, 1.8) }),
    ])();
  }

  function control(world, dt) {
    for (const body of world.bodies) {
      if (body.type !== 'kinematic' || body.name === 'hero' || random() < 0.5) continue;
      const home = plus(plus(vector(0.5), v(0, -2)), body.position, -1);
      if (body.id % 2)
        body.moveTo({ position: plus(body.position, home, 3 * dt), ...maybe(dt > 0.01 ? 0.05 : 0, () => turn(0.3)) });
      else if (random() < 0.2) Object.assign(body, { velocity: home, angularVelocity: spin(pick([0, 2])) });
    }
    for (const hero of world.characters) hero.move(plus(v(), plus(vector(5), v(hero.body.id % 2 ? 3 : -3, -6)), dt));
    for (const { chassis, wheels } of world.vehicles ?? [])
      Object.assign(pick(wheels), pick([{ torque: between(-1, 2) * chassis.mass }, { steer: between(-0.5, 0.5) }]));
  }

  function hook(world) {
    if (has('fields'))
      world.addField(({ position, body, positionOf }) => {
        peek(world, 'field');
        return plus(v(), plus(position, positionOf(world.bodies.at(-1)), -0.5), -0.3 * body.mass);
      });
    if (has('filters'))
      world.addPairFilter((a, b) => {
        peek(world, 'filter');
        if (has('handlers') && !b.name && random() < 0.01) world.remove(b);
        return a.name === 'walls' || (a.id + b.id) % 4 > 0;
      });
    for (const name of ['impact', 'contactEnd', 'sensorEnter']) world.on(name, () => peek(world, 'handler'));
    if (has('handlers')) {
      for (const name of ['impact', 'contactBegin', 'contactEnd', 'sensorEnter', 'sensorExit', 'sleep', 'jointBreak'])
        world.on(name, ({ b, body }) => random() < 0.02 && edit(world, b ?? body));
      for (const name of ['beforeStep', 'afterStep']) world.on(name, () => random() < 0.05 && edit(world));
    }
    if (seed % 2) world.on('beforeStep', ({ dt }) => control(world, dt));
    return world;
  }

  function build(options) {
    stream = scatter(seed, -2);
    const world = new World({ sleep: random() < 0.8, ...options });
    const some = (name, most, add) => has(name) && times(Math.ceil(random() * most), () => add(world));
    world.add({ name: 'walls', type: 'static', shape: draw.walls() });
    some('terrain', 4, () => addScenery(world, 'static'));
    some('movers', 2, () => addScenery(world, 'kinematic'));
    some('water', 1, () => addZone(world, { fluid: { density: pick([0.5, 3]), flow: vector(pick([0, 2])) } }));
    some('sensors', 1, () => addZone(world, { detectSensors: random() < 0.5 }));
    times(pick([2, 5, 10]), () => addProp(world));
    some('joints', 3, addMachine);
    some('vehicles', 2, addCar);
    some('characters', 3, addCharacter);
    return hook(world);
  }

  /** `beforeSteps` is called after the frame's edits and before its steps. */
  function playFrame(world, frame, beforeSteps) {
    stream = scatter(seed, frame);
    const dt = has('uneven') ? pick([1 / 60, between(0.001, 0.04), between(0.001, 0.04), pick([1e-5, 0.1])]) : 1 / 60;
    if (seed % 2 === 0) control(world, dt);
    if (has('edits') && random() < 0.5) times(pick([1, 3]), () => edit(world));
    if (has('digging')) dig(world);
    beforeSteps?.();
    if (has('advance') && random() < 0.5) world.advance(between(0, 0.06));
    else world.step(dt);
  }

  return { features, frames, build, hook, playFrame };
}
