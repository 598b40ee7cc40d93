/** A body's fields from a node's motion. */
import { type BodyDefinition, quat, type Vector, vec3 } from '../3d.ts';
import { along, apply, chain, IDENTITY, into, rotationAt, vectorAt, volumeOf } from './affine.ts';
import type { Motion } from './schema.ts';
import type { PlacedNode } from './tree.ts';

/** In kg/m³, for a body that gives no mass. */
const DENSITY = 1000;
/** Times the largest finite moment: what stands for an infinite one beside it. */
const IMMENSE = 1e6;

function inertiaOf(moments: readonly number[], axes: readonly Vector[]): number[] {
  const sizes = moments.map((moment) => moment || IMMENSE * Math.max(...moments));
  const rows = axes.map(({ x, y, z }) => [x, y, z]);
  return Array.from({ length: 9 }, (_, at) =>
    rows.reduce((sum, row, k) => sum + sizes[k] * (row[at % 3] * row[Math.floor(at / 3)]), 0),
  );
}

/** A mass or a moment of zero is infinite. */
export const isKinematic = ({ isKinematic, mass, inertiaDiagonal }: Motion): boolean =>
  isKinematic || (mass === 0 && !inertiaDiagonal?.some(Boolean));

export function motionFields(motion: Motion, node: PlacedNode, isSolid: boolean): Partial<BodyDefinition> {
  const { mass, inertiaDiagonal, centerOfMass, gravityFactor } = motion;
  const toBody = chain(into(node.pose), node.world);
  // Directions are mirrored with the node, but not stretched. A spin is mirrored the other way.
  const unscaled = { ...IDENTITY, axes: node.world.axes.map((axis) => vec3.normalize(axis)) };
  const velocity = along(unscaled, vectorAt(motion.linearVelocity));
  const angularVelocity = vec3.scale(along(unscaled, vectorAt(motion.angularVelocity)), Math.sign(volumeOf(unscaled)));
  const shared = {
    velocity,
    angularVelocity,
    localCenterOfMass: centerOfMass && apply(toBody, vectorAt(centerOfMass)),
  };
  if (isKinematic(motion)) return { type: 'kinematic', ...shared };
  const turns = inertiaDiagonal?.some(Boolean) ?? true;
  if (vec3.length(mass === 0 ? velocity : turns ? IDENTITY.origin : angularVelocity) > 0)
    throw new RangeError(
      'A dynamic body cannot keep a velocity against an infinite mass or inertia. Make it kinematic.',
    );
  const signs = { ...IDENTITY, axes: toBody.axes.map((axis) => vec3.normalize(axis)) };
  const principal = IDENTITY.axes.map((axis) => along(signs, quat.rotate(rotationAt(motion.inertiaOrientation), axis)));
  return {
    ...shared,
    ...(mass || !isSolid ? { mass: mass || 1 } : { density: DENSITY }),
    ...(inertiaDiagonal && (turns ? { inertia: inertiaOf(inertiaDiagonal, principal) } : { lockRotation: true })),
    ...(mass === 0 && { lockPosition: true }),
    gravityScale: gravityFactor,
  };
}
