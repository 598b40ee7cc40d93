/** A joint that breaks has taken no more of the blow than it could carry, and spares those behind it. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run, totalEnergy } from '../support/fixture.ts';
import { expectWithin } from '../support/near.ts';
import { chance, SEEDS } from '../support/seeds.ts';
import { times } from './algebra.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box, ball, weightless } = kit(dimensions);
  const axis = dimensions === 3 && { axis: v(0, 0, 1) };
  const ends = [-0.5, 0.5];
  const FIXINGS = {
    weld: () => [{ type: 'weld', anchor: v() }],
    hinges: () => ends.map((y) => ({ type: 'hinge', anchor: v(0, y), ...axis })),
    slider: () => [{ type: 'slider', anchor: v(), axis: v(0, 1) }],
    rods: () => ends.map((y) => ({ type: 'distance', anchorA: v(-1, y), anchorB: v(0, y) })),
    ropes: () => ends.map((y) => ({ type: 'distance', anchorA: v(-1, y), anchorB: v(0, y), limits: { max: 1 } })),
    generic: () => [{ type: 'generic', anchor: v() }],
  };

  describe.each(['fast', 'exact'])('under the %s solver', (solver) => {
    /** The pane's joints can take `strength` times the ball's momentum in a step. */
    function strike(fixing, seed, strength) {
      const spread = chance(seed);
      const [mass, speed, restitution] = [spread(5, 1000), spread(2, 30), seed & 1 ? spread(0.1, 1) : 0];
      const world = weightless({ solver });
      const pane = world.add({ shape: box(0.1, 1, 1), mass: 1, restitution });
      const breakForce = (strength(spread) * mass * speed) / world.timeStep;
      const joints = FIXINGS[fixing]().map((joint) => world.addJoint({ ...joint, b: pane, breakForce }));
      const position = v(-0.35 - speed * spread(0.01, 0.1));
      const shot = world.add({ shape: ball(0.3), mass, restitution, position, velocity: v(speed) });
      const before = totalEnergy(world);
      let [momentum, taken] = [mass * speed, 0];
      run(world, 0.25, () => {
        const left = mass * shot.velocity.x + pane.velocity.x;
        [momentum, taken] = [left, Math.max(taken, (momentum - left) / world.timeStep)];
      });
      return { joints, taken, breakForce, gain: totalEnergy(world) / before - 1, shot };
    }

    describe.each(Object.keys(FIXINGS))('a pane on its %s', (fixing) => {
      // In seed 17 a stress is left whose square is subnormal.
      test.each([...SEEDS(4), 17])('lets through a ball that is too much for it (%i)', (seed) => {
        const { joints, taken, breakForce, gain } = strike(fixing, seed, (spread) => spread(1e-5, 0.2));
        expect(joints.map(({ removed }) => removed)).not.toContain(false);
        expect(taken).toBeLessThan(1.01 * joints.length * breakForce);
        expect(gain).toBeLessThan(0.01);
      });

      test.each(SEEDS(2))('stops one that is not (%i)', (seed) => {
        const { joints, shot } = strike(fixing, seed, (spread) => spread(2.5, 100));
        expect(joints.map(({ removed }) => removed)).not.toContain(true);
        expect(shot.velocity.x).toBeLessThan(0.05);
      });
    });

    test('a weak tether does not stop a weight that falls', () => {
      const world = new World({ solver });
      const b = world.add({ shape: ball(0.1), mass: 10, position: v(0, -0.5) });
      const tether = { type: 'distance', b, anchorA: v(), anchorB: b.position, limits: { max: 2 }, breakForce: 5 };
      const joint = world.addJoint(tether);
      run(world, 1);
      expect(joint.removed).toBe(true);
      expectWithin(b.velocity.y, -G, 0.002);
    });
  });

  test('a chain that is too heavy for all its upper joints breaks only at the top', () => {
    const world = new World();
    const links = times(10, (i) =>
      world.add({ shape: box(0.05, 0.5, 0.05), mass: 1, position: v(0, -0.25 - 0.5 * i) }),
    );
    const joints = links.map((b, i) =>
      world.addJoint({ type: 'hinge', a: links[i - 1], b, anchor: v(0, -0.5 * i), breakForce: 4 * G, ...axis }),
    );
    run(world, 0.5);
    expect(joints.map(({ removed }) => removed)).toEqual(times(10, (i) => i === 0));
  });

  test.each([5, 14])(
    'a ball makes a hole in a wall of %i rows of welded bricks, and leaves most of it whole',
    (rows) => {
      const world = weightless();
      const brickAt = (i) => v(0.2 * Math.floor(i / rows), 0.2 * (i % rows));
      const count = dimensions === 2 ? rows * rows : rows * 15;
      const placeOf = (i) => (dimensions === 2 ? brickAt(i) : v(0, brickAt(i).y, brickAt(i).x));
      const bricks = times(count, (i) => world.add({ shape: box(0.19), mass: 1, position: placeOf(i) }));
      const weld = (a, b) =>
        world.addJoint({ type: 'weld', a, b, anchor: b.position, breakForce: 300, breakTorque: 100 });
      for (const [i, brick] of bricks.entries()) {
        weld(i % rows > 0 ? bricks[i - 1] : undefined, brick);
        if (i >= rows) weld(bricks[i - rows], brick);
      }
      // In the plane it takes off a brick that stands out. To shear off a whole row would, by statics, tear the wall from its base.
      const height = 0.2 * (dimensions === 2 ? rows : rows - 1);
      if (dimensions === 2) weld(bricks[rows - 1], world.add({ shape: box(0.19), mass: 1, position: v(0, height) }));
      const whole = world.joints.length;
      const position = v(-0.5, height, dimensions === 3 ? 1.4 : 0);
      const shot = world.add({ shape: ball(0.08), mass: 200, position, velocity: v(20) });
      run(world, 0.3);
      expect(shot.velocity.x).toBeGreaterThan(15);
      expect(world.joints.length).toBeLessThan(whole);
      expect(world.joints.length).toBeGreaterThan(whole / 2);
    },
  );
});
