/** Seeded things in water, held to hydrostatics. */
import { distance, G, kit, run, size, totalEnergy } from '../support/fixture.ts';
import { angleBetween, DEGREE, invert, rotate, rotationOf, sum, times, turn, v as xyz, Y } from './algebra.ts';
import { stage, WATER } from './water-stage.ts';

const label = ({ shapes, density }, length) =>
  `${shapes.length} ${shapes[0].type} of ${length.toPrecision(2)} m at ${density.toFixed(0)}`;

const FAMILIES = {
  /** Dropped in, or let go under water. */
  lone(dimensions, seed, options) {
    const { v } = kit(dimensions);
    const { world, length, sea, shape, pose, between, spread, settle } = stage(dimensions, seed, options);
    sea();
    const body = world.add({
      shape: shape(),
      ...pose(),
      position: v(0, length * between(-2, 3)),
      density: spread(10, 950),
    });
    return [label(body, length), settle()];
  },

  undamped(dimensions, seed, options) {
    const { v } = kit(dimensions);
    const { world, length, sea, shape, pose, between, spread, pick, energy, mass } = stage(dimensions, seed, options);
    const { fluid } = sea({ drag: pick([0, 0.1, 0.5]) });
    const body = world.add({
      shape: shape(),
      ...pose(),
      position: v(0, length * between(0, 3)),
      density: spread(10, 950),
    });
    const start = energy();
    let most = start;
    run(world, 6, () => (most = Math.max(most, totalEnergy(world))));
    const gain = (most - start) / (mass() * G * length + Math.abs(start));
    return [`${label(body, length)}, drag ${fluid.drag}`, gain > 0.1 && `gains ${gain.toFixed(2)} of its energy`];
  },

  /** It sleeps where it would have come to rest, also if it is set down all but upright. */
  rest(dimensions, seed, options) {
    const [slept, kept] = [true, false].map((sleep) => {
      const { world, length, sea, shape, pose, between, spread, pick } = stage(dimensions, seed, { ...options, sleep });
      sea();
      const tilt = between(1, 5) * DEGREE;
      const start = pick([
        pose(),
        dimensions === 2 ? { angle: tilt } : { rotation: turn(xyz(1, 0, between(0.5, 2)), tilt) },
      ]);
      const body = world.add({ shape: shape(), ...start, density: spread(50, 950) });
      for (let step = 0; step < 3600 && !body.sleeping; step++) world.step();
      const up = rotate(invert(rotationOf(body)), Y);
      // A round shape has no side on which it would rather lie.
      const seen = { box: up, circle: Y, sphere: Y }[body.shape.type] ?? xyz(Math.hypot(up.x, up.z), up.y);
      return { up: seen, label: label(body, length) };
    });
    const off = angleBetween(slept.up, kept.up) / DEGREE;
    return [slept.label, off > 2 && `sleeps ${off.toFixed(0)}° from its rest`];
  },

  /** Water that is cut into tiles carries a body as one pool does. */
  tiles(dimensions, seed, options) {
    const { v, box } = kit(dimensions);
    const [cut, whole] = [true, false].map((tiled) => {
      const { world, length, shape, pose, between, spread } = stage(dimensions, seed, options);
      const [tile, fluid] = [length * spread(0.7, 3), { density: WATER }];
      // In 2D also a concave lake, which the engine cuts up. Its bays are out of the body's way.
      const bay = (x, y) => v(4 * tile * x, 4 * tile * y);
      const shore = [
        bay(1, 1),
        bay(-1, 1),
        bay(-0.9, between(0, 0.9)),
        bay(-1, -1),
        bay(1, -1),
        bay(0.9, between(0, 0.9)),
      ];
      const lake = dimensions === 2 && seed % 2 === 1 && { type: 'polygon', points: shore };
      const pieces =
        lake ||
        times(64, (i) => ({
          ...box(tile, tile, 8 * tile),
          offset: v(tile * ((i % 8) - 3.5), tile * ((i >> 3) - 3.5)),
        }));
      world.add({
        type: 'static',
        shape: tiled ? pieces : box(8 * tile),
        position: v(0, -4 * tile),
        sensor: true,
        fluid,
      });
      const position = v(length * between(-0.5, 0.5), -length * between(0, 3));
      const body = world.add({ shape: shape(), ...pose(), position, density: spread(100, 2000) });
      run(world, 0.3 * Math.sqrt(length));
      return { at: body.position, gone: distance(body.position, position), length, label: label(body, length) };
    });
    const off = distance(cut.at, whole.at);
    return [
      cut.label,
      off > 0.05 * whole.gone + 0.01 * whole.length && `is ${off.toFixed(3)} m off in ${whole.gone.toFixed(3)}`,
    ];
  },

  /** What weighs as much as the water has each of its parts dragged alike, so its energy of turning falls as exp(−2·drag·t). */
  spin(dimensions, seed, options) {
    const { v } = kit(dimensions);
    const { world, length, sea, shape, pose, between } = stage(dimensions, seed, options);
    sea({ drag: 1 });
    const angularVelocity = dimensions === 2 ? between(1, 3) : v(between(-1, 1), between(1, 3), between(-1, 1));
    const body = world.add({ shape: shape(), ...pose(), position: v(0, -3 * length), density: WATER, angularVelocity });
    const start = world.energy().kinetic;
    run(world, 0.5);
    const rate = Math.log(start / world.energy().kinetic);
    return [label(body, length), Math.abs(rate - 1) > 0.05 && `slows at ${rate.toFixed(2)} a second`];
  },

  crowd(dimensions, seed, options) {
    const { v } = kit(dimensions);
    const { world, length, sea, shape, pose, spread, between, settle } = stage(dimensions, seed, options);
    sea();
    const density = spread(10, 300);
    times(6, (i) =>
      world.add({
        shape: shape(),
        ...pose(),
        position: v(length * between(-0.2, 0.2), 1.8 * length * (i - 2)),
        density: density * spread(1, 3),
      }),
    );
    return [`${length.toPrecision(2)} m at ${density.toFixed(0)}`, settle()];
  },

  /** Held under by a ceiling, or aground, it is pressed on by its buoyancy less its weight. */
  ceiling(dimensions, seed, options) {
    const { v, box } = kit(dimensions);
    const { world, length, sea, shape, pose, spread, pick } = stage(dimensions, seed, options);
    sea();
    const density = pick([spread(10, 900), spread(1100, 5000)]);
    world.add({
      type: 'static',
      shape: box(100, 0.2 * length, 100),
      position: v(0, -length * (density < WATER ? 1 : 5)),
    });
    const body = world.add({ shape: shape(), ...pose(), position: v(0, -3 * length), density });
    for (let step = 0; step < 2400 && !body.sleeping; step++) world.step();
    const share = sum(body.contacts(), ({ force, normal }) => force * normal.y) / ((WATER - density) * body.volume * G);
    return [
      label(body, length),
      !body.sleeping ? 'never rests' : Math.abs(share - 1) > 0.05 && `presses by ${share.toFixed(2)}`,
    ];
  },

  chain(dimensions, seed, options) {
    const { v, box, ball } = kit(dimensions);
    const { world, length, sea, between, spread, pick, settle } = stage(dimensions, seed, options);
    sea();
    const [count, y, density] = [pick([2, 3, 6]), length * between(-1, 2), spread(10, 900)];
    const shape = pick([box(length, length * spread(0.1, 0.5), length / 2), ball(length / 2)]);
    const type = pick(['hinge', 'weld', dimensions === 3 ? 'ball' : 'hinge']);
    const links = times(count, (i) =>
      world.add({ shape, position: v(length * i, y), density: Math.min(950, density * spread(1, 3)) }),
    );
    const axis = dimensions === 3 && type === 'hinge' && { axis: v(0, 0, 1) };
    for (let i = 1; i < count; i++)
      world.addJoint({ type, a: links[i - 1], b: links[i], anchor: v(length * (i - 0.5), y), ...axis });
    return [`${count} by ${type}, ${label(links[0], length)}`, settle()];
  },

  raft(dimensions, seed, options) {
    const { v, box } = kit(dimensions);
    const { world, length, sea, between, spread, pick, settle } = stage(dimensions, seed, options);
    sea();
    const [thickness, density] = [length * between(0.08, 0.2), spread(10, 600)];
    const logs = pick([1, 1, 4]);
    const shape = times(logs, (i) => ({
      ...box(length / logs, thickness, length),
      offset: v(length * ((i + 0.5) / logs - 0.5)),
    }));
    const raft = world.add({ shape, density, position: v(0, thickness * (0.5 - density / WATER)) });
    const [count, spare] = [pick([1, 2, 3]), (WATER - density) * raft.volume * spread(0.02, 0.4)];
    const cargo = times(count, (i) =>
      world.add({
        shape: box(length / 8),
        position: v(
          length * 0.15 * (i - (count - 1) / 2 + between(-0.05, 0.05)),
          raft.bounds.max.y + length * between(0.065, 0.1),
        ),
        mass: spare / count,
      }),
    );
    const fault = settle();
    const lost = cargo.some((crate) => raft.toLocal(crate.position).y < thickness / 2);
    return [
      `${label(raft, length)} under ${(spare / raft.mass).toFixed(1)} of its mass`,
      lost ? 'loses its cargo' : fault,
    ];
  },

  /** A wall-sided hull heels until tan θ (GM + BM tan²θ / 2) is how far its centre of mass is off the middle. */
  hull(dimensions, seed, options) {
    const { v, box, angleOf } = kit(dimensions);
    const { world, length, sea, between, pick } = stage(dimensions, seed, options);
    sea();
    const draught = length * between(0.15, 0.4);
    const BM = length ** 2 / (12 * draught);
    // One that is unstable lolls far. With a GM of under 0.3% of BM it would be as good as neutral, and take minutes over that.
    const stable = pick([true, false]);
    const heel = (stable ? between(5, 15) : between(12, 16)) * DEGREE;
    const wall = (BM * Math.tan(heel) ** 2) / 2;
    const GM = stable ? BM * between(0.02, 1) : -wall * between(0.15, 0.5);
    const hull = world.add({
      shape: box(length, 2 * draught, 3 * length),
      density: WATER / 2,
      localCenterOfMass: v(-Math.tan(heel) * (GM + wall), BM - GM - draught / 2),
    });
    for (let step = 0; step < 6000 && !hull.sleeping; step++) world.step();
    const fault = `heels ${(angleOf(hull) / DEGREE).toFixed(1)}°, not ${(heel / DEGREE).toFixed(1)}°`;
    return [
      `${length.toPrecision(2)} m, GM/BM ${(GM / BM).toFixed(3)}`,
      Math.abs(angleOf(hull) - heel) > DEGREE && fault,
    ];
  },

  /** A stone that lies on the bed, or hangs by a rope, weighs what it does less the water. A buoy pulls on its mooring alike. */
  moored(dimensions, seed, options) {
    const { v } = kit(dimensions);
    const { world, length, sea, shape, pose, spread, pick, between } = stage(dimensions, seed, options);
    sea();
    const density = pick([spread(10, 800), spread(1200, 8000)]);
    const body = world.add({ shape: shape(), ...pose(), position: v(0, -5 * length), density });
    const anchorA = v(length * between(-1, 1), length * (density < WATER ? -7 : -3));
    const rope = world.addJoint({
      type: 'distance',
      b: body,
      anchorA,
      anchorB: body.position,
      limits: { max: 2.5 * length },
    });
    for (let step = 0; step < 3600 && !body.sleeping; step++) world.step();
    const share = rope.force.y / ((density - WATER) * body.volume * G);
    return [
      label(body, length),
      Math.abs(share - 1) > 0.02 ? `pulls ${share.toFixed(2)} of it` : !body.sleeping && 'never rests',
    ];
  },

  /** It is afloat and kept awake, under steps of any length. */
  frames(dimensions, seed, options) {
    const { v, box } = kit(dimensions);
    const { world, length, sea, spread } = stage(dimensions, seed, { ...options, sleep: false });
    sea();
    const density = spread(10, 900);
    const position = v(0, (length / 4) * (0.5 - density / WATER));
    const body = world.add({ shape: box(length, length / 4, length), position, density });
    const speeds = times(200, () => {
      world.step(spread(1e-4, 0.1));
      return size(body.velocity);
    });
    return [label(body, length), Math.max(...speeds) > 0.01 * length && `jumps at ${Math.max(...speeds)} m/s`];
  },

  river(dimensions, seed, options) {
    const { v } = kit(dimensions);
    const { world, length, sea, shape, pose, spread } = stage(dimensions, seed, options);
    const speed = length * spread(0.05, 3);
    sea({ flow: v(speed) });
    const body = world.add({ shape: shape(), ...pose(), density: spread(10, 950) });
    // One that still rolls sways about its course, so it is timed over a stretch.
    run(world, 6);
    const start = body.centerOfMass.x;
    run(world, 10);
    const share = (body.centerOfMass.x - start) / (10 * speed);
    return [
      label(body, length),
      Math.abs(share - 1) > 0.02 && `drifts at ${share.toFixed(2)} of ${speed.toFixed(2)} m/s`,
    ];
  },

  /** A lock fills or drains, by a kinematic pool, by moving a static one, or by giving it another shape. */
  tide(dimensions, seed, options) {
    const { v, box } = kit(dimensions);
    const { world, length, spread, pick } = stage(dimensions, seed, options);
    const [way, rate] = [pick(['velocity', 'position', 'shape']), length * spread(0.003, 0.1) * pick([-1, 1])];
    const type = way === 'velocity' ? 'kinematic' : 'static';
    const pool = world.add({ type, shape: box(200), position: v(0, -100), sensor: true, fluid: { density: WATER } });
    const body = world.add({ shape: box(length, length / 4, length), density: spread(50, 900) });
    run(world, 8);
    run(world, 8, (step) => {
      const level = (rate * (step + 1)) / 60;
      pool[way] = { velocity: v(0, rate), position: v(0, level - 100), shape: box(200, 200 + 2 * level, 200) }[way];
    });
    const lag = (pool.bounds.max.y - body.bounds.min.y) / (length / 4) - body.density / WATER;
    return [
      `${way} at ${rate.toPrecision(2)}, ${label(body, length)}`,
      Math.abs(lag) > 0.02 + Math.abs(rate) / length && `lags by ${lag.toFixed(2)}`,
    ];
  },
};

export function faultIn(family, dimensions, seed, options) {
  const [what, fault] = FAMILIES[family](dimensions, seed, options);
  return fault ? `seed ${seed}: ${what} ${fault}` : null;
}
