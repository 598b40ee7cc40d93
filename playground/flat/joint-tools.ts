/** What the tools that join bodies make of a stroke. An error is in words for the user. */
import { type Body, type Joint, type JointDefinition, type Vector, vec2, type World } from '../../src/2d.ts';
import { distanceToSide, side } from './outline.ts';

export interface Joiner {
  readonly hint: string;
  /** `reach` is how near a body counts as on it. */
  join(world: World, from: Vector, to: Vector, reach: number): JointDefinition;
}

/** In rad/s, and in m/s² for all the mass that it turns, at the arm of that body's size. */
const MOTOR = { speed: -2, strength: 100 };

/** Those that can move come first, and of those the newest. */
const bodiesNear = (world: World, position: Vector, radius: number): Body[] =>
  world
    .overlap({ shape: { type: 'circle', radius }, position })
    .sort((a, b) => +(b.type === 'dynamic') - +(a.type === 'dynamic') || b.id - a.id);

function pin(world: World, _: Vector, anchor: Vector, reach: number): JointDefinition & { type: 'hinge' } {
  const [b, a] = bodiesNear(world, anchor, reach);
  if (
    world.joints.some(
      (joint) => joint.type === 'hinge' && joint.b === b && vec2.distance(joint.anchorB, anchor) < 2 * reach,
    )
  )
    throw new RangeError('There is a hinge there already. Erase it first.');
  if (b?.type === 'dynamic') return { type: 'hinge', a, b, anchor };
  throw new RangeError('There is no body to pin there. Tap one that can move, or where two overlap.');
}

function link(world: World, from: Vector, to: Vector, reach: number): JointDefinition & { type: 'distance' } {
  const ends = [from, to].map((anchor) => ({ anchor, body: bodiesNear(world, anchor, reach).at(0) }));
  const [first, second] = ends[1].body?.type === 'dynamic' ? ends : ends.toReversed();
  if (second.body?.type !== 'dynamic' || first.body === second.body || vec2.distance(from, to) < reach)
    throw new RangeError('Drag from a body that can move to another body, or to the background.');
  return {
    type: 'distance',
    a: first.body,
    b: second.body,
    anchorA: first.anchor,
    anchorB: second.anchor,
    collide: true,
  };
}

export const JOINERS: Record<string, Joiner> = {
  Hinge: { hint: 'Tap where two bodies overlap, or tap one to pin it to the background', join: pin },
  Motor: {
    hint: 'As a hinge, but it turns. Choose the body to set its speed',
    join(...stroke) {
      const hinge = pin(...stroke);
      const { min, max } = (hinge.b as Body).bounds;
      const mass = Math.max(...[hinge.a, hinge.b].map((body) => (body?.type === 'dynamic' ? body.mass : 0)));
      const maxForce = MOTOR.strength * stroke[0].options.unitsPerMeter * mass * vec2.distance(min, max);
      return { ...hinge, motor: { speed: MOTOR.speed, maxForce } };
    },
  },
  Rod: { hint: 'Drag from a body to another, or to the background', join: link },
  Spring: {
    hint: 'Drag from a body to another, or to the background',
    join: (...stroke) => ({ ...link(...stroke), spring: { frequency: 1, dampingRatio: 0.1 } }),
  },
};

/** Whether the last two points are on either side of the line through the first two. */
const parts = (a: Vector, b: Vector, c: Vector, d: Vector): boolean => side(a, b, c) * side(a, b, d) < 0;

/** The joints that a sweep comes near or crosses. */
export const jointsSwept = (world: World, from: Vector, to: Vector, reach: number): Joint[] =>
  world.joints.filter(({ anchorA, anchorB }) => {
    const gap = Math.min(distanceToSide(to, anchorA, anchorB), distanceToSide(anchorB, from, to));
    return gap < reach || (parts(from, to, anchorA, anchorB) && parts(anchorA, anchorB, from, to));
  });
