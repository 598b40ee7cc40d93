// The player on foot. A character feels no water, so it swims by a rule of the game's own.
import * as THREE from 'three';
import { forward, left, space } from './controls.ts';
import { model, scene, world } from './level.ts';

export const walker = world.addCharacter({ radius: 0.35, height: 1.6, position: { x: 1, y: 2.3, z: 8 }, mass: 70 });
export const figure = model(new THREE.CapsuleGeometry(0.35, 0.9, 4, 10), '#ffcf3f');
figure.add(model(new THREE.BoxGeometry(0.45, 0.18, 0.2), '#26364a', 0, 0.42, -0.27));
figure.add(model(new THREE.BoxGeometry(0.45, 0.55, 0.25), '#3b7dd8', 0, 0.05, 0.38));
scene.add(figure);

let rise = 0;

export function walk(dt: number): void {
  const depth = -0.2 - walker.position.y;
  if (walker.grounded) rise = 0;
  if (space() && (walker.grounded || depth > 0)) rise = 5.5;
  rise += (depth > 0 ? 30 * depth - 6 * rise : -12) * dt;
  figure.rotation.y += 2.8 * left() * dt;
  const pace = forward() * (depth > -0.3 ? 2.5 : 5);
  walker.move(new THREE.Vector3(0, rise, -pace).applyEuler(figure.rotation).multiplyScalar(dt));
}
