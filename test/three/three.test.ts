import { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, Object3D, SphereGeometry, Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { quat, World } from '../../src/3d.ts';
import { bodyFrom, DebugLines, MeshSync, shapeFrom } from '../../src/three/index.ts';
import { distance, kit, run } from '../support/fixture.ts';

const { v, ball, grounded, weightless } = kit(3);
const near = (x, y, z) => ({ x: expect.closeTo(x, 5), y: expect.closeTo(y, 5), z: expect.closeTo(z, 5) });

function posed(object, position, rotation, scale) {
  object.position.set(...position);
  object.rotation.set(...rotation);
  object.scale.set(...scale);
  return object;
}

/** A box of 1 by 2 by 3 in a model, which is in a parent that is moved, turned and scaled. */
function model(parentScale, ownScale = [1, 1, 1]) {
  const mesh = posed(new Mesh(new BoxGeometry(1, 2, 3)), [1, 0, 0], [0, 0, 0], [1, 1, 1]);
  const object = posed(new Group(), [0, 1, 0], [0.3, -0.8, 1.1], ownScale).add(mesh);
  posed(new Group(), [5, 6, 7], [1, 2, 0.5], parentScale).add(object);
  return { mesh, object };
}

const cornersOf = (mesh) =>
  Array.from({ length: 24 }, (_, index) => mesh.localToWorld(mesh.getVertexPosition(index, new Vector3())));

function expectHullOnMesh(body, mesh) {
  const points = body.shapes[0].points.map((point) => body.toWorld(point));
  for (const corner of cornersOf(mesh))
    expect(Math.min(...points.map((point) => distance(point, corner)))).toBeLessThan(1e-6);
}

describe('shapes', () => {
  test('a box has the size that the object has in the world, and its offset', () => {
    const { object } = model([2, 2, 2], [1, 1, 0.5]);
    const { width, height, depth, offset } = shapeFrom(object, 'box');
    expect([v(width, height, depth), offset]).toEqual([near(2, 4, 3), near(2, 0, 0)]);
  });

  test('a sphere holds the mesh', () => {
    const mesh = posed(new Mesh(new SphereGeometry(0.5).translate(0, 1, 0)), [9, 9, 9], [1, 1, 1], [4, 4, 4]);
    expect(shapeFrom(mesh, 'sphere')).toEqual({ type: 'sphere', radius: expect.closeTo(2, 5), offset: near(0, 4, 0) });
  });

  test.each([[[2, 2, 2]], [[1, 2, 3]], [[-1, 2, 3]]])(
    'a hull lies on its mesh under a parent scaled by %j',
    (scale) => {
      const { mesh, object } = model(scale);
      const body = new World().add(bodyFrom(object, 'hull'));
      expectHullOnMesh(body, mesh);
      expect(body.mass).toBeCloseTo(6 * Math.abs(scale[0] * scale[1] * scale[2]), 5);
    },
  );

  test('a mesh shares its corners, and faces outward even when mirrored', () => {
    const { vertices, indices } = shapeFrom(
      posed(new Mesh(new BoxGeometry().toNonIndexed()), [0, 0, 0], [0, 0, 0], [1, -1, 1]),
      'mesh',
    );
    expect([vertices.length / 3, indices.length / 3]).toEqual([8, 12]);
    for (let first = 0; first < indices.length; first += 3) {
      const triangle = new Triangle(
        ...indices.slice(first, first + 3).map((index) => new Vector3().fromArray(vertices, 3 * index)),
      );
      expect(triangle.getNormal(new Vector3()).dot(triangle.a)).toBeCloseTo(0.5);
    }
  });

  test('a ball comes to rest on a mesh made of instances', () => {
    const tiles = new InstancedMesh(new BoxGeometry(), undefined, 2);
    tiles.setMatrixAt(1, new Matrix4().makeTranslation(3, 1, 0));
    const world = new World();
    world.add({ type: 'static', ...bodyFrom(posed(new Group(), [0, 1, 0], [0, 0, 0], [2, 2, 2]).add(tiles), 'mesh') });
    const marble = world.add({ shape: ball(0.25), position: v(6, 6, 0) });
    run(world, 2);
    expect(marble.position.y).toBeCloseTo(1 + 2 * 1.5 + 0.25, 2);
  });

  test('bad arguments are named', () => {
    expect(() => shapeFrom(new Group(), 'box')).toThrow('no triangles');
    expect(() => shapeFrom({}, 'box')).toThrow('object must be');
    expect(() => shapeFrom(new Mesh(new BoxGeometry()), 'cone')).toThrow('kind must be');
  });
});

describe('MeshSync', () => {
  test.each([
    [
      [2, 2, 2],
      [1, 2, 3],
    ],
    [
      [2, -2, 2],
      [1, 1, 1],
    ],
    [
      [1, 1, 1],
      [1, 1, -2],
    ],
  ])('an object stays on its tumbling body, with parent scale %j and its own %j', (parentScale, ownScale) => {
    const { mesh, object } = model(parentScale, ownScale);
    const world = new World();
    const body = world.add({ ...bodyFrom(object, 'hull'), angularVelocity: v(1, 2, 3) });
    const sync = new MeshSync(world);
    sync.add(body, object);
    run(world, 0.5);
    sync.update();
    expectHullOnMesh(body, mesh);
  });

  test('objects take the pose between steps, a parent before its child', () => {
    const world = weightless({ timeStep: 0.1 });
    const [parent, child] = [new Object3D(), new Object3D()];
    parent.add(child);
    const sync = new MeshSync(world);
    sync.add(world.add({ shape: ball(1), position: v(0, 5, 0) }), child);
    sync.add(world.add({ shape: ball(1), velocity: v(10, 0, 0) }), parent);
    world.advance(0.125);
    sync.update();
    expect({ ...parent.position }).toEqual(near(0.25, 0, 0));
    expect({ ...child.getWorldPosition(new Vector3()) }).toEqual(near(0, 5, 0));
  });

  test('instances keep their scale under a moved mesh, and what is removed is hidden', () => {
    const world = weightless();
    const rotation = quat.fromAxisAngle(v(0, 0, 1), Math.PI / 2);
    const bodies = [0, 10].map((x) => world.add({ shape: ball(1), position: v(x, 0, 0), rotation }));
    const mesh = posed(new InstancedMesh(new SphereGeometry(), undefined, 5), [1, 2, 3], [1, 0, 0], [1, 1, 1]);
    mesh.setMatrixAt(1, new Matrix4().makeScale(3, 3, 3));
    const [sync, single] = [new MeshSync(world), new Object3D()];
    sync.addInstances(bodies, mesh);
    sync.add(bodies[0], single);
    world.remove(bodies[0]);
    sync.update();
    const matrixOf = (index) => new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * index);
    expect({ ...mesh.localToWorld(new Vector3(1, 0, 0).applyMatrix4(matrixOf(1))) }).toEqual(near(10, 3, 0));
    expect([mesh.count, matrixOf(0).getMaxScaleOnAxis(), single.visible]).toEqual([2, 0, false]);
  });

  test('bad arguments are named', () => {
    const world = new World();
    const [sync, body] = [new MeshSync(world), world.add({ shape: ball(1) })];
    expect(() => sync.add(new World().add({ shape: ball(1) }), new Object3D())).toThrow(
      'body must be a body of this world',
    );
    expect(() => sync.addInstances([body, body], new InstancedMesh(undefined, undefined, 1))).toThrow('bodies.length');
    expect(() => new MeshSync(kit(2).weightless())).toThrow('kuula/3d');
  });
});

test('debug lines follow a world that grows and shrinks', () => {
  const world = grounded();
  const lines = new DebugLines(world);
  const expectSame = () => {
    lines.update();
    const { attributes, drawRange } = lines.geometry;
    const drawn = (name) => attributes[name].array.slice(0, 3 * drawRange.count);
    expect({ vertices: drawn('position'), colors: drawn('color') }).toEqual(world.debugLines());
  };
  const bodies = Array.from({ length: 20 }, (_, x) => world.add({ shape: ball(0.4), position: v(x, 1, 0) }));
  expectSame();
  for (const body of bodies) world.remove(body);
  expectSame();
});
