import { expect, test } from 'vitest';
import { G, kit, run } from '../support/fixture.ts';
import { times, v } from './algebra.ts';
import * as stacks from './families/stacks.ts';
import { brokenBy, expectLawful, testFamilies } from './hold.ts';

const loadedPyramid =
  (least, mass, side = 0.5) =>
  (s) => {
    const rows = s.count(least, least);
    s.ground();
    for (let row = 0; row < rows; row++) {
      for (let i = 0; i < rows - row; i++) {
        s.body({ shape: s.box(0.5), position: v((i - (rows - row - 1) / 2) / 2, (row + 0.5) / 2), mass: 1 });
      }
    }
    s.body({ shape: s.box(side), position: v(0, (rows + side) / 2), mass });
    return { stands: true };
  };

test.each([3, 4, 5, 6])('a pyramid of %i rows does not fall under 300 times the mass of a crate', (rows) => {
  for (const side of [0.4, 0.5, 1]) expectLawful(3, loadedPyramid(rows, 300, side));
});

test('a loaded pyramid of five rows costs about as much as one of six', () => {
  expectLawful(3, loadedPyramid(5, 100), { others: ['work'] });
});

test('a wedge that the direct solver has held does not throw a pile up afterwards', () => {
  expect(brokenBy('piles', 2, 89)).toEqual([]);
});

test('friction that slips while its load changes does not keep a pyramid stirring', () => {
  expect(brokenBy('pyramids', 3, 171)).toEqual([]);
});

test('a heap that jams as it lands does not spring apart', () => {
  expect(brokenBy('piles', 2, 453)).toEqual([]);
});

testFamilies(stacks, 4);

test.each([3, 4])('a pyramid of %i rows that is dropped whole does not spring up', (rows) => {
  const { box, grounded } = kit(3);
  const world = grounded();
  const crates = times(rows, (row) =>
    times(rows - row, (i) => world.add({ shape: box(0.5), position: v(0.5 * i + 0.25 * row, 1.75 + 0.5 * row) })),
  );
  const top = crates.at(-1)[0];
  let fastest = 0;
  run(world, 1.5, () => {
    fastest = Math.max(fastest, top.velocity.y);
  });
  expect(fastest).toBeLessThan(0.05 * Math.sqrt(2 * G * 1.5));
});
