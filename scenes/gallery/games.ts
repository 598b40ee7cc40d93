// Levels to play. The playground adds the driver and the player.
import { centered, times } from '../parts.ts';
import { COLORS, crate, disc, GROUND, pointsOf, wall, xy } from './pieces.ts';
import { slider } from './settings.ts';
import { type Body2, exhibit, framed, type Joint2 } from './types.ts';

const EARTH = { color: '#356052' };
const ROAD_LENGTH = 240;

/** Level at the start, with hills that grow along the way. */
function roadHeight(x: number): number {
  const growth = Math.min(1, Math.max(0, x - 6) / 50);
  return growth * (1.8 * Math.sin(x / 7) + 0.55 * Math.sin(x / 2.6));
}

/** One concave polygon, which reaches well below the surface. */
function road(): Body2 {
  const surface = times(2 * (ROAD_LENGTH + 30) + 1, (index) => index / 2 - 30).map((x) => xy(x, roadHeight(x)));
  const points = [...surface, xy(ROAD_LENGTH, -40), xy(-30, -40)];
  return { type: 'static', shape: { type: 'polygon', points }, friction: 1, userData: EARTH };
}

/** Scenery, which nothing touches. */
function tree(x: number, y: number, size: number): Body2 {
  const outline = pointsOf(0.08, -0.2, 0.08, 0.3, 0.5, 0.3, 0.2, 0.8, 0.38, 0.8, 0, 1.5);
  const points = [
    ...outline,
    ...outline
      .slice(0, -1)
      .map((point) => xy(-point.x, point.y))
      .reverse(),
  ];
  const shape = { type: 'polygon', points: points.map((point) => xy(size * point.x, size * point.y)) } as const;
  return { type: 'static', shape, position: xy(x, y), mask: 0, userData: { color: '#27434a' } };
}

export const car = exhibit({
  title: 'Car',
  description: 'Two driven wheels on springs, over hills. Drive with ← and →, or A and D.',
  settings: { springs: slider('Springs (Hz)', 4, 2, 10, 0.5), grip: slider('Tyre friction', 1.2, 0.1, 2, 0.1) },
  build({ springs, grip }) {
    const outline = pointsOf(
      -1.6,
      -0.3,
      1.6,
      -0.3,
      1.65,
      0.1,
      0.75,
      0.25,
      0.3,
      0.75,
      -0.9,
      0.75,
      -1.3,
      0.25,
      -1.6,
      0.2,
    );
    const axles = { rear: xy(-1.05, 0.45), front: xy(1.05, 0.45) };
    const tyre = { mass: 15, friction: grip, userData: { color: COLORS.steel } };
    const crates = times(3, (row) =>
      times(3 - row, (index) =>
        crate(5.2 + centered(index, 3 - row, 0.32), 0.15 + 0.3 * row, 0.3, 0.3, { mass: 0.5, friction: 0.2 }),
      ),
    );
    return {
      dimensions: 2,
      bodies: [
        ...times(40, (index) => 6 * index - 8 + 2 * Math.sin(index)).map((x) =>
          tree(x, roadHeight(x), 2.2 + 0.7 * Math.sin(3 * x)),
        ),
        road(),
        ...[-12, ROAD_LENGTH - 15].map((x) => wall(x, roadHeight(x) + 2, 1, 8, { userData: EARTH })),
        {
          name: 'chassis',
          shape: { type: 'polygon', points: outline },
          position: xy(0, 1.05),
          mass: 120,
          localCenterOfMass: xy(0.15, -0.3),
          userData: { color: COLORS.coral },
        },
        ...Object.entries(axles).map(([name, { x, y }]) => disc(x, y, 0.45, { name, ...tyre })),
        ...crates.flat(),
      ],
      joints: Object.entries(axles).map(
        ([b, anchor]): Joint2 => ({
          type: 'wheel',
          a: 'chassis',
          b,
          anchor,
          axis: xy(0, 1),
          spring: { frequency: springs, dampingRatio: 0.7 },
          limits: { min: -0.2, max: 0.3 },
        }),
      ),
    };
  },
  framing: () => framed(2, 1.8, 15, 10),
});

export const PLAYER_START = xy(0, 1);
/** The ferry goes to and fro about its starting place. */
export const FERRY = { reach: 2.4, period: 5 };

export const platformer = exhibit({
  title: 'Platformer',
  description: 'Collect the coins and reach the flag. Run with ← and →, or A and D, and jump with ↑ or W.',
  settings: {},
  build() {
    const land = (...numbers: number[]): Body2 => ({
      type: 'static',
      shape: { type: 'polygon', points: pointsOf(...numbers) },
      userData: EARTH,
    });
    const ledge = (x: number, y: number): Body2 =>
      wall(x, y, 2.6, 0.2, { oneWay: xy(0, 1), userData: { color: COLORS.wood } });
    const coins = pointsOf(3, 1, 7, 2.3, 10.5, 4.1, 13, 6, 20.5, 3, 28, 2.6, 33, 4.6, 36, 6.4, 39.5, 1.6);
    const flag = pointsOf(0, 0, 0.12, 0, 0.12, 1.9, 1.3, 2.45, 0.12, 3, 0, 3);
    return {
      dimensions: 2,
      world: { gravity: xy(0, -25) },
      bodies: [
        ...pointsOf(-2.5, 0, 1.8, 0, 8.3, 1.2, 26.5, 1.2, 31.5, 1.95, 43, 0.5).map(({ x, y }) =>
          tree(x, y, 2.2 + 0.5 * Math.sin(x)),
        ),
        land(-20, 12, -4, 12, -4, 0, 4, 0, 7, 1.2, 16, 1.2, 16, -30, -20, -30),
        land(
          25,
          1.2,
          29,
          1.2,
          29,
          1.45,
          29.7,
          1.45,
          29.7,
          1.7,
          30.4,
          1.7,
          30.4,
          1.95,
          35,
          1.95,
          38,
          0.5,
          47,
          0.5,
          47,
          12,
          65,
          12,
          65,
          -30,
          25,
          -30,
        ),
        ledge(10.5, 3),
        ledge(13, 4.8),
        ledge(33, 3.7),
        ledge(36, 5.4),
        crate(20.5, 1, 3, 0.4, { name: 'ferry', type: 'kinematic', userData: { color: COLORS.blue } }),
        ...[xy(13.5, 1.6), xy(41, 0.9), xy(41, 1.7)].map(({ x, y }) =>
          crate(x, y, 0.8, 0.8, { userData: { color: COLORS.violet } }),
        ),
        ...coins.map(({ x, y }) =>
          disc(x, y, 0.25, { name: 'coin', type: 'static', sensor: true, userData: { color: COLORS.amber } }),
        ),
        {
          name: 'flag',
          type: 'static',
          sensor: true,
          shape: { type: 'polygon', points: flag },
          position: xy(44.5, 0.5),
          userData: { color: COLORS.teal },
        },
        { ...GROUND, position: xy(0, -30) },
      ],
    };
  },
  framing: () => framed(4, 2.5, 15, 11),
});
