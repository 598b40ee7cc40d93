import { expect, test } from 'vitest';
import { DIMENSIONS, kit, run, seeded } from '../support/fixture.ts';
import { SEEDS } from '../support/seeds.ts';

const CASES = DIMENSIONS.flatMap((dimensions) => SEEDS(4).map((seed) => [dimensions, seed]));

test.each(CASES)('in %iD a copy goes on to the bit where kicked bodies take steps again (%i)', (dimensions, seed) => {
  const { World, v, box, ball, grounded } = kit(dimensions);
  const random = seeded(seed + 1);
  const world = grounded();
  for (let i = 0; i < 24; i++) {
    const position = v(8 * random() - 4, 0.3 + 2 * random(), 2 * random() - 1);
    const a = world.add({ shape: i % 3 ? box(0.4) : ball(0.2), position });
    if (i % 4 !== 1) continue;
    const b = world.add({ shape: ball(0.1), position: { ...position, y: position.y + 0.6 } });
    world.addJoint({ type: 'distance', a, b, anchorA: position, anchorB: b.position });
  }
  run(world, 0.8);
  for (let step = 0; step < 25; step++) {
    if (step % 3 === 0) world.bodies[1 + Math.floor(24 * random())].velocity = v(random() < 0.5 ? 30 : -30);
    const copy = World.fromSnapshot(world.snapshot());
    copy.step();
    world.step();
    expect(copy.hash()).toBe(world.hash());
  }
});
