// The world and its picture: land, sea, trees, a ramp and crates.
import { World } from 'kuula/3d';
import { bodyFrom, MeshSync } from 'kuula/three';
import * as THREE from 'three';

export const world = new World();
export const sync = new MeshSync(world);
export const scene = new THREE.Scene();

/** A flat-shaded mesh that casts and takes shadows. */
export function model(geometry: THREE.BufferGeometry, color: string, x = 0, y = 0, z = 0): THREE.Mesh {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color, flatShading: true }));
  mesh.position.set(x, y, z);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** A meadow with a pond, whose shore falls away to the sea's floor. */
export function heightAt(x: number, z: number): number {
  const shore = THREE.MathUtils.smoothstep(Math.hypot(x, z) + 3 * Math.sin(3 * Math.atan2(z, x)), 24, 46);
  const pond = 3.4 * Math.exp(-((x + 7) ** 2 + (z + 9) ** 2) / 45);
  const hill = 4 * Math.exp(-((x - 17) ** 2 + (z + 19) ** 2) / 70);
  return 1.3 + 0.25 * Math.sin(x / 3) * Math.cos(z / 4) + hill - pond - 5 * shore;
}

function addLand(): void {
  const geometry = new THREE.PlaneGeometry(120, 120, 72, 72).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const colors: number[] = [];
  for (let i = 0; i < position.count; i++) {
    const y = heightAt(position.getX(i), position.getZ(i));
    position.setY(i, y);
    const color = new THREE.Color('#ecd9a0').lerp(new THREE.Color('#74b94f'), THREE.MathUtils.smoothstep(y, 0.5, 1));
    color.lerp(new THREE.Color('#1d6f9c'), THREE.MathUtils.smoothstep(-y, 0, 3.7)).toArray(colors, 3 * i);
  }
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors, 3));
  const land = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ vertexColors: true, flatShading: true }));
  land.receiveShadow = true;
  world.add({ type: 'static', ...bodyFrom(land, 'mesh'), friction: 1 });
  scene.add(land);
}

function addSea(): void {
  const level = { type: 'plane', normal: { x: 0, y: 1, z: 0 } } as const;
  world.add({ type: 'static', shape: level, sensor: true, fluid: { density: 1000 } });
  const sheet = new THREE.PlaneGeometry(600, 600).rotateX(-Math.PI / 2);
  const water = new THREE.MeshLambertMaterial({ color: '#3fb6dd', transparent: true, opacity: 0.6 });
  scene.add(new THREE.Mesh(sheet, water), model(sheet, '#1d6f9c', 0, -3.4));
}

function addTree(x: number, z: number): void {
  const y = heightAt(x, z);
  const trunk = model(new THREE.CylinderGeometry(0.2, 0.3, 2.6, 6), '#8a5a36', x, y + 1.1, z);
  world.add({ type: 'static', ...bodyFrom(trunk, 'hull') });
  scene.add(trunk, model(new THREE.ConeGeometry(1.6, 2.8, 7), '#2f8a4c', x, y + 3.4, z));
  scene.add(model(new THREE.ConeGeometry(1.1, 2.2, 7), '#3a9c58', x, y + 4.8, z));
}

function addLoose(mesh: THREE.Mesh, density: number): void {
  sync.add(world.add({ ...bodyFrom(mesh, 'box'), density }), mesh);
  scene.add(mesh);
}

addLand();
addSea();
for (let i = 0; i < 16; i++) addTree((19 + (i % 3) * 3) * Math.cos(2.4 * i), (19 + (i % 3) * 3) * Math.sin(2.4 * i));

const ramp = model(new THREE.BoxGeometry(4, 0.3, 7), '#c99a5b', 5, 1.9, -6);
ramp.rotation.x = 0.26;
world.add({ type: 'static', ...bodyFrom(ramp, 'box'), friction: 1 });
scene.add(ramp);

const crate = new THREE.BoxGeometry(0.9, 0.9, 0.9);
for (let row = 0; row < 3; row++)
  for (let i = row; i < 3; i++) addLoose(model(crate, '#e0a050', 4 + i - row / 2, 2.2 + 0.92 * row, -17), 30);
for (const x of [-9, -5]) addLoose(model(new THREE.BoxGeometry(2.6, 0.4, 2.6), '#a8703d', x, 0.5, -9), 350);
addLoose(model(crate, '#e0a050', -7, 1, -12), 300);
