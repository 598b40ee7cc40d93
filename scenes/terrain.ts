// Rocks, cars, characters and rays on a landscape of triangles.
import { body, box, centered, fixed, plot, type Random, scene, seededRandom, times } from './parts.ts';
import type { Ray, Scene, Shape } from './types.ts';

const heightOfHills = (x: number, z: number, flatness: number, height = 0.6): number =>
  height * Math.sin(x / 2) * Math.cos(z / 2) + (x * x + z * z) / flatness;

/** Rolling hills, two triangles to a cell and facing up, in a bowl that is r² / `flatness` high at the radius r. */
export function hills(columns: number, rows: number, cell: number, flatness: number, height?: number): Shape {
  const vertices: number[] = [];
  const indices: number[] = [];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const x = centered(column, columns + 1, cell);
      const z = centered(row, rows + 1, cell);
      vertices.push(x, heightOfHills(x, z, flatness, height), z);
      const here = row * (columns + 1) + column;
      const next = here + columns + 1;
      if (row < rows && column < columns) indices.push(here, next, here + 1, here + 1, next, next + 1);
    }
  }
  return { type: 'mesh', vertices, indices };
}

/** Corners spread over an ellipsoid along a golden spiral. */
export function rock(random: Random, corners: number): Shape {
  const [width, height, depth] = times(3, () => 0.35 + 0.2 * random());
  const points = times(corners, (index) => {
    const y = centered(index, corners, 2 / corners);
    const ring = Math.sqrt(1 - y * y);
    const turn = index * Math.PI * (3 - Math.sqrt(5)) + 0.5 * random();
    return { x: width * ring * Math.cos(turn), y: height * y, z: depth * ring * Math.sin(turn) };
  });
  return { type: 'hull', points };
}

export function rocksOnHills(perLayer: number, layers: number): Scene {
  const random = seededRandom(5);
  const rocks = times(perLayer * layers, (index) => {
    const y = 2 + 1.3 * Math.floor(index / perLayer);
    return body(rock(random, 12), { ...plot(3, index % perLayer, perLayer, 1.6), y });
  });
  return scene(3, [...bareHills().bodies, ...rocks]);
}

export const bareHills = (): Scene => scene(3, [fixed(hills(250, 200, 0.5, 1000), { x: 0, y: 0, z: 0 })]);

/** Half of them look down from the air, and half look nearly level from the height of an eye, as shots do. */
export function raysOverHills(count: number): Ray[] {
  const random = seededRandom(8);
  return times(count, (index) => {
    const [x, z, turn] = [100 * random() - 50, 80 * random() - 40, 2 * Math.PI * random()];
    const [above, dip] = index % 2 ? [2, 0.2 * random()] : [20, 0.3 + 1.2 * random()];
    const direction = { x: Math.cos(dip) * Math.cos(turn), y: -Math.sin(dip), z: Math.cos(dip) * Math.sin(turn) };
    return { origin: { x, y: heightOfHills(x, z, 1000) + above, z }, direction, maxDistance: 100 };
  });
}

/** Characters walk in circles, each on its own plot. */
export function walkersOnHills(count: number): Scene {
  const characters = times(count, (index) => {
    const { x, z } = plot(3, index, count, 6);
    const size = { radius: 0.3, height: 1.8, stepHeight: 0.4, maxSlope: Math.PI / 4 };
    return { position: { x, y: heightOfHills(x, z, 1000) + 1, z }, ...size, speed: 2, heading: index, turning: 1.5 };
  });
  return { ...bareHills(), characters };
}

/** Cars drive in circles, each on its own plot. */
export function carsOnHills(count: number): Scene {
  const shape = hills(150, 150, 2, 100_000, 0.1);
  const cars = times(count, (index) =>
    body(box(3, 1.8, 0.5, 4), { ...plot(3, index, count, 28), y: 1.5 }, { density: 330 }),
  );
  const wheels = [-1.3, 1.3].flatMap((z) =>
    [-0.9, 0.9].map((x) => ({
      position: { x, y: -0.6, z },
      radius: 0.4,
      travel: 0.3,
      steer: z < 0 ? 0.4 : 0,
      torque: 150,
    })),
  );
  return {
    ...scene(3, [fixed(shape, { x: 0, y: 0, z: 0 }, { friction: 1 }), ...cars]),
    vehicles: cars.map((_, index) => ({ chassis: index + 1, wheels })),
  };
}
