import { describe, expect, test } from 'vitest';
import { quat } from '../../../src/3d.ts';
import { buildDrop, CLASSIC } from '../../../src/cli/drop.ts';
import { seeded, totalEnergy } from '../../support/fixture.ts';
import { LONG } from '../../support/long.ts';
import { expectNear } from '../../support/near.ts';
import { G, lab } from './lab.ts';

const SEEDS = Array.from({ length: LONG ? 10 : 1 }, (_, seed) => seed);
const SLOW = { timeout: 600_000 };

function ranges(seed) {
  const random = seeded(7919 * (seed + 1));
  return (low, high) => low + (high - low) * random();
}

/** A strict world with a floor. One seed in three has some restitution. */
function floored(dimensions, seed) {
  const range = ranges(seed);
  const surface = { friction: range(0.3, 0.7), restitution: seed % 3 === 2 ? range(0.05, 0.4) : 0 };
  const tools = lab(dimensions, { ...surface, timeStep: 1 / 60, sleep: true });
  tools.wall();
  return { ...tools, range };
}

function settle(world, seconds) {
  const start = totalEnergy(world);
  while (world.time < seconds && world.stats.awake > 0) {
    const before = totalEnergy(world);
    world.step();
    expect(totalEnergy(world) - before).toBeLessThan(1e-6 * start);
  }
}

describe('under strict', () => {
  const rows = (LONG ? [2, 3] : [2]).flatMap((dimensions) => SEEDS.map((seed) => [dimensions, seed]));

  test.each(rows)('twenty dominoes in %iD fall, and rest face to face (seed %i)', SLOW, (dimensions, seed) => {
    const { world, add, box, v, angleOf, range } = floored(dimensions, seed);
    const [thickness, spacing] = [range(0.08, 0.16), range(0.4, 0.7)];
    const row = Array.from({ length: 20 }, (_, i) => add(box(thickness, 1, 0.5), { position: v(spacing * i, 0.5) }));
    Object.assign(row[0], {
      velocity: v(1.25, 1.25 * thickness),
      angularVelocity: dimensions === 2 ? -2.5 : v(0, 0, -2.5),
    });
    settle(world, 15);
    expect(world.stats.awake).toBe(0);
    expectNear(row[19].position.y, thickness / 2, 1e-6);
    // Far from the end, and if their feet had not slid, they would lean at just this angle.
    expectNear(angleOf(row[9]), -Math.acos(thickness / spacing), 0.03);
  });

  // In 33, eight contacts of one pair disagree. In 64, two edges cross nearly parallel.
  test.each([...SEEDS, ...(LONG ? [33, 64] : [])])(
    'a ball knocks a pyramid of six boxes about (seed %i)',
    SLOW,
    (seed) => {
      const { world, add, addBall, box, v, range } = floored(3, seed);
      const spacing = range(0.5, 0.55);
      const boxes = [3, 2, 1].flatMap((count, row) =>
        Array.from({ length: count }, (_, i) =>
          add(box(0.5), { position: v((i + row / 2) * spacing, (row + 0.5) / 2) }),
        ),
      );
      addBall(0.25, v(-1.5, range(0.4, 0.9), range(-0.1, 0.1)), { mass: 3, velocity: v(range(6, 10)) });
      settle(world, 2);
      expect(Math.max(...boxes.map(({ position }) => position.x))).toBeGreaterThan(2 * spacing + 0.05);
      for (const { position } of boxes) expect(position.y).toBeGreaterThan(0.25 - 1e-5);
    },
  );

  test.each(SEEDS)('a coin spins and settles flat (seed %i)', SLOW, (seed) => {
    const { world, add, v, range } = floored(3, seed);
    const [radius, height, tilt] = [0.012, 0.002, range(0.1, 0.3)];
    const coin = add(
      { type: 'cylinder', radius, height },
      {
        position: v(0, radius * Math.sin(tilt) + (height / 2) * Math.cos(tilt)),
        rotation: quat.fromAxisAngle(v(1), tilt),
        angularVelocity: v(0, range(1, 2) * Math.sqrt(G / radius)),
        rollingResistance: 0.05,
        spinResistance: 0.01,
      },
    );
    settle(world, 20);
    expect(world.stats.awake).toBe(0);
    expectNear(coin.position.y, height / 2, 1e-7);
  });
});

test.each([0, 1e-8])('a rod that lands on its edge %f rad from level is not set spinning', (tilt) => {
  const { wall, add, box, v, turned, runTo } = lab(2, { gravity: 0, restitution: 0.5 });
  wall();
  const rod = add(box(1, 0.1), { position: v(0, 0.06), velocity: v(0, -1), ...turned(tilt) });
  runTo(0.05);
  expectNear(rod.velocity.y, 0.5, 1e-7);
  expectNear(rod.angularVelocity, 0, 1e-6);
});

test.runIf(LONG).each([1, 2, 3])('512 marbles land on a plane with no fallback (seed %i)', SLOW, (seed) => {
  const world = buildDrop({ ...CLASSIC, side: 8, seed, dt: 1 / 30 });
  settle(world, 2);
  expect(world.stats.fallbacks).toBe(0);
});

test('stats count the steps in which a slip is taken to first order, and a snapshot keeps the count', () => {
  const slide = (spin) => {
    const { world, wall, add, box, v, runTo, World } = lab(3, { friction: 0.5, restitution: 0, timeStep: 1 / 60 });
    wall();
    add(box(1), { position: v(0, 0.5), velocity: v(1), angularVelocity: v(0, spin) });
    runTo(0.5);
    expect(World.fromSnapshot(world.snapshot()).stats.creeps).toBe(world.stats.creeps);
    return world.stats.creeps;
  };
  expect(slide(0)).toBe(0);
  expect(slide(2)).toBeGreaterThan(0);
});
