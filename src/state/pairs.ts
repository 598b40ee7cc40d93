/** The table of pairs: shapes whose bounds overlap. */
import { VECTOR } from '../math/layout.ts';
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
/** `settlePairs` can renew its contact: each shape is a centred ball, box or capsule, or a plane under a ball, with a plain surface. */
export const PLAIN = 64;
/** Shape A, or shape B, may be a piece of a larger surface: it is not dynamic, or is one of several on its body. */
export const PIECE_A = 4096;
export const PIECE_B = 8192;
/** The flags above follow from the two shapes. */
export const SHAPE_FLAGS = 127 | PIECE_A | PIECE_B;
/** One shape is on its way through the other's open side. */
export const PASSING = 128;
/** One shape has sunk into the other's solid face. */
export const HELD = 1 << 16;
/** A sensor and its visitor did not overlap when they were last looked at. */
export const APART = 256;
/** One of the bodies was placed or changed since their manifold was last found. */
export const EDITED = 1 << 17;
/** A neighbouring piece gave the contact its normal, which lasts only while that piece is there. */
export const BORROWED = 1 << 18;
/** An impact has stopped the shapes, and they have touched since. */
export const STOPPED = 16384;
/** In the list of B's body, this pair and all after it are with children of one composite. */
export const TRAILING = 32768;
/** For this step: the shapes approach fast enough for an impact; they approach at `VIOLENT_APPROACH`; they bounced. */
export const APPROACHING = 512;
export const VIOLENT = 1024;
export const STRUCK = 2048;
export const HAPPENINGS = APPROACHING | VIOLENT | STRUCK;

/** The pair filters have been asked about its bodies; and they refused, so it is `SENSING` with nothing to report. */
export const ASKED = 1 << 20;
export const VETOED = 1 << 21;

/** An `expiry` that has passed but, unlike 0, lets a contact be renewed by the short way. */
export const EXPIRED = -1;

/** A number for each end. */
export const ENDS = { width: 2, planar: [0, 1] };

export const pairColumns = {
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
  size: float32('cache'),
  /** How many points touch. For a sensor, 1 while the shapes overlap. */
  touching: uint8('cache'),
  /** The manifold holds until the two bodies' odometers add up to this. With 0 it is found anew, whatever else holds. */
  expiry: float64('cache'),
  /** When the manifold was found: with points, the way from A's centre to B's; else the normal, and that way's length along it. */
  reference: float32('cache', VECTOR),
  span: float32('cache'),
  /** What the tests that keep the manifold compare with. */
  allowance: float64('cache'),
  /** Without points: the least that turning can leave of that, if the general collider found the normal. Else −`LARGEST`. */
  leastAllowance: float64('cache'),
  /** The corners at which the general collider's last search ended, and its next starts. */
  simplex: int32('cache'),
  /** The points that the fast solver has, touching or about to. */
  pointCount: uint8('cache'),
  /** While it has points: its row among the contacts, and its colour. */
  contact: int32('cache'),
  colour: uint8('cache'),
};

export type Pairs = Table<typeof pairColumns>;
