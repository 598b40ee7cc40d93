// Balls that roll in three dimensions.
import type { Vector } from '../../src/3d.ts';
import { centered, times } from '../parts.ts';
import { block, COLORS, FLOOR, RAINBOW } from './pieces.ts';
import { slider, solver } from './settings.ts';
import { type Body3, exhibit } from './types.ts';

/** A nine-foot pool table, in metres. Its cloth is at y = 0. */
const TABLE = { length: 2.54, width: 1.27, cushion: 0.05, rail: 0.09, pocket: 0.075 };
const BALL_RADIUS = 0.028575;
const BALL_COLORS = ['#f7c531', '#2f6fe0', '#e5383b', '#7b4fc9', '#f58a2e', '#1f9d55', '#9c2f3f', '#1b1d24'];

function table(): Body3[] {
  const { length, width, cushion, rail, pocket } = TABLE;
  const rubber = { material: 'cushion', userData: { color: '#17745b' } };
  const wood = { userData: { color: '#7a4a2b' } };
  const [outerLength, outerWidth] = [length + 2 * (pocket + rail), width + 2 * (pocket + rail)];
  const sides = [-1, 1].flatMap((side) => [
    block([(side * (length + pocket)) / 2, 0, 0], [pocket, 2 * cushion, width - 2 * pocket], rubber),
    ...[-1, 1].map((half) =>
      block(
        [(half * (length / 2 - 0.2 * pocket)) / 2, 0, (side * (width + pocket)) / 2],
        [length / 2 - 1.8 * pocket, 2 * cushion, pocket],
        rubber,
      ),
    ),
    block([(side * (outerLength - rail)) / 2, -0.05, 0], [rail, 0.21, outerWidth], wood),
    block([0, -0.05, (side * (outerWidth - rail)) / 2], [outerLength - 2 * rail, 0.21, rail], wood),
    ...[-1, 1].map((end) => block([end * 1.2, -0.475, side * 0.58], [0.14, 0.6, 0.14], wood)),
  ]);
  const cloth = { material: 'cloth', rollingResistance: 0.01, spinResistance: 0.02, userData: { color: '#1f8f6f' } };
  return [
    block([0, -0.02, 0], [length, 0.04, width], cloth),
    block([0, -0.165, 0], [outerLength, 0.02, outerWidth], {
      rollingResistance: 0.2,
      spinResistance: 0.2,
      userData: { color: '#20150e' },
    }),
    ...sides,
    { ...FLOOR, position: { x: 0, y: -0.775, z: 0 } },
  ];
}

export const billiards = exhibit({
  title: 'Billiards break',
  description: 'The cue ball slides, grips the cloth and scatters the rack, one impact after another.',
  settings: {
    speed: slider('Cue speed (m/s)', 10, 1, 12, 0.1),
    aim: slider('Aim (degrees)', 0.2, -3, 3, 0.1),
    solver: solver('exact'),
  },
  build({ speed, aim, solver }) {
    const ball = (x: number, z: number, color: string): Body3 => ({
      shape: { type: 'sphere', radius: BALL_RADIUS },
      position: { x, y: BALL_RADIUS, z },
      mass: 0.17,
      material: 'ball',
      userData: { color },
    });
    // The balls touch, and so share the blow. With the least gap it would pass along the rack's edges to two of them.
    const spacing = 2 * BALL_RADIUS;
    const places = times(5, (row) =>
      times(row + 1, (index) => [(row * spacing * Math.sqrt(3)) / 2, centered(index, row + 1, spacing)]),
    );
    const rack = places.flat().map(([x, z], index) => ball(TABLE.length / 4 + x, z, BALL_COLORS[(index + 3) % 8]));
    const angle = (aim * Math.PI) / 180;
    const velocity = { x: speed * Math.cos(angle), y: 0, z: speed * Math.sin(angle) };
    const pairs = [
      { materials: ['ball', 'ball'], friction: 0.05, restitution: 0.95 },
      { materials: ['ball', 'cloth'], friction: 0.2, restitution: 0.3 },
      { materials: ['ball', 'cushion'], friction: 0.15, restitution: 0.8 },
    ];
    const cue = { ...ball(-TABLE.length / 4, 0, '#f4efe2'), name: 'cue ball', velocity };
    return { dimensions: 3, world: { solver, pairs, timeStep: 1 / 120 }, bodies: [...table(), cue, ...rack] };
  },
  framing: () => ({ center: { x: 0, y: -0.25, z: 0 }, width: 3.7, height: 2.35, from: { x: 0.2, y: 1.35, z: 1 } }),
});

/** A surface through a grid of points, with `u` and `v` from 0 to 1. */
function sheet(rows: number, columns: number, at: (u: number, v: number) => Vector, color: string): Body3 {
  const points = times((rows + 1) * (columns + 1), (index) =>
    at(Math.floor(index / (columns + 1)) / rows, (index % (columns + 1)) / columns),
  );
  const indices = times(rows * columns, (cell) => {
    const near = cell + Math.floor(cell / columns);
    const far = near + columns + 1;
    return [near, far, near + 1, near + 1, far, far + 1];
  });
  const vertices = points.flatMap(({ x, y, z }) => [x, y, z]);
  return { type: 'static', shape: { type: 'mesh', vertices, indices: indices.flat() }, userData: { color } };
}

const around = (angle: number, radius: number, y: number): Vector => ({
  x: radius * Math.cos(angle),
  y,
  z: radius * Math.sin(angle),
});

/** In metres. The gutter winds down and inward, and ends over the funnel. */
const RUN = { turns: 2.5, top: 1.05, bottom: 0.62, outer: 0.5, inner: 0.27, gutter: 0.045, marble: 0.02 };

/** A point of the gutter: `along` it from 0 to 1, at an angle `across` from its lowest line, `depth` from its axis. */
function inGutter(along: number, across: number, depth: number): Vector {
  const radius = RUN.outer + (RUN.inner - RUN.outer) * along + depth * Math.sin(across);
  return around(
    2 * Math.PI * RUN.turns * along,
    radius,
    RUN.top + (RUN.bottom - RUN.top) * along - depth * Math.cos(across),
  );
}

/** Three posts, each with an arm under every turn of the gutter that passes it. */
function stand(): Body3[] {
  const [reach, thickness] = [RUN.outer + 2 * RUN.gutter, 0.016];
  return [0.1, 0.47, 0.76].flatMap((share) => {
    const angle = 2 * Math.PI * share;
    const rotation = { x: 0, y: -Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) };
    const beam = (radius: number, y: number, width: number, height: number): Body3 =>
      block(Object.values(around(angle, radius, y)), [width, height, thickness], { rotation });
    const seats = times(Math.ceil(RUN.turns - share), (turn) =>
      inGutter((share + turn) / RUN.turns, 0, RUN.gutter + 0.7 * thickness),
    );
    const arms = seats.map(({ x, y, z }) =>
      beam((reach + Math.hypot(x, z)) / 2, y, reach - Math.hypot(x, z), thickness),
    );
    return [beam(reach, seats[0].y / 2, thickness, seats[0].y + thickness), ...arms];
  });
}

export const marbleRun = exhibit({
  title: 'Marble run',
  description: 'Marbles roll down a winding gutter, circle a funnel and drop into a dish, all of them triangle meshes.',
  settings: { count: slider('Marbles', 24, 1, 60), solver: solver('fast') },
  build({ count, solver }) {
    // The outer bank is the higher, to hold the marbles in the bend.
    const gutter = sheet(200, 10, (u, v) => inGutter(u, -1.3 + 3.3 * v, RUN.gutter), COLORS.wood);
    const funnelAt = (u: number, v: number): Vector => {
      const radius = 0.055 + 0.37 * Math.min(1, 1.1 * v);
      return around(
        2 * Math.PI * (u % 1),
        radius,
        0.25 + 0.26 * Math.sqrt(Math.min(1, 1.1 * v)) + (v === 1 ? 0.07 : 0),
      );
    };
    const dishAt = (u: number, v: number): Vector =>
      around(2 * Math.PI * (u % 1), 0.002 + 0.33 * v, 0.005 + 0.14 * v ** 3);
    const funnel = { ...sheet(48, 11, funnelAt, COLORS.blue), userData: { color: COLORS.blue, glass: true } };
    const marbles = times(
      count,
      (index): Body3 => ({
        shape: { type: 'sphere', radius: RUN.marble },
        position: inGutter(0.005 + 0.0075 * index, 0, RUN.gutter - 1.1 * RUN.marble),
        density: 2500,
        restitution: 0.3,
        rollingResistance: 0.01,
        spinResistance: 0.01,
        userData: { color: RAINBOW[index % RAINBOW.length] },
      }),
    );
    const bodies = [FLOOR, gutter, funnel, sheet(48, 8, dishAt, '#7886a6'), ...stand(), ...marbles];
    return { dimensions: 3, world: { solver, timeStep: 1 / 120 }, bodies };
  },
  framing: () => ({ center: { x: 0, y: 0.52, z: 0 }, width: 1.35, height: 1.6, from: { x: 0.3, y: 0.55, z: 1 } }),
});
