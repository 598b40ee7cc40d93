import { describe, expect, test } from 'vitest';
import { G, kit, run } from '../support/fixture.ts';
import { SETUPS } from '../support/menagerie.ts';
import { expectNear, expectWithin } from '../support/near.ts';

describe.each(SETUPS)('$dimensions D, $solver', ({ dimensions, solver }) => {
  const { World, v, ball, box, grounded, weightless } = kit(dimensions);

  /** From how a flat box slows down. */
  function frictionBetween(options, ground, slider) {
    const world = grounded({ solver, ...options }, ground);
    const body = world.add({ shape: box(2, 0.2, 2), position: v(0, 0.1), velocity: v(9), ...slider });
    run(world, 0.5);
    return (9 - body.velocity.x) / (0.5 * G);
  }

  function restitutionBetween(options, first, second) {
    const world = weightless({ solver, ...options });
    world.add({ type: 'static', shape: ball(1), position: v(2.5), ...first });
    const body = world.add({ shape: ball(1), velocity: v(2), ...second });
    run(world, 0.5);
    return -body.velocity.x / 2;
  }

  test.each([
    ['geometric', 0.4],
    ['average', 0.5],
    ['min', 0.2],
    ['max', 0.8],
    ['multiply', 0.16],
  ])('%s combines 0.2 and 0.8 into %d', (rule, expected) => {
    const options = { combine: { friction: rule, restitution: rule } };
    expectWithin(frictionBetween(options, { friction: 0.2 }, { friction: 0.8 }), expected, 0.02);
    expectWithin(restitutionBetween(options, { restitution: 0.2 }, { restitution: 0.8 }), expected, 0.02);
  });

  test('a pair of materials overrides what it gives, in either order, and leaves the rest', () => {
    const options = {
      pairs: [
        { materials: ['puck', 'ice'], friction: 0.05 },
        { materials: ['ice', 'ball'], restitution: 0.7 },
      ],
    };
    const [ice, puck] = [{ material: 'ice' }, { material: 'puck', restitution: 0.3 }];
    expectWithin(frictionBetween(options, ice, puck), 0.05, 0.02);
    expectWithin(frictionBetween(options, puck, ice), 0.05, 0.02);
    expectWithin(frictionBetween(options, ice, ice), 0.5, 0.02);
    expectWithin(restitutionBetween(options, ice, puck), 0.3, 0.02);
    expectWithin(restitutionBetween(options, ice, { material: 'ball' }), 0.7, 0.02);
  });

  test("a shape's own surface overrides its body's", () => {
    const shape = { ...box(2, 0.2, 2), friction: 0.02 };
    expectWithin(frictionBetween({}, {}, { shape, friction: 1 }), 0.1, 0.02);
  });

  test('assigning friction acts on a contact that already exists', () => {
    const world = grounded({ solver });
    const body = world.add({ shape: box(2, 0.2, 2), position: v(0, 0.1), velocity: v(9), friction: 0 });
    run(world, 0.2);
    world.bodies[0].friction = body.friction = 0.4;
    run(world, 0.5);
    expectWithin(9 - body.velocity.x, 0.2 * G, 0.02);
  });

  test('a conveyor brings its load to its own speed', () => {
    const world = grounded({ solver }, { surfaceVelocity: v(2) });
    const body = world.add({ shape: box(1), position: v(0, 0.5) });
    run(world, 1);
    expectWithin(body.velocity.x, 2, 0.01);
  });

  test("two shapes meet only if each one's category is in the other's mask", () => {
    const meets = (first, second) => restitutionBetween({}, first, second) > -0.5;
    expect(meets({ category: 2 }, { mask: 2 })).toBe(true);
    expect(meets({ category: 2 }, { mask: ~2 })).toBe(false);
    expect(meets({ mask: 2 }, {})).toBe(false);
    expect(meets({ category: 1 << 31 }, { mask: 0x80000000 })).toBe(true);
  });

  test.each([
    ['a mask', (body) => Object.assign(body, { mask: 0 })],
    ['being a sensor', (body) => Object.assign(body, { sensor: true })],
    ['ignore', (body, ground) => ground.ignore(body)],
  ])('%s ends the contact of a sleeping body, which falls', (_, change) => {
    const world = grounded({ solver });
    const body = world.add({ shape: ball(0.5), position: v(0, 0.5) });
    let ends = 0;
    world.on('contactEnd', () => ends++);
    run(world, 1);
    change(body, world.bodies[0]);
    run(world, 0.5);
    expectWithin(body.velocity.y, -G / 2, 0.001);
    expect(ends).toBe(1);
  });

  test('two bodies collide again when every ignore between them has been taken back', () => {
    const world = weightless({ solver });
    const [a, b] = [0, 1.9].map((x) => world.add({ shape: ball(1), position: v(x) }));
    const touches = () => {
      world.step();
      return a.contacts().length > 0;
    };
    const [first, second] = [a.ignore(b), b.ignore(a)];
    first();
    first();
    expect([touches(), a.ignored.length]).toEqual([false, 1]);
    second();
    expect([touches(), a.ignored.length]).toEqual([true, 0]);
    const third = a.ignore(b);
    world.remove(b);
    third();
    expect(a.ignored).toEqual([]);
  });

  test('a ball jumps up through a one-way platform, and lands on it', () => {
    const world = new World({ solver });
    world.add({ type: 'static', shape: box(4, 0.2, 4), position: v(0, 1), oneWay: v(0, 1) });
    const body = world.add({ shape: ball(0.25), velocity: v(0, 7) });
    let highest = 0;
    run(world, 2, () => {
      highest = Math.max(highest, body.position.y);
    });
    expectWithin(highest, 49 / (2 * G), 0.01);
    expectNear(body.position.y, 1.35, 0.005);
  });
});
