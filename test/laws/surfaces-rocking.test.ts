import { describe, expect, test } from 'vitest';
import { quat, vec3 } from '../../src/3d.ts';
import { DIMENSIONS, kit, run, totalEnergy } from '../support/fixture.ts';
import { expectWithin } from '../support/near.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, ball, box, turned, spin, angleOf, grounded } = kit(dimensions);

  function widestSwing(world, body, seconds) {
    let widest = 0;
    run(world, seconds, () => {
      widest = Math.max(widest, Math.abs(angleOf(body)));
    });
    return widest;
  }

  test.each([1, 4, 16].flatMap((substeps) => [0, 1].map((friction) => ({ substeps, friction }))))(
    'a weighted ball keeps its swing for a minute, with $substeps substeps and friction $friction',
    (options) => {
      const { substeps, friction } = options;
      const world = grounded({ substeps, sleep: false }, { friction });
      const weighted = { shape: ball(0.5), localCenterOfMass: v(0, -0.2), friction };
      const body = world.add({ ...weighted, position: v(0, 0.5), ...turned(0.1) });
      run(world, 55);
      expectWithin(widestSwing(world, body, 5), 0.1, 0.02);
    },
  );

  const alongZ = quat.fromAxisAngle({ x: 1, y: 0, z: 0 }, Math.PI / 2);
  const rockers = {
    'an upright capsule': { shape: { type: 'capsule', radius: 0.5, height: 1.4, offset: v(0, 0.2) } },
    'a ball with a box in it': { shape: [ball(0.5), { ...box(0.2), offset: v(0, -0.2) }] },
    ...(dimensions === 3 && {
      'a lying capsule': { shape: { type: 'capsule', radius: 0.5, height: 2, rotation: alongZ } },
      'a lying cylinder': { shape: { type: 'cylinder', radius: 0.5, height: 1, rotation: alongZ } },
      'an axle of three balls': { shape: [-1, 0, 1].map((z) => ({ ...ball(0.5), offset: v(0, 0, z) })) },
    }),
  };

  test.each(Object.keys(rockers))('%s, weighted, keeps its swing on a plane and on a box', (name) => {
    for (const shape of [
      { type: 'plane', normal: v(0, 1) },
      { ...box(8, 1), offset: v(0, -0.5) },
    ]) {
      const world = new World({ sleep: false });
      world.add({ type: 'static', shape, friction: 1 });
      const weighted = { ...rockers[name], localCenterOfMass: v(0, -0.2), friction: 1 };
      const body = world.add({ ...weighted, position: v(0, 0.5), ...turned(0.1) });
      const first = widestSwing(world, body, 5);
      run(world, 20);
      expectWithin(widestSwing(world, body, 5), first, 0.02);
    }
  });

  test('a plank keeps its swing on a fixed log', () => {
    const world = new World({ sleep: false });
    const log = { type: 'capsule', radius: 0.5, height: 4, rotation: alongZ };
    world.add({ type: 'static', shape: dimensions === 2 ? ball(0.5) : log, friction: 1 });
    const plank = world.add({ shape: box(2, 0.1, 0.5), position: v(0, 0.55), angularVelocity: spin(0.2), friction: 1 });
    const first = widestSwing(world, plank, 5);
    run(world, 50);
    expectWithin(widestSwing(world, plank, 5), first, 0.02);
  });
});

test('a coin that rolls in a circle gains no energy', () => {
  const { v, grounded } = kit(3);
  const world = grounded({}, { friction: 1 });
  const [sine, cosine] = [Math.sin(1.4), Math.cos(1.4)];
  world.add({
    shape: { type: 'cylinder', radius: 0.5, height: 0.05 },
    rotation: quat.fromAxisAngle(v(1), 1.4),
    position: v(0, 0.5 * sine + 0.025 * cosine),
    velocity: v(3),
    angularVelocity: vec3.scale(v(0, cosine, sine), -6),
    friction: 1,
  });
  const energy = totalEnergy(world);
  run(world, 20, () => expect(totalEnergy(world)).toBeLessThan(1.01 * energy));
});
