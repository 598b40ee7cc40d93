// A buggy that floats.
import * as THREE from 'three';

import { model, scene, sync, world } from './level.ts';

const RADIUS = 0.45;

export const chassis = world.add({
  shape: { type: 'box', width: 1.9, height: 0.6, depth: 3.4 },
  position: { x: 5, y: 2.4, z: 7 },
  mass: 900,
  localCenterOfMass: { x: 0, y: -0.45, z: 0 },
});
export const car = world.addVehicle({
  chassis,
  wheels: [-1.15, 1.15].flatMap((z) => [-0.95, 0.95].map((x) => ({ position: { x, y: -0.45, z }, radius: RADIUS }))),
});

const shell = model(new THREE.BoxGeometry(1.7, 0.6, 3.4), '#e8503a');
shell.add(model(new THREE.BoxGeometry(1.45, 0.55, 1.6), '#cdeaf7', 0, 0.57, 0.3));
shell.add(model(new THREE.BoxGeometry(1.55, 0.08, 1.7), '#fff4e0', 0, 0.88, 0.3));
sync.add(chassis, shell);
const tyres = car.wheels.map(() =>
  model(new THREE.CylinderGeometry(RADIUS, RADIUS, 0.3, 12).rotateZ(Math.PI / 2), '#2b2f38'),
);
for (const tyre of tyres) tyre.add(model(new THREE.BoxGeometry(0.34, 0.35, 0.35), '#dddddd'));
scene.add(shell, ...tyres);

export function showWheels(): void {
  car.wheels.forEach(({ renderPosition, renderRotation }, i) => {
    tyres[i].position.copy(renderPosition);
    tyres[i].quaternion.copy(renderRotation as THREE.Quaternion);
  });
}
