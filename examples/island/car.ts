// A buggy. It floats, and paddles slowly with its wheels.
import { vec3 } from 'kuula/3d';
import * as THREE from 'three';
import { forward, left, space } from './controls.ts';
import { model, scene, sync, world } from './level.ts';

const RADIUS = 0.45;
const TOP_SPEED = 20;

export const chassis = world.add({
  shape: { type: 'box', width: 1.9, height: 0.6, depth: 3.4 },
  position: { x: 5, y: 2.4, z: 7 },
  mass: 900,
  localCenterOfMass: { x: 0, y: -0.45, z: 0 },
});
const { wheels } = world.addVehicle({
  chassis,
  wheels: [-1.15, 1.15].flatMap((z) => [-0.95, 0.95].map((x) => ({ position: { x, y: -0.45, z }, radius: RADIUS }))),
});

export function drive(driven: boolean, dt: number): void {
  const [throttle, turn] = driven ? [forward(), left()] : [0, 0];
  const speed = vec3.length(chassis.velocity);
  for (const wheel of wheels) {
    wheel.torque = 600 * throttle * Math.max(0, 1 - speed / TOP_SPEED);
    wheel.brake = !driven || space() ? 1500 : 60 * Number(!throttle);
  }
  const aim = (0.6 * turn) / (1 + (speed / 12) ** 2);
  for (const wheel of wheels.slice(0, 2)) wheel.steer += THREE.MathUtils.clamp(aim - wheel.steer, -3 * dt, 3 * dt);
  if (throttle && chassis.position.y < 0.4) {
    const push = vec3.subtract(chassis.toWorld({ x: 0.3 * turn, y: 0, z: -1 }), chassis.position);
    chassis.applyForce(vec3.scale(push, 5000 * throttle), chassis.toWorld({ x: 0, y: -0.4, z: 1.5 }));
  }
}

const shell = model(new THREE.BoxGeometry(1.7, 0.6, 3.4), '#e8503a');
shell.add(model(new THREE.BoxGeometry(1.45, 0.55, 1.6), '#cdeaf7', 0, 0.57, 0.3));
shell.add(model(new THREE.BoxGeometry(1.55, 0.08, 1.7), '#fff4e0', 0, 0.88, 0.3));
sync.add(chassis, shell);
const tyres = wheels.map(() =>
  model(new THREE.CylinderGeometry(RADIUS, RADIUS, 0.3, 12).rotateZ(Math.PI / 2), '#2b2f38'),
);
for (const tyre of tyres) tyre.add(model(new THREE.BoxGeometry(0.34, 0.35, 0.35), '#dddddd'));
scene.add(shell, ...tyres);

export function showWheels(): void {
  wheels.forEach(({ renderPosition, renderRotation }, i) => {
    tyres[i].position.copy(renderPosition);
    tyres[i].quaternion.copy(renderRotation as THREE.Quaternion);
  });
}
