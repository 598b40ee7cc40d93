import { describe, expect, test } from 'vitest';
import { coreOf } from '../../../src/api/world/world.ts';
import { PATH, ROTATION } from '../../../src/solvers/exact/paths.ts';
import { cover } from '../../../src/solvers/exact/placement.ts';
import { Run } from '../../../src/solvers/exact/run.ts';
import { MEAN_STRAIN } from '../../../src/state/tolerances.ts';
import { DIMENSIONS, seeded, totalEnergy } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';
import { G, lab } from './lab.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  /** A capsule falls on a box, and from 0.1 s hangs on a weak spring that is far too stiff to follow; while a ball bounces far from both. */
  function mixed(strict) {
    const tools = lab(dimensions, { strict, restitution: 0.5, friction: 0.5 });
    const { wall, fix, add, addBall, box, v, turned } = tools;
    wall();
    fix(box(2), { position: v(10) });
    const shape = { type: 'capsule', radius: 0.1, height: 1 };
    const capsule = add(shape, { name: 'pill', position: v(10, 1.2), ...turned(Math.PI / 2) });
    const ball = addBall(0.1, v(0, 1.1));
    tools.runTo(0.1);
    tools.world.addJoint({
      type: 'weld',
      b: capsule,
      anchor: capsule.position,
      spring: { stiffness: 1e14, damping: 0, maxForce: 1e-6 },
    });
    return { ...tools, capsule, ball };
  }

  test('a group that falls back is counted, and leaves the others exact', () => {
    const { world, capsule, ball, impacts, runTo } = mixed(false);
    expect(world.stats.fallbacks).toBe(0);
    runTo(1);
    // It falls back for as long as it moves, which is over a quarter of a second.
    expect(world.stats.fallbacks).toBeGreaterThan(60);
    expectNear(capsule.position.y, 1.1, 0.005);
    const bounces = impacts.filter(({ b }) => b === ball);
    expectWithin(bounces[1].time, 2 * Math.sqrt(2 / G), 1e-12);
    world.remove(capsule);
    const { fallbacks } = world.stats;
    runTo(2);
    expect(world.stats.fallbacks).toBe(fallbacks);
  });

  test('strict throws instead, names the body, and leaves the world as it was', () => {
    const { world, capsule, ball, runTo } = mixed(true);
    expect(() => runTo(1)).toThrow(/fall back.*"pill".*too fast.*strict/);
    const [time, position] = [world.time, ball.position];
    expect(() => world.step()).toThrow(/strict/);
    expect([world.time, ball.position, world.stats.fallbacks]).toEqual([time, position, 0]);
    world.remove(capsule);
    runTo(0.4);
    expectWithin(ball.velocity.y, -0.4 * G, 1e-12);
  });

  test('a ball that fits exactly between two walls cannot bounce for ever', () => {
    const { world, wall, addBall, v } = lab(dimensions, { gravity: 0, strict: false });
    wall(v(1));
    wall(v(-1), v(1));
    const ball = addBall(0.5, v(0.5), { velocity: v(1) });
    for (let step = 0; step < 3; step++) world.step();
    expect(world.stats.fallbacks).toBeGreaterThan(0);
    expectNear(ball.position.x, 0.5, 0.01);
    expect(totalEnergy(world)).toBeLessThan(0.5001);
  });

  test('a ball that a kinematic box crushes does not stop the clock', () => {
    const { world, wall, fix, addBall, box, v, runTo } = lab(dimensions, { strict: false, restitution: 0 });
    wall();
    const press = fix(box(1), { type: 'kinematic', position: v(0, 0.75), velocity: v(0, -0.1) });
    addBall(0.1, v(0, 0.1));
    runTo(1);
    expect(world.stats.fallbacks).toBeGreaterThan(0);
    expectWithin(press.position.y, 0.65, 1e-12);
  });

  test('bodies that are made in overlap are parted, and then go on exactly', () => {
    const { world, wall, add, box, v, runTo } = lab(dimensions, { strict: false, restitution: 0, friction: 0.5 });
    wall();
    const crate = add(box(1), { position: v(0, 0.3) });
    runTo(1);
    const { fallbacks } = world.stats;
    const start = crate.position.x;
    crate.velocity = v(2);
    runTo(2);
    expect([fallbacks > 0, world.stats.fallbacks, world.stats.softFallbacks]).toEqual([true, fallbacks, 0]);
    expectNear(crate.position.y, 0.5, MEAN_STRAIN);
    expectWithin(crate.position.x - start, 4 / G, 1e-6);
  });

  test('a dense heap gets soft contacts, stats say so, and a snapshot keeps the count', () => {
    const { world, wall, addBall, v, World } = lab(dimensions, { strict: false, restitution: 0 });
    wall();
    // They overlap by a twentieth, so no step is exact.
    for (let i = 0; i < 400; i++) addBall(0.1, v(0.19 * (i % 20), 0.1 + 0.19 * Math.floor(i / 20)));
    world.step();
    expect(World.fromSnapshot(world.snapshot()).stats).toMatchObject({ fallbacks: 1, softFallbacks: 1 });
  });

  test.each(['euler', 'midpoint', 'rk4'])('marbles poured into a box under %s all stay in it', (integrator) => {
    const options = { strict: false, sleep: true, friction: 0.3, restitution: 0.5, timeStep: 1 / 30, integrator };
    const { world, wall, addBall, v, runTo } = lab(dimensions, options);
    const random = seeded(1);
    wall();
    for (const normal of [v(1), v(0, 0, 1)].slice(0, dimensions - 1)) {
      wall(normal);
      wall(v(-normal.x, 0, -normal.z), v(0.1, 0, 0.1));
    }
    const at = (i) => 0.015 + 0.023 * (Math.floor(i) % 4) + 0.001 * random();
    const layer = 4 ** (dimensions - 1);
    const marbles = Array.from({ length: 48 }, (_, i) =>
      addBall(0.01, v(at(i), 0.05 + 0.023 * Math.floor(i / layer), at(i / 4)), { rollingResistance: 0.01 }),
    );
    const energy = totalEnergy(world);
    runTo(2);
    for (const { position } of marbles) {
      const { x, y, z = 0.05 } = position;
      expect(Math.min(x, y, z, 0.1 - x, 0.1 - z)).toBeGreaterThan(0.0098);
    }
    expect(totalEnergy(world)).toBeLessThan(energy);
  });

  test('a body whose path is not finite is set aside before its bounds can spoil the tree', () => {
    const { world, add, box } = lab(dimensions);
    const crate = add(box(1));
    world.step();
    const { state } = coreOf(world);
    const body = state.bodies.id.indexOf(crate.id);
    const run = new Run(state);
    run.begin();
    run.see(body);
    run.paths[PATH * body + ROTATION] = Number.NaN;
    cover(run, body);
    expect([state.overflowed.has(body), state.shapes.bounds.some(Number.isNaN)]).toEqual([true, false]);
  });

  test('a field may step another exact world', () => {
    const [outer, inner] = [lab(dimensions, { friction: 0.2 }), lab(dimensions, { friction: 0.7 })];
    const [ball] = [outer, inner].map(({ wall, addBall, v }) => {
      wall();
      return addBall(0.1, v(0, 0.1), { velocity: v(2) });
    });
    outer.world.addField(() => void inner.world.step());
    outer.runTo(0.5);
    expectWithin(ball.velocity.x, 2 / (1 + outer.ballInertia), 1e-11);
  });
});
