/** The compiled narrow phase reads copies of the shapes, and takes pairs in any order. */
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { coreOf } from '../../../src/api/world/world.ts';
import { CompiledNarrowPhase } from '../../../src/solvers/fast/contacts/compiled.ts';
import { grounds, solids } from '../../shapes/catalogue.ts';
import { WorldWithEllipses } from '../../support/ellipse.ts';
import { DIMENSIONS, kit, run, seeded } from '../../support/fixture.ts';

const mirrorOf = (world) => coreOf(world).state.mirror.words;

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box, turned, grounded } = kit(dimensions);

  /** Every solid slides and tumbles over every ground. */
  function sampler(backend) {
    const world = new World({ backend });
    Object.values(grounds(dimensions)).forEach((ground, i) => {
      world.add({ type: 'static', shape: ground, position: v(0, 30 * i) });
      Object.values(solids(dimensions)).forEach((shape, k) => {
        const position = v(0.4 * k - 1, 30 * i + 1 + 1.2 * k);
        world.add({ shape: k % 3 ? shape : [shape, box(1.5, 0.2)], position, velocity: v(1, -4), ...turned(k) });
      });
    });
    return world;
  }

  function rock(random) {
    const points = Array.from({ length: 9 }, () => v(random() - 0.5, random() - 0.5, random() - 0.5));
    return dimensions === 3 ? { type: 'hull', points } : { type: 'capsule', radius: 0.2, height: 0.5 + random() };
  }

  test('every shape is compiled, and gives the bits of JavaScript, also after a restore', () => {
    const [wasm, js] = ['wasm', 'js'].map(sampler);
    run(wasm, 0.5);
    const saved = wasm.snapshot();
    for (const body of wasm.bodies.slice(1, 4)) body.shape = box(0.3);
    run(wasm, 0.2);
    wasm.restore(saved);
    run(wasm, 1);
    run(js, 1.5);
    expect(mirrorOf(wasm).subarray(0, 2 * coreOf(wasm).state.shapes.count)).not.toContain(0);
    expect(wasm.stats.contacts).toBeGreaterThan(20);
    expect(wasm.hash()).toBe(js.hash());
  });

  test('hulls of many corners, and with level corners, give the same bits too', () => {
    const [wasm, js] = ['wasm', 'js'].map((backend) => {
      const [world, random] = [grounded({ backend }), seeded(2)];
      for (let i = 0; i < 8; i++) {
        const ring = Array.from({ length: 3 + 3 * i }, (_, k) => (2 * Math.PI * k) / (3 + 3 * i));
        const points = ring.flatMap((angle) => [-0.3, 0.3].map((z) => v(Math.cos(angle), Math.sin(angle), z)));
        if (dimensions === 3 && i % 2) points.push(v(0, 0, 0.5 + random()));
        const shape =
          dimensions === 3 ? { type: 'hull', points } : { type: 'polygon', points: points.filter((_, k) => k % 2) };
        world.add({ shape, position: v(0.1 * (i % 2), 1 + 2.1 * i) });
      }
      run(world, 2);
      return world;
    });
    expect(wasm.hash()).toBe(js.hash());
  });

  test('the order in which pairs are taken changes no bit', () => {
    const [forwards, backwards] = ['js', 'js'].map(sampler);
    run(forwards, 1.5);
    const { findAll } = CompiledNarrowPhase.prototype;
    const spy = vi.spyOn(CompiledNarrowPhase.prototype, 'findAll').mockImplementation(function reversed(...given) {
      const { pendingPairs } = given[1].work;
      pendingPairs.subarray(1, pendingPairs[0] + 1).reverse();
      findAll.apply(this, given);
    });
    onTestFinished(() => spy.mockRestore());
    run(backwards, 1.5);
    expect(spy).toHaveBeenCalled();
    expect(backwards.hash()).toBe(forwards.hash());
  });

  test('the copies of removed shapes make room for new ones', () => {
    const [wasm, js] = ['wasm', 'js'].map((backend) => {
      const [world, random, sizes] = [grounded({ backend }), seeded(3), []];
      for (let step = 0; step < 300; step++) {
        world.add({ shape: rock(random), position: v(step % 10, 0.6), friction: random() });
        if (step >= 8) world.remove(world.bodies[1]);
        world.step();
        sizes.push(mirrorOf(world).length);
      }
      return { sizes, hash: world.hash() };
    });
    expect(wasm.sizes[30]).toBeGreaterThan(0);
    expect(wasm.sizes[299]).toBeLessThan(2 * wasm.sizes[30]);
    expect(wasm.hash).toBe(js.hash);
  });

  test('equal shapes share one copy', () => {
    const [world, shape] = [grounded({ backend: 'wasm' }), rock(seeded(1))];
    for (let i = 0; i < 50; i++) world.add({ shape, position: v(2 * i, 1) });
    run(world, 0.1);
    expect(new Set(mirrorOf(world).subarray(2, 102)).size).toBe(2);
  });
});

test('a geometry that the build did not see is collided in JavaScript, among the others', () => {
  const { v, box } = kit(2);
  const [wasm, js] = ['wasm', 'js'].map((backend) => {
    const world = new WorldWithEllipses({ backend });
    for (let i = -3; i <= 3; i++) world.add({ type: 'static', shape: box(2), position: v(2 * i, -1) });
    for (let i = 0; i < 12; i++)
      world.add({
        shape: i % 2 ? box(0.6) : { type: 'ellipse', a: 0.5, b: 0.3 },
        position: v(0.3 * (i % 3), 0.5 + 0.8 * i),
      });
    run(world, 1.5);
    return world;
  });
  expect(Math.min(...wasm.bodies.slice(7).map(({ position }) => position.y))).toBeGreaterThan(0.25);
  expect(wasm.hash()).toBe(js.hash());
});
