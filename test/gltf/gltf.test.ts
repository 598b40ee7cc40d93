import { MeshoptEncoder } from 'meshoptimizer';
import { BoxGeometry, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { World } from '../../src/3d.ts';
import { loadGltf } from '../../src/gltf/index.ts';
import { MeshSync } from '../../src/three/index.ts';
import { bytesOf, expectLoadedOrRefused, spoiled } from '../formats/spoil.ts';
import { chair } from '../shapes/decomposition/props.ts';
import { distance, G, kit, run, seeded } from '../support/fixture.ts';
import { expectNear, expectWithin } from '../support/near.ts';
import { SEEDS } from '../support/seeds.ts';

const { v } = kit(3);
const CUBE = new BoxGeometry().toNonIndexed().attributes.position.array;
const SHAPES = [{ type: 'box' }, { type: 'box', box: { size: [100, 1, 100] } }, { type: 'sphere' }];
const physics = (fields, node) => ({ ...node, extensions: { KHR_physics_rigid_bodies: fields } });
const collider = (shape, fields) => ({ collider: { geometry: { shape }, ...fields } });
const floor = (fields) => physics(collider(1, fields), { translation: [0, -0.5, 0] });
const near = (x, y, z, digits = 5) => ({
  x: expect.closeTo(x, digits),
  y: expect.closeTo(y, digits),
  z: expect.closeTo(z, digits),
});

/** With one mesh, whose corners are in the document itself. */
const document = (nodes, { shapes = SHAPES, corners = CUBE, ...lists } = {}) => ({
  asset: { version: '2.0' },
  nodes,
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ bufferView: 0, componentType: 5126, count: corners.length / 3, type: 'VEC3' }],
  bufferViews: [{ buffer: 0, byteLength: corners.byteLength }],
  buffers: [
    {
      byteLength: corners.byteLength,
      uri: `data:application/octet-stream;base64,${Buffer.from(corners.buffer).toString('base64')}`,
    },
  ],
  extensions: { KHR_implicit_shapes: { shapes }, KHR_physics_rigid_bodies: lists },
});
const load = (json, options) => loadGltf(bytesOf(json), options);

function glb({ buffers: _, ...json }, binary) {
  const text = JSON.stringify({ ...json, buffers: [{ byteLength: binary.byteLength }], images: [{ uri: 'none.png' }] });
  const padded = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
  const size = 28 + padded.length + binary.byteLength;
  return Buffer.concat([
    words(0x46546c67, 2, size, padded.length, 0x4e4f534a),
    padded,
    words(binary.byteLength, 0x4e4942),
    Buffer.from(binary.buffer),
  ]);
}

test.each(SEEDS(25))(
  'shapes lie where three.js draws them, and its objects follow, under any parents: seed %i',
  async (seed) => {
    const random = seeded(7919 * seed + 5);
    const place = () => {
      const turn = [0, 1, 2, 3].map(() => random() - 0.5);
      const size = 0.5 + random();
      return {
        translation: [0, 1, 2].map(() => 4 * random()),
        rotation: turn.map((x) => x / Math.hypot(...turn)),
        scale: [0, 1, 2].map(() => (random() < 0.3 ? -1 : 1) * (seed % 2 ? size : 0.5 + random())),
      };
    };
    const geometry = seed % 3 ? { shape: 0 } : { node: 2, convexHull: true };
    const nodes = [
      { ...place(), children: [1] },
      physics({ motion: { gravityFactor: 0 } }, { ...place(), children: [2] }),
      physics({ collider: { geometry } }, { ...place(), mesh: 0 }),
    ];
    const json = document(nodes);
    const { world, bodies } = await load(json);
    const bare = {
      asset: json.asset,
      nodes: nodes.map((node) => ({ ...node, mesh: undefined })),
      scenes: [{ nodes: [0] }],
    };
    const { parser, scene } = await new GLTFLoader().parseAsync(JSON.stringify(bare), '');
    const sync = new MeshSync(world);
    sync.add(bodies.get(1), await parser.getDependency('node', 1));
    const drawn = await parser.getDependency('node', 2);
    const corners = () => {
      scene.updateMatrixWorld(true);
      return Array.from({ length: 36 }, (_, i) => drawn.localToWorld(new Vector3().fromArray(CUBE, 3 * i)));
    };
    const before = corners();
    sync.update();
    for (const [i, corner] of corners().entries()) {
      expect(distance(corner, before[i])).toBeLessThan(1e-6);
      expect(distance(world.closestPoint(corner).point, corner)).toBeLessThan(1e-5);
    }
    expectWithin(bodies.get(1).volume, Math.abs(drawn.matrixWorld.determinant()), 1e-5);
  },
);

test.each([
  [{ type: 'capsule', capsule: { height: 1, radiusBottom: 0.2, radiusTop: 0.4 } }, [2, 2, 2], -1.4, 1.8, 0.8],
  [{ type: 'capsule', capsule: { height: 1, radiusBottom: 0.2, radiusTop: 0.4 } }, [1, -1, 1], -0.9, 0.7, 0.4],
  [{ type: 'capsule', capsule: { height: 0.1, radiusBottom: 0.2, radiusTop: 1 } }, [1, 1, 1], -0.95, 1.05, 1],
  [{ type: 'cylinder', cylinder: { height: 1, radiusBottom: 0, radiusTop: 0.5 } }, [2, 3, 2], -1.5, 1.5, 1],
  [{ type: 'cylinder' }, [4, 2, 1], -0.5, 0.5, 1],
  [{ type: 'sphere' }, [1, 3, 2], -1.5, 1.5, 0.5],
])('%j at a scale of %j has its size', async (shape, scale, bottom, top, side) => {
  const { world } = await load(document([physics(collider(0), { scale })], { shapes: [shape] }));
  const reach = (direction) =>
    world.castShape({
      shape: kit(3).box(20),
      position: v(...direction.map((x) => 20 * x)),
      direction: v(...direction.map((x) => -x)),
    });
  for (const [direction, extent] of [
    [[0, -1, 0], -bottom],
    [[0, 1, 0], top],
    [[1, 0, 0], side],
  ])
    expectNear(10 - reach(direction).distance, extent, 1e-3);
});

test.each([
  [undefined, undefined, 0.5],
  ['minimum', 'maximum', 0.2],
  [undefined, 'maximum', 0.8],
  ['multiply', undefined, 0.16],
  ['multiply', 'average', 0.5],
])('frictions that combine by %s and %s brake at %f g', async (first, second, friction) => {
  const physicsMaterials = [
    [0.2, first],
    [0.8, second],
  ].map(([value, frictionCombine]) => ({ dynamicFriction: value, staticFriction: value, frictionCombine }));
  const crate = physics(
    { motion: { linearVelocity: [9, 0, 0] }, ...collider(0, { physicsMaterial: 1 }) },
    { translation: [0, 0.1, 0], scale: [1, 0.2, 1] },
  );
  const { world, bodies } = await load(document([floor({ physicsMaterial: 0 }), crate], { physicsMaterials }));
  run(world, 0.5);
  expectWithin(9 - bodies.get(1).velocity.x, 0.5 * G * friction, 0.02);
});

test('filters are asked both ways, and a compound trigger is one body', async () => {
  const collisionFilters = [
    { collisionSystems: ['ground'], notCollideWithSystems: ['ghost'] },
    { collisionSystems: ['ghost'] },
    { collisionSystems: ['prop'], collideWithSystems: ['prop'] },
    { collisionSystems: ['prop'], collideWithSystems: ['ground'] },
  ];
  const balls = [1, 2, 3, undefined].map((collisionFilter, x) =>
    physics({ motion: {}, ...collider(2, { collisionFilter }) }, { translation: [2 * x, 2, 0] }),
  );
  const gate = [
    physics({ trigger: { nodes: [6] } }, { children: [6] }),
    physics({ trigger: { geometry: { shape: 0 } } }, { translation: [6, 0.5, 0] }),
  ];
  const { world, bodies } = await load(
    document([floor({ collisionFilter: 0 }), ...balls, ...gate], { collisionFilters }),
  );
  const entered = [];
  bodies.get(5).on('sensorEnter', ({ body }) => entered.push(body));
  run(world, 1.5);
  expect([1, 2, 3, 4].map((node) => bodies.get(node).position.y > 0)).toEqual([false, false, true, true]);
  expect(entered).toEqual([bodies.get(4)]);
});

test('a motion is in its node’s frame, and zero is infinite', async () => {
  const quarter = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
  const motions = [
    {
      mass: 3,
      linearVelocity: [1, 0, 0],
      centerOfMass: [0.5, 0, 0],
      inertiaDiagonal: [1, 2, 3],
      inertiaOrientation: quarter,
    },
    { inertiaDiagonal: [0, 0, 0] },
    { mass: 0, inertiaDiagonal: [1, 1, 1] },
    { isKinematic: true },
  ];
  const { bodies } = await load(
    document(motions.map((motion) => physics({ motion, ...collider(0) }, { rotation: quarter, scale: [2, 2, 2] }))),
  );
  expect(bodies.get(0)).toMatchObject({ mass: 3, velocity: near(0, 1, 0), centerOfMass: near(0, 1, 0) });
  expect([...bodies.get(0).inertia]).toEqual([2, 0, 0, 0, 1, 0, 0, 0, 3].map((x) => expect.closeTo(x, 9)));
  expect([bodies.get(1).lockRotation, bodies.get(2).lockPosition, bodies.get(3).type]).toEqual([
    true,
    true,
    'kinematic',
  ]);
});

const HUNG = document(
  [
    physics(
      { motion: { mass: 2 }, ...collider(0, { physicsMaterial: 0, collisionFilter: 0 }) },
      { translation: [0, 3, 0], children: [1] },
    ),
    physics({ joint: { connectedNode: 2, joint: 0 } }, { name: 'spring' }),
    { translation: [0, 3, 0] },
    physics({ collider: { geometry: { node: 3 } } }, { mesh: 0 }),
  ],
  {
    physicsMaterials: [{ restitution: 0.5 }],
    collisionFilters: [{ collisionSystems: ['a'], collideWithSystems: ['a'] }],
    physicsJoints: [
      {
        limits: [
          { linearAxes: [0, 2], min: 0, max: 0 },
          { angularAxes: [0, 1, 2], min: 0, max: 0 },
        ],
        drives: [{ type: 'linear', mode: 'force', axis: 1, positionTarget: 1, stiffness: 100, damping: 30 }],
      },
    ],
  },
);

test('a drive holds the connected node at its target, less the sag of the load', async () => {
  const { world, bodies, joints } = await load(HUNG);
  run(world, 3);
  expect(bodies.get(0).position).toEqual(near(0, 3 - 1 - (2 * G) / 100, 0, 2));
  expect(joints.get(1).name).toBe('spring');
});

test('a concave mesh that moves is decomposed', async () => {
  const nodes = [
    floor(),
    physics({ motion: { mass: 4 }, collider: { geometry: { mesh: 0 } } }, { translation: [0, 0.1, 0] }),
  ];
  const { world, bodies } = await load(document(nodes, { corners: Float32Array.from(chair().flat()) }));
  run(world, 1);
  expect(bodies.get(1).position).toEqual(near(0, 0, 0, 2));
  expect(world.bodiesAt(v(0, 0.2))).toEqual([]);
});

test('a file with no physics is a level, whether its corners are inside, outside, quantised, packed or morphed', async () => {
  const level = document([
    { mesh: 0, scale: [2, 2, 2] },
    { mesh: 0, scale: [0, 0, 0] },
  ]);
  const outside = { ...level, buffers: [{ uri: 'my%20level.bin' }], images: [{ uri: 'none.png' }] };
  const shorts = Int16Array.from({ length: 4 * 36 }, (_, i) => (i % 4 < 3 ? Math.sign(CUBE[i - (i >> 2)]) * 32767 : 0));
  const small = {
    ...document([{ mesh: 0 }], { corners: shorts }),
    extensionsRequired: ['KHR_mesh_quantization', 'KHR_texture_basisu'],
  };
  Object.assign(small.accessors[0], { componentType: 5122, normalized: true, count: 36 });
  small.bufferViews[0].byteStride = 8;
  await MeshoptEncoder.ready;
  const packed = MeshoptEncoder.encodeGltfBuffer(new Uint8Array(CUBE.buffer), 36, 12, 'ATTRIBUTES');
  const meshopt = { buffer: 0, byteLength: packed.length, byteStride: 12, count: 36, mode: 'ATTRIBUTES' };
  const morphed = {
    ...document([{ mesh: 0 }]),
    meshes: [{ weights: [1], primitives: [{ attributes: { POSITION: 0 }, targets: [{ POSITION: 0 }] }] }],
  };
  const loads = [
    loadGltf(glb(level, CUBE)),
    load(outside, { read: (path) => ({ 'my level.bin': CUBE.buffer })[path] }),
    load(small),
    load(
      { ...outside, bufferViews: [{ buffer: 1, byteLength: 432, extensions: { EXT_meshopt_compression: meshopt } }] },
      { read: () => packed },
    ),
    load(morphed),
    load(`\uFEFF${JSON.stringify(level)}`),
  ];
  for (const { world } of await Promise.all(loads)) {
    expect(world.bodies.map(({ type }) => type)).toEqual(['static']);
    expectNear(world.castRay({ origin: v(0.9, 5, 0.1), direction: v(0, -1) }).distance, 4, 1e-6);
  }
});

test.each([
  [{ extensionsRequired: ['KHR_draco_mesh_compression'] }, /needs KHR_draco_mesh_compression/],
  [{ buffers: [{ uri: 'gone.bin' }] }, /nodes\[3\].*Cannot read "gone.bin": give the option "read"/],
  [
    { bufferViews: [{ buffer: 0, byteLength: 100 }] },
    /accessors\[0\]: bufferViews\[0\] has 100 bytes, but 432 are needed/,
  ],
  [{ accessors: [{ componentType: 5126, count: 1e9, type: 'VEC3' }] }, /limit of 268,435,456 bytes/],
  [{ nodes: [{ children: [1] }, { children: [0] }] }, /own ancestors/],
  [{ nodes: [{ scale: [1, 'x', 1] }] }, /^nodes\[0\].scale\[1\] must be number/],
  [
    { nodes: [floor(), physics(collider(7), { name: 'lid' })] },
    /nodes\[1\] \("lid"\): KHR_implicit_shapes.shapes\[7\]/,
  ],
  [{ nodes: [floor(), physics(collider(0), { scale: [1, 0, 1] })] }, /^nodes\[1\]: /],
  [{ asset: { version: '1.0' } }, /asset.version/],
])('%j is refused, and the world is as it was', async (fields, message) => {
  const world = new World();
  const hash = world.hash();
  await expect(load({ ...HUNG, ...fields }, { world })).rejects.toThrow(message);
  expect(world.hash()).toBe(hash);
});

test('a strip, a sparse accessor, a skin and instances put their triangles where the specification says', async () => {
  const arrays = [
    [Float32Array.of(0, 0, 0, 1, 0, 0, 0, 0, 1, 9, 9, 9), 'VEC3', 4],
    [Uint32Array.of(3), 'SCALAR', 1],
    [Float32Array.of(1, 0, 1), 'VEC3', 1],
    [Uint8Array.from({ length: 16 }, (_, i) => i % 2), 'VEC4', 4],
    [Float32Array.from({ length: 16 }, (_, i) => [0.25, 0.75, 0, 0][i % 4]), 'VEC4', 4],
    [Float32Array.of(10, 1, 0, 20, 2, 0), 'VEC3', 2],
  ];
  const types = { Float32Array: 5126, Uint32Array: 5125, Uint8Array: 5121 };
  const accessors = arrays.map(([array, type, count], bufferView) => ({
    bufferView,
    type,
    count,
    componentType: types[array.constructor.name],
  }));
  accessors[0].sparse = { count: 1, indices: { bufferView: 1, componentType: 5125 }, values: { bufferView: 2 } };
  const json = {
    asset: { version: '2.0' },
    accessors,
    bufferViews: arrays.map(([{ byteLength }], buffer) => ({ buffer, byteLength })),
    buffers: arrays.map((_, i) => ({ uri: `${i}` })),
    meshes: [{ primitives: [{ mode: 5, attributes: { POSITION: 0, JOINTS_0: 3, WEIGHTS_0: 4 } }] }],
    skins: [{ joints: [2, 3] }],
    nodes: [
      { mesh: 0, skin: 0, translation: [50, 50, 50] },
      { mesh: 0, translation: [0, 1, 0], extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 5 } } } },
      { translation: [0, 4, 0] },
      { translation: [0, 8, 0] },
    ],
  };
  const { world } = await load(json, { read: (name) => arrays[name][0] });
  const heightAt = (x, z) => world.castRay({ origin: v(x, 30, z), direction: v(0, -1) })?.point.y;
  expect([heightAt(0.1, 0.1), heightAt(0.9, 0.9), heightAt(10.9, 0.9), heightAt(20.1, 0.1), heightAt(2, 2)]).toEqual([
    7,
    7,
    2,
    3,
    undefined,
  ]);
});

test('damaged files are loaded or refused', async () => {
  const random = seeded(9);
  for (const _ of SEEDS(400)) {
    const world = new World();
    await expectLoadedOrRefused(world, () => load(spoiled(HUNG, random), { world }));
  }
  const whole = glb(HUNG, CUBE);
  for (let length = 0; length < whole.length; length += 61)
    await expect(loadGltf(whole.subarray(0, length))).rejects.toThrow(/glb|glTF|bytes/);
});
