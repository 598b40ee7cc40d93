/** Closed loops, limits, motors and wheels. */
import { along, between, rotate, times, turn, v, X, Y, Z, ZERO } from '../algebra.ts';
import { APART, G } from '../draft.ts';

/** A four-bar, a slider and crank, or a row of parallelograms, let go in a plane that may lean. */
export function linkages(s) {
  const [size, ratio, kind, bays] = [s.size(), s.ratio(), s.pick('four-bar', 'slider', 'parallel'), s.count(1, 4)];
  const lean = turn(X, s.deep(s.pick(0, s.within(1))));
  const [axis, thickness, shape] = [rotate(lean, Z), size * s.spread(0.03, 0.15), s.barKind()];
  const at = (x, y) => rotate(lean, v(x * size, y * size));
  const bar = (from, to) => s.link(from, to, { thickness, kind: shape, mass: s.spread(1, ratio), ...APART });
  const pin = (a, b, anchor) => s.hinge(a, b, anchor, { axis });
  // Parallelograms start below the level, where their bars would be in line and mechanics would not say how they go on.
  const angle = kind === 'parallel' ? s.range(-1.2, -0.3) : s.range(-0.5, 1.4);
  const [x, y] = [Math.cos(angle), Math.sin(angle)];
  let last = bar(ZERO, at(x, y));
  pin(null, last, ZERO);
  if (kind === 'slider') {
    const end = at(s.range(2.5, 4), 0);
    const [rod, piston] = [
      bar(at(x, y), end),
      s.body({ shape: s.lump(size), position: end, mass: s.spread(1, ratio), ...APART }),
    ];
    pin(last, rod, at(x, y));
    pin(rod, piston, end);
    s.joint('slider', null, piston, { anchor: end, axis: X });
    return { seconds: 10 };
  }
  for (let bay = 1; bay <= (kind === 'parallel' ? bays : 1); bay++) {
    const from = at(x + 2 * (bay - 1), y);
    const [top, foot] =
      kind === 'parallel' ? [at(x + 2 * bay, y), at(2 * bay, 0)] : [at(s.range(2.6, 3.4), s.range(2.2, 2.8)), at(3, 0)];
    const [coupler, rocker] = [bar(from, top), bar(foot, top)];
    pin(last, coupler, from);
    pin(coupler, rocker, top);
    pin(null, rocker, foot);
    last = rocker;
  }
  return { seconds: 10 };
}

/** A tree of any shapes on any joints falls into its limits. */
export function trees(s) {
  const [size, count, ratio] = [s.size(), s.count(1, 7), s.ratio()];
  for (let i = 0; i < count; i++) {
    const a = i === 0 ? null : s.whole(Math.max(0, i - 2), i - 1);
    const [from, direction] = [s.bodies[a]?.position ?? ZERO, s.direction()];
    const [anchor, position] = [along(from, direction, size / 2), along(from, direction, size)];
    const shape = s.chance() ? s.lump(size) : s.bar(size, size * s.range(0.05, 0.3));
    const b = s.body({ shape, position, rotation: s.rotation(), mass: s.spread(1, ratio), ...APART });
    const limits = (most) => ({ min: -most * s.random(), max: most * s.random() });
    const type = s.pick('hinge', 'hinge', 'ball', 'slider', 'weld', 'rope');
    if (type === 'weld') s.joint(type, a, b, { anchor });
    else if (type === 'rope') s.rope(a, b, from, anchor, s.range(1, 2));
    else if (type === 'slider') s.joint(type, a, b, { anchor, axis: s.direction(), limits: limits(size) });
    else if (type === 'hinge' || s.flat) s.hinge(a, b, anchor, { axis: s.axis(), limits: limits(1.5) });
    else s.joint(type, a, b, { anchor, swing: s.range(0.2, 1.4), ...(s.chance() && { twist: limits(1) }) });
  }
  return {};
}

/** Bodies are joined at random, with loops and several holds, so that some joints are redundant. */
export function frames(s) {
  const [size, count, ratio, loops] = [s.size(), s.count(2, 9), s.ratio(), s.whole(1, 3)];
  const types = s.pick(['ball'], ['distance'], ['weld'], ['hinge', 'ball', 'weld', 'distance']);
  const join = (a, b) => {
    const [type, to] = [s.pick(...types), s.bodies[b].position];
    const from = s.bodies[a]?.position ?? along(to, s.direction(), size);
    if (type === 'distance') s.rod(a, b, from, to);
    else s.joint(type, a, b, { anchor: between(from, to), ...(type === 'hinge' && { axis: s.axis() }) });
  };
  for (let i = 0; i < count; i++) {
    const a = i === 0 ? null : s.whole(Math.max(0, i - 2), i - 1);
    const position = along(s.bodies[a]?.position ?? ZERO, s.direction(), size * s.range(0.7, 1.5));
    join(a, s.body({ shape: s.lump(size), position, rotation: s.rotation(), mass: s.spread(1, ratio), ...APART }));
  }
  for (let i = 0; i < loops; i++) {
    const b = s.whole(1, count - 1);
    join(b < 2 || s.chance(0.3) ? null : s.whole(0, b - 2), b);
  }
  return {};
}

/** A car on sprung or rigid wheels is dropped, and coasts, brakes or drives over bumps. */
export function cars(s) {
  const [size, mass, mode] = [s.pick(4, s.spread(0.05, 10)), s.spread(4, 1000), s.pick('coast', 'brake', 'drive')];
  const [radius, sprung, round, pace] = [0.1 * size, s.chance(0.8), s.chance(0.3), Math.sqrt(G * size)];
  const hub = radius + size * s.range(0.01, 0.2);
  const chassis = s.body({ shape: s.box(size, 0.15 * size, 0.4 * size), position: v(0, hub + 0.1 * size), mass });
  const places = [-0.35, 0.35].flatMap((x) => (s.flat ? [0] : [-0.3, 0.3]).map((z) => v(x * size, hub, z * size)));
  const share = mass / places.length;
  const stiffness = (share * G) / (size * s.range(0.005, 0.03));
  const ride = sprung && {
    spring: { stiffness, damping: s.range(0.2, 1) * 2 * Math.sqrt(stiffness * share) },
    limits: { min: -0.05 * size, max: 0.05 * size },
  };
  const torque = (share + 1) * G * radius;
  const motor = { brake: { speed: 0, maxForce: torque / 2 }, drive: { speed: -pace / radius, maxForce: torque / 4 } }[
    mode
  ];
  for (const anchor of places) {
    const wheel = s.body({
      shape: round ? s.ball(radius) : s.wheel(radius, 0.6 * radius),
      position: anchor,
      mass: 1,
      friction: 0.9,
    });
    s.joint('wheel', chassis, wheel, { anchor, axis: Y, axle: Z, ...ride, motor });
  }
  s.launch([...s.bodies.keys()], v(pace * s.range(0, 1.5), 0, s.deep(pace * s.within(0.1))));
  s.ground({ friction: 0.9 });
  for (let i = mode === 'brake' ? 0 : s.whole(0, 3); i > 0; i--) {
    s.fixed(s.box(0.2 * size, radius * s.range(0.1, 0.6), 4 * size), v(2 * i * size));
  }
  return mode === 'brake' ? { seconds: 15, rests: true } : {};
}

/** A chassis on cast wheels is dropped, and coasts over kerbs and loose boards or brakes. In 2D its wheels are bodies. */
export function vehicles(s) {
  if (s.flat) return cars(s);
  const [size, mass, braked, axles] = [s.pick(4, s.spread(0.4, 10)), s.spread(4, 4000), s.chance(0.4), s.count(2, 4)];
  const [radius, pace] = [size * s.range(0.07, 0.12), Math.sqrt(G * size)];
  const chassis = s.body({
    shape: s.box(0.5 * size, 0.12 * size, size),
    position: v(0, size * s.range(0.3, 0.6)),
    rotation: s.rotation(0.15),
    velocity: v(pace * s.within(0.2), 0, -pace * s.range(0, 2)),
    mass,
  });
  const ride = { travel: 0.075 * size, frequency: s.range(2.4, 4) / Math.sqrt(size), dampingRatio: s.range(0.2, 1) };
  const steer = s.pick(0, s.within(0.3));
  const wheels = times(2 * axles, (i) => ({
    position: v((i % 2 ? 0.2 : -0.2) * size, -0.08 * size, size * (0.7 * ((i >> 1) / (axles - 1)) - 0.35)),
    radius,
    ...ride,
    spin: 0,
    steer: i < 2 ? steer : 0,
    brake: braked ? (mass * G * radius) / axles : 0,
  }));
  s.vehicles.push({ chassis, wheels });
  s.ground({ friction: s.range(0.5, 1) });
  for (let i = s.whole(0, 3); i > 0; i--) {
    const height = radius * s.range(0.1, 0.6);
    const board = { shape: s.box(2 * size, height, 0.3 * size), position: v(0, height / 2, -1.5 * i * size) };
    s.body(s.chance() ? { ...board, type: 'static' } : { ...board, mass: mass * s.spread(0.01, 1) });
  }
  return { stores: true, ...(braked && { seconds: 20, rests: true }) };
}

/** A train of gears with weights off their centres, some on a swinging arm and some driving racks, is let go. */
export function gearTrains(s) {
  const [size, count, ratio, axis] = [s.size(), s.count(2, 6), s.ratio(), s.axis()];
  const arm = s.chance()
    ? s.link(ZERO, v(count * size), { thickness: size / 5, mass: s.spread(1, ratio), ...APART })
    : null;
  if (arm !== null) s.hinge(null, arm, ZERO, { axis });
  let last = null;
  for (let i = 0; i < count; i++) {
    const [anchor, a, slides] = [v((i + 1) * size), s.pick(arm, arm, null), s.chance(0.2)];
    const position = along(anchor, s.direction(), size * s.range(0, 0.3));
    const b = s.body({ shape: s.lump(size), position, mass: s.spread(1, ratio), ...APART });
    const limits = { min: -size, max: size };
    const joint = slides
      ? s.joint('slider', a, b, { anchor, axis: s.direction(), limits })
      : s.hinge(a, b, anchor, { axis: s.axis() });
    const lever = slides ? size : 1;
    if (last)
      s.joints.push({
        type: 'gear',
        joints: [last.joint, joint],
        ratio: (s.pick(-1, 1) * s.spread(0.3, 3) * last.lever) / lever,
      });
    last = { joint, lever };
  }
  return {};
}

/** Loads on ropes over pulleys swing, sink to the floor, and go slack. None is lifted as far as its pulley. */
export function hoists(s) {
  const [size, count, ratio] = [s.size(), s.count(2, 4), s.ratio()];
  s.ground();
  const places = times(count, (i) => v(4 * size * i, size * s.range(1, 3), s.deep(size * s.within(1))));
  const loads = places.map((position) =>
    s.body({ shape: s.lump(size), position, rotation: s.rotation(), mass: s.spread(1, ratio) }),
  );
  const [end, over] = [
    (i) => along(places[i], s.direction(), 0.3 * size),
    (i) => v(places[i].x + size * s.within(2), 25 * size),
  ];
  for (let i = 1; i < count; i++)
    s.joint('pulley', loads[i - 1], loads[i], {
      anchorA: end(i - 1),
      anchorB: end(i),
      overA: over(i - 1),
      overB: over(i),
      ratio: s.pick(1, 1, 2),
    });
  return {};
}

/** A tree of bodies on generic joints, and on balls and welds with springs. */
export function rigs(s) {
  const [size, count, ratio] = [s.size(), s.count(1, 5), s.ratio()];
  const [slides, turns] = s.flat
    ? [['x', 'y'], ['about']]
    : [
        ['x', 'y', 'z'],
        ['aboutX', 'aboutY', 'aboutZ'],
      ];
  const limited = (most) => ({ limits: { min: -most * s.random(), max: most * s.random() } });
  const sprung = s.chance();
  for (let i = 0; i < count; i++) {
    const a = i === 0 ? null : s.whole(Math.max(0, i - 2), i - 1);
    const [from, direction] = [s.bodies[a]?.position ?? ZERO, s.direction()];
    const [anchor, position] = [along(from, direction, size / 2), along(from, direction, size)];
    const b = s.body({ shape: s.lump(size), position, rotation: s.rotation(), mass: s.spread(1, ratio), ...APART });
    const axes = Object.fromEntries([
      ...slides.map((name) => [name, s.pick('locked', 'locked', limited(size))]),
      ...turns.map((name) => [name, s.pick('locked', 'free', limited(1.2))]),
    ]);
    const spring = {
      frequency: s.spread(1, 100) / Math.sqrt(size),
      dampingRatio: s.random(),
      maxForce: s.pick(null, G * size * s.spread(1, 10 * ratio)),
    };
    if (sprung && s.chance()) s.joint(s.flat ? 'weld' : s.pick('weld', 'ball'), a, b, { anchor, spring });
    else s.joint('generic', a, b, { anchor, axis: s.direction(), axes });
  }
  return { stores: sprung };
}
