// Scenes that come in any size, for showing what a step's cost depends on.
import { body, box, fixed, plot, scene, times, vector, withWorld } from './parts.ts';
import { ballOrBox, pour } from './piles.ts';
import type { Dimensions, Scene } from './types.ts';

/** A pile of about `count` bodies. It widens and keeps its depth, so that each body has as many contacts. */
export function widePile(dimensions: Dimensions, count: number): Scene {
  const layers = dimensions === 2 ? 20 : 8;
  const side = Math.round((count / layers) ** (1 / (dimensions - 1)));
  return pour(dimensions, side, layers, ballOrBox(dimensions));
}

/** 100 bodies that a paddle keeps awake, beside `count` boxes that are static, or lie apart and fall asleep. */
export function bystanders(dimensions: Dimensions, kind: 'static' | 'sleeping', count: number): Scene {
  const { bodies } = pour(dimensions, dimensions === 2 ? 10 : 5, dimensions === 2 ? 10 : 4, ballOrBox(dimensions));
  const paddle =
    dimensions === 2
      ? body(box(2, 7, 0.4), { x: 0, y: 0.2 }, { type: 'kinematic', angularVelocity: 1 })
      : body(box(3, 6, 0.5, 0.4), vector(3, 0, 0.25), { type: 'kinematic', angularVelocity: vector(3, 0, 1) });
  const spacing = 1.5;
  const perShelf = dimensions === 2 ? 1000 : 10_000;
  const width = 2 - 2 * plot(dimensions, 0, perShelf, spacing).x;
  const middle = width / 2 + 12;
  const shelves = times(kind === 'sleeping' ? Math.ceil(count / perShelf) : 0, (shelf) =>
    fixed(box(dimensions, width, 1), vector(dimensions, middle, 3 * shelf - 0.5)),
  );
  const crowd = times(count, (index) => {
    const { x, z } = plot(dimensions, index % perShelf, perShelf, spacing);
    const position = vector(dimensions, middle + x, 3 * Math.floor(index / perShelf) + 0.5, z);
    return (kind === 'static' ? fixed : body)(box(dimensions, 1), position);
  });
  return withWorld(scene(dimensions, [...bodies, paddle, ...shelves, ...crowd]), { sleep: kind === 'sleeping' });
}
