// Scenes in 3D that the playground plays a part in.
import { centered, times } from '../parts.ts';
import { block, COLORS, FLOOR } from './pieces.ts';
import { slider } from './settings.ts';
import { type Body3, exhibit, type Joint3 } from './types.ts';

const xyz = (x: number, y: number, z: number): { x: number; y: number; z: number } => ({ x, y, z });

const [SIDE, POINTS] = [90, 61];

/** Hills round a lake, which is at height 0, within a rim. */
function heightAt(x: number, z: number): number {
  const lake = 3.4 * Math.exp(-((x + 8) ** 2 + (z + 10) ** 2) / 90);
  return (
    1.2 + 0.7 * Math.sin(x / 5) * Math.sin(z / 6) - lake + 14 * (Math.max(Math.abs(x), Math.abs(z)) / (SIDE / 2)) ** 12
  );
}

export const lakeside = exhibit({
  title: 'Lakeside',
  description:
    'A vehicle and a character on a heightfield, by a lake in which things float. Arrows or WASD move; E swaps car and walker.',
  settings: { water: slider('Water (kg/m³)', 1000, 200, 2000, 50) },
  build({ water }) {
    const heights = times(POINTS * POINTS, (i) => {
      const [x, z] = [i % POINTS, Math.floor(i / POINTS)].map((index) => centered(index, POINTS, SIDE / (POINTS - 1)));
      return Math.round(1000 * heightAt(x, z)) / 1000;
    });
    const crates = times(12, (i) =>
      block([-8 + 4 * Math.cos(2.4 * i), 1 + 0.4 * i, -10 + 4 * Math.sin(2.4 * i)], [1, 1, 1], {
        type: 'dynamic',
        density: 150 + 40 * i,
      }),
    );
    const body = [
      { type: 'box', width: 1.6, height: 0.6, depth: 3.4 },
      { type: 'box', width: 1.4, height: 0.5, depth: 1.6, offset: xyz(0, 0.55, 0.3) },
    ] as const;
    return {
      dimensions: 3,
      bodies: [
        {
          type: 'static',
          shape: { type: 'heightfield', heights, columns: POINTS, rows: POINTS, width: SIDE, depth: SIDE },
          friction: 1,
          userData: { color: '#4f8a5f' },
        },
        block([-8, -2, -10], [34, 4, 34], {
          sensor: true,
          fluid: { density: water },
          userData: { color: '#2f8fe8' },
        }),
        ...crates,
        {
          name: 'car',
          shape: body,
          position: xyz(1, 2.3, 0),
          mass: 900,
          localCenterOfMass: xyz(0, -0.45, 0),
          userData: { color: COLORS.coral },
        },
      ],
      characters: [{ radius: 0.35, height: 1.6, position: xyz(4, 2.1, -2), mass: 70 }],
      vehicles: [
        {
          chassis: 'car',
          wheels: [-1.15, 1.15].flatMap((z) =>
            [-0.95, 0.95].map((x) => ({ position: xyz(x, -0.45, z), radius: 0.45 })),
          ),
        },
      ],
    };
  },
  framing: () => ({ center: xyz(-1, 1, -3), width: 26, height: 18, from: xyz(0.35, 0.6, 1) }),
});

/** Each bone's name, parent, joint, middle, radius and length. The left ones are mirrored for the right. */
const BONES = [
  ['hips', '', [0, 1], [0, 1], 0.14, 0.34],
  ['chest', 'hips', [0, 1.12], [0, 1.34], 0.16, 0.44],
  ['head', 'chest', [0, 1.56], [0, 1.7], 0.11, 0.26],
  ['arm', 'chest', [0.24, 1.5], [0.24, 1.34], 0.055, 0.34],
  ['forearm', 'arm', [0.24, 1.18], [0.24, 1.02], 0.048, 0.34],
  ['thigh', 'hips', [0.11, 0.92], [0.11, 0.72], 0.075, 0.46],
  ['shin', 'thigh', [0.11, 0.5], [0.11, 0.28], 0.06, 0.46],
] as const;

export const dancer = exhibit({
  title: 'Active ragdoll',
  description:
    'Springs on its ball joints follow a dance, and one more holds its hips up. Pull at it, or take its strength away.',
  settings: { strength: slider('Strength (N·m)', 150, 0, 300, 5) },
  build({ strength }) {
    const bones = BONES.flatMap((bone) => (bone[2][0] ? [-1, 1] : [0]).map((side) => ({ bone, side })));
    const nameOf = (name: string, side: number): string => (/hips|chest|head/.test(name) ? name : `${name} ${side}`);
    const bodies = bones.map(
      ({ bone: [name, , , [x, y], radius, height], side }): Body3 => ({
        name: nameOf(name, side),
        shape: { type: 'capsule', radius, height },
        position: xyz(side * x, y, 0),
        density: 900,
        category: 2,
        mask: 1,
        userData: {
          color: /head|forearm/.test(name) ? COLORS.amber : /chest|arm/.test(name) ? COLORS.teal : COLORS.blue,
        },
      }),
    );
    const joints = bones.map(({ bone: [name, parent, [x, y]], side }): Joint3 => {
      const common = { b: nameOf(name, side), anchor: xyz(side * x, y, 0) };
      if (!parent)
        return { type: 'weld', ...common, spring: { stiffness: 20_000, damping: 1000, maxForce: 10 * strength } };
      return {
        type: 'ball',
        a: nameOf(parent, side),
        ...common,
        friction: 0.2,
        spring: { stiffness: 600, damping: 30, maxForce: strength },
      };
    });
    const ball: Body3 = {
      shape: { type: 'sphere', radius: 0.2 },
      position: xyz(-1.7, 3.2, 0.6),
      mass: 15,
      userData: { color: COLORS.coral },
    };
    return {
      dimensions: 3,
      bodies: [...bodies, ball, FLOOR],
      joints: [
        ...joints,
        { type: 'distance', b: bodies.length, anchorA: xyz(0.2, 3.4, 0), anchorB: xyz(-1.7, 3.2, 0.6) },
      ],
    };
  },
  framing: () => ({ center: xyz(0, 1.3, 0), width: 4.5, height: 3.8, from: xyz(0.3, 0.2, 1) }),
});

/** In metres: a marble's radius, and from the middle of the bin to a wall. */
export const HEAP = { radius: 0.25, reach: 6 };

export const heap = exhibit({
  title: 'Heap',
  description:
    'Marbles pour in, and none may sleep, until a step takes all the time that it is given. At 60 Hz a frame has 16.7 ms.',
  settings: { budget: slider('Time for a step (ms)', 12, 1, 16) },
  build() {
    const { reach } = HEAP;
    const walls = [xyz(1, 0, 0), xyz(-1, 0, 0), xyz(0, 0, 1), xyz(0, 0, -1)].map(
      (normal): Body3 => ({
        type: 'static',
        shape: { type: 'plane', normal },
        position: xyz(-reach * normal.x, reach / 2, -reach * normal.z),
        userData: { size: [2 * reach, reach] },
      }),
    );
    return { dimensions: 3, world: { sleep: false }, bodies: [FLOOR, ...walls] };
  },
  framing: () => ({ center: xyz(0, 3.5, 0), width: 24, height: 19 }),
});
