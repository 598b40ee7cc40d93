// A cube of marbles above a plane.
import { centered, seededRandom, times } from '../parts.ts';
import { FLOOR, RAINBOW } from './pieces.ts';
import { choice, slider, solver, type Values } from './settings.ts';
import { type Body3, exhibit } from './types.ts';

/** In radii: the least room between neighbours at the start, whatever the jitter. */
const GAP = 0.1;
/** The box's width over the cube's. */
const BOX_WIDTH = 2.2;
const GRAVITY = 9.80605;

export const INTEGRATORS = { Euler: 'euler', Midpoint: 'midpoint', RK4: 'rk4' } as const;

const settings = {
  side: slider('Marbles per side', 6, 1, 20),
  radius: slider('Radius (m)', 0.01, 0.005, 0.1, 0.001),
  mass: slider('Mass (kg)', 0.01, 0.001, 1, 0.001),
  height: slider('Drop height (m)', 0.1, 0, 2, 0.01),
  restitution: slider('Restitution', 0.8, 0, 1, 0.01),
  friction: slider('Friction', 0.3, 0, 1.5, 0.01),
  rolling: slider('Rolling resistance', 0.01, 0, 0.2, 0.005),
  jitter: slider('Jitter (radii)', 0.05, 0, 1, 0.01),
  container: choice('Container', 'box', { Floor: 'floor', Box: 'box' }),
  solver: solver('exact'),
  integrator: choice('Integrator', 'rk4', INTEGRATORS),
  impactSearch: choice('Impact search', 'roots', { Roots: 'roots', Bisection: 'bisection' }),
  rate: choice('Time step', 120, { '1/30 s': 30, '1/60 s': 60, '1/120 s': 120, '1/240 s': 240, '1/1000 s': 1000 }),
};

export type Drop = Values<typeof settings>;

function measure({ side, radius, jitter, height }: Drop): { spacing: number; width: number; top: number } {
  const spacing = (2 + GAP + 2 * jitter) * radius;
  return { spacing, width: BOX_WIDTH * side * spacing, top: height + side * spacing };
}

/** Planes, which no marble can bounce over. Only their lower parts are drawn. */
function walls(drop: Drop): Body3[] {
  const { width, top } = measure(drop);
  const height = Math.min(top, 0.3 * width);
  return [-1, 1]
    .flatMap((sign) => [
      { x: sign, y: 0, z: 0 },
      { x: 0, y: 0, z: sign },
    ])
    .map((normal) => ({
      type: 'static',
      shape: { type: 'plane', normal },
      position: { x: (-normal.x * width) / 2, y: height / 2, z: (-normal.z * width) / 2 },
      userData: { size: [width, height] },
    }));
}

function cube(drop: Drop): Body3[] {
  const { side, radius, mass, height, jitter } = drop;
  const { spacing } = measure(drop);
  const random = seededRandom(1);
  const shift = (): number => (2 * random() - 1) * jitter * radius;
  return times(side ** 3, (index) => {
    const layer = Math.floor(index / side ** 2);
    const position = {
      x: centered(index % side, side, spacing) + shift(),
      y: radius + Math.max(0, height + layer * spacing + shift()),
      z: centered(Math.floor(index / side) % side, side, spacing) + shift(),
    };
    const color = RAINBOW[Math.floor(((side - 1 - layer) / side) * RAINBOW.length)];
    return { shape: { type: 'sphere', radius }, position, mass, userData: { color } };
  });
}

export const marbles = exhibit({
  title: 'Marble simulator',
  description: 'A cube of marbles falls on a plane. The exact solver finds the moment of every impact.',
  settings,
  build(drop) {
    const { solver, integrator, impactSearch, restitution, friction, rolling } = drop;
    const surface = { restitution, friction, rollingResistance: rolling, spinResistance: rolling };
    const bodies = [FLOOR, ...(drop.container === 'box' ? walls(drop) : []), ...cube(drop)];
    return {
      dimensions: 3,
      world: { gravity: { x: 0, y: -GRAVITY, z: 0 }, solver, integrator, impactSearch, timeStep: 1 / drop.rate },
      bodies: bodies.map((body) => ({ ...body, ...surface })),
    };
  },
  framing(drop) {
    const { width, top } = measure(drop);
    const from = { x: 0.62, y: 0.42, z: 1 };
    return {
      center: { x: 0, y: 0.47 * top - 0.14 * width, z: 0 },
      width: 1.6 * width,
      height: 1.3 * top + 0.5 * width,
      from,
    };
  },
});
