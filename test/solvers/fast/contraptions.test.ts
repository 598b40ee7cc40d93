/** Bodies joined at random, with loops and limits, some of them hauled against their own holds. */
import { expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run, seeded, size } from '../../support/fixture.ts';
import { LONG } from '../../support/long.ts';

function addContraption(world, dimensions, random) {
  const { v, ball, box } = kit(dimensions);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const between = (least, most) => least + (most - least) * random();
  const [count, spacing, heavy] = [Math.floor(between(2, 12)), between(0.1, 2), pick([1, 10])];
  const types = pick([['hinge'], ['distance'], ['weld'], ['hinge', 'weld', 'slider', 'distance']]);

  function join(a, b) {
    const [type, to] = [pick(types), b.position];
    const from = a?.position ?? v(to.x + spacing, to.y + spacing * between(-0.5, 0.5));
    const anchor = v((from.x + to.x) / 2, (from.y + to.y) / 2);
    const axis = v(between(-1, 1), between(-1, 1), between(-1, 1));
    const limits = type === 'slider' || random() < 0.3 ? { min: -0.5, max: 0.5 } : null;
    const hinge = { anchor, limits, ...(dimensions === 3 && { axis }) };
    const rest = {
      distance: { anchorA: from, anchorB: to },
      weld: { anchor },
      slider: { anchor, axis, limits },
      hinge,
    };
    world.addJoint({ type, a, b, ...rest[type] });
  }

  world.add({ type: 'static', shape: box(400, 2, 400), position: v(0, -1 - 3 * spacing) });
  const velocity = random() < 0.4 ? v(-2 * spacing, spacing) : v();
  const hand = world.add({ type: 'kinematic', shape: ball(0.01), mask: 0, position: v(-spacing), velocity });
  const bodies = [];
  for (let i = 0; i < count; i++) {
    const thickness = spacing * between(0.1, 0.6);
    const shape = random() < 0.3 ? ball(thickness / 2) : box(0.8 * spacing, thickness, thickness);
    const position = v(i * spacing, spacing * pick([0, between(-0.5, 0.5)]));
    const body = world.add({ shape, mass: random() < 0.3 ? heavy : 1, position });
    join(random() < 0.8 ? (bodies.at(-1) ?? hand) : (pick(bodies) ?? hand), body);
    bodies.push(body);
  }
  for (let loops = pick([0, 1, 2, 4]); loops > 0; loops--) {
    const [a, b] = [random() < 0.4 ? null : pick(bodies), pick(bodies)];
    if (a !== b) join(a, b);
  }
  return { bodies, height: (count + 3) * spacing, hauled: size(velocity) > 0 };
}

test.each(DIMENSIONS)(
  'in %iD none gains more energy than its fall gives it, or flies apart when hauled',
  { timeout: 600_000 },
  (dimensions) => {
    for (let seed = 1; seed <= (LONG ? 200 : 20); seed++) {
      const world = new (kit(dimensions).World)({ sleep: false });
      const { bodies, height, hauled } = addContraption(world, dimensions, seeded(Math.imul(seed, 0x9e3779b1)));
      // With a field, the direct solver shares its substeps with an island that has only the kernels.
      if (seed % 3 === 0) {
        world.addField(() => undefined);
        world.add({ shape: kit(dimensions).ball(0.5), position: kit(dimensions).v(150) });
      }
      const sum = (each) => bodies.reduce((total, body) => total + body.mass * each(body), 0);
      run(world, 0.6, () => {
        const meanSquare = sum((body) => size(body.velocity) ** 2) / sum(() => 1);
        // A hand that hauls a taut frame does any amount of work, but a frame that is unstable gains far more.
        expect(meanSquare / (2 * G * height), `seed ${seed}`).toBeLessThan(hauled ? 100 : 1);
      });
    }
  },
);
