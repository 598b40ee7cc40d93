// Things that are built, to be knocked about.
import { ragdolls as heap } from '../jointed.ts';
import { centered, isDynamic, times } from '../parts.ts';
import { pyramid as stack } from '../stacks.ts';
import { block, COLORS, crate, disc, FLOOR, GROUND, pointsOf, RAINBOW, regularPolygon, wall, xy } from './pieces.ts';
import { choice, slider, toggle } from './settings.ts';
import { type Body2, type Body3, exhibit, framed, type Joint2, type Joint3 } from './types.ts';

export const pyramid = exhibit({
  title: 'Pyramid',
  description: 'Boxes stand until a heavy ball arrives. Pull one out from the bottom to see what it carried.',
  settings: { rows: slider('Rows', 20, 2, 60), ball: toggle('Wrecking ball', true) },
  build({ rows, ball }) {
    const boxes = stack(2, rows)
      .bodies.filter(isDynamic)
      .map((box) => ({ ...box, userData: { color: RAINBOW[Math.floor((box.position.y / rows) * RAINBOW.length)] } }));
    const [radius, speed] = [0.5 + rows / 14, 5 * Math.sqrt(rows)];
    const motion = { velocity: xy(speed, 0), angularVelocity: -speed / radius };
    const wrecker = disc(-rows / 2 - 2 * speed, radius, radius, {
      ...motion,
      density: 12,
      userData: { color: COLORS.steel },
    });
    return { dimensions: 2, bodies: [GROUND, ...(boxes as Body2[]), ...(ball ? [wrecker] : [])] };
  },
  framing: ({ rows }) => framed(0, 0.48 * rows, 1.6 * rows + 2, 1.4 * rows + 2),
});

export const bridge = exhibit({
  title: 'Bridge',
  description: 'Hinged planks carry a load. Give the hinges a breaking force, and see how much they bear.',
  settings: {
    load: slider('Load', 12, 0, 40),
    strength: choice<number>('Hinges break at', 0, { Never: 0, '40 kN': 40, '20 kN': 20, '10 kN': 10, '5 kN': 5 }),
  },
  build({ load, strength }) {
    const [count, span, sag] = [24, 18, 1.2];
    const pins = times(count + 1, (index) => {
      const across = centered(index, count + 1, 2 / count);
      return xy((across * span) / 2, sag * (across ** 2 - 1));
    });
    const planks = times(count, (index) => {
      const [from, to] = [pins[index], pins[index + 1]];
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const more = { angle: Math.atan2(dy, dx), mass: 5, friction: 0.8, userData: { color: COLORS.wood } };
      return crate(from.x + dx / 2, from.y + dy / 2, Math.hypot(dx, dy), 0.22, more);
    });
    const banks = [-1, 1].map((side): Body2 => {
      const outline = pointsOf(9.1, 0.1, 40, 0.1, 40, -7, 8, -7, 9.6, -2);
      return { type: 'static', shape: { type: 'polygon', points: outline.map(({ x, y }) => xy(side * x, y)) } };
    });
    const cargo = times(load, (index): Body2 => {
      const [x, y] = [centered(index % 6, 6, 1.5), 1.5 + 1.4 * Math.floor(index / 6)];
      const kinds = [
        disc(x, y, 0.45),
        crate(x, y, 0.9),
        { shape: { type: 'polygon', points: regularPolygon(5, 0.55) }, position: xy(x, y) } as const,
      ];
      return { ...kinds[(index + Math.floor(index / 6)) % kinds.length], density: 10 };
    });
    const joints = pins.map((anchor, index): Joint2 => {
      const ends = index === 0 || index === count ? { b: Math.min(index, count - 1) } : { a: index - 1, b: index };
      return { type: 'hinge', ...ends, anchor, friction: 5, ...(strength > 0 && { breakForce: 1000 * strength }) };
    });
    return { dimensions: 2, bodies: [...planks, ...banks, { ...GROUND, position: xy(0, -7) }, ...cargo], joints };
  },
  framing: () => framed(0, -1.5, 23, 14),
});

const BONES = 11;

export const ragdolls = exhibit({
  title: 'Ragdolls',
  description: 'Figures of eleven capsules and ten limited joints tumble down a stepped mound. Pick one up.',
  settings: { layers: slider('Layers of four', 4, 1, 10) },
  build({ layers }) {
    const { bodies, joints } = heap(3, 4, layers);
    const first = bodies.findIndex(isDynamic);
    const bones = bodies.slice(first).map((bone, index) => ({
      ...bone,
      userData: { color: RAINBOW[Math.floor(index / BONES) % RAINBOW.length] },
    }));
    const steps = times(5, (step) => block([0, -0.15 - 0.3 * step, 0], [1 + 0.7 * step, 0.3, 1 + 0.7 * step]));
    return {
      dimensions: 3,
      bodies: [...(bones as Body3[]), ...steps, { ...FLOOR, position: { x: 0, y: -1.5, z: 0 } }],
      joints: joints.map((joint) => ({ ...joint, a: joint.a - first, b: joint.b - first, friction: 0.3 }) as Joint3),
    };
  },
  framing: () => ({ center: { x: 0, y: -0.4, z: 0 }, width: 7, height: 6, from: { x: 0.7, y: 0.5, z: 1 } }),
});

export const sandbox = exhibit({
  title: '2D sandbox',
  description:
    'Add shapes while it runs, drag and throw them, and choose one to edit it. This browser keeps your work.',
  settings: { gravity: slider('Gravity (m/s²)', 9.81, 0, 30, 0.01), furnished: toggle('Starting bodies', true) },
  build({ gravity, furnished }) {
    const room = [GROUND, wall(-9.2, 5, 0.4, 10), wall(9.2, 5, 0.4, 10)];
    const boxes = times(4, (row) =>
      times(4 - row, (index) => crate(5.5 + centered(index, 4 - row, 1.05), row + 0.5, 1)),
    );
    const things: Body2[] = [
      { type: 'static', shape: { type: 'polygon', points: pointsOf(-2.5, 0, -1.5, 0, -2, 0.9) }, name: 'pivot' },
      crate(-2, 1, 5, 0.2, { name: 'seesaw', userData: { color: COLORS.wood } }),
      { type: 'static', shape: { type: 'segment', from: xy(-9, 7), to: xy(-5, 5.2) } },
      disc(-8, 8, 0.55, { restitution: 0.4, name: 'ball' }),
      { shape: { type: 'polygon', points: regularPolygon(5, 0.6) }, position: xy(-0.4, 1.8) },
      { shape: { type: 'polygon', points: regularPolygon(6, 0.7) }, position: xy(1.8, 0.7) },
      disc(5, 8, 0.6, { name: 'bob', density: 3 }),
      ...boxes.flat(),
    ];
    const joints: Joint2[] = [
      { type: 'hinge', a: 'pivot', b: 'seesaw', anchor: xy(-2, 1) },
      { type: 'distance', b: 'bob', anchorA: xy(2, 9.5), anchorB: xy(5, 8) },
    ];
    const world = { gravity: xy(0, -gravity) };
    const starting = things.map((body) => ({ ...body, userData: { ...body.userData, starting: true } }));
    return furnished
      ? { dimensions: 2, world, bodies: [...room, ...starting], joints }
      : { dimensions: 2, world, bodies: room };
  },
  framing: () => framed(0, 4.6, 19.5, 13.5),
});
