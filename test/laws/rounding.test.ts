/** A body that is upright but for rounding has arms next to zero. None of them may overflow as it is inverted. */
import { expect, test } from 'vitest';
import { G, kit, run } from '../support/fixture.ts';
import { Draft } from './draft.ts';

const { World, v, box, ball, turned } = kit(3);
const SHAPES = {
  ball: (height) => ball(height / 2),
  capsule: (height) => ({ type: 'capsule', radius: height / 3, height }),
  cylinder: (height) => ({ type: 'cylinder', radius: height / 2, height }),
};

test.each(Object.keys(SHAPES))(
  'a %s that slides off from next to the origin is slowed by its friction alone',
  (kind) => {
    for (let seed = 0; seed < 200; seed++) {
      const { spread } = new Draft(3, `upright ${seed}`);
      const [world, height, speed] = [new World(), spread(0.05, 2), spread(1, 20)];
      world.add({ type: 'static', shape: box(30, 1, 30), position: v(0, -0.5), friction: 0.5 });
      const pose = { position: v(spread(1e-17, 1e-9), height / 2), ...turned(spread(1e-22, 1e-14)) };
      const body = world.add({ shape: SHAPES[kind](height), ...pose, velocity: v(speed), friction: 0.5 });
      run(world, 0.05);
      expect(Math.abs(body.velocity.x - speed), `seed ${seed}`).toBeLessThan(G * 0.05);
    }
  },
);
