/** Rays and casts that come down exactly on a seam find the surface, and its own normal. */
import { describe, expect, test } from 'vitest';
import { faultIn } from '../../laws/surfaces-scenes.ts';
import { DIMENSIONS, distance, kit, seeded } from '../../support/fixture.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box, turned } = kit(dimensions);
  const column = (from, to) => {
    const points = [from, v(from.x, -2), v(to.x, -2), to];
    return dimensions === 2
      ? { type: 'polygon', points }
      : { type: 'hull', points: points.flatMap(({ x, y }) => [v(x, y, -1), v(x, y, 1)]) };
  };
  const sheet = (...points) => {
    const vertices = points.flatMap(({ x, y }) => [x, y, -1, x, y, 1]);
    const indices = points.slice(1).flatMap((_, i) => [0, 1, 2, 1, 3, 2].map((k) => 2 * i + k));
    return dimensions === 2 ? { type: 'chain', points } : { type: 'mesh', vertices, indices };
  };
  const pieces = dimensions === 2 ? [column, (from, to) => ({ type: 'segment', from, to })] : [column];

  test('no ray slips between the pieces of a hilly level', () => {
    const random = seeded(1);
    const tops = Array.from({ length: 60 }, (_, i) => v(i + 0.5 * random(), 0.4 * random()));
    for (const piece of pieces) {
      const world = new World();
      world.add({ type: 'static', shape: tops.slice(1).map((to, i) => piece(tops[i], to)) });
      for (const { x, y } of tops.slice(1, -1)) {
        for (const lean of [0, random() - 0.5]) {
          const hit = world.castRay({ origin: v(x - lean, y + 1), direction: v(lean, -1) });
          expect(hit?.distance).toBeCloseTo(Math.hypot(lean, 1), 9);
        }
      }
    }
  });

  test.each([-1, 1])('a ray or a box that slants by %i onto a seam gets the normal of the floor', (way) => {
    for (const order of [-1, 1]) {
      const world = new World();
      for (const x of [-0.5, 0.5]) world.add({ type: 'static', shape: box(1), position: v(order * x, -0.5) });
      const direction = v(way, -1);
      const hits = [0, 1].map((height) =>
        world.castShape({ shape: box(0.5), position: v(-way * (height + 0.25), height + 0.25), direction }),
      );
      for (const hit of [...hits, world.castRay({ origin: v(-way, 1), direction })])
        expect(distance(hit.normal, v(0, 1))).toBeLessThan(1e-6);
    }
  });

  test('a ray that grazes a ridge gets the normal of the near slope, however the ridge is cut', () => {
    const random = seeded(3);
    for (let trial = 0; trial < 20; trial++) {
      const [x, y, way] = [random() - 0.5, 0.5 + random(), trial % 2 ? 1 : -1];
      const points = [v(-1, 0), v(x, y), v(1, 0)];
      const halves = [sheet, ...pieces].map((piece) => [piece(points[0], points[1]), piece(points[1], points[2])]);
      for (const shapes of [[sheet(...points)], ...halves]) {
        const world = new World();
        const bodies = shapes.map((shape) => world.add({ type: 'static', shape }));
        const hit = world.castRay({ origin: v(-2 * way, y, random() - 0.5), direction: v(way) });
        const slope = Math.hypot(y, 1 + way * x);
        expect(distance(hit.normal, v((-way * y) / slope, (1 + way * x) / slope))).toBeLessThan(1e-9);
        expect(hit.body).toBe(bodies.at(way > 0 ? 0 : -1));
      }
    }
  });

  test('from inside an L of many pieces, the normal of the closest point is the nearest way out', () => {
    const random = seeded(4);
    // It is 10 m each way, and lacks the quarter beyond (5, 5).
    const cells = Array.from({ length: 10 ** dimensions }, (_, i) => +(i % 10 < 5 || i % 100 < 50));
    const grid = { type: 'grid', size: 1, columns: 10, rows: 10, cells, ...(dimensions === 3 && { layers: 10 }) };
    const polygon = { type: 'polygon', points: [v(0, 0), v(10, 0), v(10, 5), v(5, 5), v(5, 10), v(0, 10)] };
    for (const shape of dimensions === 2 ? [grid, polygon] : [grid]) {
      const world = new World();
      world.add({ type: 'static', shape });
      for (let trial = 0; trial < 20; trial++) {
        const [x, y] = [3.5 + 3 * random(), 3.5 + 1.5 * random()];
        const [across, up] = [Math.max(5 - x, 0), 5 - y];
        const way = Math.hypot(across, up);
        expect(distance(world.closestPoint(v(x, y, 5)).normal, v(across / way, up / way))).toBeLessThan(1e-9);
      }
    }
  });

  test('a box that slides to the foot of a slope gets its normal, and not that of a cut', () => {
    const random = seeded(2);
    for (let trial = 0; trial < 20; trial++) {
      const angle = 0.2 + 1.1 * random();
      const [left, foot, top] = [v(-4, 0), v(0, 0), v(Math.cos(angle), Math.sin(angle))];
      const far = v(4, 0.5 * random() * top.y);
      const levels = [[column(left, foot), column(foot, top)]];
      if (dimensions === 2)
        levels.push(
          [{ type: 'polygon', points: [left, v(-4, -2), v(4, -2), v(4, 0), v(1.5, far.y), v(4, top.y), top, foot] }],
          [{ type: 'chain', points: [left, foot, top] }],
        );
      const tilt = trial % 2 ? 0 : -0.2 * random();
      const position = v(-1, 0.25 * (Math.cos(tilt) - Math.sin(tilt)));
      for (const shape of levels) {
        const world = new World();
        world.add({ type: 'static', shape });
        const hit = world.castShape({ shape: box(0.5), position, ...turned(tilt), direction: v(1) });
        expect(distance(hit.normal, v(-top.y, top.x))).toBeLessThan(1e-6);
      }
    }
  });
});

test.each([266, 281, 487, 700])('a cast that starts on a seam gets the normal of the floor (seed %i)', (seed) => {
  expect(faultIn('cast', 2, seed)).toBeNull();
});
