// Scenes from a course in mechanics.
import { centered, GRAVITY, seededRandom, times } from '../parts.ts';
import { COLORS, crate, disc, GROUND, line, RAINBOW, wall, xy } from './pieces.ts';
import { slider, solver } from './settings.ts';
import { type Body2, exhibit, framed, type Joint2 } from './types.ts';

const SLOPE = (20 * Math.PI) / 180;
const WHEEL_RADIUS = 0.5;

/** The torque is just what holds a wheel of 2 kg on the slope. */
export const DRIVEN = {
  masses: [1, 2, 4],
  radius: WHEEL_RADIUS,
  slope: SLOPE,
  torque: 2 * GRAVITY * WHEEL_RADIUS * Math.sin(SLOPE),
};

export const wheels = exhibit({
  title: 'Driven wheels',
  description: 'The same torque drives three wheels up 20° slopes. One climbs, one holds still, and one rolls back.',
  settings: { friction: slider('Friction', 0.9, 0, 1.5, 0.01), solver: solver('fast') },
  build: ({ friction, solver }) => ({
    dimensions: 2,
    world: { solver, sleep: false },
    bodies: DRIVEN.masses.flatMap((mass, lane) => {
      const at = (along: number, up: number): [number, number] => [
        along * Math.cos(SLOPE) - up * Math.sin(SLOPE),
        along * Math.sin(SLOPE) + up * Math.cos(SLOPE) + 2.4 * (1 - lane),
      ];
      return [
        wall(...at(0, -0.15), 16, 0.3, { angle: SLOPE, friction }),
        ...[-7.85, 7.85].map((end) => wall(...at(end, 0.4), 0.3, 0.8, { angle: SLOPE, friction: 0 })),
        disc(...at(0, WHEEL_RADIUS), WHEEL_RADIUS, {
          name: `${mass} kg`,
          mass,
          friction,
          userData: { color: RAINBOW[lane] },
        }),
      ];
    }),
  }),
  framing: () => framed(0, -0.3, 17, 14),
});

export const rain = exhibit({
  title: 'Rain in a bin',
  description: 'A circle or a box arrives every ten steps. They pile up, and fall asleep when the rain stops.',
  settings: { count: slider('Bodies', 55, 1, 200), solver: solver('fast') },
  build: ({ solver }) => ({
    dimensions: 2,
    world: { solver },
    bodies: [GROUND, wall(-5.2, 3.5, 0.4, 7), wall(5.2, 3.5, 0.4, 7)],
  }),
  framing: () => framed(0, 5, 13, 14),
});

export const RAIN_INTERVAL = 10;

/** The body that arrives in the bin at the given turn. Each falls well to the side of the few before it. */
export function raindrop(turn: number): Body2 {
  const random = seededRandom(Math.imul(turn + 1, 2654435761));
  const x = 8 * ((turn * 0.382) % 1) - 4;
  const size = (): number => 0.6 + 0.5 * random();
  return turn % 2 === 0 ? disc(x, 13, size() / 2) : crate(x, 13, size(), size(), { angle: 3 * random() });
}

export const obstacles = exhibit({
  title: 'Obstacle course',
  description: 'A box and a ball fall through static circles, boxes and lines, and never gain energy on the way.',
  settings: { restitution: slider('Restitution', 0.5, 0, 1, 0.01), solver: solver('fast') },
  build: ({ restitution, solver }) => ({
    dimensions: 2,
    world: { solver },
    bodies: [
      GROUND,
      ...[-7, 7].map((x) => wall(x, 8, 0.3, 16)),
      line(xy(-6.85, 14.5), xy(-1.2, 11.3)),
      line(xy(6.85, 13.5), xy(1.8, 10.6)),
      ...[-4.5, -1.6, 1.3, 4.4].map((x) => disc(x, 8.2, 0.55, { type: 'static' })),
      ...[-3, 0, 3].map((x) => wall(x, 5.6, 1, 1, { angle: Math.PI / 4 })),
      line(xy(-6.85, 4.6), xy(-2.5, 2)),
      line(xy(6.85, 4.6), xy(2.5, 2)),
      crate(-5, 15.5, 0.9, 0.6, { name: 'box', angle: 0.3, restitution, userData: { color: COLORS.coral } }),
      disc(5, 15.5, 0.4, { name: 'ball', restitution, userData: { color: COLORS.teal } }),
    ],
  }),
  framing: () => framed(0, 6.8, 15.5, 20),
});

export const cradle = exhibit({
  title: "Newton's cradle",
  description: 'As many balls leave one end as struck the other, for both momentum and energy must carry through.',
  settings: {
    lifted: slider('Balls lifted', 1, 1, 4),
    restitution: slider('Restitution', 1, 0.5, 1, 0.01),
    solver: solver('exact'),
  },
  build({ lifted, restitution, solver }) {
    const [count, radius, length, lift] = [5, 0.25, 2, 0.8];
    const pivots = times(count, (index) => xy(centered(index, count, 2 * radius), length));
    const places = pivots.map(({ x, y }, index) => {
      const angle = index < lifted ? lift : 0;
      return xy(x - length * Math.sin(angle), y - length * Math.cos(angle));
    });
    const steel = { restitution, friction: 0, mass: 1, userData: { color: COLORS.steel } };
    const beam = wall(0, length + 0.06, 3, 0.12, { userData: { color: COLORS.wood } });
    return {
      dimensions: 2,
      world: { solver },
      bodies: [...places.map(({ x, y }) => disc(x, y, radius, steel)), beam],
      joints: pivots.map((anchorA, b): Joint2 => ({ type: 'distance', b, anchorA, anchorB: places[b] })),
    };
  },
  framing: () => framed(0, 0.85, 6, 3.6),
});

const PEG_SPACING = 0.6;
const PEG_ROWS = 12;
const BINS = 19;

export const galton = exhibit({
  title: 'Galton board',
  description: 'Each peg sends a ball left or right. Many such choices add up to a bell curve.',
  settings: { count: slider('Balls', 400, 10, 600, 10), solver: solver('fast') },
  build({ count, solver }) {
    const random = seededRandom(5);
    const half = (BINS * PEG_SPACING) / 2;
    const pegs = times(PEG_ROWS, (row) => {
      const across = BINS - 1 + (row % 2 === 0 ? -1 : 0);
      return times(across, (index) =>
        disc(centered(index, across, PEG_SPACING), 10.6 - 0.52 * row, 0.09, { type: 'static', friction: 0 }),
      );
    });
    const dividers = times(BINS - 1, (index) => wall(centered(index, BINS - 1, PEG_SPACING), 2.2, 0.06, 4.4));
    const sides = [-1, 1].flatMap((side) => [
      wall(side * (half + 0.1), 8.5, 0.2, 17),
      line(xy(side * half, 14.2), xy(side * 0.26, 11.4), { friction: 0 }),
    ]);
    const balls = times(count, (index) => {
      const x = centered(index % 44, 44, 0.23) + 0.04 * (random() - 0.5);
      const color = RAINBOW[Math.floor(((index % 44) / 44) * RAINBOW.length)];
      // The damping stands for the board that real balls rub against.
      const feel = { friction: 0, restitution: 0.1, linearDamping: 3 };
      return disc(x, 14.2 + 0.2 * Math.floor(index / 44), 0.085, { ...feel, userData: { color } });
    });
    return { dimensions: 2, world: { solver }, bodies: [GROUND, ...pegs.flat(), ...dividers, ...sides, ...balls] };
  },
  framing: () => framed(0, 7.2, 13, 20.5),
});
