import { describe, expect, test } from 'vitest';
import { DIMENSIONS } from '../support/fixture.ts';
import { times, v, X, ZERO } from './algebra.ts';
import { APART, Draft } from './draft.ts';
import { ownEngine } from './engine.ts';
import * as chains from './families/chains.ts';
import * as driven from './families/driven.ts';
import * as machines from './families/machines.ts';
import * as tackle from './families/tackle.ts';
import { brokenBy, expectLawful, testFamilies } from './hold.ts';
import { seededTrial } from './judge.ts';
import { barIntoLimit } from './rigs.ts';
import { run } from './run.ts';

function levelBars(s, type, count, length, thickness, fields) {
  return times(count, (i) => {
    const bar = s.body({
      shape: s.box(length, thickness, thickness),
      position: v((i + 0.5) * length),
      mass: 1,
      ...fields,
    });
    s.joint(type, i === 0 ? null : bar - 1, bar, {
      anchor: v(i * length),
      ...(type === 'hinge' && { axis: v(0, 0, 1) }),
    });
    return s.bodies[bar];
  });
}

test.each([4, 64])(
  'two bars on ball joints that swing out of their plane gain no energy, with %i substeps',
  (substeps) => {
    const draw = (s) => {
      levelBars(s, 'ball', 2, 0.3, 0.03)[1].velocity = v(0, 0, 0.5);
      return { seconds: 10 };
    };
    expectLawful(3, draw, { options: { substeps } });
  },
);

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test('three bars on hinges do not explode', () => {
    expectLawful(dimensions, (s) => {
      levelBars(s, 'hinge', 3, 1, 0.05);
      return { seconds: 30 };
    });
  });

  test('a strong motor does not drive a hinge through its limit', () => {
    expectLawful(dimensions, (s) => {
      s.body({ shape: s.box(2, 0.1, 0.1), position: v(1, 1) });
      s.hinge(null, 0, v(0, 1), { limits: { min: 0, max: 1.5 }, motor: { speed: 1, maxForce: 10_000 } });
      return { seconds: 4 };
    });
  });

  test.each([1, 3, 10])('a bar that coasts into its limit at %i rad/s does not rebound', (rate) => {
    expectLawful(dimensions, (s) =>
      barIntoLimit(s, { type: 'hinge', length: 1, thickness: 0.05, kind: 'box', rate, limit: 1 }),
    );
  });

  test.each([3, 8])('a chain with heavy ends that whirls at %i rad/s does not slow', (rate) => {
    expectLawful(dimensions, (s) => {
      s.weightless();
      const links = levelBars(s, 'ball', 8, 0.3, 0.05, APART);
      s.joints.shift();
      links[0].mass = 10;
      links[7].mass = 10;
      s.launch([...links.keys()], ZERO, v(0, 0, rate), v(1.2));
      return { seconds: 10 };
    });
  });

  test('a swinging chain is the same with any number of bodies far away', () => {
    const framesWith = (count) => {
      const s = new Draft(dimensions);
      levelBars(s, 'ball', 20, 0.1, 0.02, APART);
      times(count, (i) => s.body({ shape: s.ball(0.5), position: v(1000 + 2 * i), velocity: X }));
      return run(ownEngine, { scene: s.scene, seconds: 2 }, {}, 20).frames.at(-1);
    };
    for (const count of [180, 181, 1000]) expect(framesWith(count)).toEqual(framesWith(0));
  });
});

test('a frame that snaps through a dead point does not explode', () => {
  expect(brokenBy('frames', 2, 238)).toEqual([]);
});

test('rings under 590 times their mass do not sink into each other by a tenth of their wire', () => {
  const { scene } = seededTrial('rings', 3, 713);
  const world = ownEngine.load(scene, {});
  const wire = 2 * scene.bodies[0].shape[0].radius;
  for (let step = 0; step < 300; step++) {
    world.step();
    expect(Math.max(0, ...world.contacts().map(({ depth }) => depth))).toBeLessThan(0.1 * wire);
  }
});

testFamilies({ ...chains, ...machines, ...driven, ...tackle }, 2);

test.each([
  ['rings that snap taut are not lifted again', 'rings', 3, [8, 68, 192]],
  ['nor are they in the plane', 'rings', 2, [0, 4, 52, 192]],
  ['a load that a wedged chain holds gains no speed', 'capstans', 2, [18, 60, 739, 959]],
  ['a box with loose cargo keeps its angular momentum', 'rattles', 3, [1, 18, 135, 144, 178]],
  ['so it does where the cargo is wedged', 'rattles', 3, [405, 469, 249]],
  ['or bounces twice in a step', 'rattles', 2, [355, 534, 602, 872]],
  ['a shard that whirls too fast to be followed gains no energy', 'ricochets', 3, [846]],
  ['a tread that lands does not spring up', 'tracks', 3, [778]],
  ['a crib that flutters comes to rest', 'cribs', 3, [56]],
  ['so does an overhang', 'overhangs', 3, [22]],
])('%s', (_, family, dimensions, seeds) => {
  expect(seeds.flatMap((seed) => brokenBy(family, dimensions, seed))).toEqual([]);
});
