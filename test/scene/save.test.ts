import { describe, expect, test } from 'vitest';
import { loadScene, saveScene } from '../../src/scene/index.ts';
import { DIMENSIONS, distance, kit, run } from '../support/fixture.ts';
import { expectNear, expectWithin } from '../support/near.ts';
import { fixture } from './samples.ts';

const copyOf = (world) => loadScene(saveScene(world));

describe.each(DIMENSIONS)('saving in %iD', (dimensions) => {
  const { World, v, ball, box, spin, weightless } = kit(dimensions);

  test('a world with every feature loads to one that moves the same', () => {
    const world = loadScene(fixture(dimensions));
    const copy = copyOf(world);
    expect(copy.options).toEqual(world.options);
    expect(copy.joints.map((joint) => joint.definition)).toEqual(world.joints.map((joint) => joint.definition));
    for (const each of [world, copy]) run(each, 0.5);
    expect(copy.bodies).toHaveLength(world.bodies.length);
    world.bodies.forEach((body, index) => {
      expect(copy.bodies[index].shapes).toEqual(body.shapes);
      expectNear(distance(copy.bodies[index].position, body.position), 0, 1e-9);
    });
  });

  test('the text is strict JSON, with every number to the bit and no userData', () => {
    const world = new World();
    const velocity = v(0.1 + 0.2, 1e-300, Math.PI);
    world.add({ name: '"\\\n\u2028😀', shape: ball(1), velocity, userData: world });
    expect(JSON.parse(saveScene(world))).toEqual({
      format: 1,
      dimensions,
      world: { gravity: v(0, -9.81) },
      bodies: [{ name: '"\\\n\u2028😀', shape: ball(1), position: v(), velocity }],
    });
  });

  test('of mass and density, the one given last still holds when the shape changes', () => {
    const world = new World();
    world.add({ shape: box(1), density: 2 }).mass = 5;
    world.add({ shape: box(1), mass: 5 }).density = 2;
    const { bodies } = copyOf(world);
    for (const body of bodies) body.shape = box(2);
    expect(bodies.map((body) => body.mass)).toEqual([5, 2 * 2 ** dimensions]);
  });

  test('a hinge that has wound up keeps its angle', () => {
    const world = weightless();
    const b = world.add({ shape: ball(1), angularVelocity: spin(10) });
    world.addJoint({ type: 'hinge', b, anchor: v(), ...(dimensions === 3 && { axis: v(0, 0, 1) }) });
    run(world, 1);
    expectWithin(copyOf(world).joints[0].angle, 10, 0.001);
  });

  test('joints and ignored pairs find their bodies after a removal, whatever the names', () => {
    const world = new World();
    const [gone, ...bodies] = ['gone', 'twin', 'twin', null, '0', ''].map((name, x) =>
      world.add({ name, shape: ball(0.25), position: v(x) }),
    );
    world.remove(gone);
    for (const b of bodies.slice(1)) world.addJoint({ type: 'weld', a: bodies[0], b, anchor: v() });
    bodies[3].ignore(bodies[1]);
    const copy = copyOf(world);
    expect(copy.joints.map(({ a, b }) => `${a.position.x}-${b.position.x}`)).toEqual(['1-2', '1-3', '1-4', '1-5']);
    expect(copy.bodies.map((body) => body.ignored.map((other) => other.position.x))).toEqual([[], [4], [], [2], []]);
  });

  test('a body that has overflowed is refused, rather than saved to a file that will not load', () => {
    const world = new World();
    world.add({ shape: ball(1), position: v(1e308), localCenterOfMass: v(1e308) });
    expect(() => saveScene(world)).toThrow('bodies[0] has overflowed');
  });

  test('the solver is saved, and another chosen at loading brings its own defaults', () => {
    const text = saveScene(new World({ solver: 'exact' }));
    expect(loadScene(text).options).toMatchObject({ solver: 'exact', substeps: 1 });
    expect(loadScene(text, { world: { solver: 'fast' } }).options).toMatchObject({ solver: 'fast', substeps: 4 });
  });

  test("a character is saved once, with its gait, its body's settings, its joints and what it ignores", () => {
    const world = new World();
    const hero = world.addCharacter({ radius: 0.25, height: 2, position: v(0, 1), maxSlope: 0.5 });
    const lamp = world.add({ name: 'lamp', shape: ball(0.1), position: v(1, 1) });
    hero.move(v(0.5));
    hero.body.material = 'boots';
    hero.body.ignore(lamp);
    world.addJoint({ type: 'weld', a: hero.body, b: lamp, anchor: v() });
    const { bodies, characters, joints } = copyOf(world);
    expect(bodies).toHaveLength(2);
    expect(characters).toMatchObject([
      { position: v(0.5, 1), definition: { maxSlope: 0.5 }, body: { material: 'boots' } },
    ]);
    expect(joints[0].a).toBe(characters[0].body);
    expect(characters[0].body.ignored.map((body) => body.name)).toEqual(['lamp']);
  });

  test('an empty world saves and loads', () => {
    expect(copyOf(new World()).bodies).toEqual([]);
  });
});

test('typed arrays are saved as arrays', () => {
  const world = new (kit(3).World)();
  const [vertices, indices] = [Float32Array.of(0, 0, 0, 0, 0, 1, 0.5, 0, 0), Uint16Array.of(0, 1, 2)];
  world.add({ type: 'static', shape: { type: 'mesh', vertices, indices } });
  expect(JSON.parse(saveScene(world)).bodies[0].shape).toEqual({
    type: 'mesh',
    vertices: [...vertices],
    indices: [0, 1, 2],
  });
});

test('only a world can be saved', () => {
  expect(() => saveScene({ bodies: [] })).toThrow('world must be a World');
});
