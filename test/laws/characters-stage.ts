/** A seeded character, and the ground for it. Trials speak in metres with y up, whatever the world's units are. */
import { G, kit, seeded } from '../support/fixture.ts';
import { add, apart, compose, DEGREE, rotate, scale, spatial, sub, times, turn, UNTURNED, v, Y, Z } from './algebra.ts';

const LENGTHS = ['width', 'height', 'depth', 'radius', 'topRadius', 'size'];
/** How far a surface that is drawn in x and y reaches to each side along z. */
export const BREADTH = 20;

export const level = ({ x, z }) => v(x, 0, z);
export const heading = (bearing, speed = 1) => v(speed * Math.cos(bearing), 0, speed * Math.sin(bearing));

/** What a trial throws when a law is broken. */
export class Fault extends Error {}

export function demand(holds, law, ...numbers) {
  if (!holds) throw new Fault(`${law}: ${numbers.map((number) => number.toPrecision(4)).join(' ')}`);
}

export function stage(dimensions, seed, World = kit(dimensions).World) {
  const { v: own, box } = kit(dimensions);
  const flat = dimensions === 2;
  const random = seeded(Math.imul(seed + 1, 0x9e3779b1) ^ (seed << 13));
  const between = (low, high) => low + (high - low) * random();
  const pick = (items) => items[Math.floor(random() * items.length)];
  const [units, dt] = [pick([1, 1, 50]), 1 / pick([30, 60, 60, 144])];
  // Pixels have y down, so that world is turned half round.
  const frame = units === 1 ? UNTURNED : { x: 0, y: 0, z: 1, w: 0 };
  const sized = ({ x, y, z = 0 }) => own(x * units, y * units, z * units);
  const toWorld = (vector) => sized(rotate(frame, spatial(vector)));
  const fromWorld = (vector) => scale(rotate(frame, spatial(vector)), 1 / units);
  const posed = (q) => (flat ? { angle: 2 * Math.atan2(q.z, q.w) } : { rotation: q });
  const solver = seed % 8 === 7 ? 'exact' : 'fast';
  const world = new World({ unitsPerMeter: units, gravity: toWorld(v(0, -G)), timeStep: dt, solver });

  function inUnits({ rotation, ...shape }) {
    for (const key of LENGTHS) if (key in shape) shape[key] *= units;
    for (const key of ['offset', 'from', 'to']) if (shape[key]) shape[key] = sized(shape[key]);
    for (const key of ['vertices', 'heights']) if (shape[key]) shape[key] = shape[key].map((x) => x * units);
    return { ...shape, ...(shape.points && { points: shape.points.map(sized) }), ...(rotation && posed(rotation)) };
  }

  const radius = pick([0.3, 0.3, between(0.2, 0.5)]);
  const height = pick([1.8, 1.8, 2 * radius + between(0, 1.2)]);
  const stepHeight = pick([height / 6, height / 6, between(0.1, 0.5)]);
  const maxSlope = pick([45, 45, between(25, 60)]) * DEGREE;
  const speed = 0.2 * 100 ** random();
  const notes = [
    `r ${radius} h ${height} step ${stepHeight} slope ${maxSlope / DEGREE} v ${speed} hz ${1 / dt} u ${units} ${solver}`,
  ];

  return {
    ...{ flat, world, random, between, pick, box, dt, notes, sized, toWorld, fromWorld },
    ...{ radius, height, stepHeight, maxSlope, speed, skin: radius / 100 },
    /** A bearing within so many degrees of +x. */
    bearing: (degrees) => (flat ? 0 : pick([0, 1, 1, 1]) * between(-degrees, degrees) * DEGREE),

    add({ shape, position = v(), rotation = UNTURNED, velocity, spin, ...fields }) {
      const turning = spin && rotate(frame, spin);
      return world.add({
        type: 'static',
        shape: [shape].flat().map(inUnits),
        position: toWorld(position),
        ...posed(compose(frame, rotation)),
        ...(velocity && { velocity: toWorld(velocity) }),
        ...(spin && { angularVelocity: flat ? turning.z : turning }),
        ...fields,
      });
    },

    /** A character with its feet there, that falls as in the manual. */
    hero(feet, fields) {
      const size = { radius: radius * units, height: height * units, stepHeight: stepHeight * units };
      const position = toWorld(add(feet, v(0, height / 2)));
      const character = world.addCharacter({ ...size, maxSlope, position, ...fields });
      let rise = 0;
      const hero = {
        character,
        feet: () => sub(fromWorld(character.position), v(0, height / 2)),
        falls: () => rise < 0,
        move(velocity = v(), jump = 0) {
          if (character.grounded && (rise < 0 || jump)) rise = jump;
          rise -= G * dt;
          return fromWorld(character.move(toWorld(scale(add(velocity, v(0, rise)), dt))).moved);
        },
        land() {
          for (let i = 0; i < 3 / dt && !(i > 2 && character.grounded); i++) hero.move();
          hero.move();
          return hero;
        },
      };
      return hero;
    },
  };
}

/** Each way to cut up what lies to the right of a line, going along it: under it, if it runs along +x. */
export function cutsOf({ flat, box }, line, thickness = 0.05) {
  const sides = times(line.length - 1, (i) => [line[i], line[i + 1]]);
  const planks = sides.map(([from, to]) => {
    const rotation = turn(Z, Math.atan2(to.y - from.y, to.x - from.x));
    const offset = add(scale(add(from, to), 0.5), rotate(rotation, scale(Y, -thickness / 2)));
    return { ...box(apart(from, to), thickness, 2 * BREADTH), offset, rotation };
  });
  const cuts = { bodies: planks.map((shape) => ({ shape })), shapes: [{ shape: planks }] };
  if (flat) {
    const bottom = Math.min(...line.map(({ y }) => y)) - 1;
    const points = [...line, v(line.at(-1).x, bottom), v(line[0].x, bottom)];
    return {
      ...cuts,
      chain: [{ shape: { type: 'chain', points: line } }],
      segments: sides.map(([from, to]) => ({ shape: { type: 'segment', from, to } })),
      ...(sides.every(([from, to]) => to.x >= from.x) && { polygon: [{ shape: { type: 'polygon', points } }] }),
    };
  }
  const strips = [-BREADTH, -1, -0.3, 0.2, 1, BREADTH];
  const vertices = sides.flatMap(([a, b]) =>
    times(strips.length - 1, (k) =>
      [0, 1, 2, 1, 2, 3].map((corner) => [(corner & 1 ? b : a).x, (corner & 1 ? b : a).y, strips[k + (corner >> 1)]]),
    ).flat(2),
  );
  return { ...cuts, mesh: [{ shape: { type: 'mesh', vertices } }] };
}

/** Adds one of those cuts. */
export function lay(scene, line, fields, more) {
  const [cut, bodies] = scene.pick(Object.entries({ ...cutsOf(scene, line), ...more }));
  scene.notes.push(cut);
  return bodies.map((body) => scene.add({ ...body, ...fields }));
}

/** The height of the feet of a capsule that rests on a line at x. */
export function restOn(line, x, radius) {
  const onCorners = line.map((at) => at.y + Math.sqrt(radius ** 2 - (at.x - x) ** 2));
  const onSides = times(line.length - 1, (i) => {
    const [from, to] = [line[i], line[i + 1]];
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    const touch = x + radius * Math.sin(angle);
    const within = from.x < touch && touch < to.x;
    return within ? from.y + (x - from.x) * Math.tan(angle) + radius / Math.cos(angle) : Number.NaN;
  });
  return Math.max(...[...onCorners, ...onSides].filter(Number.isFinite)) - radius;
}

/** Runs one trial. Returns the law that it broke and the scene's particulars, or null. */
export function faultIn(family, dimensions, seed) {
  const scene = stage(dimensions, seed);
  try {
    family(scene);
    return null;
  } catch (error) {
    if (error instanceof Fault) return `seed ${seed}: ${error.message} (${scene.notes.join('; ')})`;
    throw error;
  }
}
