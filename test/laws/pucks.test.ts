// Without friction, upright sides push only sideways and evenly over their height. So a puck that strikes a corner stays flat.
import { expect, test } from 'vitest';
import { kit, run } from '../support/fixture.ts';
import { Draft } from './draft.ts';

const { grounded, box, v } = kit(3);
const corners = [-0.1, 0.1].flatMap((x) => [-0.1, 0.1].flatMap((z) => [v(x, -0.025, z), v(x, 0.025, z)]));
const POSTS = {
  box: box(0.2, 0.05, 0.2),
  hull: { type: 'hull', points: corners },
  mesh: {
    type: 'mesh',
    vertices: corners.flatMap(({ x, y, z }) => [x, y, z]),
    indices: [0, 1, 2, 1, 3, 2, 0, 4, 1, 1, 4, 5],
  },
};

test.each(Object.keys(POSTS))('a puck that strikes the corner of a %s stays on the table', (kind) => {
  for (let seed = 0; seed < 30; seed++) {
    const { range } = new Draft(3, `puck ${seed}`);
    const world = grounded();
    world.add({ type: 'static', shape: POSTS[kind], position: v(0.3, 0.025, 0.1) });
    const puck = world.add({
      shape: { type: 'cylinder', radius: 0.04, height: 0.006 },
      friction: 0,
      restitution: 0.9,
      position: v(-range(0, 0.2), 0.003, -range(0.002, 0.038)),
      velocity: v(range(2, 8), 0, 0),
    });
    let highest = 0;
    run(world, 0.5, () => (highest = Math.max(highest, puck.position.y)));
    expect(puck.velocity.z).toBeLessThan(0);
    expect(highest).toBeLessThan(0.0035);
  }
});
