// Bodies that float apart, one to each cell of a grid, and rays that start from the empty corners of the cells.
import { body, scene, seededRandom, times, vector, weightless } from './parts.ts';
import { ballOrBox } from './piles.ts';
import type { Dimensions, Ray, Scene, Vector } from './types.ts';

const CELL = 3;

function cellCorner(dimensions: Dimensions, index: number, count: number): Required<Vector> {
  const side = Math.ceil(count ** (1 / dimensions));
  const along = (axis: number): number => (Math.floor(index / side ** axis) % side) * CELL;
  return { x: along(0), y: along(1), z: along(2) };
}

export function floatingBodies(dimensions: Dimensions, count: number): Scene {
  const random = seededRandom(6);
  const inside = (corner: number): number => corner + 0.7 + (CELL - 1.4) * random();
  const bodies = times(count, (index) => {
    const { x, y, z } = cellCorner(dimensions, index, count);
    return body(ballOrBox(dimensions)(random), vector(dimensions, inside(x), inside(y), inside(z)));
  });
  return weightless(scene(dimensions, bodies));
}

export function raysAmong(dimensions: Dimensions, bodies: number, count: number): Ray[] {
  const random = seededRandom(7);
  return times(count, () => {
    const { x, y, z } = cellCorner(dimensions, Math.floor(random() * bodies), bodies);
    const turn = 2 * Math.PI * random();
    const outOfPlane = dimensions === 2 ? 0 : 2 * random() - 1;
    const inPlane = Math.sqrt(1 - outOfPlane ** 2);
    const direction = vector(dimensions, inPlane * Math.cos(turn), inPlane * Math.sin(turn), outOfPlane);
    return { origin: vector(dimensions, x, y, z), direction, maxDistance: 50 };
  });
}
