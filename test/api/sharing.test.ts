import { describe, expect, test } from 'vitest';
import { coreOf } from '../../src/api/world/world.ts';
import { DIMENSIONS, kit, run } from '../support/fixture.ts';

describe.each(DIMENSIONS)('bodies with equal definitions, in %iD', (dimensions) => {
  const { World, v, box, ball, grounded } = kit(dimensions);
  const capsule = () => ({ type: 'capsule', radius: 0.2, height: 1 });
  const distinct = (column) => new Set(column.filter(Boolean)).size;

  test('keep one spec, geometry and surface between them', () => {
    const world = new World();
    for (let i = 0; i < 100; i++) world.add({ shape: box(1), friction: 0.3, position: v(2 * i), userData: i });
    const { bodies, shapes } = coreOf(world).state;
    expect([bodies.spec, shapes.geometry, shapes.surface].map(distinct)).toEqual([1, 1, 1]);
  });

  test('keep one geometry even if their names differ', () => {
    const world = new World();
    const names = ['a', 'b', 'c'];
    for (const name of names) world.add({ shape: capsule(), name });
    expect(distinct(coreOf(world).state.shapes.geometry)).toBe(1);
    expect(world.bodies.map(({ definition }) => definition.name)).toEqual(names);
  });

  const ring = (count) =>
    Array.from({ length: count }, (_, i) => v(Math.cos((6 * i) / count), Math.sin((6 * i) / count), i % 2));
  const type = dimensions === 2 ? 'polygon' : 'hull';

  test.each([8, 100])('keep one geometry for one list of %i points', (count) => {
    const [world, points] = [new World(), ring(count)];
    for (const x of [0, 3, 6]) world.add({ shape: { type, points }, position: v(x) });
    expect(distinct(coreOf(world).state.bodies.spec)).toBe(1);
  });

  test('follow a list of points that is changed between them', () => {
    const [world, points] = [new World(), ring(8)];
    const add = () => world.add({ shape: { type, points } });
    const first = add();
    points[0].x = 2;
    expect(add().mass).toBeGreaterThan(first.mass);
    points.pop();
    expect([first.shape.points.length, add().shape.points.length]).toEqual([8, 7]);
    points[3] = null;
    expect(add).toThrow('body.shape.points[3] must be an object');
  });

  test.each([
    ['a value', (body) => (body.friction = 0.9)],
    ['a key less', (body) => delete body.friction],
    ['a key more', (body) => (body.bullet = true)],
    ['a vector', (body) => (body.acceleration.x = 2)],
    ['a key of a shape', (body) => (body.shape[0].density = 3)],
    ['a shape more', (body) => body.shape.push(box(2))],
    ['a shape less', (body) => body.shape.pop()],
    ['a placement', (body) => Object.assign(body, { velocity: v(1), userData: 'mine' })],
  ])('follow a definition that is changed between them in %s', (_, change) => {
    const [world, body] = [new World(), { shape: [box(1), box(3)], friction: 0.1, acceleration: v(1) }];
    world.add(body);
    change(body);
    const [second, fresh] = [world.add(body), new World().add(body)];
    expect([second.definition, second.userData]).toEqual([fresh.definition, fresh.userData]);
  });

  test.each([
    [{ position: v(Number.NaN) }, 'body.position.x must be a finite number'],
    [{ postion: v(1) }, "Did you mean 'position'?"],
    [{ shape: { ...box(1), colour: 1 } }, 'body.shape has an unknown key'],
    [{ velocity: v(1) }, 'must be zero on a static body'],
  ])('are each refused for %j', (mistake, message) => {
    const [world, body] = [new World(), { type: 'static', shape: box(1) }];
    world.add(body);
    expect(() => world.add({ ...body, ...mistake })).toThrow(message);
  });

  test('change one at a time', () => {
    const world = new World();
    const [first, second] = [0, 2].map((x) => world.add({ shape: box(1), position: v(x) }));
    Object.assign(first, { friction: 0.1, shape: box(2), name: 'first', sensor: true });
    for (const body of [second, world.add({ shape: box(1) })]) {
      expect([body.friction, body.mass, body.name, body.sensor]).toEqual([0.5, 1, null, false]);
    }
  });

  test('get their names back from a snapshot', () => {
    const world = new World();
    const bodies = [0, 2].map((x) => world.add({ shape: box(1), name: 'crate', position: v(x) }));
    const snapshot = world.snapshot();
    bodies[0].name = 'other';
    expect(bodies.map(({ name }) => name)).toEqual(['other', 'crate']);
    world.restore(snapshot);
    expect(bodies.map(({ name }) => name)).toEqual(['crate', 'crate']);
  });

  test('are not confused with those that differ in a key, a letter or the last bit', () => {
    const world = new World();
    const definitions = [
      { shape: ball(1), friction: 1 },
      { shape: ball(1), restitution: 1 },
      { shape: ball(1), material: 'ice' },
      { shape: ball(1), material: 'oak' },
      { shape: ball(1 + Number.EPSILON), material: 'oak' },
    ];
    for (const definition of definitions) {
      expect(world.add(definition).definition).toEqual({ ...definition, position: v() });
    }
  });

  test.each(['fast', 'exact'])('may rest on each other, and on copies of one surface (%s)', (solver) => {
    const world = grounded({ solver });
    const shape =
      dimensions === 2
        ? { type: 'chain', points: [v(-2), v(0), v(2)] }
        : { type: 'mesh', vertices: [-2, 0, -2, 2, 0, -2, 0, 0, 4] };
    const tops = [1, 2].map((level) => {
      world.add({ type: 'static', shape, position: v(10 * level, level) });
      return [0.5, 1.5].map((y) => world.add({ shape: box(1), position: v(10 * level, level + y) }))[1];
    });
    run(world, 1);
    expect(tops[0].position.y).toBeCloseTo(2.5, 1);
    expect(tops[1].position.y).toBeCloseTo(3.5, 1);
  });
});
