/** The table of contacts: what the fast solver keeps for each pair that has points. In a pile, under half of them do. */
import { type Dimensions, type Layout, layOut, SCALAR, SPATIAL_SCALAR, SPIN, VECTOR } from '../math/layout.ts';
import { float32, int32, type Table } from './table.ts';

/** Forces are on B. It is in the world's frame, and B's centre is the origin. */
export const CONTACT = {
  normal: VECTOR,
  /** From an anchor on B to the same point seen from A's centre. */
  offset: VECTOR,
  friction: SCALAR,
  /** The mean distance of its face from the middle, as a share of that of its points. */
  spread: SPATIAL_SCALAR,
  /** The slip that friction aims at: the velocity of A's surface less that of B's. */
  drift: VECTOR,
  /** The pair's. The kernels change only what follows. */
  size: SCALAR,
  frictionForce: VECTOR,
  /** The torque of friction about the normal, over its arm. */
  twistForce: SPATIAL_SCALAR,
  /** The normal force that the last substep added after friction had acted. Friction in the next makes up for it. */
  latePressure: SCALAR,
  /** The recent load on its hardest point, over that point's effective mass and the size, in 1/s². Over the contact's ω², that is its strain. */
  squeeze: SCALAR,
  /** The share of its forces that were a passing blow, which the next step does not start from. */
  blow: SCALAR,
  /** How many of its points touch. */
  touching: SCALAR,
};

/** After the contact's own members come these, once for each point. */
export const CONTACT_POINT = { anchor: VECTOR, gap: SCALAR, force: SCALAR };

/** What only some contacts use, and the wide contact kernels do not. */
export const CONTACT_EXTRAS = {
  /** How far into the step its manifold was taken, if its pair's `expiry` is 0. Any other was taken at the start. */
  moment: SCALAR,
  restitution: SCALAR,
  /** That of the last step, if it has static friction: negative once it has broken loose. */
  slip: SCALAR,
  /** While it is stuck: by how much its static friction is more than its sliding friction. Else 0. */
  grip: SCALAR,
  /** An arm is a resistance × a radius. */
  rollingArm: SCALAR,
  spinArm: SPATIAL_SCALAR,
  torque: SPIN,
};

export interface ContactLayout extends Layout<typeof CONTACT> {
  readonly point: Layout<typeof CONTACT_POINT>;
  readonly extras: Layout<typeof CONTACT_EXTRAS>;
  readonly mostPoints: number;
  /** From one record to the next: a whole number of the four floats that kernels move at a time. */
  readonly stride: number;
}

function layOutContact(dimensions: Dimensions): ContactLayout {
  const head = layOut(CONTACT, dimensions);
  const point = layOut(CONTACT_POINT, dimensions);
  const mostPoints = dimensions === 2 ? 2 : 4;
  const stride = 4 * Math.ceil((head.end + mostPoints * point.end) / 4);
  return { ...head, point, extras: layOut(CONTACT_EXTRAS, dimensions), mostPoints, stride };
}

const CONTACT_LAYOUTS = { 2: layOutContact(2), 3: layOutContact(3) };

export const contactLayout = (dimensions: Dimensions): ContactLayout => CONTACT_LAYOUTS[dimensions];

export const contactColumns = (layout: ContactLayout) => ({
  /** `NONE` in a free row. */
  pair: int32('cache'),
  /** A `CONTACT`, and its points. */
  record: float32('cache', { width: layout.stride, planar: [] }),
  extras: float32('cache', { width: layout.extras.end, planar: [] }),
});

export type Contacts = Table<ReturnType<typeof contactColumns>>;
