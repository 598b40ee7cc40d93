// Floors of loose planks, and of tiles that are not quite level, are crossed as a plane is.
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run } from '../support/fixture.ts';
import { times } from './algebra.ts';
import { Draft } from './draft.ts';

const SEAMS = 12;

/** Sends a rolling ball or a sliding box over some seams, and gives what is wrong with its course, if anything. */
function cross(dimensions, floor, kind, seed) {
  const { grounded, box, ball, spin, v } = kit(dimensions);
  const { spread, within, chance, pick } = new Draft(dimensions, `decks ${seed}`);
  const [world, radius] = [grounded({}, { friction: 1 }), spread(0.1, 0.5)];
  const [length, speed] = [radius * spread(1, 3), Math.sqrt(G * radius) * spread(0.7, 6)];
  const [thickness, hinged] = [length * spread(0.2, 1), floor === 'planks' && chance()];
  const half = kind === 'ball' ? radius : radius / 2;
  const pieces = times(SEAMS + 6, (i) =>
    world.add({
      shape: box(length, thickness, 4 * radius),
      position: v(i * length, thickness / 2 + (floor === 'tiles' ? within(0.004 * half) : 0)),
      friction: 1,
      ...(floor === 'tiles' ? { type: 'static' } : { mass: 1 }),
    }),
  );
  for (let i = 1; hinged && i < pieces.length; i++) {
    const [anchor, axis] = [v((i - 0.5) * length, thickness / 2), dimensions === 3 && { axis: v(0, 0, 1) }];
    world.addJoint({ type: 'hinge', a: pieces[i - 1], b: pieces[i], anchor, ...axis });
  }
  const body = world.add({
    shape: kind === 'ball' ? ball(radius) : box(2 * radius, radius, 2 * radius),
    position: v(length + radius, thickness + half),
    mass: spread(0.3, 4),
    friction: kind === 'ball' ? 0.8 : 0,
  });
  for (let frame = pick(10, 60); frame > 0; frame--) world.step();
  Object.assign(body, { velocity: v(speed), angularVelocity: spin(kind === 'ball' ? -speed / radius : 0) });
  let hop = 0;
  for (let way = 0; way < SEAMS * length; way += speed / 60) {
    world.step();
    hop = Math.max(hop, (body.position.y - thickness - half) / radius);
  }
  const loss = 1 - body.velocity.x / speed;
  return hop > 0.03 || Math.abs(loss) > 0.05 ? [{ seed, hop, loss }] : [];
}

describe.each(DIMENSIONS)('in %iD, with no hop and no loss of speed,', (dimensions) => {
  const seeds = process.env.KUULA_LONG ? 200 : 12;
  test.each([
    ['ball', 'planks'],
    ['box', 'planks'],
    ['ball', 'tiles'],
    ['box', 'tiles'],
  ])('a %s crosses %s', (kind, floor) =>
    expect(times(seeds, (seed) => cross(dimensions, floor, kind, seed)).flat()).toEqual([]),
  );
});

test('a heavy crate slides over thin loose planks, slowed by its friction alone', () => {
  const { grounded, box, v } = kit(2);
  for (let seed = 0; seed < 24; seed++) {
    const { spread } = new Draft(2, `heavy ${seed}`);
    const [world, height, friction] = [grounded({}, { friction: 1 }), spread(0.05, 0.5), 0.02];
    const [length, speed] = [height * spread(0.7, 1.2), Math.sqrt(G * height) * spread(1, 2)];
    const thickness = length * spread(0.12, 0.35);
    for (let i = 0; i < 26; i++)
      world.add({ shape: box(length, thickness), position: v(i * length, thickness / 2), mass: 1, friction: 1 });
    const position = v(length + height, thickness + height / 2);
    const crate = world.add({
      shape: box(2 * height, height),
      position,
      mass: spread(35, 100),
      friction,
      frictionCombine: 'min',
    });
    run(world, 0.2);
    crate.velocity = v(speed);
    run(world, (SEAMS * length) / speed);
    expect((crate.velocity.x + friction * G * (world.time - 0.2)) / speed, `seed ${seed}`).toBeCloseTo(1, 1);
  }
});

test('a heavy ball seldom hops where the plank under it rocks', () => {
  const { grounded, box, ball, v } = kit(2);
  const hopping = new Set();
  for (let seed = 0; seed < 100; seed++) {
    const { range } = new Draft(2, `rocking ${seed}`);
    const [world, radius] = [grounded({}, { friction: 1 }), range(0.1, 0.2)];
    const [length, thickness] = [radius * range(1.4, 2), radius * range(0.8, 1.5)];
    const speed = 60 * length * range(0.3, 0.5);
    for (let i = 0; i < SEAMS + 6; i++)
      world.add({ shape: box(length, thickness), position: v(i * length, thickness / 2), mass: 1, friction: 1 });
    const position = v(length + radius, thickness + radius);
    const body = world.add({ shape: ball(radius), position, mass: range(18, 28), friction: 0.8 });
    run(world, 0.3);
    Object.assign(body, { velocity: v(speed), angularVelocity: -speed / radius });
    run(world, (SEAMS * length) / speed, () => {
      if (body.position.y - position.y > 0.03 * radius) hopping.add(seed);
    });
  }
  // It sinks a little at each seam, and about one in a hundred then meets an edge.
  expect(hopping.size).toBeLessThan(5);
});
