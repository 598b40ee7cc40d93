// Bodies of several pieces that are made in each other come apart as convex ones do.
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, kit, run, size } from '../support/fixture.ts';
import { times } from './algebra.ts';
import { Draft } from './draft.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { grounded, weightless, box, turned, v } = kit(dimensions);
  const base = { ...box(1, 0.3, 1), offset: v(0, -0.35) };
  const side = (x) => ({ ...box(0.3, 0.7, 1), offset: v(x, 0.15) });
  const SHAPES = { hooks: [base, side(-0.35)], troughs: [base, side(-0.35), side(0.35)] };

  function spawn(world, kind, seed) {
    const { range, within, whole } = new Draft(dimensions, `tangles ${seed}`);
    const position = () => v(within(0.2), range(0.8, 1.2), within(0.2));
    return times(whole(2, 3), () => world.add({ shape: SHAPES[kind], position: position(), ...turned(range(0, 6)) }));
  }

  test.each(Object.keys(SHAPES))('%s that are made in one place end clear, and none is flung', (kind) => {
    for (let seed = 0; seed < 8; seed++) {
      const world = grounded();
      const bodies = spawn(world, kind, seed);
      let fastest = 0;
      run(world, 4, () => (fastest = Math.max(fastest, ...bodies.map(({ velocity }) => size(velocity)))));
      // That of a fall from 3 m.
      expect(fastest).toBeLessThan(7.7);
      expect(Math.max(...world.contacts().map(({ depth }) => depth))).toBeLessThan(0.01);
    }
  });

  test('a copy that is made while they are caught goes on to the bit', () => {
    const [world, copy] = [weightless(), weightless()];
    spawn(world, 'troughs', 1);
    run(world, 0.1);
    copy.restore(world.snapshot());
    for (const each of [world, copy]) run(each, 1);
    expect(copy.hash()).toBe(world.hash());
  });

  test('what is made deep in the floor of a trough is lifted into it', () => {
    const world = grounded();
    const trough = world.add({ shape: SHAPES.troughs, position: v(0, 0.5), density: 10 });
    const crate = world.add({ shape: box(0.2), position: v(0.05, 0.32) });
    run(world, 1);
    expect(trough.toLocal(crate.position).y).toBeCloseTo(-0.1, 2);
    expect(trough.toLocal(crate.position).x).toBeCloseTo(0.05, 2);
  });
});
