/** Ledges, pits and valleys are the same to a body, however the level is cut up. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run } from '../support/fixture.ts';
import { LONG } from '../support/long.ts';
import { times } from './algebra.ts';
import { Draft } from './draft.ts';

const SEEDS = times(LONG ? 1000 : 16, (seed) => seed);
/** Half the width of a level in 3D, and the depth of its columns. */
const [WIDE, DEEP] = [30, 12];

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box, ball, turned, spin } = kit(dimensions);
  const flat = dimensions === 2;
  const drawnOut = (outline, depth) =>
    outline.flatMap(([x, y]) => (flat ? [0] : [-depth, depth]).map((z) => v(x, y, z)));
  const solid = (outline, depth = WIDE) => ({ type: flat ? 'polygon' : 'hull', points: drawnOut(outline, depth) });
  const edgesOf = (outline) => outline.slice(1).map((to, i) => [outline[i], to]);
  const beside = (from, to, distance) => {
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    return [
      angle,
      (from[0] + to[0]) / 2 + distance * Math.sin(angle),
      (from[1] + to[1]) / 2 - distance * Math.cos(angle),
    ];
  };

  /** Each makes shapes of an outline that runs from left to right, with the ground under it. */
  const CUTS = {
    'a sheet': (outline) =>
      flat
        ? { type: 'chain', points: drawnOut(outline) }
        : {
            type: 'mesh',
            vertices: drawnOut(outline, WIDE).flatMap(Object.values),
            indices: edgesOf(outline).flatMap((_, i) => [0, 1, 2, 1, 3, 2].map((k) => 2 * i + k)),
          },
    columns: (outline) =>
      edgesOf(outline).flatMap(([from, to]) =>
        to[0] > from[0] ? solid([from, [from[0], -DEEP], [to[0], -DEEP], to]) : [],
      ),
    'a fan': (outline) => edgesOf(outline).map((edge) => solid([...edge, [-2, -DEEP]])),
    planks: (outline) =>
      edgesOf(outline).map(([from, to]) => {
        const [angle, x, y] = beside(from, to, 0.05);
        return {
          ...box(Math.hypot(to[0] - from[0], to[1] - from[1]), 0.1, 2 * WIDE),
          offset: v(x, y),
          ...turned(angle),
        };
      }),
  };

  /** A frictionless world, and a body of this height that slides from the left towards x = 0 on the floor at y = 0. */
  function slide(draft, shape, body, height, speed) {
    const world = new World();
    world.add({ type: 'static', shape, friction: 0 });
    const velocity = v(speed, 0, draft.pick(0, draft.within(0.5)) * speed);
    const position = v(-draft.range(1, 1.5), height);
    return [world, world.add({ position, velocity, friction: 0, ...body }), velocity];
  }

  describe.each(Object.keys(CUTS))('on %s', { timeout: 3_600_000 }, (cut) => {
    test('what slides off a ledge keeps its speed', () => {
      // With the last, a box on planks starts a step with only its tail on the ledge.
      for (const seed of [...SEEDS, 2516]) {
        const draft = new Draft(dimensions, `ledge ${cut} ${seed}`);
        const [length, speed, drop] = [draft.spread(0.2, 1), draft.spread(4, 20), draft.pick(0, 0.5, 1.5)];
        const height = length * draft.range(0.2, 1);
        const level = CUTS[cut]([
          [-4, 0],
          [-draft.spread(0.1, 1), 0],
          [0, 0],
          [drop, -3],
        ]);
        const [shape, rest] = draft.pick([box(length, height, length), height / 2], [ball(length / 2), length / 2]);
        const [world, body] = slide(draft, level, { shape, lockRotation: true }, rest, speed);
        run(world, 2.5 / speed);
        expect(body.velocity.x / speed, `seed ${seed}`).toBeCloseTo(1, 1);
      }
    });

    test('a wedge that slides into a ramp or a wall stays out of it', () => {
      // With the last, the wall of a fan is a sliver, and its back is a side of the floor's piece.
      for (const seed of [...SEEDS, 2345]) {
        const draft = new Draft(dimensions, `ramp ${cut} ${seed}`);
        const [length, speed] = [draft.spread(0.2, 0.5), draft.spread(2, 15)];
        const [height, slope] = [length * draft.range(0.15, 0.8), draft.range(0.25, 1.5)];
        const [cosine, sine] = [Math.cos(slope), Math.sin(slope)];
        const level = CUTS[cut]([
          [-4, 0],
          [0, 0],
          [9 * cosine, 9 * sine],
        ]);
        const corners = [
          [-length, 0],
          [0, 0],
          [-draft.range(0.5, 1) * length, height],
        ];
        const [world, body] = slide(draft, level, { shape: solid(corners, length / 4) }, 0, speed);
        run(world, 0.2 + 1.5 / speed, () => {
          const points = drawnOut(corners, length / 4).map((point) => body.toWorld(point));
          const depth = Math.max(...points.map(({ x, y }) => Math.max(-y, x * sine - y * cosine)));
          expect(depth / height, `seed ${seed}`).toBeLessThan(0.15);
        });
      }
    });
  });

  test.each(['a sheet', 'columns', 'planks'])('a crate bridges a pit in %s', { timeout: 3_600_000 }, (cut) => {
    for (const seed of SEEDS) {
      const draft = new Draft(dimensions, `pit ${cut} ${seed}`);
      const [length, speed] = [draft.spread(0.3, 1), draft.spread(1, 12)];
      const [height, width] = [length * draft.range(0.3, 1), length * draft.range(0.1, 0.4)];
      const level = CUTS[cut]([
        [-4, 0],
        [0, 0],
        [0, -1],
        [width, -1],
        [width, 0],
        [4, 0],
      ]);
      const [world, body] = slide(draft, level, { shape: box(length, height, length) }, height / 2, speed);
      run(world, 3 / speed);
      expect(body.velocity.x / speed, `seed ${seed}`).toBeCloseTo(1, 1);
    }
  });

  test('what flies just over a wall does not bounce off it', () => {
    for (let seed = 0; seed < 200; seed++) {
      const { range, spread } = new Draft(dimensions, `wall ${seed}`);
      const [world, side, speed, time] = [new World(), spread(0.05, 0.6), spread(8, 40), range(0.1, 0.2)];
      world.add({ type: 'static', shape: box(0.05, 1, 2), position: v(-0.025, -0.5), restitution: 0.6 });
      // It is coming down, and is lowest as its back leaves the wall.
      const [height, descent] = [side * range(0.55, 0.8), speed * range(0.1, 0.4)];
      const position = v(side / 2 - speed * time, height + descent * time - (G * time ** 2) / 2);
      const body = world.add({ shape: box(side), position, velocity: v(speed, G * time - descent) });
      run(world, time + 0.05);
      expect(body.velocity.x / speed, `seed ${seed}`).toBeCloseTo(1, 2);
    }
  });

  test.runIf(!flat)('a long box that glances off a leaning wall of cells keeps its speed along it', () => {
    for (let seed = 0; seed < 40; seed++) {
      const { range } = new Draft(3, `glance ${seed}`);
      const [world, heading] = [new World({ gravity: v() }), range(0.2, 0.5)];
      const cells = { type: 'grid', size: 1, columns: 1, rows: 2, layers: 40, cells: Array(80).fill(1) };
      world.add({
        type: 'static',
        shape: { ...cells, offset: v(0, 0, -30) },
        ...turned(range(-0.3, -0.15)),
        friction: 0,
      });
      const rotation = { x: 0, y: -Math.sin(heading / 2), z: 0, w: Math.cos(heading / 2) };
      const velocity = v(10 * Math.sin(heading), 0, -10 * Math.cos(heading));
      const body = world.add({ shape: box(1.8, 0.5, 4), position: v(-2, 0.54), rotation, velocity, friction: 0 });
      run(world, 1);
      expect(body.velocity.z / velocity.z, `seed ${seed}`).toBeCloseTo(1, 1);
    }
  });

  test('hinged crates that slide over tiles into a wall stop there', () => {
    for (let seed = 0; seed < 40; seed++) {
      const { range, spread } = new Draft(dimensions, `buffer ${seed}`);
      const [world, length, speed, start] = [new World(), spread(0.12, 0.5), spread(2, 12), -range(0.5, 1)];
      const height = length * range(0.5, 1.2);
      const add = (body) => world.add({ friction: 0, ...body });
      for (let i = 0; i < 8; i++) add({ type: 'static', shape: box(0.5, 1, 3), position: v(-0.25 - i / 2, -0.5) });
      add({ type: 'static', shape: box(0.5, 3, 3), position: v(0.25, 0.5) });
      const [a, b] = times(2, (i) =>
        add({ shape: box(length, height, 1), position: v(start - 1.2 * i * length, height / 2), velocity: v(speed) }),
      );
      world.addJoint({
        type: 'hinge',
        a,
        b,
        anchor: v(start - 0.6 * length, height / 2),
        ...(!flat && { axis: v(0, 0, 1) }),
      });
      run(world, 0.6, () => expect(a.velocity.y / speed, `seed ${seed}`).toBeLessThan(0.05));
    }
  });

  test('a ball stays on a cut-up board that tilts to and fro', () => {
    for (let seed = 0; seed < 6; seed++) {
      const draft = new Draft(dimensions, `board ${seed}`);
      const [world, radius, rate] = [new World(), 0.006, draft.range(3, 6)];
      const outline = times(101, (i) => [0.03 * (i - 50), 0]);
      const board = world.add({ type: 'kinematic', shape: CUTS['a sheet'](outline) });
      const marble = world.add({ shape: ball(radius), position: v(draft.range(0.1, 0.15), radius) });
      // Its surface gains far less speed than gravity gives, so the ball never leaves it.
      const swing = (0.02 * G) / rate ** 2;
      run(world, 3, () => {
        board.angularVelocity = spin(8 * swing * rate * Math.cos(rate * world.time));
        expect(board.toLocal(marble.position).y / radius, `seed ${seed}`).toBeGreaterThan(0.95);
      });
    }
  });
});
