import { expect, test } from 'vitest';
import { DIMENSIONS } from '../support/fixture.ts';
import { turn, v, Z } from './algebra.ts';
import { G } from './draft.ts';
import { ownEngine } from './engine.ts';
import * as spinning from './families/spinning.ts';
import { expectLawful, testFamilies } from './hold.ts';
import { judge, seededTrial } from './judge.ts';

test('a slender cylinder that spins about its length keeps its angular momentum', () => {
  expectLawful(3, (s) => {
    s.weightless();
    s.body({ shape: s.bar(0.3, 0.03, 'cylinder'), mass: 1, angularVelocity: v(3, 30, 0) });
    return { seconds: 10 };
  });
});

test.each(DIMENSIONS)('in %iD a weighted ball rocks no further than it was tilted', (dimensions) => {
  expectLawful(dimensions, (s) => {
    s.body({ shape: s.ball(0.5), position: v(0, 0.5), rotation: turn(Z, 0.1), mass: 1, localCenterOfMass: v(0, -0.2) });
    s.ground();
    return { seconds: 60, stake: G * 0.2 * (1 - Math.cos(0.1)) };
  });
});

test('a needle that whirls against a wall gains no energy', () => {
  const { energy } = judge(ownEngine, seededTrial('ricochets', 3, 58), (law) => law === 'energy');
  expect(energy.ratio).toBeLessThan(1);
});

testFamilies(spinning, 6);
