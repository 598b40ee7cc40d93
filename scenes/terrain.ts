// Rocks on a landscape of triangles.
import { body, centered, fixed, plot, type Random, scene, seededRandom, times } from './parts.ts';
import type { Scene, Shape } from './types.ts';

const COLUMNS = 250;
const ROWS = 200;
const CELL = 0.5;

/** Rolling hills in a shallow bowl: 100,000 triangles that face up. */
function hills(): Shape {
  const vertices: number[] = [];
  const indices: number[] = [];
  for (let row = 0; row <= ROWS; row++) {
    for (let column = 0; column <= COLUMNS; column++) {
      const x = centered(column, COLUMNS + 1, CELL);
      const z = centered(row, ROWS + 1, CELL);
      vertices.push(x, 0.6 * Math.sin(x / 2) * Math.cos(z / 2) + (x * x + z * z) / 1000, z);
      const here = row * (COLUMNS + 1) + column;
      const next = here + COLUMNS + 1;
      if (row < ROWS && column < COLUMNS) indices.push(here, next, here + 1, here + 1, next, next + 1);
    }
  }
  return { type: 'mesh', vertices, indices };
}

/** Twelve corners spread over an ellipsoid along a golden spiral. */
function rock(random: Random): Shape {
  const [width, height, depth] = times(3, () => 0.35 + 0.2 * random());
  const corners = 12;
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
    return body(rock(random), { ...plot(3, index % perLayer, perLayer, 1.6), y });
  });
  return scene(3, [fixed(hills(), { x: 0, y: 0, z: 0 }), ...rocks]);
}
