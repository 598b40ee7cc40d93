import { expect, test } from 'vitest';
import { ragdolls as heapOfRagdolls } from '../../scenes/jointed.ts';
import { World } from '../../src/3d.ts';
import { LONG } from '../support/long.ts';
import { apart, between, times, v } from './algebra.ts';
import { APART } from './draft.ts';
import { ownEngine } from './engine.ts';
import * as ragdolls from './families/ragdolls.ts';
import * as spans from './families/spans.ts';
import { broken, brokenBy, expectLawful, testFamilies } from './hold.ts';
import { judge, lawsFor, seededTrial, trialOf } from './judge.ts';
import { run } from './run.ts';

test('a flat net does not throw a ball higher than it fell from', () => {
  const draw = (s) => {
    const at = (i, j) => v(0.3 * (i - 2.5), 0, 0.3 * (j - 2.5));
    times(36, (k) => s.body({ shape: s.ball(0.05), position: at(k % 6, Math.floor(k / 6)), mass: 0.1, ...APART }));
    const knot = (i, j) => (i < 0 || j < 0 || i > 5 || j > 5 ? null : i + 6 * j);
    const tie = (from, to) => s.rod(knot(...from), knot(...to), at(...from), at(...to));
    for (let line = 0; line < 6; line++) {
      for (const [from, to] of [...times(6, (i) => [i - 1, i]), [6, 5]]) {
        tie([from, line], [to, line]);
        tie([line, from], [line, to]);
      }
    }
    s.body({ shape: s.ball(0.4), position: v(0, 2.4), mass: 5 });
    return { seconds: 3 };
  };
  const { frames } = run(ownEngine, trialOf(draw, 3, ''));
  expect(Math.max(...frames.slice(30).map((frame) => frame[36].centre.y))).toBeLessThan(2.4);
  expectLawful(3, draw);
});

test.each([40, 58])('a ragdoll that is propped up by friction alone comes to rest (%i)', (seed) => {
  expect(brokenBy('stiffRagdolls', 2, seed)).toEqual([]);
});

test.each([110, 163])('the rods of a net that is whipped about keep their length (%i)', (seed) => {
  expect(brokenBy('nets', 3, seed)).toEqual([]);
});

test.each([
  ['nets', 2, 155],
  ['stiffBridges', 2, 278],
  ['stiffBridges', 3, 93],
])('%s in %iD that a blow has strained do not lift their load again', (name, dimensions, seed) => {
  expect(brokenBy(name, dimensions, seed)).toEqual([]);
});

test.each([
  [2, 'welded blocks'],
  [3, 'welded blocks'],
  [2, 'rods'],
  [3, 'rods'],
])('in %iD a cantilever of 36 × 5 %s sags by under 1% of its length', (dimensions, kind) => {
  const draw = (s) => {
    const at = (k) => v(0.3 * Math.floor(k / 5), 0.3 * (k % 5));
    const shape = kind === 'rods' ? s.ball(0.05) : s.box(0.3);
    times(180, (k) => s.body({ shape, position: at(k), ...(k < 5 ? { type: 'static' } : { mass: 1 }), ...APART }));
    for (let k = 5; k < 180; k++) {
      for (const other of k % 5 === 0 ? [k - 5] : kind === 'rods' ? [k - 5, k - 1, k - 6] : [k - 5, k - 1]) {
        if (kind === 'rods') s.rod(other, k, at(other), at(k));
        else s.joint('weld', other, k, { anchor: between(at(other), at(k)) });
      }
    }
    return { seconds: 1 };
  };
  const { frames } = run(ownEngine, trialOf(draw, dimensions, ''));
  expect(Math.min(...frames.map((frame) => frame[175].centre.y))).toBeGreaterThan(-0.1);
});

const { scrums, ...figures } = ragdolls;
testFamilies({ ...spans, ...figures }, 2);
// Each takes a second.
if (LONG) testFamilies({ scrums }, 0);

test('a heap of nineteen small ragdolls lands without breaking a law', () => {
  const trial = { ...seededTrial('scrums', 2, 6), seconds: 0.5 };
  expect(broken(judge(ownEngine, trial, lawsFor(6, 0)))).toEqual([]);
});

test('in a heap of ragdolls too large for the direct solver, no joint parts by 3% of a bone', () => {
  const { world, bodies, joints } = heapOfRagdolls(3, 16, 4);
  const heap = new World(world);
  const bones = bodies.map((body) => heap.add(body));
  const held = joints.map((joint) => heap.addJoint({ ...joint, a: bones[joint.a], b: bones[joint.b] }));
  let widest = 0;
  for (let step = 0; step < 100; step++) {
    heap.step();
    widest = Math.max(widest, ...held.map(({ anchorA, anchorB }) => apart(anchorA, anchorB)));
  }
  expect(widest).toBeLessThan(0.03 * 0.4);
});
