// What the levels of games hold: rocks, furniture, crates and a wall of pegs.
import {
  ball,
  bin,
  body,
  box,
  centered,
  fixed,
  isDynamic,
  plot,
  type Random,
  scene,
  seededRandom,
  times,
} from './parts.ts';
import { ballOrBox, pour } from './piles.ts';
import { hills, rock } from './terrain.ts';
import type { Body, Part, Quaternion, Scene, Vector } from './types.ts';

function anyRotation(random: Random): Quaternion {
  const [x, y, z, w] = times(4, () => random() - 0.5);
  const size = Math.hypot(x, y, z, w);
  return { x: x / size, y: y / size, z: z / size, w: w / size };
}

/** A seat, a back and four legs, all within 0.75 of the origin. */
function chair(random: Random): Part[] {
  const [width, depth] = times(2, () => 0.5 + 0.25 * random());
  const legs = times(4, (leg): Part => {
    const offset = { x: centered(leg % 2, 2, width - 0.1), y: -0.275, z: centered(leg >> 1, 2, depth - 0.1) };
    return { type: 'box', width: 0.1, height: 0.45, depth: 0.1, offset };
  });
  return [
    { type: 'box', width, height: 0.1, depth, offset: { x: 0, y: 0, z: 0 } },
    { type: 'box', width, height: 0.45, depth: 0.1, offset: { x: 0, y: 0.275, z: 0.05 - depth / 2 } },
    ...legs,
  ];
}

const anyRock = (random: Random): Body['shape'] => rock(random, 10 + Math.floor(15 * random()));

const PROPS: ((random: Random) => Body['shape'])[] = [
  (random) => box(3, 0.5 + 0.3 * random(), 0.5 + 0.3 * random(), 0.5 + 0.3 * random()),
  (random) => ball(3, 0.25 + 0.2 * random()),
  (random) => ({ type: 'capsule', radius: 0.2, height: 0.8 + 0.4 * random() }),
  anyRock,
  chair,
];

const SPACING = 1.6;

/** Layers of bodies, each turned its own way, from the height `bottom` up. */
function tumbling(perLayer: number, layers: number, bottom: number, kinds: typeof PROPS): Body[] {
  const random = seededRandom(7);
  return times(perLayer * layers, (index) => {
    const position = {
      ...plot(3, index % perLayer, perLayer, SPACING),
      y: bottom + SPACING * Math.floor(index / perLayer),
    };
    return body(kinds[Math.floor(random() * kinds.length)](random), position, { rotation: anyRotation(random) });
  });
}

function inBin(side: number, layers: number, kind: (typeof PROPS)[number]): Scene {
  return scene(3, [...bin(3, side * SPACING, layers * SPACING + 5), ...tumbling(side * side, layers, 1, [kind])]);
}

export const rocksInBin = (side: number, layers: number): Scene => inBin(side, layers, anyRock);

export const chairsInBin = (side: number, layers: number): Scene => inBin(side, layers, chair);

/** Crates, balls, capsules, rocks and chairs that fall on a mesh of 12,800 triangles. */
export function propsOnLevel(perLayer: number, layers: number): Scene {
  const level = fixed(hills(80, 80, 1, 200), { x: 0, y: 0, z: 0 });
  return scene(3, [level, ...tumbling(perLayer, layers, 3, PROPS)]);
}

/** One rock of 24 corners, and places at which its copies are clear of each other. */
export function copiesOfRock(perLayer: number, layers: number): { body: Body; places: Vector[] } {
  const places = times(perLayer * layers, (index) => {
    const { x, z } = plot(3, index % perLayer, perLayer, SPACING);
    return { x, y: SPACING * Math.floor(index / perLayer), z };
  });
  return { body: body(rock(seededRandom(9), 24), places[0]), places };
}

/** Places above a bin made by `pour`, taken in turn, so that each is clear when it comes round again. */
export function placeOnTop(side: number, height: number, turn: number): Vector {
  return { ...plot(3, turn % (side * side), side * side, 1.2), y: height };
}

/** Bouncy balls and boxes above staggered rows of pegs, 100 to a row. */
export function pegs(rows: number, layers: number): Scene {
  const [columns, spacing, bottom] = [100, 2.4, 12];
  const board = times(columns * rows, (index) => {
    const row = Math.floor(index / columns);
    const x = centered(index % columns, columns, spacing) + centered(row % 2, 2, spacing / 2);
    return fixed(ball(2, 0.25), { x, y: bottom + spacing * row });
  });
  const falling = pour(2, 2 * columns, layers, ballOrBox(2))
    .bodies.filter(isDynamic)
    .map((each) => ({ ...each, position: { x: each.position.x, y: each.position.y + bottom + spacing * rows } }));
  const bodies = [...bin(2, columns * spacing + 4, 80), ...board, ...falling];
  return scene(
    2,
    bodies.map((each) => ({ ...each, restitution: 0.3 })),
  );
}
