import { describe, expect, test } from 'vitest';
import { DIMENSIONS, totalEnergy } from '../../support/fixture.ts';
import { expectNear } from '../../support/near.ts';
import { G, lab } from './lab.ts';

const [MASS, SPACING] = [0.1, 0.3];

/** Balls joined by rods, in a row or a square, whose outermost are static. It sags by `sag` in the middle. */
function net(dimensions, side, sag, options) {
  const { world, addBall, fix, ball, v } = lab(dimensions, { strict: false, timeStep: 1 / 60, ...options });
  const across = (place) => 1 - ((2 * place) / (side - 1) - 1) ** 2;
  const knots = Array.from({ length: side ** (dimensions - 1) }, (_, i) => {
    const [x, z] = [i % side, Math.floor(i / side)];
    const depth = across(x) * (dimensions === 3 ? across(z) : 1);
    const position = v(SPACING * x, -sag * depth, SPACING * z);
    return depth > 0 ? addBall(0.08, position, { mass: MASS }) : fix(ball(0.08), { position });
  });
  for (const [i, a] of knots.entries()) {
    for (const b of [(i + 1) % side > 0 && knots[i + 1], knots[i + side]]) {
      if (b && [a.type, b.type].includes('dynamic'))
        world.addJoint({ type: 'distance', a, b, anchorA: a.position, anchorB: b.position });
    }
  }
  return { world, v, loose: knots.filter(({ type }) => type === 'dynamic') };
}

/** The most that energy rises in a step that counts no fallback, and over the whole run. */
function gains(world, steps) {
  const start = totalEnergy(world);
  let [unreported, overall] = [0, 0];
  for (let step = 0; step < steps; step++) {
    const [before, { fallbacks }] = [totalEnergy(world), world.stats];
    world.step();
    if (world.stats.fallbacks === fallbacks) unreported = Math.max(unreported, totalEnergy(world) - before);
    overall = Math.max(overall, totalEnergy(world) - start);
  }
  return { unreported, overall };
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const side = dimensions === 2 ? 7 : 5;

  test.each([0, 1e-6, 1e-3])('rods that are within %f m of a line gain no energy', (sag) => {
    const { world, loose } = net(dimensions, side, sag);
    const { unreported, overall } = gains(world, 20);
    const stake = loose.length * MASS * G * SPACING;
    expect(unreported).toBeLessThan(1e-5 * stake);
    expect(overall).toBeLessThan(1e-3 * stake);
  });

  test('rods that have fallen back do not sleep while they still swing', () => {
    const { world, loose } = net(dimensions, side, 0, { sleep: true });
    for (let step = 0; step < 70; step++) {
      const speed = Math.max(...loose.map(({ velocity }) => Math.abs(velocity.y)));
      world.step();
      if (speed > 0.01) expect(loose[0].sleeping).toBe(false);
    }
    expect(world.stats.fallbacks).toBeGreaterThan(0);
  });

  test('rods in line can bear no weight, so a strict world refuses them', () => {
    const { world, loose } = net(dimensions, side, 0, { strict: true });
    expect(() => gains(world, 2)).toThrow('would fall back');
    for (const ball of loose) expectNear(ball.position.y, 0, 1e-6);
  });

  test('doors that meet face to face, inelastically, stop', () => {
    const { world, add, box, v, turned, spin, aboutZ, runTo } = lab(dimensions, { gravity: 0, restitution: 0 });
    const doors = [-1, 1].map((hand) => {
      const angle = Math.PI / 2 - 0.6 * hand;
      const [anchor, arm] = [v(0.05 * hand), v(Math.cos(angle) / 2, Math.sin(angle) / 2)];
      const motion = { velocity: v(-hand * arm.y, hand * arm.x), angularVelocity: spin(hand) };
      const b = add(box(1, 0.1, 2), { position: v(anchor.x + arm.x, arm.y), ...turned(angle), ...motion });
      world.addJoint({ type: 'hinge', b, anchor, ...(dimensions === 3 && { axis: v(0, 0, 1) }) });
      return b;
    });
    runTo(1);
    for (const door of doors) expectNear(aboutZ(door.angularVelocity), 0, 1e-12);
  });

  test.each([0.02, 0.2, 0.5, 0.7])('and so do doors whose tips meet at %f rad from upright', (lean) => {
    const { world, add, box, v, turned, spin, aboutZ, runTo, impacts } = lab(dimensions, {
      gravity: 0,
      restitution: 0,
    });
    const doors = [-1, 1].map((hand) => {
      const angle = Math.PI / 2 + (lean - 0.1) * hand;
      const anchor = v(hand * (Math.sin(lean) + 0.05 * Math.cos(lean)));
      const arm = v(Math.cos(angle) / 2, Math.sin(angle) / 2);
      const motion = { velocity: v(-hand * arm.y, hand * arm.x), angularVelocity: spin(hand) };
      const b = add(box(1, 0.1, 2), { position: v(anchor.x + arm.x, arm.y), ...turned(angle), ...motion });
      world.addJoint({ type: 'hinge', b, anchor, ...(dimensions === 3 && { axis: v(0, 0, 1) }) });
      return b;
    });
    runTo(0.2);
    expectNear(impacts[0].time, 0.1, 1e-9);
    for (const door of doors) expectNear(aboutZ(door.angularVelocity), 0, 1e-9);
  });
});

test('a plucked chain that is nearly taut is followed exactly, and keeps its energy', () => {
  const { world, loose, v } = net(2, 7, 0.01, { strict: true });
  loose[1].velocity = v(0, -1);
  world.step();
  const plucked = totalEnergy(world);
  gains(world, 30);
  expectNear(totalEnergy(world), plucked, 1e-5 * loose.length * MASS * G * SPACING);
});

test.each(['euler', 'midpoint'])(
  'under %s, rods in line gain less than a fall of their own length gives',
  (integrator) => {
    const { world, loose } = net(2, 7, 0, { integrator });
    expect(gains(world, 30).overall).toBeLessThan(loose.length * MASS * G * SPACING);
  },
);
