/** Seeded trials on a one-way surface. From above it is held to the same surface made solid, and from elsewhere to none at all. */
import { solids } from '../shapes/catalogue.ts';
import { distance, G, kit, seeded } from '../support/fixture.ts';
import { add, invert, rotate, rotationOf, spatial, sub, times, turn, v as xyz, Z } from './algebra.ts';

/** From the middle of a surface to its ends. */
const HALF = 6;
/** Of a body's size: so near to clear of a surface, it may either stand on it or fall back. */
const DOUBT = 0.06;

const PROFILES = {
  flat: () => 0,
  bowl: (x) => 0.12 * x * x,
  hills: (x) => 0.6 * Math.cos(1.1 * x) + 0.03 * x * x,
  valley: (x) => 0.6 * Math.abs(x),
  gorge: (x) => 2.2 * Math.abs(x),
};

/** For each way to cut up the surface through these points, its bodies. In 3D it runs along z. */
function cutsOf(dimensions, line, thickness, flat) {
  const { v, box, turned } = kit(dimensions);
  const count = line.length - 1;
  const planks = times(count, (i) => {
    const [from, to] = [line[i], line[i + 1]];
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    const x = (from.x + to.x + thickness * Math.sin(angle)) / 2;
    const y = (from.y + to.y - thickness * Math.cos(angle)) / 2;
    return { shape: box(distance(from, to), thickness, 2 * HALF), position: v(x, y), ...turned(angle) };
  });
  const cuts = {
    bodies: planks,
    shapes: [{ shape: planks.map(({ shape, position, ...pose }) => ({ ...shape, ...pose, offset: position })) }],
  };
  if (flat) {
    const size = (2 * HALF) / count;
    const cells = new Array(count ** (dimensions - 1)).fill(1);
    const layers = dimensions === 3 && { layers: count };
    const offset = v(-HALF, -size, -HALF);
    cuts.box = [{ shape: box(2 * HALF, thickness, 2 * HALF), position: v(0, -thickness / 2) }];
    cuts.grid = [{ shape: { type: 'grid', size, columns: count, rows: 1, ...layers, cells, offset } }];
  }
  if (dimensions === 2) {
    cuts.chain = [{ shape: { type: 'chain', points: line } }];
    // The faces of a solid shape are open beyond 60° from `oneWay`.
    if (line[0].y < 2 * HALF) {
      const under = line.map(({ x, y }) => v(x, y - 2 * thickness)).reverse();
      cuts.polygon = [{ shape: { type: 'polygon', points: [...line, ...under] } }];
    }
    cuts.segments = times(count, (i) => ({ shape: { type: 'segment', from: line[i], to: line[i + 1] } }));
    return cuts;
  }
  const heights = times(5, () => line.map(({ y }) => y)).flat();
  const field = { columns: count + 1, rows: 5, width: 2 * HALF, depth: 2 * HALF };
  const vertices = line.flatMap(({ x, y }) => [x, y, -HALF, x, y, HALF]);
  const indices = times(count, (i) => [0, 1, 2, 1, 2, 3].map((k) => 2 * i + k)).flat();
  cuts.heightfield = [{ shape: { type: 'heightfield', heights, ...field } }];
  cuts.mesh = [{ shape: { type: 'mesh', vertices, indices } }];
  return cuts;
}

/** Balls whose hull is a shape, or all but. */
function ballsOf(shape) {
  const { type, radius = 0, width, height, depth = 0, points, offset = xyz() } = shape;
  const sign = (i, bit) => (i & bit ? 0.5 : -0.5);
  const rim = (i) => xyz(radius * Math.cos(i >> 1), sign(i, 1) * height, radius * Math.sin(i >> 1));
  const centers = {
    box: () => times(8, (i) => xyz(sign(i, 1) * width, sign(i, 2) * height, sign(i, 4) * depth)),
    capsule: () => times(2, (i) => xyz(0, sign(i, 1) * (height - 2 * radius))),
    cylinder: () => times(88, rim),
  }[type]?.() ??
    points ?? [xyz()];
  return centers.map((at) => ({ at: add(spatial(at), spatial(offset)), radius: type === 'cylinder' ? 0 : radius }));
}

/** The choices that all families share. */
function stage(dimensions, seed, options, profiles = Object.keys(PROFILES), motions = ['lift', 'tilt']) {
  const { World, v, box, ball, spin } = kit(dimensions);
  const random = seeded(Math.imul(seed + 1, 0x9e3779b1) ^ (seed << 13));
  const between = (low, high) => low + (high - low) * random();
  const pick = (items) => items[Math.floor(random() * items.length)];
  const profile = pick(profiles);
  const count = pick([8, 12, 24, 40]);
  const line = times(count + 1, (i) => HALF * ((2 * i) / count - 1)).map((x) => v(x, PROFILES[profile](x)));
  const [cut, pieces] = pick(Object.entries(cutsOf(dimensions, line, pick([0.05, 0.1, 0.3]), profile === 'flat')));
  const motion = pick(['static', 'static', ...motions]);
  const [rise, rate] = [motion === 'lift' ? between(-1, 2) : 0, motion === 'tilt' ? between(-0.1, 0.1) : 0];
  /** The surface's height at x, and its slope. */
  function profileAt(x) {
    const i = Math.max(0, Math.min(count - 1, Math.floor(((x + HALF) / (2 * HALF)) * count)));
    const slope = (line[i + 1].y - line[i].y) / (line[i + 1].x - line[i].x);
    return { height: line[i].y + slope * (x - line[i].x), slope };
  }
  /** A point in the surface's own frame. */
  const seen = (point, time) => rotate(invert(turn(Z, rate * time)), sub(spatial(point), xyz(0, rise * time)));
  return {
    ...{ v, between, pick, profileAt, seen, rise },
    label: `${motion} ${profile} of ${count} as ${cut}`,
    whirl: (most) => (dimensions === 2 ? between(-most, most) : v(...times(3, () => between(-most, most)))),
    anyShape(size) {
      const stack = [-1, 1].map((side) => ({ ...box(size, size / 2, size), offset: v(0, (side * size) / 4) }));
      const all = { ...solids(dimensions, size), plank: box(1.5 * size, size / 3, size), pea: ball(size / 4), stack };
      return all[pick(Object.keys(all))];
    },
    /** The surface is `'one-way'`, `'solid'` or `'absent'`. */
    build(kind, more) {
      const world = new World({ ...options, ...more });
      for (const piece of kind === 'absent' ? [] : pieces) {
        const { x, y } = piece.position ?? v();
        // Each piece turns about the surface's middle.
        const shape = motion === 'tilt' && piece.position ? { ...piece.shape, ...poseAsOffset(piece, v(x, y)) } : null;
        const moving = motion !== 'static' && {
          type: 'kinematic',
          velocity: v(0, rise),
          angularVelocity: spin(rate),
          localCenterOfMass: v(),
        };
        const placed = shape ? { shape } : piece;
        const own = [placed.shape].flat().map((one) => (kind === 'solid' ? one : { ...one, oneWay: v(0, 1) }));
        world.add({ type: 'static', ...placed, shape: own, ...moving });
      }
      return world;
    },
    /** How far a body's lowest point is above the surface; and the most that it is above the plane of any one piece under it. */
    clearances(body, time) {
      const balls = body.shapes.flatMap(ballsOf).map(({ at, radius }) => {
        return { ...seen(add(spatial(body.position), rotate(rotationOf(body), at)), time), radius };
      });
      const above = ({ x, y, radius }, where) => {
        const { height, slope } = profileAt(where);
        return (y - height - slope * (x - where)) / Math.hypot(1, slope) - radius;
      };
      const least = (of) => Math.min(...balls.map(of));
      return [least((one) => above(one, one.x)), Math.max(...balls.map(({ x }) => least((one) => above(one, x))))];
    },
  };
}

const poseAsOffset = ({ shape: _shape, position: _position, ...pose }, offset) => ({ ...pose, offset });

/** Steps a world, and counts the bodies whose middles end under the surface without having left by its rim. */
function countLost({ seen, profileAt }, world, bodies, seconds) {
  const inside = new Set(bodies);
  const isUnder = ({ x, y }) => y < profileAt(x).height - 0.3;
  const lost = new Set();
  for (let step = 0; step < seconds / world.timeStep; step++) {
    world.step();
    for (const body of inside) {
      const at = seen(body.position, world.time);
      if (Math.max(Math.abs(at.x), Math.abs(at.z)) > HALF - 0.7) inside.delete(body);
      else if (isUnder(at)) lost.add(body);
    }
  }
  return lost.size;
}

/** Plays a trial on the one-way surface and, if that loses a body, on the solid one. */
function compareWithSolid(scene, play) {
  const lost = play(scene.build('one-way'));
  return lost > 0 && lost > play(scene.build('solid')) ? `${lost} fell through` : null;
}

/** Flies a body beside one that has no surface to meet, for as long as that has not been clear above it. */
function compareWithFlight(scene, definition, size, seconds, options) {
  const [world, empty] = ['one-way', 'absent'].map((kind) => scene.build(kind, options));
  const [body, free] = [world, empty].map((each) => each.add(definition));
  let mayLand = false;
  for (let step = 0; step < seconds / world.timeStep; step++) {
    world.step();
    empty.step();
    const [clearance, overPiece] = scene.clearances(free, empty.time);
    if (clearance > DOUBT * size) return countLost(scene, world, [body], 1.5) > 0 ? 'it did not stand' : null;
    // In a hollow it may be clear of one side while it is still in the other.
    mayLand ||= overPiece > -DOUBT * size;
    if (distance(body.position, free.position) > 1e-4)
      return mayLand ? null : `it was felt ${-clearance / size} sizes deep`;
  }
  return null;
}

export const FAMILIES = {
  /** One body is thrown onto it, gently or hard. */
  throw(dimensions, seed, options) {
    const scene = stage(dimensions, seed, options);
    const { v, between, pick, profileAt } = scene;
    const [x, size, speed] = [between(-3.5, 3.5), between(0.25, 0.7), pick([1, 3, 3, 10, 40])];
    const definition = {
      shape: scene.anyShape(size),
      position: v(x, profileAt(x).height + between(2, 3), between(-1, 1)),
      velocity: v(speed * between(-1, 1), -speed * between(0, 1), between(-0.5, 0.5)),
      angularVelocity: scene.whirl(pick([0, 3, 20])),
      friction: pick([0, 0.2, 0.6]),
      restitution: pick([0, 0, 0.5]),
    };
    return [scene, compareWithSolid(scene, (world) => countLost(scene, world, [world.add(definition)], 4))];
  },

  /** Heavy things fall on a pile. */
  pile(dimensions, seed, options) {
    const scene = stage(dimensions, seed, options, ['flat', 'flat', 'bowl', 'hills', 'valley']);
    const { v, between, pick, profileAt } = scene;
    const [columns, rows] = dimensions === 2 ? [12, 1] : [6, 5];
    const pile = times(pick([12, 60, 120]), (i) => {
      const x = 0.7 * ((i % columns) - columns / 2) + between(0, 0.04);
      const y = profileAt(x).height + 0.6 + 0.7 * Math.floor(i / (columns * rows));
      const z = 0.7 * ((Math.floor(i / columns) % rows) - rows / 2);
      return { shape: scene.anyShape(between(0.3, 0.42)), mass: 1, position: v(x, y, z) };
    });
    const top = Math.max(...pile.map(({ position }) => position.y));
    const rain = times(6, (i) => ({
      shape: scene.anyShape(between(0.3, 0.42)),
      mass: between(1, 10),
      position: v(between(-1, 1), top + 2.5 + 0.7 * i, between(-1, 1)),
      velocity: v(0, -between(8, 20)),
    }));
    const play = (world) => {
      const bodies = pile.map((definition) => world.add(definition));
      const early = countLost(scene, world, bodies, 0.75);
      return early || countLost(scene, world, [...bodies, ...rain.map((definition) => world.add(definition))], 1.25);
    };
    return [scene, compareWithSolid(scene, play)];
  },

  /** One jumps from below, part of the way through or all of it. */
  jump(dimensions, seed, options) {
    const scene = stage(dimensions, seed, options, ['flat', 'flat', 'bowl', 'hills']);
    const { v, between, pick, profileAt, rise } = scene;
    const [x, size] = [between(-2.5, 2.5), between(0.25, 0.7)];
    const height = 2 + pick([between(-0.5, 0.5) * size, between(0, 1) * size, between(1, 3)]);
    const definition = {
      shape: scene.anyShape(size),
      position: v(x, profileAt(x).height - 2, between(-1, 1)),
      velocity: v(pick([0, between(-1.5, 1.5)]), rise + Math.sqrt(2 * G * height), pick([0, between(-1, 1)])),
      angularVelocity: scene.whirl(pick([0, 0, 3])),
    };
    return [scene, compareWithFlight(scene, definition, size, 1.5)];
  },

  /** One that weighs nothing comes from an end, with its middle no higher than the surface, and goes along inside it. */
  end(dimensions, seed, options) {
    const scene = stage(dimensions, seed, options, ['flat'], ['lift']);
    const { v, between, pick, rise } = scene;
    const size = between(0.25, 0.7);
    const shape = scene.anyShape(size);
    // A part that comes over the end may land on it in the step in which a lower one enters, so those of several go slowly.
    const speed = Array.isArray(shape) || shape.type === 'polygon' ? 2 : pick([2, 8, 40]);
    const definition = {
      shape,
      position: v(-HALF - 1, -between(0, 0.3) * size, between(-1, 1)),
      velocity: v(speed, rise),
    };
    return [scene, compareWithFlight(scene, definition, size, Math.min(2, (2 * HALF) / speed), { gravity: v() })];
  },

  /** A character drops onto it and walks about. */
  walk(dimensions, seed, options) {
    const scene = stage(dimensions, seed, options);
    const { v, between, profileAt } = scene;
    const [x, drop, pace] = [between(-3, 3), between(1.6, 3), v(between(-4, 4), 0, between(-1, 1))];
    const play = (world) => {
      const position = v(x, profileAt(x).height + drop);
      const character = world.addCharacter({ radius: 0.3, height: 1.6, position });
      let fall = 0;
      world.on('beforeStep', () => {
        const dt = world.timeStep;
        const way = Math.cos(2 * world.time) * dt * Math.min(1, Math.floor(world.time));
        fall = (character.grounded ? 0 : fall) + G * dt;
        character.move(v(pace.x * way, -fall * dt, pace.z * way));
      });
      return countLost(scene, world, [character], 4);
    };
    return [scene, compareWithSolid(scene, play)];
  },
};

/** What went wrong in a trial, if anything. */
export function faultIn(family, dimensions, seed, options) {
  const [{ label }, fault] = FAMILIES[family](dimensions, seed, options);
  return fault && `seed ${seed}, ${label}: ${fault}`;
}
