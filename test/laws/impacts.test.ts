import { describe, expect, test } from 'vitest';
import { DIMENSIONS, distance, kit, run, size } from '../support/fixture.ts';
import { times } from './algebra.ts';
import { ownEngine } from './engine.ts';
import * as games from './families/games.ts';
import * as impacts from './families/impacts.ts';
import { expectLawful, testFamilies } from './hold.ts';
import { judge, seededTrial } from './judge.ts';
import { doorOnStop, dropOnColumn, flipper, lineOfBalls, paddle } from './rigs.ts';
import { run as record } from './run.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test('a pool ball that is struck does not pass through the next', () => {
    for (let shot = 0; shot < 20; shot++) {
      const gaps = [0.2 + (shot / 20) * (5 / 60), 0.005];
      expectLawful(dimensions, (s) => lineOfBalls(s, { radius: 0.0286, gaps, speed: 5, restitution: 0.95 }));
    }
  });

  test.each([true, false])(
    'a kinematic paddle sends an elastic ball off at twice its speed, with bullet %s',
    (bullet) => {
      const shot = { thickness: 0.04, speed: 8, reach: 0.04, restitution: 1, bullet };
      for (const place of [0.5667, 0.52667, ...times(20, (i) => 0.5 + (i / 20) * (8 / 60))]) {
        expectLawful(dimensions, (s) => paddle(s, { ...shot, shape: s.ball(0.04), place }));
      }
    },
  );

  test('a fast flipper does not pass through a resting ball', () => {
    const table = {
      length: 0.08,
      thickness: 0.012,
      kind: 'box',
      rate: 40,
      mass: 0.1,
      radius: 0.0135,
      restitution: 0.3,
      bullet: true,
    };
    for (let shot = 0; shot < 40; shot++)
      expectLawful(dimensions, (s) => flipper(s, { ...table, place: 0.03 + shot / 1000 }));
  });

  test.each([0, 1])(
    'a flipper that starts after %i s sends the ball on it off along their normal at that moment',
    (wait) => {
      const { World, v, box, ball, spin } = kit(dimensions);
      const world = new World({ sleep: false });
      const shape = { ...box(0.08, 0.012, 0.05), offset: v(0.04) };
      const bat = world.add({ type: 'kinematic', shape, localCenterOfMass: v(), friction: 0 });
      const shot = world.add({ shape: ball(0.009), position: v(0.05, 0.015), restitution: 0.8, friction: 0 });
      run(world, wait);
      bat.angularVelocity = spin(27);
      world.step();
      expect(distance(shot.velocity, v(0, 1.8 * 27 * 0.05 - 9.81 / 60))).toBeLessThan(0.05 * 27 * 0.05);
    },
  );

  test('an elastic door leaves its stop as fast as it came', () => {
    expectLawful(dimensions, (s) =>
      doorOnStop(s, { length: 1, thickness: 0.05, rate: 1, time: 0.21, place: 0.4, restitution: 1, round: true }),
    );
  });

  const crate = { reach: 0.25, height: 2, restitution: 0, slabs: 1 };

  test.each([1, 30])('a crate of %i kg with no restitution does not rebound from a resting one', (mass) => {
    expectLawful(dimensions, (s) => dropOnColumn(s, { ...crate, shape: s.box(0.5), mass, width: 0.5, thickness: 0.5 }));
  });

  test.each([0, 0.55])(
    'a ball that falls slowly on a column of large crates rebounds by its restitution of %f',
    (restitution) => {
      const column = { slabs: 4, width: 6, thickness: 6, height: 4, reach: 2, mass: 1, restitution };
      expectLawful(dimensions, (s) => dropOnColumn(s, { ...column, shape: s.ball(2) }));
    },
  );

  test('a heavy crate does not drive a thin board into what it lies on', () => {
    expectLawful(dimensions, (s) =>
      dropOnColumn(s, { ...crate, shape: s.box(0.5), mass: 100, width: 1, thickness: 0.02, onBox: true }),
    );
  });
});

testFamilies(impacts, 20);
testFamilies(games, 2);

test.each([2, 3])('in %iD, two boxes that meet face to face with no restitution go on as one', (dimensions) => {
  const { weightless, v, box } = kit(dimensions);
  for (const [speed, mass, start] of [
    [1, 1, -2],
    [2, 1, -2.3],
    [5, 1, -3],
    [5, 100, -3.01],
    [20, 10, -2.7],
  ]) {
    const world = weightless();
    const boxes = [{ mass, position: v(start), velocity: v(speed) }, { mass: 1 }].map((fields) =>
      world.add({ shape: box(1), ...fields }),
    );
    run(world, 2);
    for (const { velocity } of boxes)
      expect(distance(velocity, v((mass * speed) / (mass + 1))) / speed).toBeLessThan(0.002);
  }
});

test('a can that a blow sets spinning does not rebound from the same wall without restitution', () => {
  const { frames } = record(ownEngine, { ...seededTrial('ricochets', 3, 15), seconds: 2 / 60 });
  const exact = record(ownEngine, { ...seededTrial('ricochets', 3, 15), seconds: 2 / 60 }, { solver: 'exact' });
  expect(distance(frames[2][0].velocity, exact.frames[2][0].velocity)).toBeLessThan(0.05 * size(frames[0][0].velocity));
});

test.each([1, 2, 4, 7, 8, 18, 20, 32])('a flipper throws its ball where the exact solver does (%i)', (seed) => {
  const { exact } = judge(ownEngine, seededTrial('flippers', 2, seed), (law) => law === 'exact');
  expect(exact.ratio).toBeLessThan(1);
});
