import { expect, test } from 'vitest';
import { passes, worst } from '../../bench/accuracy/lab.ts';
import { pendulum } from '../../bench/accuracy/swings.ts';
import { fastest, ratio } from '../../bench/ranking.ts';
import { geometricMean, median, spike } from '../../bench/statistics.ts';
import { tallySamples } from '../../bench/worker/profile.ts';

test('a run cut short during the light first steps is not the fastest, and is compared on those steps', () => {
  const whole = { rounds: [[1, 1, 10, 10]] };
  const cut = { rounds: [[3, 3]] };
  expect(fastest([cut, whole], 4)).toBe(whole);
  expect(fastest([cut, { rounds: [] }], 4)).toBeUndefined();
  expect(ratio(cut.rounds, whole.rounds)).toBe(3);
  expect(ratio(whole.rounds, cut.rounds)).toBeCloseTo(1 / 3);
});

test('a round in which the machine was slow for both engines does not move their ratio', () => {
  expect(ratio([[1], [10], [1]], [[2], [20], [2]])).toBe(0.5);
});

test('medians and geometric means', () => {
  expect([median([10, 2, 9]), median([10, 2, 9, 1])]).toEqual([9, 5.5]);
  expect(geometricMean([0.5, 8])).toBeCloseTo(2);
});

test('the spike leaves out the first ten steps, and compares with the busiest twenty', () => {
  const steps = [...Array(10).fill(100), ...Array(20).fill(2), ...Array(30).fill(1), 6];
  expect(spike(steps)).toBe(3);
  expect(spike(steps.slice(0, 29))).toBeUndefined();
});

test('samples count towards the stage that they fell under, however deep', () => {
  const node = (id, functionName, hitCount, children) => ({ id, callFrame: { functionName }, hitCount, children });
  const { stages, functions } = tallySamples(
    [
      node(1, '(root)', 0, [2, 6, 7]),
      node(2, 'play', 1, [3, 5]),
      node(3, 'findPairs$1', 2, [4]),
      node(4, 'updateExpiredBounds', 4),
      node(5, 'updateExpiredBounds', 8),
      node(6, '(garbage collector)', 16),
      node(7, 'post', 32),
    ],
    'play',
  );
  expect(stages).toEqual({ other: 17, findPairs: 6, updateExpiredBounds: 8 });
  expect(functions.updateExpiredBounds).toBe(12);
});

test('a reading that is not a number is the worst, and fails', () => {
  expect(worst([2.1, 1.7, 2.2], 2)).toBe(1.7);
  expect(worst([2.1, NaN, 5], 2)).toBeNaN();
  expect(passes({ expected: 2, tolerance: 1 }, NaN)).toBe(false);
});

test("the pendulum's expected period agrees with the series in its amplitude", () => {
  const amplitude = Math.PI / 6;
  const series = 2 * Math.PI * Math.sqrt(1 / 9.81) * (1 + amplitude ** 2 / 16 + (11 * amplitude ** 4) / 3072);
  expect(pendulum.checks(2)[0].expected).toBeCloseTo(series, 4);
});
