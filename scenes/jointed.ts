// Bodies held together by joints.
import { ball, bin, body, box, fixed, plot, scene, seededRandom, vector } from './parts.ts';
import type { Body, Dimensions, Joint, Limits, Scene, Vector } from './types.ts';

/** A square net that hangs from its top row. Each knot is hinged to the one above and the one to its left. */
export function net(side: number): Scene {
  const bodies: Body[] = [];
  const joints: Joint[] = [];
  for (let row = 0; row < side; row++) {
    for (let x = 0; x < side; x++) {
      const y = -row;
      const b = bodies.push((row === 0 ? fixed : body)(ball(2, 0.3), { x, y })) - 1;
      if (row > 0) joints.push({ type: 'hinge', a: b - side, b, anchor: { x, y: y + 0.5 } });
      if (row > 0 && x > 0) joints.push({ type: 'hinge', a: b - 1, b, anchor: { x: x - 0.5, y } });
    }
  }
  return scene(2, bodies, joints);
}

/** Chains of hinged links, far enough apart never to meet, that are let go level. */
export function chains(dimensions: Dimensions, count: number, links: number): Scene {
  const bodies: Body[] = [];
  const joints: Joint[] = [];
  const axis = dimensions === 3 ? { axis: vector(3, 0, 0, 1) } : {};
  for (let chain = 0; chain < count; chain++) {
    const at = (x: number): Vector =>
      vector(dimensions, dimensions === 2 ? x + chain * (2 * links + 3) : x, 0, 2 * chain);
    for (let link = 0; link <= links; link++) {
      const b = bodies.push((link === 0 ? fixed : body)(box(dimensions, 0.9, 0.2, 0.2), at(link))) - 1;
      if (link > 0) joints.push({ type: 'hinge', a: b - 1, b, anchor: at(link - 0.5), ...axis });
    }
  }
  return scene(dimensions, bodies, joints);
}

/** An upright capsule of a figure that stands on y = 0. */
interface Bone {
  x: number;
  bottom: number;
  top: number;
  radius: number;
  /** `parent` is an index into the skeleton. A joint that `bends` is a hinge; one that `swings` is a ball in 3D. */
  joint?: { parent: number; y: number } & ({ bends: Limits } | { swings: number });
}

function limbs(side: number, first: number): Bone[] {
  const [leg, arm] = [0.11 * side, 0.25 * side];
  return [
    { x: leg, bottom: 0.46, top: 0.9, radius: 0.08, joint: { parent: 0, y: 0.88, swings: 1 } },
    { x: leg, bottom: 0, top: 0.46, radius: 0.07, joint: { parent: first, y: 0.46, bends: { min: -0.1, max: 2 } } },
    { x: arm, bottom: 1.14, top: 1.46, radius: 0.06, joint: { parent: 1, y: 1.42, swings: 1.4 } },
    {
      x: arm,
      bottom: 0.8,
      top: 1.14,
      radius: 0.05,
      joint: { parent: first + 2, y: 1.14, bends: { min: -2, max: 0.1 } },
    },
  ];
}

/** Hips, chest, head, then the thigh, shin, upper arm and forearm of each side. */
const SKELETON: Bone[] = [
  { x: 0, bottom: 0.84, top: 1.16, radius: 0.14 },
  { x: 0, bottom: 1.12, top: 1.52, radius: 0.16, joint: { parent: 0, y: 1.14, swings: 0.5 } },
  { x: 0, bottom: 1.52, top: 1.8, radius: 0.11, joint: { parent: 1, y: 1.53, swings: 0.6 } },
  ...limbs(-1, 3),
  ...limbs(1, 7),
];

function addRagdoll({ dimensions, bodies, joints }: Scene, feet: Required<Vector>, velocity: Vector): void {
  const first = bodies.length;
  const at = (x: number, y: number): Vector => vector(dimensions, feet.x + x, feet.y + y, feet.z);
  for (const { x, bottom, top, radius, joint } of SKELETON) {
    const bone = body({ type: 'capsule', radius, height: top - bottom }, at(x, (bottom + top) / 2), { velocity });
    const b = bodies.push(bone) - 1;
    if (!joint) continue;
    const link = { a: first + joint.parent, b, anchor: at(x, joint.y) };
    if ('bends' in joint) {
      joints.push({ type: 'hinge', ...link, limits: joint.bends, ...(dimensions === 3 && { axis: vector(3, 1, 0) }) });
    } else if (dimensions === 2) {
      joints.push({ type: 'hinge', ...link, limits: { min: -joint.swings, max: joint.swings } });
    } else {
      joints.push({
        type: 'ball',
        ...link,
        axis: vector(3, 0, 1),
        swing: joint.swings,
        twist: { min: -0.5, max: 0.5 },
      });
    }
  }
}

/** Figures of eleven capsules and ten limited joints, which fall in a heap. */
export function ragdolls(dimensions: Dimensions, perLayer: number, layers: number): Scene {
  const random = seededRandom(4);
  const spacing = 1.2;
  const width = 2 - 2 * plot(dimensions, 0, perLayer, spacing).x;
  const heap = scene(dimensions, bin(dimensions, width, 2 * layers + 4));
  for (let index = 0; index < perLayer * layers; index++) {
    const feet = {
      ...plot(dimensions, index % perLayer, perLayer, spacing),
      y: 0.3 + 2 * Math.floor(index / perLayer),
    };
    addRagdoll(heap, feet, vector(dimensions, 2 * random() - 1, 0, 2 * random() - 1));
  }
  return heap;
}
