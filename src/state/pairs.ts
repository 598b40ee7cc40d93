/** The table of pairs: shapes whose bounds overlap, with the contact between them if there is one. */
import { type Dimensions, type Layout, layOut, SCALAR, SPATIAL_SCALAR, SPIN, VECTOR } from '../math/layout.ts';
import { float32, float64, int32, type Table, uint8 } from './table.ts';

/** Flags: one of the shapes is a sensor, so the pair has no contact. */
export const SENSING = 1;
export const BOUNCY = 2;
/** It has rolling or spin resistance. */
export const RESISTING = 4;
/** Turning moves neither surface along the normal, as with two balls. */
export const ROLLING = 8;
/** A shape has a `surfaceVelocity`. */
export const CONVEYING = 16;
export const ONE_WAY = 32;
/** The passes can renew its contact: each shape is a centred ball, box or capsule, or a plane under a ball, with a plain surface. */
export const PLAIN = 64;
/** The flags above follow from the two shapes. */
export const SHAPE_FLAGS = 127;
/** One shape is on its way through the other's open side. */
export const PASSING = 128;
/** A sensor and its visitor did not overlap when they were last looked at. */
export const APART = 256;
/** For this step: the shapes approach fast enough for an impact; they approach at `VIOLENT_APPROACH`; they bounced. */
export const APPROACHING = 512;
export const VIOLENT = 1024;
export const STRUCK = 2048;
export const HAPPENINGS = APPROACHING | VIOLENT | STRUCK;
/** It was near, but a neighbouring piece of the same surface was nearer. So it needs no margin, until it is about to touch. */
export const SHADOWED = 4096;

/** An `expiry` that has passed but, unlike 0, lets a contact be renewed by the short way. */
export const EXPIRED = -1;

/** What the fast solver keeps of a contact. Forces are on B. It is in the world's frame, and B's centre is the origin. */
export const CONTACT = {
  normal: VECTOR,
  /** From an anchor on B to the same point seen from A's centre. */
  offset: VECTOR,
  friction: SCALAR,
  /** The slip that friction aims at: the velocity of A's surface less that of B's. */
  drift: VECTOR,
  /** The pair's. The kernels change only what follows. */
  size: SCALAR,
  frictionForce: VECTOR,
  twistTorque: SPATIAL_SCALAR,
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

export interface ContactLayout extends Layout<typeof CONTACT> {
  readonly point: Layout<typeof CONTACT_POINT>;
  readonly mostPoints: number;
  /** From one record to the next: a whole number of the four floats that kernels move at a time. */
  readonly stride: number;
}

function layOutContact(dimensions: Dimensions): ContactLayout {
  const head = layOut(CONTACT, dimensions);
  const point = layOut(CONTACT_POINT, dimensions);
  const mostPoints = dimensions === 2 ? 2 : 4;
  return { ...head, point, mostPoints, stride: 4 * Math.ceil((head.end + mostPoints * point.end) / 4) };
}

const CONTACT_LAYOUTS = { 2: layOutContact(2), 3: layOutContact(3) };

export const contactLayout = (dimensions: Dimensions): ContactLayout => CONTACT_LAYOUTS[dimensions];

/** A number for each end. */
export const ENDS = { width: 2, planar: [0, 1] };

export const pairColumns = (layout: ContactLayout) => ({
  /** By end. `NONE` in a free row. */
  shape: int32('cache', ENDS),
  body: int32('cache', ENDS),
  nextEnd: int32('cache', ENDS),
  previousEnd: int32('cache', ENDS),
  /** Which child of A it is, if A is a composite. */
  child: int32('cache'),
  nextInBucket: int32('derived'),
  flags: int32('cache'),
  /** The thickness of the thinner of the shapes that can move. Tolerances are shares of it. */
  size: float64('cache'),
  friction: float64('cache'),
  restitution: float64('cache'),
  /** Resistance × radius: the torque for each unit of normal force. */
  rollingArm: float64('cache'),
  spinArm: float64('cache'),
  /** How many points touch. For a sensor, 1 while the shapes overlap. */
  touching: uint8('cache'),
  /** The manifold holds until the two bodies' odometers add up to this. With 0 it is found anew, whatever else holds. */
  expiry: float64('cache'),
  /** From A's centre to B's when the manifold was found, and what the tests that keep it compare with. */
  between: float32('cache', VECTOR),
  allowance: float64('cache'),
  /** The points that the fast solver has, touching or about to. */
  pointCount: uint8('cache'),
  /** While it has points. */
  colour: uint8('cache'),
  /** A `CONTACT`, and its points. */
  contact: float32('cache', { width: layout.stride, planar: [] }),
  resistanceTorque: float32('cache', SPIN),
});

export type Pairs = Table<ReturnType<typeof pairColumns>>;
