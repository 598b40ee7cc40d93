// A marble run at its true size. Its bodies are made from three.js meshes by kuula/three.
import { type Body, World } from 'kuula/3d';
import { bodyFrom, MeshSync } from 'kuula/three';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { chute, funnel, mill, spiral, stand, tray } from './parts.ts';

const MARBLES = 60;
const RADIUS = 0.01;
const SECONDS_BETWEEN_MARBLES = 0.5;

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const status = document.querySelector('output') as HTMLOutputElement;

// The physics.
const world = new World({ timeStep: 1 / 120 });
const sync = new MeshSync(world);
for (const part of [chute, tray, stand]) world.add({ type: 'static', ...bodyFrom(part, 'mesh') });
// Without this much resistance the marbles would circle for a long time.
world.add({ type: 'static', ...bodyFrom(funnel, 'mesh'), rollingResistance: 0.05 });

// A moving body cannot be a mesh, so the mill is one box for each blade.
const blades = mill.children.map(
  ({ quaternion }) => ({ type: 'box', width: 0.11, height: 0.004, depth: 0.05, rotation: quaternion }) as const,
);
const wheel = world.add({ shape: blades, position: mill.position, density: 500, angularDamping: 0.5 });
world.addJoint({ type: 'hinge', b: wheel, anchor: mill.position, axis: { x: 0, y: 0, z: 1 } });
sync.add(wheel, mill);

const marbles = Array.from({ length: MARBLES }, (_, index) =>
  world.add({
    shape: { type: 'sphere', radius: RADIUS },
    position: new THREE.Vector3().setFromCylindricalCoords(0.016 * Math.sqrt(index + 1), 2.4 * index, 0.02),
    density: 2500,
    restitution: 0.3,
    rollingResistance: 0.01,
    spinResistance: 0.01,
  }),
);

/** The marbles that are not on their way down, the longest there first. */
const waiting: Body[] = [...marbles];
let finished = 0;
let nextRelease = 0;
status.value = 'Finished: 0';

const finish = world.add({ type: 'static', sensor: true, shape: { type: 'box', width: 10, height: 0.1, depth: 10 } });
finish.on('sensorEnter', ({ body }) => {
  if (waiting.includes(body)) return;
  waiting.push(body);
  status.value = `Finished: ${++finished}`;
});

function release(along: number): void {
  const position = spiral(along);
  if (world.overlap({ shape: { type: 'sphere', radius: RADIUS }, position }).length > 0) return;
  const marble = waiting.shift();
  if (!marble) return;
  marble.position = position;
  marble.velocity = spiral(along + 0.001)
    .sub(position)
    .setLength(0.2);
}

world.on('beforeStep', () => {
  if (world.time < nextRelease) return;
  nextRelease = world.time + SECONDS_BETWEEN_MARBLES;
  release(0.01);
});
canvas.addEventListener('click', () => {
  for (let place = 1; place <= 8; place++) release(0.01 + 0.014 * place);
});

// The picture.
const glass = new THREE.MeshStandardMaterial({ roughness: 0.15 });
const balls = new THREE.InstancedMesh(new THREE.SphereGeometry(RADIUS, 20, 14), glass, MARBLES);
for (let i = 0; i < MARBLES; i++) balls.setColorAt(i, new THREE.Color().setHSL(i * 0.618, 0.9, 0.5));
sync.addInstances(marbles, balls);

const sun = new THREE.DirectionalLight('white', 2.5);
sun.position.set(1, 2, 1.5);
const scene = new THREE.Scene().add(
  chute,
  funnel,
  tray,
  stand,
  mill,
  balls,
  sun,
  new THREE.HemisphereLight('white', '#445', 1.5),
);

const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
const camera = new THREE.PerspectiveCamera(35, 1, 0.05, 20);
camera.position.set(0.35, 0.8, 1.2);
const controls = new OrbitControls(camera, canvas);
controls.target.set(0, 0.28, 0);
controls.update();

function resize(): void {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, 1.3 * camera.aspect);
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

let last: number | undefined;
renderer.setAnimationLoop((now) => {
  world.advance((now - (last ?? now)) / 1000);
  last = now;
  sync.update();
  renderer.render(scene, camera);
});
