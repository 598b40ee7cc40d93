import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { SCRIPTS } from '../../playground/flat/scripts.ts';
import { MOTIONS } from '../../playground/screens/motions.ts';
import { PLAYS } from '../../playground/solid/plays.ts';
import { gallery } from '../../scenes/gallery/index.ts';
import { marbles } from '../../scenes/gallery/marbles.ts';
import { initialValues } from '../../scenes/gallery/settings.ts';
import { sandbox } from '../../scenes/gallery/structures.ts';
import { vec2 } from '../../src/2d.ts';
import { loadScene, saveScene } from '../../src/scene/index.ts';
import { distance, G, run } from '../support/fixture.ts';

const exhibits = { ...gallery, marbles, sandbox };
const moving = (world) => world.bodies.filter(({ type }) => type === 'dynamic');

function start(name, changes) {
  const values = { ...initialValues(exhibits[name].settings), ...changes };
  const world = loadScene(JSON.stringify(exhibits[name].build(values)));
  const held = new Set();
  return { world, held, running: (SCRIPTS[name]?.start ?? PLAYS[name])?.(world, values, held) };
}

describe.each(Object.keys(exhibits))('%s', (name) => {
  test('runs, and saves to a file that loads', () => {
    const { world } = start(name);
    run(world, 0.05);
    expect(loadScene(saveScene(world)).bodies).toHaveLength(world.bodies.length);
  });

  test.each(['min', 'max'])('loads with every slider at its %s', (end) => {
    const sliders = Object.entries(exhibits[name].settings).filter(([, { range }]) => range);
    const { world } = start(name, Object.fromEntries(sliders.map(([key, { range }]) => [key, range[end]])));
    expect(world.bodies.length).toBeGreaterThan(2);
  });
});

test('each scene of the gallery has a thumbnail', () => {
  expect(Object.keys(gallery).filter((name) => !existsSync(`playground/thumbnails/${name}.jpg`))).toEqual([]);
});

test.each(Object.keys(SCRIPTS))('the script of %s bears with every body being deleted', (name) => {
  const { world, held, running } = start(name);
  world.step();
  for (const body of world.bodies) world.remove(body);
  held.add('right');
  expect(() => [run(world, 0.1), running.figures(), running.follow?.()]).not.toThrow();
});

test('the driven wheels accelerate at (τ/r − mg sin θ) / 1.5m', () => {
  const { world, running } = start('wheels');
  run(world, 1);
  const weightAlong = G * Math.sin((20 * Math.PI) / 180);
  const expected = [1, 2, 4].map((mass) => expect.closeTo(((2 - mass) * weightAlong) / (1.5 * mass), 2));
  expect(Object.values(running.figures()).map(Number.parseFloat)).toEqual(expected);
});

test.each([1, 2, 3])('%i balls into the cradle send as many out', (lifted) => {
  const { world } = start('cradle', { lifted });
  run(world, 1);
  expect(moving(world).map(({ velocity }) => velocity.x > 0.1)).toEqual([4, 3, 2, 1, 0].map((place) => place < lifted));
});

test('the break scatters most of the rack', () => {
  const { world } = start('billiards');
  const rack = moving(world)
    .slice(1)
    .map((ball) => [ball, ball.position]);
  run(world, 2);
  expect(rack.filter(([ball, from]) => distance(ball.position, from) > 0.25).length).toBeGreaterThan(rack.length / 2);
  expect(world.stats.fallbacks).toBe(0);
});

test('every marble of the run ends in the dish', () => {
  const { world } = start('marble-run', { count: 6 });
  run(world, 30);
  for (const { position } of moving(world)) expect(distance(position, { x: 0, y: 0, z: 0 })).toBeLessThan(0.3);
});

test('the car gets over the first hills', () => {
  const { world, held, running } = start('car');
  held.add('right');
  run(world, 12);
  expect(Number.parseFloat(running.figures().Distance)).toBeGreaterThan(60);
});

test('the platformer can be finished, by way of the ferry', () => {
  const { world, held, running } = start('platformer');
  const [player] = world.characters;
  const ferry = world.bodies.find(({ name }) => name === 'ferry');
  function play(keys, isDone) {
    held.clear();
    for (const key of keys) held.add(key);
    for (let step = 0; !isDone(); step++) {
      expect(step, `at ${JSON.stringify(player.position)}`).toBeLessThan(600);
      world.step();
    }
  }
  const past = (x) => () => player.position.x > x;
  play(['right'], past(11.5));
  play(['right', 'jump'], past(14.6));
  play([], () => player.grounded && ferry.position.x < 18.2);
  play(['right', 'jump'], past(17.8));
  play([], () => player.grounded && player.position.x > 22);
  play(['right', 'jump'], past(25.5));
  play(['right'], past(38.5));
  play(['right', 'jump'], past(42));
  play(['right'], () => running.figures().Flag !== 'ahead');
  expect(Number.parseFloat(running.figures().Coins)).toBeGreaterThan(1);
});

test.each(Object.entries(MOTIONS))('the true %s starts as given and obeys its force', (_, { at, velocity, force }) => {
  const h = 1e-4;
  expect(distance(vec2.scale(vec2.subtract(at(h), at(-h)), 1 / (2 * h)), velocity)).toBeLessThan(1e-6);
  for (const time of [0.3, 1.9, 41]) {
    const acceleration = vec2.scale(vec2.addScaled(vec2.add(at(time + h), at(time - h)), at(time), -2), 1 / h ** 2);
    expect(distance(acceleration, force(at(time)))).toBeLessThan(1e-4);
  }
});

const bodyNamed = (world, name) => world.bodies.find((body) => body.name === name);

test('the clockwork lifts its weight by twice the crank’s arm, at the rate of its teeth', () => {
  const { world } = start('clockwork');
  const heights = [];
  run(world, 6, () => heights.push(bodyNamed(world, 'weight').position.y));
  expect(Math.max(...heights) - Math.min(...heights)).toBeCloseTo(2, 1);
  expect(bodyNamed(world, 'crank').angularVelocity).toBeCloseTo((3 * 12) / 30, 2);
});

test('the pinball stays on its table for a minute of flipping, and scores', () => {
  const { world, held, running } = start('pinball');
  const ball = bodyNamed(world, 'ball');
  let still = 0;
  run(world, 60, (step) => {
    for (const side of ['left', 'right']) held[step % 40 < 15 ? 'add' : 'delete'](side);
    still = vec2.length(ball.velocity) < 0.05 ? still + 1 : 0;
    expect([Math.abs(ball.position.x) < 3, ball.position.y < 10.5, still < 120]).toEqual([true, true, true]);
  });
  expect(Number(running.figures().Best)).toBeGreaterThan(0);
});

test.each([
  [150, true],
  [0, false],
])('with a strength of %i N·m, that the dancer is upright after a blow is %s', (strength, upright) => {
  const { world } = start('dancer', { strength });
  run(world, 5);
  expect(bodyNamed(world, 'head').position.y > 1.4).toBe(upright);
});

test('by the lake the crates float, and the car is left for a walk', () => {
  const { world, held } = start('lakeside');
  const [walker] = world.characters;
  for (const action of ['swap', 'right']) held.add(action);
  run(world, 4);
  expect(walker.position.x).toBeGreaterThan(20);
  for (const crate of moving(world).slice(0, 12)) expect(crate.position.y).toBeGreaterThan(-0.5);
});
