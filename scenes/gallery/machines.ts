// Things that turn, lift, kick and are dug.
import { centered, times } from '../parts.ts';
import { COLORS, crate, disc, GROUND, line, pointsOf, RAINBOW, wall, xy } from './pieces.ts';
import { slider } from './settings.ts';
import { type Body2, exhibit, framed, type Joint2 } from './types.ts';

/** In metres: a wheel's radius for each of its teeth. */
const PITCH = 0.05;

/** Its teeth only show it turning: a gear joint keeps the ratio. A tooth's middle is at `angle`. */
function cog(name: string, x: number, y: number, teeth: number, angle: number, color: string): Body2 {
  const points = times(4 * teeth, (i) => {
    const [turn, radius] = [
      (Math.PI * (2 * (i >> 2) + [-0.62, -0.28, 0.28, 0.62][i % 4])) / teeth,
      PITCH * (teeth + [-2, 2, 2, -2][i % 4]),
    ];
    return xy(radius * Math.cos(turn), radius * Math.sin(turn));
  });
  const holes = times(4, (hole) =>
    times(12, (i) => {
      const [around, within] = [(Math.PI * hole) / 2, (Math.PI * i) / 6];
      const size = PITCH * (teeth - 2);
      return xy(
        size * (0.55 * Math.cos(around) + 0.25 * Math.cos(within)),
        size * (0.55 * Math.sin(around) + 0.25 * Math.sin(within)),
      );
    }),
  );
  return { name, shape: { type: 'polygon', points, holes }, position: xy(x, y), angle, mask: 0, userData: { color } };
}

export const clockwork = exhibit({
  title: 'Clockwork',
  description:
    'A motor turns three gears. The last works a crank, and a rope over two pulleys lifts a weight. Hold a wheel to stall them.',
  settings: { speed: slider('Motor (rad/s)', 3, -10, 10, 0.5), weight: slider('Weight (kg)', 5, 1, 100) },
  build({ speed, weight }) {
    const wheels = [
      cog('pinion', -5, 2.5, 12, 0, COLORS.coral),
      cog('idler', -3.4, 2.5, 20, Math.PI / 20, COLORS.amber),
      cog('crank', -0.9, 2.5, 30, 0, COLORS.teal),
    ];
    const [pin, slide, load] = [xy(-0.9, 1.5), xy(-0.9, 4.6), xy(3.5, 3.5)];
    const pulleys = [xy(-0.6, 7.6), xy(3.2, 7.6)];
    const joints: Joint2[] = [
      ...wheels.map(
        ({ name, position = xy(0, 0) }, i): Joint2 => ({
          type: 'hinge',
          name: `axle ${i}`,
          b: `${name}`,
          anchor: position,
          motor: i === 0 ? { speed, maxForce: 200 } : undefined,
        }),
      ),
      { type: 'gear', joints: ['axle 0', 'axle 1'], ratio: 20 / 12 },
      { type: 'gear', joints: ['axle 1', 'axle 2'], ratio: 30 / 20 },
      { type: 'slider', b: 'slide', anchor: slide, axis: xy(0, 1) },
      { type: 'distance', a: 'crank', b: 'slide', anchorA: pin, anchorB: slide },
      {
        type: 'pulley',
        a: 'slide',
        b: 'weight',
        anchorA: slide,
        anchorB: load,
        overA: xy(-0.9, 7.9),
        overB: xy(3.5, 7.9),
      },
    ];
    return {
      dimensions: 2,
      bodies: [
        GROUND,
        ...wheels,
        ...pulleys.map(({ x, y }) => disc(x, y, 0.3, { type: 'static', mask: 0 })),
        crate(slide.x, slide.y, 0.5, 0.7, { name: 'slide', mass: 1, userData: { color: COLORS.steel } }),
        crate(load.x, load.y - 0.5, 1, 1, { name: 'weight', mass: weight, userData: { color: COLORS.violet } }),
      ],
      joints,
    };
  },
  framing: () => framed(-0.7, 4, 11.5, 11),
});

export const EARTH = { size: 0.2, columns: 100, rows: 45 };

export const digging = exhibit({
  title: 'Digging',
  description: 'The hill is one grid of 4,500 cells. Drag through it to dig, and what lay on those cells falls in.',
  settings: { spade: slider('Spade (m)', 0.6, 0.2, 2, 0.1) },
  build() {
    const { size, columns, rows } = EARTH;
    const cells = times(columns * rows, (i) => {
      const [x, y] = [size * (i % columns), size * Math.floor(i / columns)];
      const isCave =
        Math.hypot((x - 13) / 3, (y - 2.5) / 1.1) < 1 || (x > 5 && x < 12 && Math.abs(y - 4 + 0.3 * (x - 6)) < 0.5);
      return +(!isCave && y < 7 + 0.7 * Math.cos(x * 0.63) + 0.25 * Math.sin(1.7 * x));
    });
    const things = times(90, (i) => {
      const [x, y] = [10 + centered(i % 30, 30, 0.6) + 0.1 * (i % 4), 8.6 + 0.6 * Math.floor(i / 30)];
      return i % 3 ? disc(x, y, 0.17, { rollingResistance: 0.05 }) : crate(x, y, 0.32);
    });
    const hill: Body2 = {
      name: 'hill',
      type: 'static',
      shape: { type: 'grid', ...EARTH, cells },
      userData: { color: '#7a5a3c' },
    };
    return { dimensions: 2, bodies: [GROUND, hill, wall(-0.2, 6, 0.4, 12), wall(20.2, 6, 0.4, 12), ...things] };
  },
  framing: () => framed(10, 5, 22, 13),
});

/** Where a ball is put into play, and a flipper's angle below level at rest. */
export const PINBALL = { start: xy(2.75, 0.6), droop: 0.5 };

export const pinball = exhibit({
  title: 'Pinball',
  description: 'Flip with ← and →, or A and D. The bumpers have a restitution above 1.',
  settings: { kick: slider('Bumpers’ restitution', 1.3, 0.5, 1.8, 0.1) },
  build({ kick }) {
    const { droop } = PINBALL;
    const dome = times(33, (i) => xy(3 * Math.cos((Math.PI * i) / 32), 7.5 + 3 * Math.sin((Math.PI * i) / 32)));
    const rail = { friction: 0.05, restitution: 0.3 };
    const sides = [-1, 1].map((side) => ({
      side,
      name: side < 0 ? 'left' : 'right',
      pivot: xy(-0.25 + 1.35 * side, 1.5),
    }));
    const flippers = sides.map(({ side, name, pivot }): Body2 => {
      const shape = { type: 'capsule', radius: 0.17, topRadius: 0.08, height: 1.35, offset: xy(0, 0.5) } as const;
      return {
        name,
        shape,
        position: pivot,
        angle: side * (Math.PI / 2 + droop),
        mass: 1,
        userData: { color: COLORS.coral },
      };
    });
    const bumpers = pointsOf(-1.5, 7.6, 1, 7.6, -0.25, 6.2, -2, 4.6, 1.5, 4.6, -0.25, 9).map(({ x, y }, i) =>
      disc(x, y, i < 3 ? 0.5 : 0.3, {
        name: 'bumper',
        type: 'static',
        restitution: kick,
        userData: { color: RAINBOW[1 + (i % 5)] },
      }),
    );
    return {
      dimensions: 2,
      world: { gravity: xy(0, -7) },
      bodies: [
        { type: 'static', shape: { type: 'chain', points: [xy(2.5, 0.3), xy(3, 0.3), ...dome, xy(-3, 0.3)] }, ...rail },
        line(xy(2.5, 0.3), xy(2.5, 7), rail),
        line(xy(2.5, 7), xy(3, 7.5), { ...rail, oneWay: xy(-1, 1) }),
        ...sides.map(({ side, pivot }) =>
          line(xy(-0.25 + 2.75 * side, 2.7), xy(pivot.x + 0.05 * side, pivot.y + 0.2), { ...rail, category: 2 }),
        ),
        ...flippers.map((flipper) => ({ ...flipper, mask: 1 })),
        ...bumpers,
        disc(PINBALL.start.x, PINBALL.start.y, 0.18, {
          name: 'ball',
          mass: 0.1,
          bullet: true,
          linearDamping: 0.1,
          velocity: xy(0, 15),
          userData: { color: COLORS.steel },
        }),
      ],
      joints: sides.map(({ side, name, pivot }) => ({
        type: 'hinge',
        name,
        b: name,
        anchor: pivot,
        limits: side < 0 ? { min: 0, max: 2 * droop } : { min: -2 * droop, max: 0 },
      })),
    };
  },
  framing: () => framed(0, 5, 7, 13),
});
