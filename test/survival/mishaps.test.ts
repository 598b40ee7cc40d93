import { describe, expect, test } from 'vitest';
import { kit, run } from '../support/fixture.ts';
import { SETUPS } from '../support/menagerie.ts';
import { expectNear } from '../support/near.ts';
import { checkInvariants } from './invariants.ts';

describe.each(SETUPS)('$dimensions D, $solver', ({ dimensions, solver }) => {
  const { v, ball, box, spin, grounded } = kit(dimensions);
  const stack = () => {
    const world = grounded({ solver, sleep: false });
    return [world, ...[0.5, 1.5].map((y) => world.add({ shape: box(1), position: v(0, y) }))];
  };
  const fail = () => {
    throw new Error('mine');
  };

  test.each([
    ['a beforeStep handler that throws', (world) => world.on('beforeStep', fail), /mine/],
    ['a contact handler that throws', (world) => world.on('contactBegin', fail), /mine/],
    ['an afterStep handler that throws', (world) => world.on('afterStep', fail), /mine/],
    ['a field that throws', (world) => world.addField(fail), /mine/],
    ['a field that returns no vector', (world) => world.addField(() => 5), /A field's force must be an object/],
    ['a step from a handler', (world) => world.on('contactBegin', () => world.step()), /step cannot be called/],
    ['an advance from a field', (world) => world.addField(() => void world.advance(1)), /advance cannot be called/],
  ])('%s is reported after a whole step, and the world steps on', (_, meddle, message) => {
    const [[world], [twin]] = [stack(), stack()];
    // The exact solver integrates otherwise when there is any field.
    for (const each of [world, twin]) each.addField(() => null);
    const stop = meddle(world);
    let heard = 0;
    world.on('contactBegin', () => heard++);
    expect(() => world.step()).toThrow(message);
    stop();
    run(world, 0.25);
    run(twin, 0.25 + 1 / 60);
    expect([heard, world.hash()]).toEqual([2, twin.hash()]);
  });

  test.each([
    ['velocity', (body) => Object.assign(body, { velocity: v(0, -1e300) })],
    ['spin', (body) => Object.assign(body, { angularVelocity: spin(1e300) })],
    ['position', (body) => Object.assign(body, { position: v(1e300) })],
    ['force', (body) => [0, 1].map(() => body.applyForce(v(0, -1e308)))],
    ['impulse', (body) => [0, 1].map(() => body.applyImpulse(v(1e308), v(0, 1e308)))],
    ['gravityScale', (body) => Object.assign(body, { gravityScale: 1e300 })],
    ['field', (body, world) => world.addField((sample) => (sample.body === body ? v(0, Number.NaN) : null))],
  ])('a body whose %s overflows is set aside and reported, and poisons no other', (_, overflow) => {
    const [world, low, high] = stack();
    const joint = world.addJoint({ type: 'weld', a: low, b: high, anchor: v(0, 1), collide: true });
    const reported = [];
    world.on('invalid', ({ body }) => reported.push(body.id));
    run(world, 0.1);
    overflow(high, world);
    run(world, 0.25);
    expect([reported, high.removed, joint.removed]).toEqual([[high.id], true, true]);
    expectNear(Math.hypot(low.position.x, low.position.y - 0.5), 0, 0.01);
    checkInvariants(world);
  });

  test('a body that is brought back into range before the step stays', () => {
    const [world] = stack();
    const body = world.add({ shape: ball(0.5), position: v(1e30) });
    body.position = v(5, 0.5);
    run(world, 0.25);
    expectNear(body.position.y, 0.5, 0.01);
  });
});
