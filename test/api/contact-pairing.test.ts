import { describe, expect, test } from 'vitest';
import { kit, seeded } from '../support/fixture.ts';
import { SETUPS } from '../support/menagerie.ts';
import { SEEDS } from '../support/seeds.ts';

/** The pairs of shapes that have begun to touch and not ended. It fails on two begins or two ends running. */
function trackContacts(world) {
  const open = new Map();
  const faults = [];
  const keyOf = ({ a, b, shapeA, shapeB }) => `${a.id}.${shapeA} ${b.id}.${shapeB}`;
  world.on('contactBegin', (event) => {
    if (open.has(keyOf(event))) faults.push(`${keyOf(event)} began twice`);
    open.set(keyOf(event), event);
  });
  world.on('contactEnd', (event) => {
    if (!open.delete(keyOf(event))) faults.push(`${keyOf(event)} ended without a begin`);
  });
  return { open, faults };
}

describe.each(SETUPS)('$dimensions D, $solver', ({ dimensions, solver }) => {
  const { v, ball, box, turned, spin, World } = kit(dimensions);
  const isExact = solver === 'exact';

  /** A column that collapses on a floor of tiles, so that many of its steps are retaken. */
  function collapse(random) {
    const around = (reach) => reach * (2 * random() - 1);
    const world = new World({ solver });
    const cells = { columns: 12, rows: 1, ...(dimensions === 3 && { layers: 12 }) };
    const floor = { type: 'grid', size: 1, ...cells, cells: Array(dimensions === 3 ? 144 : 12).fill(1) };
    if (random() < 0.5) world.add({ type: 'static', shape: floor, position: v(-6, -1, -6) });
    else world.add({ type: 'static', shape: box(12, 1, 12), position: v(0, -0.5) });
    const shape = () =>
      [box(0.4), box(0.4), ball(0.2), box(0.8, 0.1, 0.3), [box(0.2), { ...ball(0.1), offset: v(0.2) }]][
        Math.floor(5 * random())
      ];
    const add = (y) =>
      world.add({ shape: shape(), position: v(around(0.3), y, around(0.1)), restitution: 0.3 * random() });
    for (let i = 0; i < (isExact ? 5 : 30); i++) add(0.25 + 0.45 * i);
    const edits = [
      (body) => Object.assign(body, { position: v(around(5), 5 + around(3)) }),
      (body) => Object.assign(body, { position: v(body.position.x + around(0.05), body.position.y + 0.02) }),
      (body) => Object.assign(body, turned(around(3))),
      (body) =>
        body.type === 'dynamic' &&
        Object.assign(body, { velocity: v(around(30), around(30)), angularVelocity: spin(around(30)) }),
      (body) => Object.assign(body, { type: ['dynamic', 'kinematic', 'static'][Math.floor(3 * random())] }),
      (body) => Object.assign(body, { shape: shape() }),
      (body) => Object.assign(body, { enabled: !body.enabled }),
      (body) => Object.assign(body, { mask: random() < 0.5 ? 0 : 1 }),
      (body) => Object.assign(body, { sensor: !body.sensor }),
      (body, other) => other !== body && body.ignore(other),
      (body) => [world.remove(body), add(4)],
    ];
    const pick = (list) => list[Math.floor(random() * list.length)];
    const loose = () => pick(world.bodies.slice(1));
    return { world, edit: () => pick(edits)(loose(), loose()) };
  }

  test.for(SEEDS(isExact ? 2 : 8))(
    'under random edits, seed %i, each contact that begins ends once, on time',
    (seed) => {
      const random = seeded(seed * 7919 + 13);
      const { world, edit } = collapse(random);
      const { open, faults } = trackContacts(world);
      for (let step = 0; step < 150; step++) {
        if (random() < 0.2) edit();
        world.step();
        for (const [key, { a, b }] of open)
          if (!a.contacts().some((contact) => contact.b === b)) faults.push(`${key} is open but apart`);
        expect(faults, `step ${step}`).toEqual([]);
      }
      world.on('contactBegin', () => random() < 0.2 && edit());
      for (let step = 0; step < 50; step++) world.step();
      for (const body of world.bodies) world.remove(body);
      world.step();
      expect([faults, [...open.keys()]]).toEqual([[], []]);
    },
  );
});
