/** What a type of joint provides. To add one, write a `JointType` in `src/joints/` and list it in the index there. */
import type { Check, Checks } from '../checks/checks.ts';
import type { AnyVector } from '../checks/vectors.ts';
import type { XYZW } from '../math/quat.ts';
import type { Vec, XYZ } from '../math/vec.ts';
import type { Bodies } from './bodies.ts';
import type { JointSpec, Joints } from './joints.ts';
import type { JointFrames, PartPlan } from './part-plans.ts';
import type { Settings } from './specs.ts';

export interface VectorChecks {
  readonly spatial: boolean;
  readonly vector: Check<AnyVector>;
  /** Of any length but zero. */
  readonly axis: Check<AnyVector>;
}

/** The checks of a type's own fields. */
export interface JointChecks {
  /** What its frames are worked out from: `anchor`, or `anchorA` and `anchorB`; `axis`; and `axle`. */
  readonly placing: Checks;
  /** What its spec keeps, and can be assigned. A `length` is by default the one that it has now. */
  readonly settings: Checks;
  /** The same, where it must be given. */
  readonly required?: Checks;
}

interface Tables {
  readonly joints: Joints;
  readonly bodies: Bodies;
  readonly settings: Settings;
}

export interface JointType<Spec extends JointSpec = JointSpec> {
  /** By default `b`, and `a` or else the world. */
  readonly joins?: 'b' | 'both' | 'joints';
  /** Any of `WINDS`, `SWIVELS`, `INTRICATE` and `DRAGS`. */
  readonly flags?: number;
  fields(checks: VectorChecks): JointChecks;
  /**
   * Its axis in the world where none is given, or null if one must be. By default x, and with zero its axes are B's own.
   * `toCenter` is from its anchor to B's centre.
   */
  axis?(spatial: boolean, toCenter: XYZ): XYZ | null;
  /** Throws if fields that are each right make no joint together. */
  check?(spec: Spec): void;
  /** What turns its frames so that their x is the axis of its angle. */
  turn?(spec: Spec): XYZW;
  /** How far apart it may hold its anchors. By default 0. */
  span?(spec: Spec): number;
  parts(spec: Spec, frames: JointFrames, tables: Tables, row: number): PartPlan[];
  /**
   * The length that its parts of the form 'own' measure, when B's frame has this offset and turn in A's. It sets what the
   * length gains `along` and `about` each axis of A's frame.
   */
  measure?(spec: Spec, offset: XYZ, turn: XYZW, along: Vec, about: Vec): number;
}

export type JointTypes = Readonly<Record<string, JointType>>;
