import { expect, test } from 'vitest';
import { rotate, times, turn, v, Z } from './algebra.ts';
import { G } from './draft.ts';
import { ownEngine } from './engine.ts';
import * as masonry from './families/masonry.ts';
import * as stacks from './families/stacks.ts';
import * as vessels from './families/vessels.ts';
import { brokenBy, expectLawful, testFamilies } from './hold.ts';
import { judge, lawsFor, seededTrial, trialOf } from './judge.ts';
import { run } from './run.ts';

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
  const { regain, through } = judge(ownEngine, { ...seededTrial('piles', 2, 453), seconds: 2 }, lawsFor(453, 0));
  expect(Math.max(regain.ratio, through.ratio)).toBeLessThan(1);
});

test('a stack that has sagged is not lifted by a light body that lands on it', () => {
  expect(brokenBy('drops', 2, 65)).toEqual([]);
});

test('a light crate under a cargo of 70 times its mass comes to rest', () => {
  expect(brokenBy('cargoes', 3, 115)).toEqual([]);
});

test('a tall tower whose heaviest blocks are on top stops swaying', () => {
  expect(brokenBy('towers', 3, 5)).toEqual([]);
});

test('a bar that lies across the edge of a step comes to rest', () => {
  expect(brokenBy('stairs', 3, 6)).toEqual([]);
});

test.each([
  ['cribs', 2, 0],
  ['arches', 3, 8],
  ['slams', 3, 8],
  ['cannonballs', 2, 0],
])('%s in %iD do on a train as they do at rest', (name, dimensions, seed) => {
  const { glides } = judge(ownEngine, seededTrial(name, dimensions, seed), (law) => law === 'glides');
  expect(glides.ratio, glides.text).toBeLessThan(1);
});

test.each([
  ['cannonballs', 214],
  ['arches', 10],
  ['arches', 18],
])('%s that stand also do with 32 substeps (%i)', (name, seed) => {
  const { stands } = judge(ownEngine, seededTrial(name, 2, seed), (law) => law === 'stands', { substeps: 32 });
  expect(stands.ratio, stands.text).toBeLessThan(1);
});

test('a heap of over 64 contacts keeps its place on a turntable', () => {
  expect(brokenBy('turntables', 3, 16)).toEqual([]);
});

test.each([
  [2, 8, 1],
  [3, 12, 1],
  [2, 17, 3.4],
])(
  'in %iD, a column of %i cubes of %f m stands on 80% of the slope that would topple it',
  (dimensions, count, size) => {
    expectLawful(dimensions, (s) => {
      const rotation = turn(Z, Math.atan(0.8 / count));
      const at = (level) => ({ position: rotate(rotation, v(0, (level + 0.5) * size)), rotation, friction: 1 });
      s.body({ type: 'static', shape: s.box(20 * size, size), ...at(-1) });
      times(count, (level) => s.body({ shape: s.box(size), ...at(level), mass: 1 }));
      return { stands: true, seconds: 20 };
    });
  },
);

test('a motor that cannot reach its speed lifts a wall for the same work, whatever that speed', () => {
  const workAt = (speed) => {
    const draw = (s) => {
      const platform = s.body({ shape: s.box(5, 0.36, 2), position: v(0, -0.18), mass: 18 });
      for (let row = 0; row < 11; row++) {
        for (let i = 0; i < 5 - (row % 2); i++)
          s.body({
            shape: s.box(0.71, 0.36, 0.72),
            position: v(0.72 * (i - 2 + (row % 2) / 2), 0.36 * (row + 0.5)),
            mass: 1,
          });
      }
      s.joint('slider', null, platform, { anchor: v(), axis: v(0, 1), motor: { speed, maxForce: 1.2 * 68 * G } });
      return { seconds: 0.1 };
    };
    return Math.max(...run(ownEngine, trialOf(draw, 3, '')).work);
  };
  expect(workAt(1000)).toBeLessThan(3 * workAt(5));
});

testFamilies({ ...stacks, ...masonry }, 4);
testFamilies(vessels, 1);

test.each([
  ['a heavy crate that lands squarely does not tip a light stack', 'slams', 3, [56, 326, 747, 823]],
  ['nor does a heavy drum', 'drops', 3, [302]],
  ['a column that lands does not sink and rise again', 'slams', 2, [261, 338, 468]],
  ['a pyramid of smooth balls stands under a heavy one', 'cannonballs', 2, [289, 348, 854]],
  ['so does one of boulders', 'cannonballs', 2, [191, 305]],
])('%s', (_, family, dimensions, seeds) => {
  expect(seeds.flatMap((seed) => brokenBy(family, dimensions, seed))).toEqual([]);
});
