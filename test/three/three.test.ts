import {
  BatchedMesh,
  Box3,
  BoxGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  Object3D,
  PlaneGeometry,
  Quaternion,
  Scene,
  SphereGeometry,
  Triangle,
  Vector3,
} from 'three';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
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

const boundsOf = (object) => {
  const { min, max } = new Box3().setFromArray(shapeFrom(object, 'mesh').vertices);
  return [{ ...min }, { ...max }];
};

/** Where the tips of an instance's three axes are in the world, from its origin. */
function axesOf(mesh, index) {
  const matrix = mesh.getMatrixAt(index, new Matrix4()).premultiply(mesh.matrixWorld);
  return [0, 1, 2].map((axis) => ({ ...new Vector3().setFromMatrixColumn(matrix, axis) }));
}

describe('shapes', () => {
  test('a batch gives each of its instances, and none that was deleted', () => {
    const batch = new BatchedMesh(10, 100, 100);
    const [small, tall] = [new BoxGeometry(), new BoxGeometry(1, 6, 1)].map((each) => batch.addGeometry(each));
    for (const [x, geometry] of [
      [-50, small],
      [2, small],
      [10, tall],
    ]) {
      batch.setMatrixAt(batch.addInstance(geometry), new Matrix4().makeTranslation(x, 0, 0));
    }
    batch.deleteInstance(0);
    expect(boundsOf(batch)).toEqual([near(1.5, -3, -0.5), near(10.5, 3, 0.5)]);
    expect(shapeFrom(batch, 'mesh').indices).toHaveLength(2 * 36);
  });

  test('an instance has its own morph, and one that is scaled to nothing is left out', () => {
    const geometry = new BoxGeometry();
    geometry.morphAttributes.position = [new BoxGeometry(1, 5, 1).attributes.position];
    const mesh = new InstancedMesh(geometry, undefined, 2);
    mesh.setMorphAt(0, Object.assign(new Mesh(geometry), { morphTargetInfluences: [0.5] }));
    mesh.setMatrixAt(1, new Matrix4().makeScale(0, 0, 0).setPosition(9, 9, 9));
    expect(boundsOf(mesh)).toEqual([near(-0.5, -1.5, -0.5), near(0.5, 1.5, 0.5)]);
  });

  test('hulls leave the gap between two meshes open', () => {
    const posts = [-2, 2].map((x) => posed(new Mesh(new BoxGeometry()), [x, 0, 0], [0, 0, 0], [1, 3, 1]));
    const world = new World();
    const gate = world.add(bodyFrom(new Group().add(...posts), 'hulls'));
    expect([gate.shapes.length, gate.volume]).toEqual([2, expect.closeTo(6, 9)]);
    expect(world.bodiesAt(v(0, 0, 0))).toEqual([]);
  });

  test('wide lines have no triangles', () => {
    const group = new Group().add(new Mesh(new BoxGeometry()), new LineSegments2());
    expect(boundsOf(group)).toEqual([near(-0.5, -0.5, -0.5), near(0.5, 0.5, 0.5)]);
  });

  test.each(['box', 'hull'])('the %s of a plane is a floor at the height where it is drawn', (kind) => {
    const turnedMesh = posed(new Mesh(new PlaneGeometry(100, 100)), [0, 2, 0], [-Math.PI / 2, 0, 0], [1, 1, 1]);
    const turnedGeometry = new Mesh(new PlaneGeometry(100, 100).rotateX(-Math.PI / 2).translate(0, 2, 0));
    for (const floor of [turnedMesh, turnedGeometry]) {
      const world = new World();
      world.add({ type: 'static', ...bodyFrom(floor, kind) });
      const marble = world.add({ shape: ball(0.25), position: v(6, 4, 0) });
      run(world, 2);
      expect(marble.position.y).toBeCloseTo(2.25, 2);
    }
  });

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

  const byHand = (matrix) => (object) => Object.assign(object, { matrixAutoUpdate: false }).matrix.copy(matrix);
  const turned = () => new Matrix4().makeRotationY(1).setPosition(1, 2, 3);

  test.each([
    ['a pivot', (object) => Object.assign(object, { pivot: new Vector3(1, -2, 3) })],
    ['a matrix set by hand', byHand(turned().scale(new Vector3(1, 2, 3)))],
    ['a mirroring matrix', byHand(turned().scale(new Vector3(1, -2, 3)))],
    ['a shearing matrix', byHand(turned().multiply(new Matrix4().makeShear(0.5, 0, 0.2, 0, 0, 0.3)))],
    ['a parent whose matrix is set by hand', (object) => byHand(turned())(object.parent)],
  ])('an object with %s stays on its tumbling body', (_, change) => {
    const { mesh, object } = model([2, 2, 2], [1, 2, -3]);
    change(object);
    const world = new World();
    const body = world.add({ ...bodyFrom(object, 'hull'), angularVelocity: v(1, 2, 3) });
    const drawn = new Scene().add(object.parent);
    drawn.updateMatrixWorld();
    expectHullOnMesh(body, mesh);
    const sync = new MeshSync(world);
    sync.add(body, object);
    for (let frame = 0; frame < 30; frame++) {
      world.step();
      sync.update();
    }
    drawn.updateMatrixWorld();
    expectHullOnMesh(body, mesh);
  });

  test('a matrix set by hand gives its turn to the body', () => {
    const mesh = new Mesh(new BoxGeometry(1, 2, 3));
    byHand(turned())(mesh);
    const { shape, rotation } = bodyFrom(mesh, 'box');
    expect([v(shape.width, shape.height, shape.depth), rotation.y]).toEqual([
      near(1, 2, 3),
      expect.closeTo(Math.sin(0.5), 9),
    ]);
  });

  test.each([
    [
      [0.01, 0.01, 0.01],
      [100, 100, 100],
    ],
    [
      [1, 2, 4],
      [1, 1, 1],
    ],
    [
      [1, -2, 1],
      [1, 1, 1],
    ],
    [
      [2, 2, 2],
      [1, -3, 1],
    ],
    [
      [-1, 1, 1],
      [1, 1, -2],
    ],
  ])('under a parent scaled by %j, an instance scaled by %j keeps its size and its hand', (outer, inner) => {
    const world = weightless();
    const body = world.add({ shape: ball(1), rotation: quat.fromAxisAngle(v(0, 0, 1), Math.PI / 2) });
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, 1);
    mesh.setMatrixAt(0, new Matrix4().makeScale(...inner));
    posed(new Group(), [1, 2, 3], [0, 0, 0], outer).add(mesh);
    const [x, y, z] = outer.map((factor, axis) => factor * inner[axis]);
    const sync = new MeshSync(world);
    for (let round = 0; round < 2; round++) {
      sync.addInstances([body], mesh);
      sync.update();
      expect(axesOf(mesh, 0)).toEqual([near(0, x, 0), near(-y, 0, 0), near(0, 0, z)]);
    }
  });

  test('a mirrored instance that is already turned as its body is stays as it is', () => {
    const world = weightless();
    const turn = new Quaternion().setFromAxisAngle(new Vector3(0.6, 0, 0.8), 2.5);
    const body = world.add({ shape: ball(1), rotation: { x: turn.x, y: turn.y, z: turn.z, w: turn.w } });
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, 1);
    mesh.setMatrixAt(0, new Matrix4().compose(new Vector3(), turn, new Vector3(1, 2, -3)));
    const [sync, before] = [new MeshSync(world), axesOf(mesh, 0)];
    sync.addInstances([body], mesh);
    sync.update();
    expect(axesOf(mesh, 0)).toEqual(before.map(({ x, y, z }) => near(x, y, z)));
  });

  test('what a removal hid comes back with a new body, and what its user hid does not', () => {
    const world = weightless();
    const [shown, unseen] = [new Object3D(), Object.assign(new Object3D(), { visible: false })];
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, 1);
    mesh.setMatrixAt(0, new Matrix4().makeScale(3, 3, 3));
    for (const removed of [true, false]) {
      const [sync, body] = [new MeshSync(world), world.add({ shape: ball(1) })];
      for (const object of [shown, unseen]) sync.add(body, object);
      sync.addInstances([body], mesh);
      if (removed) world.remove(body);
      sync.update();
      expect([shown.visible, unseen.visible, axesOf(mesh, 0)[0].x]).toEqual([!removed, false, removed ? 0 : 3]);
    }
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

test('a scene with debug lines can be cloned', () => {
  const world = grounded();
  const [lines] = new Scene().add(new DebugLines(world)).clone().children;
  world.add({ shape: ball(1) });
  lines.update();
  expect(3 * lines.geometry.drawRange.count).toBe(world.debugLines().vertices.length);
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
