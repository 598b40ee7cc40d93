/** Chains that are straight, pulled tight or snapped taut, where rigid joints would ask for boundless force. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, distance, G, kit, run, seeded, size, totalEnergy } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';

describe.each(DIMENSIONS)('chains in %iD', (dimensions) => {
  const { World, v, ball, box, turned } = kit(dimensions);
  const pivot = (a, b, anchor) => ({ type: 'hinge', a, b, anchor, ...(dimensions === 3 && { axis: v(0, 0, 1) }) });
  const widestGap = (world) => Math.max(...world.joints.map((joint) => joint.currentLength));
  const fastest = (world) => Math.max(...world.bodies.map((body) => size(body.velocity)));

  /** Links from the origin on, each at its own angle and of its own mass. Returns them and where they end. */
  function addChain(world, count, { length = 1, angle = () => 0, mass = () => 1, from = null } = {}) {
    const links = [];
    let end = v();
    for (let i = 0; i < count; i++) {
      const along = (share) =>
        v(end.x + share * length * Math.cos(angle(i)), end.y + share * length * Math.sin(angle(i)));
      const shape = box(0.95 * length, length / 5, length / 5);
      links.push(world.add({ shape, mass: mass(i), position: along(0.5), ...turned(angle(i)) }));
      world.addJoint(pivot(links[i - 1] ?? from, links[i], end));
      end = along(1);
    }
    return { links, end };
  }

  function addBridge(world, count, options) {
    const { links, end } = addChain(world, count, options);
    const post = world.add({ type: 'kinematic', shape: ball(0.01), mask: 0, position: end });
    world.addJoint(pivot(post, links.at(-1), end));
    return { links, post };
  }

  test.each([
    [20, 1],
    [6, 1],
    [20, 0.02],
  ])(
    'a bridge of %i planks of %f m that is laid straight sags a little, and pulls as statics says',
    (count, length) => {
      // Statics holds for the means, and sleep would keep one moment of its quiver.
      const world = new World({ sleep: false });
      const { links } = addBridge(world, count, { length });
      let [sag, pull] = [0, 0];
      run(world, 10, () => {
        expect(totalEnergy(world)).toBeLessThan(1e-6);
        if (world.time < 5) return;
        sag -= (links[count / 2].position.y + links[count / 2 - 1].position.y) / 600;
        pull -= world.joints[0].force.x / 300;
      });
      // The moments about the middle of a plank, on the parabola of the hinges.
      expectWithin(pull, (count * G * count * length * (1 - 2 / count ** 2)) / (8 * sag), 0.03);
      expect(sag).toBeLessThan(0.025 * count * length);
      expect(widestGap(world)).toBeLessThan(0.002 * length);
    },
  );

  test.each([1, 100])(
    'it carries a crate of %i times a plank, and never throws it higher than it fell from',
    (mass) => {
      const world = new World({ sleep: false });
      addBridge(world, 12);
      const crate = world.add({ shape: box(0.8, 0.3, 0.15), mass, position: v(6.4, 1), lockRotation: true });
      run(world, 4, () => expect(totalEnergy(world)).toBeLessThan(1.01 * mass * G));
      expectNear(crate.position.y, -0.2, 0.45);
    },
  );

  test.each([1, 100])('one that is pulled too long, with a link of %i kg, stretches evenly and recovers', (mass) => {
    const world = new World({ sleep: false });
    const { post } = addBridge(world, 10, { mass: (i) => (i === 5 ? mass : 1) });
    post.velocity = v(1);
    run(world, 1, () => expect(widestGap(world)).toBeLessThan(0.15));
    post.velocity = v(-1);
    run(world, 1.5, () => expect(fastest(world)).toBeLessThan(30));
    expect(widestGap(world)).toBeLessThan(0.01);
  });

  test.each([1, 100])('a load of %i kg that is stuck stays where it is when its chain is hauled', (mass) => {
    const world = new World({ sleep: false });
    const hook = world.add({ type: 'kinematic', shape: ball(0.01), mask: 0, velocity: v(0, 0.5) });
    const { links, end } = addChain(world, 8, { length: 0.5, angle: () => -Math.PI / 2, from: hook });
    const load = world.add({ shape: box(2, 0.5, 1), mass, position: v(0, -4.25) });
    world.addJoint(pivot(links[7], load, end));
    for (const x of [-0.8, 0.8]) world.add({ type: 'static', shape: box(1, 1, 2), position: v(x, -3.45) });
    run(world, 1, () => expect(fastest(world)).toBeLessThan(5));
    expectNear(load.position.y, -4.2, 0.02);
  });

  test('a slack chain that snaps taut under a heavy load does not fly apart', () => {
    const random = seeded(dimensions);
    for (let round = 0; round < 12; round++) {
      const world = new World({ sleep: false });
      const [count, length, kink] = [4 + (round % 6), 0.05 + 0.3 * random(), 0.3 + 0.8 * random()];
      const [add, heavy] = round % 2 ? [addChain, count - 1] : [addBridge, count >> 1];
      const angle = (i) => (i % 2 ? kink : -kink);
      add(world, count, { length, angle, mass: (i) => (i === heavy ? 1000 : 1) });
      for (const body of world.bodies) body.mask = 0;
      run(world, 1, () => {
        for (const body of world.bodies) expect(size(body.position)).toBeLessThan(1.3 * count * length);
      });
    }
  });

  test('a chain of even links that is let go level swings as the exact solver says', () => {
    const [fast, exact] = ['fast', 'exact'].map((solver) => {
      const world = new World({ solver });
      const { links } = addChain(world, 8);
      for (const link of links) link.mask = 0;
      run(world, 2);
      return links[7].position;
    });
    expect(distance(fast, exact)).toBeLessThan(0.08);
  });

  test.each([0, -0.05])('two winches under a heavy load keep their speed of %f m/s', (speed) => {
    const world = new World({ sleep: false });
    const b = world.add({ shape: box(2, 0.1, 1), mass: 10 });
    world.add({ shape: box(0.5), mass: 1000, position: v(0, 0.3) });
    const motor = { speed, maxForce: 1e7 };
    const [winch] = [-1, 1].map((x) => world.addJoint({ type: 'distance', b, anchorA: v(x, 5), anchorB: v(x), motor }));
    run(world, 10);
    expectNear(winch.currentLength, 5 + 10 * speed, 0.002);
    expectWithin(winch.force.y, (1010 * G) / 2, 0.01);
  });

  test('a field leaves a wrecking ball, a bridge and a stack in one world as firm as each is alone', () => {
    const world = new World({ sleep: false });
    world.addField(({ body }) => v(0, -0.1 * G * body.mass));
    const { links: planks } = addBridge(world, 20);
    const { links } = addChain(world, 10, { length: 0.5, mass: (i) => (i === 9 ? 1000 : 1) });
    for (const link of [...planks, ...links]) link.mask = 0;
    world.add({ type: 'static', shape: box(4, 1, 4), position: v(50, -0.5) });
    const [, top] = [0.5, 1.5].map((y) => world.add({ shape: box(1), position: v(50, y) }));
    run(world, 3, () => expect(widestGap(world)).toBeLessThan(0.005));
    expect(planks[10].position.y).toBeGreaterThan(-0.025 * 20);
    expectNear(top.position.y, 1.5, 0.005);
  });

  test('an island under the direct solver does not depend on how many others there are', () => {
    const [alone, amongOthers] = [0, 30].map((others) => {
      const world = new World({ sleep: false });
      world.add({ type: 'static', shape: box(400, 1, 4), position: v(0, -0.5) });
      const tops = Array.from({ length: others + 1 }, (_, i) => {
        world.add({ shape: box(1), mass: 1, position: v(4 * i, 0.5) });
        return world.add({
          shape: box(1),
          mass: 1000,
          position: v(4 * i + 0.2, 1.6),
          velocity: v(0.5),
          ...turned(0.05),
        });
      });
      run(world, 1);
      return tops[0].position;
    });
    expectNear(alone.y, 1.5, 0.005);
    expect(distance(alone, amongOthers)).toBeLessThan(1e-5);
  });
});

test('a tug on a chain leaves its links their spin about it', () => {
  const { World, v, ball } = kit(3);
  const world = new World();
  const links = [];
  for (let i = 0; i < 5; i++) {
    const [mass, position] = [i === 4 ? 100 : 1, v(0, -0.25 - i / 2)];
    links.push(world.add({ shape: ball(0.1), mass, position, angularVelocity: v(0, 10) }));
    world.addJoint({ type: 'ball', a: links[i - 1] ?? null, b: links[i], anchor: v(0, -i / 2) });
  }
  run(world, 1);
  links[4].applyImpulse(v(0, -300));
  run(world, 1);
  for (const link of links) expectWithin(link.angularVelocity.y, 10, 1e-3);
});

test('a small net that is strung flat hangs still', () => {
  const { World, v, ball } = kit(3);
  const world = new World();
  const knots = [];
  for (let i = 0; i < 25; i++) {
    const [row, column] = [Math.floor(i / 5), i % 5];
    const type = row % 4 === 0 || column % 4 === 0 ? 'static' : 'dynamic';
    const b = world.add({ type, shape: ball(0.2), position: v(column / 2, 0, row / 2) });
    for (const a of [row > 0 && knots[i - 5], column > 0 && knots[i - 1]]) {
      if (a && [a.type, type].includes('dynamic'))
        world.addJoint({ type: 'distance', a, b, anchorA: a.position, anchorB: b.position });
    }
    knots.push(b);
  }
  run(world, 5, () => expectNear(knots[12].position.y, -0.025, 0.025));
  expect(size(knots[12].velocity)).toBeLessThan(0.05);
});
