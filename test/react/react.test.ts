/** Drives React Three Fiber itself, under StrictMode, with a renderer that draws nothing. */
import { Canvas, createRoot, extend, flushSync } from '@react-three/fiber';
import { act, createRef, createElement as h, StrictMode, Suspense, use, useState } from 'react';
import { renderToString } from 'react-dom/server';
import * as THREE from 'three';
import { expect, onTestFinished, test } from 'vitest';
import * as K from '../../src/react/index.ts';
import { distance, G, kit } from '../support/fixture.ts';
import { expectNear } from '../support/near.ts';

const { v } = kit(3);
extend(THREE);
Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });

const cube = (props, size = [1, 1, 1]) => h('mesh', props, h('boxGeometry', { args: size }));
const floor = h(K.CuboidCollider, { args: [50, 0.5, 50], position: [0, -0.5, 0], name: 'floor' });

async function stage(...first) {
  const root = createRoot({ addEventListener() {}, removeEventListener() {} });
  const gl = { render() {}, setSize() {}, setPixelRatio() {} };
  await root.configure({ gl, frameloop: 'never', size: { width: 1, height: 1, top: 0, left: 0 }, dpr: 1 });
  const self = { time: 0 };
  function Probe() {
    self.world = K.useWorld();
    return null;
  }
  self.show = (props, ...children) =>
    act(async () => {
      self.store = root.render(h(StrictMode, null, h(K.Physics, props, h(Probe), ...children)));
    });
  self.play = (seconds, frame = 1 / 60) =>
    act(async () => {
      for (let i = 0; i < Math.round(seconds / frame); i++) {
        self.time += frame;
        self.store.getState().advance(self.time);
      }
    });
  self.object = (name) => self.store.getState().scene.getObjectByName(name);
  onTestFinished(() => act(async () => root.unmount()));
  await self.show(...first);
  return self;
}

test('a body is fitted to its meshes, lands, and moves its group with no render', async () => {
  const ref = createRef();
  let renders = 0;
  function Table() {
    renders++;
    return h(
      'group',
      { position: [1, 3, 0], scale: 2 },
      h(
        K.RigidBody,
        { ref, name: 'table' },
        cube({ position: [0, 0.5, 0] }),
        cube({ position: [1, 0.5, 0], scale: [1, 1, 2] }),
      ),
    );
  }
  const { world, play, object } = await stage({}, floor, h(Table));
  const rendered = renders;
  expect(world.bodies).toHaveLength(2);
  expectNear(ref.current.volume, 24, 1e-6);
  await play(2);
  expectNear(ref.current.position.y, 0, 0.01);
  expectNear(object('table').position.y, -1.5, 0.01);
  expect(renders).toBe(rendered);
});

test('changed props reach the body, and unchanged ones leave it alone', async () => {
  const ref = createRef();
  const crate = (props, size) =>
    h(K.RigidBody, { ref, position: [0, 9, 0], linearVelocity: [1, 0, 0], ...props }, cube({}, size));
  const { show, play, world } = await stage({}, crate({ friction: 0.1 }));
  const body = ref.current;
  await play(0.5);
  await show({ gravity: [0, 0, 0] }, crate({ mass: 7 }, [2, 1, 1]));
  expect(ref.current).toBe(body);
  expect([body.mass, body.friction, body.volume]).toEqual([7, 0.5, expect.closeTo(2, 6)]);
  await play(0.5);
  expectNear(body.velocity.y, -G / 2, 0.2);
  await show({ paused: true }, crate({ position: [5, 5, 5], lockRotations: true }));
  await play(0.5);
  expect([body.position, body.lockRotation]).toEqual([v(5, 5, 5), true]);
  await show({}, crate({ type: 'fixed', linearVelocity: undefined, colliders: 'trimesh' }));
  expect([body.type, body.shape.type]).toEqual(['static', 'mesh']);
  await show({}, crate({}));
  expect([body.type, body.shape.type]).toEqual(['dynamic', 'box']);
  await show({});
  expect([ref.current, world.bodies]).toEqual([null, []]);
});

test('a mesh that comes later gets its shape, and a body within a body keeps its own', async () => {
  const [outer, inner, switches] = [createRef(), createRef(), {}];
  function Late() {
    const [shown, show] = useState(false);
    switches.show = show;
    return shown && cube({}, [3, 1, 1]);
  }
  const { play } = await stage(
    {},
    h(
      K.RigidBody,
      { ref: outer, density: 2 },
      h('group', null, h(Late)),
      h(K.RigidBody, { ref: inner, position: [9, 0, 0] }, cube()),
    ),
  );
  expect([outer.current.shapes.length, inner.current.position.x]).toEqual([0, 9]);
  await act(async () => switches.show(true));
  await play(1 / 60);
  expectNear(outer.current.mass, 6, 1e-6);
});

test('events name both parties, and a handler may unmount its own body at once', async () => {
  const heard = [];
  const note =
    (what) =>
    ({ target, other }) =>
      heard.push(`${what} ${target.rigidBody.name} ${other.rigidBodyObject.name}`);
  function Coin() {
    const [taken, take] = useState(false);
    const onIntersectionEnter = (event) => {
      note('coin')(event);
      flushSync(() => take(true));
    };
    return (
      !taken && h(K.BallCollider, { name: 'coin', args: [0.2], position: [0, 2, 0], sensor: true, onIntersectionEnter })
    );
  }
  const crate = h(
    K.RigidBody,
    {
      name: 'crate',
      position: [0, 4, 0],
      onIntersectionEnter: note('in'),
      onCollisionEnter: note('hit'),
      onSleep: () => heard.push('sleep'),
    },
    cube(),
  );
  const { play, world } = await stage({}, floor, h(Coin), crate);
  await play(3);
  expect(heard.sort()).toEqual(['coin coin crate', 'hit crate floor', 'in crate coin', 'sleep']);
  expect(world.bodies).toHaveLength(2);
});

test('instances keep their bodies by key, and their matrices follow', async () => {
  const ref = createRef();
  const crowd = (...keys) =>
    h(
      K.InstancedRigidBodies,
      { ref, colliders: 'ball', instances: keys.map((key) => ({ key, position: [5 * key, 4, 0], scale: key })) },
      h('instancedMesh', { name: 'balls', args: [undefined, undefined, 4] }, h('sphereGeometry', { args: [0.5] })),
    );
  const { play, show, object, world } = await stage({}, floor, crowd(1, 2));
  await play(2);
  const kept = ref.current[1];
  await show({}, floor, crowd(2, 3));
  await play(1 / 60);
  expect([ref.current[0], world.bodies.length, object('balls').count]).toEqual([kept, 3, 2]);
  const { array } = object('balls').instanceMatrix;
  expect([array[0], array[12], array[13], array[29]]).toEqual([2, 10, 1, 4].map((x) => expect.closeTo(x, 1)));
});

test('a joint waits for its bodies, takes new settings, and follows a body that is replaced', async () => {
  const [post, door, seen] = [createRef(), createRef(), {}];
  function Hinge({ speed }) {
    seen.joint = K.useJoint(post, door, { type: 'hinge', anchor: v(), axis: v(0, 1), motor: { speed, maxForce: 99 } });
    return null;
  }
  const gate = (speed, key) => [
    h(Hinge, { speed }),
    h(K.RigidBody, { ref: post, type: 'fixed' }),
    key && h(K.RigidBody, { ref: door, key, position: [1, 0, 0] }, cube()),
  ];
  const { play, show, world } = await stage({}, ...gate(1));
  expect(seen.joint.current).toBe(null);
  await show({}, ...gate(1, 'a'));
  const hinge = seen.joint.current;
  await show({}, ...gate(2, 'a'));
  await play(1);
  expectNear(hinge.angle, 2, 0.1);
  await show({}, ...gate(2, 'b'));
  expect(world.joints).toEqual([seen.joint.current]);
  expect(seen.joint.current.b).toBe(door.current);
});

test('the hooks for a rope, a character and a vehicle', async () => {
  const [hook, bob, figure, chassis, wheel] = Array.from({ length: 5 }, createRef);
  function Game() {
    K.useRopeJoint(hook, bob, [[0, 0, 0], [0, 0, 0], 2]);
    const walker = K.useCharacter(figure, { radius: 0.3, height: 1.8 });
    const wheels = [-1, 1].flatMap((x) => [-1, 1].map((z) => ({ position: v(x, -0.5, z), radius: 0.4 })));
    K.useVehicle(chassis, { wheels }, [wheel]);
    K.useBeforeStep((_, dt) => walker.current?.move(v(dt, -dt)));
    return [
      h(K.RigidBody, { key: 0, ref: hook, type: 'fixed', position: [9, 5, 0] }),
      h(K.RigidBody, { key: 1, ref: bob, position: [9, 4, 0] }, cube()),
      h('group', { key: 2, ref: figure, position: [-9, 1, 0] }),
      h(
        K.RigidBody,
        { key: 3, ref: chassis, position: [0, 1, 0], mass: 800 },
        cube({}, [2, 0.4, 3]),
        h('group', { ref: wheel }),
      ),
    ];
  }
  const { play, world } = await stage({ debug: true }, floor, h(Game));
  await play(2);
  expect([world.joints.length, world.characters.length, world.vehicles.length]).toEqual([1, 1, 1]);
  expectNear(bob.current.position.y, 3, 0.01);
  expectNear(figure.current.position.x, -7, 0.05);
  expectNear(wheel.current.getWorldPosition(new THREE.Vector3()).y, 0.4, 0.02);
});

const CORNER = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];

test.each([
  ['CapsuleCollider', K.CapsuleCollider, { args: [1, 0.5] }, Math.PI * (0.5 + 1 / 6)],
  ['CylinderCollider', K.CylinderCollider, { args: [1, 0.5] }, Math.PI / 2],
  ['ConeCollider', K.ConeCollider, { args: [1, 0.5] }, Math.PI / 6],
  ['ConvexHullCollider', K.ConvexHullCollider, { args: [CORNER] }, 1 / 6],
  ['Collider', K.Collider, { shape: { type: 'box', width: 1, height: 2, depth: 3 } }, 6],
  ['MeshCollider', K.MeshCollider, { type: 'hull', children: cube({}, [2, 1, 1]) }, 2],
])('a %s has the volume of its geometry', async (_, Collider, props, volume) => {
  const { world } = await stage({}, h(K.RigidBody, { colliders: false }, h(Collider, props)));
  expectNear(world.bodies[0].volume, volume, 1e-6);
});

test('a TrimeshCollider is scaled with its group', async () => {
  const { world } = await stage({}, h(K.TrimeshCollider, { args: [CORNER, [1, 2, 3]], scale: 2 }));
  expectNear(world.castRay({ origin: v(0.5, 9, 0.5), direction: v(0, -1) }).point.y, 1, 1e-6);
});

const [HERE, BESIDE, UNTURNED] = [
  [0, 0, 0],
  [-1, 0, 0],
  [0, 0, 0, 1],
];

test.each([
  ['useFixedJoint', K.useFixedJoint, [HERE, UNTURNED, BESIDE, UNTURNED], v(1)],
  ['useSphericalJoint', K.useSphericalJoint, [HERE, BESIDE], v(0, -1)],
  ['useRevoluteJoint', K.useRevoluteJoint, [HERE, BESIDE, [0, 0, 1], [-0.5, 0]], v(Math.cos(0.5), -Math.sin(0.5))],
  ['usePrismaticJoint', K.usePrismaticJoint, [HERE, BESIDE, [0, 1, 0], [-2, 0]], v(1, -2)],
  ['useSpringJoint', K.useSpringJoint, [HERE, HERE, 1, 50, 5], v(0, -1 - G / 50)],
])('a load on %s comes to rest where statics puts it', async (_, useHook, args, rest) => {
  const [post, load] = [createRef(), createRef()];
  function Hung() {
    useHook(post, load, args);
    return [
      h(K.RigidBody, { key: 0, ref: post, type: 'fixed' }),
      h(K.RigidBody, { key: 1, ref: load, position: [1, 0, 0], mass: 1, linearDamping: 4 }, cube()),
    ];
  }
  const { play } = await stage({ sleep: false }, h(Hung));
  await play(8);
  expect(distance(load.current.position, rest)).toBeLessThan(0.01);
});

test.each([true, false])('with interpolate %s, frames between steps move an object or do not', async (interpolate) => {
  const { play, object } = await stage(
    { interpolate, gravity: [0, 0, 0] },
    h(K.RigidBody, { name: 'puck', velocity: [6, 0, 0] }, cube()),
  );
  await play(0.1);
  const places = new Set();
  for (let i = 0; i < 8; i++) {
    await play(1 / 240, 1 / 240);
    places.add(object('puck').position.x);
  }
  expect(places.size).toBe(interpolate ? 8 : 3);
});

test('a rotation that changes in every frame leaves the position to the body', async () => {
  const ref = createRef();
  const runner = (heading) => [
    { gravity: [0, 0, 0] },
    h(K.RigidBody, { ref, position: [0, 0, 0], rotation: [0, heading, 0], velocity: [6, 0, 0] }, cube()),
  ];
  const { show, play } = await stage(...runner(0));
  for (let frame = 1; frame <= 30; frame++) {
    await show(...runner(frame / 30));
    await play(1 / 60);
  }
  expectNear(ref.current.position.x, 3, 0.11);
  expectNear(ref.current.rotation.y, Math.sin(0.5), 1e-4);
});

test('a body lasts while Suspense hides it', async () => {
  const ref = createRef();
  const Loading = ({ promise }) => promise && use(promise);
  const level = (promise) => h(Suspense, null, h(K.RigidBody, { ref }, cube()), h(Loading, { promise }));
  const { show, play, world } = await stage({}, level(null));
  const body = ref.current;
  await show({}, level(new Promise(() => {})));
  await play(0.1);
  expect([ref.current, world.bodies, body.volume]).toEqual([body, [body], 1]);
  await show({});
  expect([ref.current, world.bodies]).toEqual([null, []]);
});

test('shapes follow a child’s own geometry, and leave out a mesh that starts hidden', async () => {
  const [ref, switches] = [createRef(), {}];
  function Growing() {
    const [size, grow] = useState(1);
    switches.grow = grow;
    return cube({ visible: size === 1 }, [size, size, size]);
  }
  const { play } = await stage({}, h(K.RigidBody, { ref }, h(Growing), cube({ visible: false })));
  expect(ref.current.volume).toBe(1);
  await act(async () => switches.grow(2));
  await play(1 / 60);
  expect(ref.current.volume).toBe(8);
});

test('a server renders the page round it', () => {
  expect(renderToString(h(Canvas, null, h(K.Physics, null, floor)))).toContain('<canvas');
});
