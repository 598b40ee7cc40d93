import { describe, expect, test } from 'vitest';
import { vec3 } from '../../../src/3d.ts';
import { grounds, solids } from '../../shapes/catalogue.ts';
import { lift, oracle, randomShapes, randomTurn, randomVector, widestGap } from '../../shapes/oracle.ts';
import { DIMENSIONS, distance, kit, run, seeded } from '../../support/fixture.ts';
import { expectNear } from '../../support/near.ts';

const REACH = 12;

/** Sphere tracing: how far a ball goes before it touches. It may step as far as the nearest surface is. */
function march(oracles, origin, direction, radius) {
  let gone = 0;
  while (gone <= REACH) {
    const at = vec3.addScaled(origin, direction, gone);
    const gaps = oracles.map((shape) => shape.distance(at) - radius);
    const least = Math.min(...gaps);
    if (least < 1e-9) return { gone, shape: oracles[gaps.indexOf(least)] };
    gone += least;
  }
  return null;
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, ball, box, grounded, weightless } = kit(dimensions);

  /** Every kind of shape, some static and some not, at random. */
  function jumble(seed, onlyConvex = false) {
    const random = seeded(seed);
    const { convex, others } = randomShapes(dimensions, random);
    const makers = Object.values(onlyConvex ? convex : { ...convex, ...others });
    const somewhere = () => vec3.scale(randomVector(dimensions, random), dimensions === 2 ? 5 : 2.2);
    const world = weightless();
    const definitions = [...makers, ...makers].map((make, i) => ({
      type: i % 2 ? 'static' : 'kinematic',
      shape: make(),
      position: somewhere(),
      ...randomTurn(dimensions, random),
    }));
    if (!onlyConvex)
      definitions.push({ type: 'static', shape: { type: 'plane', normal: v(0.1, 1) }, position: v(0, -4) });
    const oracles = definitions.map((definition) => ({ ...oracle(definition), body: world.add(definition) }));
    return {
      world,
      oracles,
      random,
      somewhere,
      makers,
      someWay: () => vec3.normalize(randomVector(dimensions, random)),
    };
  }

  test.each([0, 0.3])('a ray or ball of radius %s ends where marching along it does', (radius) => {
    let hits = 0;
    for (let seed = 1; seed <= 6; seed++) {
      const { world, oracles, somewhere, someWay } = jumble(seed);
      for (let i = 0; i < 30; i++) {
        const [origin, way] = [somewhere(), someWay()];
        const path = { direction: vec3.scale(way, 7), maxDistance: REACH };
        const hit = radius
          ? world.castShape({ shape: ball(radius), position: origin, ...path })
          : world.castRay({ origin, ...path });
        const expected = march(
          radius ? oracles : oracles.filter((shape) => shape.distance(origin) > 0),
          origin,
          way,
          radius,
        );
        expect(hit === null).toBe(expected === null);
        if (!hit) continue;
        expectNear(hit.distance, expected.gone, 1e-5);
        if (hit.distance === 0) continue;
        hits++;
        expect(hit.body).toBe(expected.shape.body);
        expectNear(expected.shape.distance(hit.point), 0, 1e-6);
        expectNear(expected.shape.distance(vec3.addScaled(lift(hit.point), lift(hit.normal), 1e-5)), 1e-5, 1e-7);
      }
    }
    expect(hits).toBeGreaterThan(60);
  });

  test('points and balls find the bodies that are near enough, in creation order', () => {
    let found = 0;
    for (let seed = 1; seed <= 8; seed++) {
      const { world, oracles, somewhere } = jumble(seed);
      const within = (point, reach) =>
        oracles.filter((shape) => shape.distance(point) < reach).map(({ body }) => body.id);
      for (let i = 0; i < 150; i++) {
        const position = somewhere();
        expect(world.bodiesAt(position).map(({ id }) => id)).toEqual(within(position, 0));
        expect(world.overlap({ shape: ball(0.4), position }).map(({ id }) => id)).toEqual(within(position, 0.4));
        found += within(position, 0).length;
      }
    }
    expect(found).toBeGreaterThan(20);
  });

  test('any convex shape is cast until it touches, and no further', () => {
    let hits = 0;
    for (let seed = 1; seed <= 3; seed++) {
      const { world, oracles, random, somewhere, someWay, makers } = jumble(seed, true);
      for (const make of [...makers, ...makers, ...makers]) {
        const direction = someWay();
        const query = {
          shape: make(),
          position: vec3.addScaled(somewhere(), direction, -9),
          ...randomTurn(dimensions, random),
        };
        const after = (gone) => ({ ...query, position: vec3.addScaled(query.position, direction, gone) });
        const hit = world.castShape({ ...query, direction });
        for (let gone = 0; gone < (hit?.distance ?? 18) - 1e-4; gone += 0.25)
          expect(world.overlap(after(gone))).toEqual([]);
        if (!hit?.distance) continue;
        hits++;
        const [target, arrived] = [oracles.find(({ body }) => body === hit.body), oracle(after(hit.distance))];
        expectNear(target.distance(hit.point), 0, 1e-4);
        expectNear(arrived.distance(hit.point), 0, 1e-4);
        expect(widestGap(target, oracle(after(hit.distance - 0.1)), dimensions, random)).toBeGreaterThan(0);
        expect(world.overlap(after(hit.distance + 1e-4))).toContain(hit.body);
      }
    }
    expect(hits).toBeGreaterThan(10);
  });

  test.each([1e-100, 1e-307, -1e-307, 5e-324])('a ray that slants by only %s meets a wall ahead', (slant) => {
    const world = new World();
    for (const x of [5, 8, 11]) world.add({ type: 'static', shape: kit(dimensions).box(1, 400), position: v(x) });
    expectNear(world.castRay({ origin: v(), direction: v(1, slant, -slant) }).distance, 4.5, 1e-12);
  });

  test.each(Object.entries(grounds(dimensions)))(
    'rays and shapes from above meet a %s, also on its seams',
    (_, shape) => {
      const world = new World();
      world.add({ type: 'static', shape });
      for (const x of [-10, 0, 0.2, 5]) {
        expect(world.castRay({ origin: v(x, 3, x), direction: v(0, -1) })).toMatchObject({ distance: 3 });
        for (const solid of Object.values(solids(dimensions))) {
          const hit = world.castShape({ shape: solid, position: v(x, 3, x), direction: v(0, -1) });
          expectNear(hit.distance, 2.5, 1e-6);
          expectNear(hit.normal.y, 1, 1e-6);
        }
      }
    },
  );

  test('a shape that starts in overlap hits at once, and one that only touches may slide or leave', () => {
    const world = grounded();
    expect(world.castShape({ shape: box(1), position: v(0, 0.4), direction: v(0, 1) }).distance).toBe(0);
    const touching = (direction) => world.castShape({ shape: box(1), position: v(0, 0.5), direction });
    expect([touching(v(1)), touching(v(0, 1)), touching(v(1, -1)).distance]).toEqual([null, null, 0]);
  });

  test.each(['fast', 'exact'])('under the %s solver, queries follow every change at once', (solver) => {
    const world = weightless({ solver });
    const look = () => world.castRay({ origin: v(), direction: v(1) })?.distance;
    const body = world.add({ shape: ball(1), position: v(5) });
    expect(look()).toBe(4);
    body.position = v(50);
    expect(look()).toBe(49);
    body.shape = ball(2);
    expect(look()).toBe(48);
    body.velocity = v(-30);
    run(world, 1);
    expectNear(look(), 18, 1e-4);
    world.remove(body);
    expect(look()).toBeUndefined();
  });

  test('masks, ignored bodies and sensors filter every query', () => {
    const world = weightless();
    const [sensor, second, third] = [{ sensor: true }, { category: 2 }, { category: 4 }].map((fields, i) =>
      world.add({ shape: box(10), position: v(10 + i), ...fields }),
    );
    for (const [filter, seen] of [
      [{}, [second, third]],
      [{ sensors: true }, [sensor, second, third]],
      [{ mask: ~2 }, [third]],
      [{ ignore: [second] }, [third]],
      [{ ignore: second, mask: 3 }, []],
    ]) {
      const ids = seen.map(({ id }) => id);
      expect(world.castRay({ origin: v(), direction: v(1), ...filter })?.body.id).toBe(ids[0]);
      expect(world.castShape({ shape: ball(1), direction: v(1), ...filter })?.body.id).toBe(ids[0]);
      expect(world.overlap({ shape: ball(1), position: v(10), ...filter }).map(({ id }) => id)).toEqual(ids);
      expect(world.bodiesAt(v(10), filter).map(({ id }) => id)).toEqual(ids);
    }
  });

  test('of hits at one distance, the oldest body and its first shape count', () => {
    const world = weightless();
    const twin = { shape: [box(2), box(2)], position: v(5) };
    const first = world.add({ ...twin, type: 'kinematic' });
    for (let i = 0; i < 20; i++) world.add({ ...twin, type: i % 2 ? 'static' : 'kinematic' });
    for (const hit of [
      world.castRay({ origin: v(), direction: v(1) }),
      world.castShape({ shape: ball(1), direction: v(1) }),
    ])
      expect([hit.body.id, hit.shape]).toEqual([first.id, 0]);
  });

  test('queries leave the simulation as it would have been', () => {
    const [quiet, asked] = [false, true].map((asking) => {
      const world = new World();
      world.add({ type: 'static', shape: Object.values(grounds(dimensions)).at(-1) });
      const shapes = Object.values(solids(dimensions));
      for (let i = 0; i < 20; i++)
        world.add({ shape: shapes[i % 5], position: v(0.1 * (i % 3), 1 + 1.1 * i, 0.1 * (i % 2)) });
      run(world, 2, () => {
        if (!asking) return;
        world.castRay({ origin: v(0, 30), direction: v(0, -1) });
        world.castShape({ shape: shapes[4], position: v(-9, 1), direction: v(1) });
        world.overlap({ shape: box(5) });
      });
      return world.bodies.map(({ position }) => position);
    });
    expect(asked).toEqual(quiet);
  });

  test('bad arguments are named', () => {
    const world = grounded();
    const ray = { origin: v(0, 1), direction: v(0, -1) };
    expect(() => world.castRay({ ...ray, direction: v() })).toThrow(/ray\.direction must have a finite length above 0/);
    expect(() => world.castRay({ ...ray, origin: [0, 1, 0] })).toThrow(/ray\.origin must be an object/);
    expect(() => world.castRay({ ...ray, maxDistance: -1 })).toThrow(/ray\.maxDistance/);
    expect(() => world.castRay({ ...ray, maxDistanse: 1 })).toThrow(/Did you mean 'maxDistance'/);
    expect(() => world.castRay({ ...ray, ignore: [grounded().bodies[0]] })).toThrow(/ray\.ignore\[0\].*another/);
    expect(() => world.castShape({ shape: ball(1) })).toThrow(/query\.direction/);
    expect(() => world.overlap({ shape: grounds(dimensions).plane })).toThrow(/query\.shape is a plane.*solid shape/);
    expect(() => world.bodiesAt(v(Number.NaN))).toThrow(/point\.x/);
    expect(world.castRay({ ...ray, maxDistance: Number.POSITIVE_INFINITY }).distance).toBe(1);
  });

  const endsOf = ({ vertices }) =>
    Array.from({ length: vertices.length / dimensions }, (_, i) =>
      v(...vertices.subarray(dimensions * i, dimensions * (i + 1))),
    );

  test('debug lines lie on the surface of each shape, and leave out inner edges', () => {
    const random = seeded(3);
    const { convex, others } = randomShapes(dimensions, random);
    const { circle: _, ...makers } = { ...convex, ...others };
    for (const make of Object.values(makers)) {
      const definition = { type: 'static', shape: make(), position: v(1, 2, 3), ...randomTurn(dimensions, random) };
      const world = new World();
      world.add(definition);
      const lines = world.debugLines();
      const [ends, shape] = [endsOf(lines).map(lift), oracle(definition)];
      expect(ends.length).toBeGreaterThan(1);
      expect(lines.colors).toHaveLength(3 * ends.length);
      for (let i = 0; i < ends.length; i += 2) {
        expectNear(shape.distance(ends[i]), 0, 1e-5);
        expectNear(shape.distance(vec3.scale(vec3.add(ends[i], ends[i + 1]), 0.5)), 0, 0.01);
      }
    }
  });

  test('debug lines show a joint from anchor to anchor, and a sleeping body in another colour', () => {
    const world = grounded();
    const body = world.add({ shape: box(1), position: v(0, 0.5) });
    const awake = world.debugLines();
    run(world, 2);
    expect(world.debugLines().colors.slice(-3)).not.toEqual(awake.colors.slice(-3));
    world.addJoint({ type: 'distance', b: body, anchorA: v(0, 5), anchorB: v(0, 1) });
    const [from, to] = endsOf(world.debugLines()).slice(-2);
    expect(distance(from, v(0, 5)) + distance(to, v(0, 1))).toBeLessThan(1e-5);
  });
});
