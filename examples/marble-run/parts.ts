// The run's parts, as plain three.js meshes, in metres. They know nothing of physics.
import * as THREE from 'three';
import { ParametricGeometry } from 'three/addons/geometries/ParametricGeometry.js';

const TURN = 2 * Math.PI;
const CHUTE_RADIUS = 0.022;

const paint = (color: string, opacity = 1): THREE.Material =>
  new THREE.MeshStandardMaterial({ color, opacity, transparent: opacity < 1, roughness: 0.45, side: THREE.DoubleSide });

/** Turns a profile of [radius, height] about the vertical. */
const lathe = (...profile: [number, number][]): THREE.BufferGeometry =>
  new THREE.LatheGeometry(
    profile.map(([x, y]) => new THREE.Vector2(x, y)),
    64,
  );

/** A point on the chute's centre line: `along` runs from 0 at its top to 1 at its end. */
export function spiral(along: number): THREE.Vector3 {
  return new THREE.Vector3().setFromCylindricalCoords(0.1 + 0.1 * along, 3 * TURN * along, 0.62 - 0.22 * along);
}

/** A gutter that is banked more steeply as the marbles gather speed. */
function gutter(along: number, across: number, target: THREE.Vector3): void {
  const centre = spiral(along);
  const outward = centre.clone().setY(0).normalize();
  const angle = (across - 0.5) * Math.PI + 0.2 + 0.5 * along;
  target.copy(centre).addScaledVector(outward, CHUTE_RADIUS * Math.sin(angle));
  target.y -= CHUTE_RADIUS * Math.cos(angle);
}

export const chute = new THREE.Mesh(new ParametricGeometry(gutter, 240, 10), paint('#f2b25c'));

export const funnel = new THREE.Mesh(
  lathe(
    [0.024, 0.19],
    [0.026, 0.22],
    [0.04, 0.245],
    [0.08, 0.275],
    [0.16, 0.305],
    [0.24, 0.33],
    [0.255, 0.345],
    [0.255, 0.39],
  ),
  paint('#9fd8ff', 0.25),
);

export const tray = new THREE.Mesh(
  lathe([0, 0], [0.2, 0.008], [0.24, 0.015], [0.25, 0.05], [0.26, 0.05], [0.26, -0.01]),
  paint('#46557a'),
);

/** Set to one side of the funnel's spout, so that the marbles turn it. */
export const mill = new THREE.Group();
mill.position.set(0.035, 0.11, 0);
for (let blade = 0; blade < 3; blade++) {
  mill.add(new THREE.Mesh(new THREE.BoxGeometry(0.11, 0.004, 0.05), paint('#ff7a66')).rotateZ((blade * TURN) / 6));
}

/** Posts and arms, which hold up the rest. */
export const stand = new THREE.Group();
const steel = paint('#c5cddd');
function rod(from: THREE.Vector3, to: THREE.Vector3): void {
  stand.add(new THREE.Mesh(new THREE.TubeGeometry(new THREE.LineCurve3(from, to), 1, 0.003), steel));
}
for (let post = 0; post < 3; post++) {
  const foot = new THREE.Vector3().setFromCylindricalCoords(0.26, ((post + 0.5) * TURN) / 3, 0.05);
  const seats = [0, 1, 2].map((turn) => spiral((turn + (post + 0.5) / 3) / 3).add({ x: 0, y: -0.026, z: 0 }));
  rod(foot, foot.clone().setY(seats[0].y));
  for (const seat of seats) rod(foot.clone().setY(seat.y), seat);
}
rod(mill.position.clone().setZ(-0.256), mill.position.clone().setZ(-0.026));
rod(mill.position.clone().setZ(-0.256), mill.position.clone().setZ(-0.256).setY(0.05));
