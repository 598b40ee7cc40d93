/** Balls meet along their line of centres, and only where they touch, wherever in a step they were last struck. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, kit, run, size } from '../support/fixture.ts';
import { LONG } from '../support/long.ts';
import { times } from './algebra.ts';
import { Draft } from './draft.ts';

const SEEDS = LONG ? 5000 : 200;

describe.each(DIMENSIONS)('in %iD', { timeout: 3_600_000 }, (dimensions) => {
  const { v, ball, box, turned, weightless } = kit(dimensions);

  /** A cue ball strikes a second head on. That goes `way` and meets a third, with their centres `angle` off its course. */
  function combination(key, restitution, wayIn) {
    const draft = new Draft(dimensions, key);
    const radius = draft.spread(0.01, 1);
    const [speed, angle] = [radius * draft.spread(30, 400), draft.within(1.35)];
    const way = wayIn(draft, radius, speed);
    const world = weightless();
    const add = (x, y, velocity) =>
      world.add({ shape: ball(radius), position: v(x, y), velocity: v(velocity), restitution, friction: 0 });
    add(-2 * radius - (speed / 60) * draft.range(1, 2), 0, speed);
    add(0, 0, 0);
    const third = add(way + 2 * radius * Math.cos(angle), 2 * radius * Math.sin(angle), 0);
    const passed = ((1 + restitution) / 2) * speed;
    return { world, third, angle, passed, seconds: 4 / 60 + way / passed };
  }

  test.each([0.6, 0.95])(
    'a ball that is struck sends the next along their line of centres, with restitution %d',
    (e) => {
      const faults = times(SEEDS, (seed) => {
        const wayIn = ({ spread }, radius) => radius * spread(0.3, 4);
        const { world, third, angle, passed, seconds } = combination(`carom ${seed}`, e, wayIn);
        let struck = 0;
        third.on('impact', () => struck++);
        for (let time = 0; time < seconds && struck === 0; time += 1 / 60) world.step();
        const given = ((1 + e) / 2) * passed * Math.cos(angle);
        const { x, y } = third.velocity;
        const error = Math.hypot(x - given * Math.cos(angle), y - given * Math.sin(angle)) / passed;
        return error < 0.05 ? [] : { seed, error, angle };
      });
      expect(faults.flat()).toEqual([]);
    },
  );

  test('an impact without a bounce has its true speed, in the step after a blow', () => {
    const faults = times(SEEDS, (seed) => {
      const wayIn = ({ range }, _, speed) => (speed / 120) * range(0.5, 1.5);
      const { world, third, angle, passed, seconds } = combination(`report ${seed}`, 0, wayIn);
      const speeds = [];
      third.on('impact', ({ speed }) => speeds.push(speed));
      run(world, seconds);
      const error = Math.abs(speeds[0] / passed - Math.cos(angle));
      return error < 0.05 || Math.abs(angle) > 1.2 ? [] : { seed, error, angle };
    });
    expect(faults.flat()).toEqual([]);
  });

  test('a plank that is set turning by an edge, and slides on over it, seldom has a second impact of over 5% of its speed', () => {
    const counts = times(SEEDS / 4, (seed) => {
      const { range } = new Draft(dimensions, `edge ${seed}`);
      const [speed, tilt] = [range(3, 8), range(-0.6, -0.3)];
      const world = weightless();
      world.add({
        type: 'static',
        shape: box(0.5, 0.5, 4),
        position: v(0, -Math.SQRT1_2 / 2),
        ...turned(Math.PI / 4),
        friction: 0,
      });
      const place = { position: v(range(0.15, 0.3), range(0.5, 0.7)), ...turned(tilt + 0.9), velocity: v(0, -speed) };
      let count = 0;
      world
        .add({ shape: box(2, 0.1, 0.5), ...place, friction: 0 })
        .on('impact', (impact) => (count += impact.speed > 0.05 * speed));
      run(world, 1 / speed);
      return count;
    });
    expect(Math.min(...counts)).toBe(1);
    expect(counts.filter((count) => count > 1).length).toBeLessThan(0.1 * counts.length);
  });

  test.each(['dynamic', 'static'])('a ball that just misses a %s one is not turned', (type) => {
    const faults = times(SEEDS, (seed) => {
      const { spread, range } = new Draft(dimensions, `miss ${seed}`);
      const radius = spread(0.01, 1);
      const [speed, gap] = [radius * spread(10, 200), 2 * radius * spread(0.006, 0.06)];
      const world = weightless();
      world.add({ type, shape: ball(radius), position: v(0, 2 * radius + gap) });
      const passer = world.add({ shape: ball(radius), position: v(-radius * range(4, 8)), velocity: v(speed) });
      run(world, (12 * radius) / speed);
      const turned = size({ ...passer.velocity, x: passer.velocity.x - speed }) / speed;
      return turned < 0.001 ? [] : { seed, turned };
    });
    expect(faults.flat()).toEqual([]);
  });
});

test.each([
  [0, 0],
  [0.0001, 0.01],
])(
  'a rack on a table, with gaps of %f and rolling resistance %f, takes the blow as under the exact solver',
  (gap, rollingResistance) => {
    const { v, ball, grounded } = kit(3);
    const radius = 0.0286;
    const [fast, exact] = ['fast', 'exact'].map((solver) => {
      const world = grounded({ solver }, { friction: 0.2 });
      const add = (x, z) =>
        world.add({
          shape: ball(radius),
          position: v(x, radius, z),
          restitution: 0.95,
          friction: 0.05,
          rollingResistance,
        });
      const pitch = 2 * radius + gap;
      for (let row = 0; row < 5; row++)
        times(row + 1, (i) => add((row * pitch * Math.sqrt(3)) / 2, (i - row / 2) * pitch));
      const cue = add(-0.3, 0);
      run(world, 0.1);
      cue.velocity = v(8);
      run(world, 0.1);
      const fastest = Math.max(...world.bodies.map(({ velocity }) => size(velocity)));
      return { recoil: cue.velocity.x / 8, fastest: fastest / 8 };
    });
    expect(Math.abs(fast.recoil - exact.recoil)).toBeLessThan(0.1);
    expect(Math.abs(fast.fastest - exact.fastest)).toBeLessThan(0.1);
  },
);

test('a hexagon that rolls downhill has an impact for each corner', () => {
  const { v, World } = kit(2);
  const missed = times(20, (seed) => {
    const { range } = new Draft(2, `hexagon ${seed}`);
    const [radius, slope] = [range(0.3, 0.8), range(0.25, 0.35)];
    const world = new World({ gravity: v(9.81 * Math.sin(slope), -9.81 * Math.cos(slope)) });
    world.add({ type: 'static', shape: { type: 'plane', normal: v(0, 1) }, friction: 1 });
    const points = times(6, (i) => v(radius * Math.cos((i * Math.PI) / 3), radius * Math.sin((i * Math.PI) / 3)));
    const motion = { velocity: v(2 * Math.sqrt(radius)), angularVelocity: -2 / Math.sqrt(radius) };
    const body = world.add({ shape: { type: 'polygon', points }, position: v(0, radius), ...motion, friction: 1 });
    let impacts = 0;
    body.on('impact', () => impacts++);
    run(world, 4);
    return Math.floor(Math.abs(body.position.x) / radius) - 1 - impacts;
  });
  expect(Math.max(...missed)).toBeLessThanOrEqual(0);
});
