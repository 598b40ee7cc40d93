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
/** The flags above follow from the two shapes. */
export const SHAPE_FLAGS = 63;
/** One shape is on its way through the other's open side. */
export const PASSING = 64;
/** The shapes approach in this step, fast enough for an impact. */
export const APPROACHING = 128;
/** They bounced in this step. */
export const STRUCK = 256;
/** A sensor and its visitor did not overlap when they were last looked at. */
export const APART = 512;
/** The shapes approach at `VIOLENT_APPROACH` in this step. */
export const VIOLENT = 1024;

/** What the fast solver keeps of a contact. Forces are on B. It is in the world's frame, and B's centre is the origin. */
export const CONTACT = {
  normal: VECTOR,
  /** From an anchor on B to the same point seen from A's centre. */
  offset: VECTOR,
  friction: SCALAR,
  /** The slip that friction aims at: the velocity of A's surface less that of B's. */
  drift: VECTOR,
  frictionForce: VECTOR,
  twistTorque: SPATIAL_SCALAR,
  /** The normal force that the last substep added after friction had acted. Friction in the next makes up for it. */
  latePressure: SCALAR,
};

/** After the contact's own members come these, once for each point. */
export const CONTACT_POINT = { anchor: VECTOR, gap: SCALAR, force: SCALAR };

export interface ContactLayout extends Layout<typeof CONTACT> {
  readonly point: Layout<typeof CONTACT_POINT>;
  readonly mostPoints: number;
  /** The whole record. */
  readonly size: number;
}

function layOutContact(dimensions: Dimensions): ContactLayout {
  const head = layOut(CONTACT, dimensions);
  const point = layOut(CONTACT_POINT, dimensions);
  const mostPoints = dimensions === 2 ? 2 : 4;
  return { ...head, point, mostPoints, size: head.end + mostPoints * point.end };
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
  /** The manifold holds until the two bodies' odometers add up to this. */
  expiry: float64('cache'),
  /** The points that the fast solver has, touching or about to. */
  pointCount: uint8('cache'),
  /** While it has points. */
  colour: uint8('cache'),
  contact: float32('cache', { width: layout.size, planar: [] }),
  resistanceTorque: float32('cache', SPIN),
  /** Its recent load over its reduced mass and its size, in 1/s². Over the contact's ω², that is its strain. */
  squeeze: float32('cache'),
  /** The share of its forces that were a passing blow, which the next step does not start from. */
  blow: float32('cache'),
});

export type Pairs = Table<ReturnType<typeof pairColumns>>;
