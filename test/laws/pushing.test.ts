/** What the user hurls, or pushes in every step, goes neither into nor through anything. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, distance, kit, run } from '../support/fixture.ts';
import { chance, SEEDS } from '../support/seeds.ts';
import { times } from './algebra.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box, spin, turned } = kit(dimensions);

  test.each(SEEDS(6))(
    'a capsule that is hurled along a floor into a wall at its edge stays on the floor (%i)',
    (seed) => {
      const spread = chance(seed);
      const world = new World();
      world.add({ type: 'static', shape: box(4, 0.1, 4), position: v(0, -0.05) });
      world.add({ type: 'static', shape: box(0.1, 4, 4), position: v(1.95, 2) });
      const shape = { type: 'capsule', radius: 0.12, height: 0.4 };
      const body = world.add({ shape, position: v(spread(1.2, 1.7), 0.2), ...turned(0.01) });
      run(world, 0.1);
      Object.assign(body, { velocity: v(spread(100, 300)), angularVelocity: spin(spread(0.1, 1)) });
      run(world, 1);
      expect(body.position.y).toBeGreaterThan(0.11);
    },
  );
});

describe.each(DIMENSIONS)('with velocities that are given in each step, in %iD', (dimensions) => {
  const { v, box, ball, grounded, weightless } = kit(dimensions);

  test.each(SEEDS(6))('a hero pushes a row of crates against a wall, and all stop there (%i)', (seed) => {
    const spread = chance(seed);
    const [count, width, speed] = [1 + (seed % 4), spread(0.5, 1.2), spread(2, 11)];
    const world = grounded();
    world.add({ type: 'static', shape: box(0.1, 10, 10), position: v(0.05, 5) });
    for (let i = 0; i < count; i++)
      world.add({ shape: box(width), mass: spread(3, 40), position: v(-(i + 0.6) * 1.01 * width, width / 2) });
    const shape = seed & 1 ? box(0.6, 1.8, 0.6) : { type: 'capsule', radius: 0.3, height: 1.8 };
    const stop = -count * width - 0.3;
    const hero = world.add({ shape, mass: 80, friction: 0, lockRotation: true, position: v(stop - 1, 0.9) });
    world.on('beforeStep', () => {
      hero.velocity = v(speed, hero.velocity.y);
    });
    run(world, 2, () => {
      // In the blow, each contact may sink by 5% before the step is retaken.
      expect(hero.position.x).toBeLessThan(stop + 0.05 * width * (count + 1));
      expect(hero.position.y).toBeLessThan(0.92);
    });
    expect(hero.position.x).toBeLessThan(stop + 0.01 * width * (count + 1));
  });

  test('a horde that presses towards one place does not merge', () => {
    const world = weightless();
    world.add({ type: 'static', shape: ball(0.5) });
    const horde = times(300, (i) => {
      const [x, y] = [Math.cos, Math.sin].map((part) => (2 + 0.6 * Math.sqrt(i)) * part(2.4 * i));
      return world.add({ shape: ball(0.3), mass: 1, friction: 0, lockRotation: true, position: v(x, y) });
    });
    run(world, 5, () => {
      for (const body of horde) {
        const { x, y } = body.position;
        body.velocity = v((-4 * x) / Math.hypot(x, y), (-4 * y) / Math.hypot(x, y));
      }
    });
    const places = horde.map(({ position }) => position);
    const gaps = places.flatMap((a, i) => places.slice(0, i).map((b) => distance(a, b)));
    expect(gaps.reduce((a, b) => Math.min(a, b))).toBeGreaterThan(0.75 * 0.6);
  });
});

describe.each(DIMENSIONS)('against a thin wall, in %iD', (dimensions) => {
  const { World, v, box, ball } = kit(dimensions);

  test.each(SEEDS(4))('a full box that is shaken hard loses nothing (%i)', (seed) => {
    const spread = chance(seed);
    const world = new World();
    const [thickness, vigour] = [spread(0.03, 0.1), spread(8, 11)];
    const inside = [3, 3, 0.6].slice(0, dimensions);
    const shape = inside.flatMap((width, axis) =>
      [-1, 1].map((side) => ({
        ...box(...inside.map((span, k) => (k === axis ? thickness : span + 2 * thickness))),
        offset: v(...inside.map((_, k) => (k === axis ? (side * (width + thickness)) / 2 : 0))),
      })),
    );
    const shaker = world.add({ type: 'kinematic', shape });
    const load = times(70, (i) => {
      const position = v(0.28 * (i % 10) - spread(1.29, 1.31), 0.28 * Math.floor(i / 10) - 1.35, spread(0.01, 0.1));
      return world.add({ shape: seed & 1 ? box(0.25) : ball(0.125), position });
    });
    for (let i = 0; i < 120; i++) {
      shaker.velocity = v(vigour * Math.sin(i / 3), vigour * Math.sin(i / 4));
      world.step();
    }
    for (const [axis, width] of inside.entries()) {
      const name = 'xyz'[axis];
      for (const { position } of load) expect(Math.abs(position[name] - shaker.position[name])).toBeLessThan(width / 2);
    }
  });

  const corners = [-0.5, 0.5].flatMap((x) => [-0.5, 0.5].flatMap((y) => [-0.5, 0.5].map((z) => v(x, y, z))));
  const outline = [v(-0.5, -0.5), v(0.5, -0.5), v(0.5, 0.5), v(-0.5, 0.5)];
  const shapes = {
    box: box(1),
    polytope: dimensions === 2 ? { type: 'polygon', points: outline } : { type: 'hull', points: corners },
  };

  test.each(Object.keys(shapes))('a %s that is rammed most of the way through its shelf comes back up', (name) => {
    for (const backend of ['js', 'wasm']) {
      const world = new World({ backend });
      const shelf = world.add({ type: 'kinematic', shape: box(4, 0.1, 4), velocity: v(0, 1) });
      const crate = world.add({ shape: shapes[name], position: v(0, 0.55), lockRotation: true });
      const ceiling = world.add({ type: 'static', shape: box(4), position: v(0, 3.05) });
      run(world, 0.75);
      expect(crate.position.y - shelf.position.y).toBeLessThan(-0.15);
      shelf.velocity = v(0, 0);
      world.remove(ceiling);
      run(world, 3);
      expect(crate.position.y - shelf.position.y).toBeCloseTo(0.55, 1);
    }
  });

  test('a crate that is placed most of the way through its shelf leaves by the nearer side', () => {
    const world = new World();
    world.add({ type: 'static', shape: box(4, 0.1, 4) });
    const crate = world.add({ shape: box(1), position: v(0, 0.55) });
    run(world, 0.1);
    crate.position = v(0, -0.3);
    run(world, 1);
    expect(crate.position.y).toBeLessThan(-1);
  });
});
