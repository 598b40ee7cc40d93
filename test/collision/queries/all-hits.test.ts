import { describe, expect, test } from 'vitest';
import { oracle, randomShapes, randomTurn } from '../../shapes/oracle.ts';
import { DIMENSIONS, distance, kit, seeded } from '../../support/fixture.ts';
import { expectNear } from '../../support/near.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, ball, box } = kit(dimensions);
  const ray = { origin: v(), direction: v(1) };
  const cast = { shape: ball(0.25), direction: v(1) };
  const told = (hits) => hits.map(({ body, shape, distance }) => `${body.name}${shape} ${distance.toFixed(4)}`);

  /** Faces at x = 1.5, 3.5, 5.5 and 7. The last shape is crossed twice. */
  function row() {
    const world = new World();
    const zigzag =
      dimensions === 2
        ? { type: 'chain', points: [v(8, -5), v(8, 5), v(7, 5), v(7, -5)] }
        : { type: 'mesh', vertices: [8, 7].flatMap((x) => [x, -5, -5, x, 5, -5, x, 0, 5]) };
    world.add({ name: 'z', type: 'static', shape: zigzag });
    world.add({ name: 'pair', shape: [6, 2].map((x) => ({ ...box(1), offset: v(x) })) });
    world.add({ name: 'ball', shape: ball(0.5), position: v(4) });
    return world;
  }

  test('a ray or a shape gives one hit for each shape, the nearest first', () => {
    const world = row();
    expect(told(world.castRayAll(ray))).toEqual(['pair1 1.5000', 'ball0 3.5000', 'pair0 5.5000', 'z0 7.0000']);
    expect(told(world.castShapeAll(cast))).toEqual(['pair1 1.2500', 'ball0 3.2500', 'pair0 5.2500', 'z0 6.7500']);
    for (const hits of [world.castRayAll({ ...ray, maxDistance: 4 }), world.castShapeAll({ ...cast, maxDistance: 4 })])
      expect(hits.map(({ point }) => +point.x.toFixed(6))).toEqual([1.5, 3.5]);
    expect(world.castRayAll({ ...ray, direction: v(-1) })).toEqual([]);
  });

  test('every query takes `where`, which may query in turn', () => {
    const world = row();
    const where = (body, shape) =>
      world.castRay({ ...ray, origin: v(0, 99) }) === null && body.name === 'pair' && shape === 0;
    const hits = [
      world.castRay({ ...ray, where }),
      ...world.castRayAll({ ...ray, where }),
      world.closestPoint(v(), { where }),
      world.castShape({ ...cast, where }),
      ...world.castShapeAll({ ...cast, where }),
    ];
    expect(told(hits)).toEqual([...Array(3).fill('pair0 5.5000'), 'pair0 5.2500', 'pair0 5.2500']);
    expect(world.overlap({ shape: ball(9), where }).map(({ name }) => name)).toEqual(['pair']);
    expect([2, 6].map((x) => world.bodiesAt(v(x), { where }).length)).toEqual([0, 1]);
    expect(world.closestPoint(v(), { where: () => false })).toBe(null);
    expect(() => world.castRayAll({ ...ray, where: 1 })).toThrow(/ray.where must be a function/);
    expect(() => world.closestPoint(v(Number.NaN))).toThrow(/point.x/);
  });

  test('`part` counts as the user did, though facets with no extent are dropped', () => {
    const xs = [0, 0, 1, 1, 2, 3];
    const strip = (x, i) => [x, 0, -1, xs[i + 1], 0, -1, x, 0, 9];
    const cells = { type: 'heightfield', heights: Array(12).fill(0), columns: 4, rows: 3, width: 3, depth: 2 };
    const cases =
      dimensions === 2
        ? [[{ type: 'chain', points: xs.map((x) => v(x)) }, [1, 3, 4]]]
        : [
            [{ type: 'mesh', vertices: xs.slice(0, -1).flatMap(strip) }, [1, 3, 4]],
            [{ ...cells, offset: v(1.5) }, [3, 4, 5]],
          ];
    for (const [shape, parts] of [...cases, [box(9, 0.1, 9), [null, null, null]]]) {
      const world = new World();
      world.add({ type: 'static', shape });
      parts.forEach((part, i) => {
        const [from, direction] = [v(i + 0.4, 1, 0.3), v(0, -1)];
        const hits = [
          world.castRay({ origin: from, direction }),
          world.castShape({ shape: ball(0.1), position: from, direction }),
          world.closestPoint(from),
        ];
        expect(hits.map((hit) => hit.part)).toEqual([part, part, part]);
      });
    }
  });

  test('the closest point is on the nearest shape, as far away as its closed form says', () => {
    const random = seeded(4);
    const { convex, others } = randomShapes(dimensions, random);
    const place = (reach) => v(...[0, 0, 0].map(() => reach * (2 * random() - 1)));
    const bodies = Object.values({ ...convex, ...others }).map((make) => ({
      type: 'static',
      shape: make(),
      position: place(3),
      ...randomTurn(dimensions, random),
    }));
    const world = new World();
    expect(world.closestPoint(v())).toBe(null);
    for (const body of bodies) world.add(body);
    const oracles = bodies.map(oracle);
    for (let i = 0; i < 200; i++) {
      const from = place(i % 10 ? 3 : 300);
      const nearest = Math.max(0, Math.min(...oracles.map((shape) => shape.distance(from))));
      const hit = world.closestPoint(from);
      expectNear(hit.distance, nearest, 1e-5 * (1 + nearest));
      expectNear(distance(hit.point, from), hit.distance, 1e-9);
      expect(oracles[hit.body.id - 1].distance(hit.point)).toBeLessThan(1e-4 * (1 + nearest));
    }
  });
});
