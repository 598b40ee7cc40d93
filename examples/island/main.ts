// A small game: walk, swim and drive about an island, and collect its stars.
import { vec3 } from 'kuula/3d';
import * as THREE from 'three';
import { car, chassis, showWheels } from './car.ts';
import { forward, left, onPress, space } from './controls.ts';
import { drive } from './driving.ts';
import { heightAt, model, scene, sync, world } from './level.ts';
import { figure, walk, walker } from './walker.ts';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const status = document.querySelector('output') as HTMLOutputElement;

// The game.
let driving = false;
onPress('KeyE', () => {
  if (driving) walker.position = vec3.add(chassis.toWorld({ x: -1.8, y: 0, z: 0 }), { x: 0, y: 1.2, z: 0 });
  else if (vec3.length(vec3.subtract(walker.position, chassis.position)) > 5) return;
  driving = !driving;
  figure.visible = walker.body.enabled = !driving;
});
world.on('beforeStep', ({ dt }) => {
  const controls = { throttle: forward(), turn: left(), brake: space() };
  drive(car, driving ? controls : { throttle: 0, turn: 0, brake: true }, dt);
  if (!driving) walk(dt);
});

const PLACES = [
  [1, 1, 2],
  [5, 3, -11],
  [-7, 3.2, -9],
  [17, 1, -19],
  [-17, 1, 8],
  [0, 3.6, -44],
];
const stars = PLACES.map(([x, height, z]) => {
  const star = model(new THREE.OctahedronGeometry(0.45), '#ffe14d', x, heightAt(x, z) + height, z);
  const reach = world.add({
    type: 'static',
    shape: { type: 'sphere', radius: 0.9 },
    position: star.position,
    sensor: true,
  });
  reach.on('sensorEnter', ({ body }) => {
    if (body !== walker.body && body !== chassis) return;
    reach.enabled = star.visible = false;
  });
  return star;
});

// The picture.
const sun = new THREE.DirectionalLight('#fff3dc', 2.2);
sun.position.set(25, 40, 20);
sun.castShadow = true;
sun.shadow.mapSize.setScalar(2048);
sun.shadow.normalBias = 0.06;
Object.assign(sun.shadow.camera, { left: -40, right: 40, top: 40, bottom: -40 });
scene.add(sun, new THREE.HemisphereLight('#dff2ff', '#6d8a5a', 1.5), ...stars);
scene.background = new THREE.Color('#a9dcf5');
scene.fog = new THREE.Fog(scene.background, 50, 170);

const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;
const camera = new THREE.PerspectiveCamera(55, 1, 0.2, 300);
camera.position.set(1, 6, 16);

function resize(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, 1.3 * camera.aspect);
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

/** The camera trails behind what is steered, and stays over the land and the sea. */
function follow(seconds: number): void {
  const target = new THREE.Vector3().copy((driving ? chassis : walker).renderPosition);
  const facing = driving ? (chassis.renderRotation as THREE.Quaternion) : figure.quaternion;
  const place = new THREE.Vector3(0, 0, 1)
    .applyQuaternion(facing)
    .setY(0)
    .setLength(driving ? 10 : 8)
    .add(target);
  place.y = Math.max(target.y + 3.6, heightAt(place.x, place.z) + 1, 1);
  camera.position.lerp(place, 1 - Math.exp(-4 * seconds));
  camera.lookAt(target.x, target.y + 1.2, target.z);
}

let last: number | undefined;
renderer.setAnimationLoop((now) => {
  const seconds = (now - (last ?? now)) / 1000;
  last = now;
  world.advance(seconds);
  sync.update();
  showWheels();
  figure.position.copy(walker.renderPosition);
  for (const star of stars) star.rotation.y = now / 500;
  follow(seconds);
  const remaining = stars.filter(({ visible }) => visible).length;
  status.value = `${remaining > 0 ? `Stars left: ${remaining}` : 'You found them all!'}${driving ? ' · Driving' : ''}`;
  renderer.render(scene, camera);
});
