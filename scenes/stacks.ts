// Boxes that start out stacked.
import { ball, body, box, centered, ground, plot, scene, times, vector, withWorld } from './parts.ts';
import type { Body, Dimensions, Scene } from './types.ts';

function pyramidOfBoxes(dimensions: Dimensions, base: number, x = 0, z = 0): Body[] {
  return times(base, (row) =>
    times(base - row, (index) =>
      body(box(dimensions, 1), vector(dimensions, x + centered(index, base - row), row + 0.5, z)),
    ),
  ).flat();
}

/** A pyramid one box thick. */
export function pyramid(dimensions: Dimensions, base: number): Scene {
  return scene(dimensions, [ground(dimensions, base * 3), ...pyramidOfBoxes(dimensions, base)]);
}

/** Towers that do not touch each other, so that each is an island. */
export function towers(dimensions: Dimensions, count: number, height: number): Scene {
  const spacing = 2;
  const boxes = times(count, (index) => {
    const { x, z } = plot(dimensions, index, count, spacing);
    return times(height, (level) => body(box(dimensions, 1), vector(dimensions, x, level + 0.5, z)));
  });
  const width = 4 - 2 * plot(dimensions, 0, count, spacing).x;
  return scene(dimensions, [ground(dimensions, width), ...boxes.flat()]);
}

/** Pyramids that have two seconds to fall asleep before a heavy ball ploughs into the first few. */
export function wreckingBall(dimensions: Dimensions, count: number, base: number): Scene {
  const spacing = base + 4;
  const speed = 30;
  const radius = 3;
  const plots = times(count, (index) => plot(dimensions, index, count, spacing));
  const start = plots[0].x - base / 2 - radius - 2 * speed;
  const lane = plots[Math.floor(count / 2)].z;
  const wrecker = body(ball(dimensions, radius), vector(dimensions, start, radius, lane), {
    density: 20,
    velocity: vector(dimensions, speed, 0),
    angularVelocity: dimensions === 2 ? -speed / radius : { x: 0, y: 0, z: -speed / radius },
  });
  const boxes = plots.flatMap(({ x, z }) => pyramidOfBoxes(dimensions, base, x, z));
  return withWorld(scene(dimensions, [ground(dimensions, -2 * start + 200), ...boxes, wrecker]), { sleep: true });
}
