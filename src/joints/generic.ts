import {
  anything,
  type Check,
  either,
  finite,
  isRecord,
  listOf,
  nonNegative,
  oneOf,
  record,
  taking,
} from '../checks/checks.ts';
import type { Dimension } from '../checks/dimension.ts';
import type { JointChecks, JointType, VectorChecks } from '../state/joint-type.ts';
import { INTRICATE, WINDS } from '../state/joints.ts';
import { driveChecks, limitsOf, springRates } from './checks.ts';
import type { Anchored, Drives, Limits, SpringRates, Wound } from './definition.ts';
import { planPlanar, planSpatial, toTwistAxis } from './generic-parts.ts';

/** The names of a generic joint's axes: those that it slides along, and those that it turns about. */
export type AxisName<D extends Dimension> = D['spin'] extends number
  ? 'x' | 'y' | 'about'
  : 'x' | 'y' | 'z' | 'aboutX' | 'aboutY' | 'aboutZ';

/** What each axis of a generic joint may do. One that is left out is locked, unless a range names it. */
export type Axes<D extends Dimension> = { readonly [Name in AxisName<D>]?: 'locked' | 'free' | Drives };

/** A limit of a generic joint that is over several axes, or is soft. */
export interface Range<D extends Dimension> extends Limits {
  /** With two or three, it limits the distance from a line or point, the half angle of a cone, or the whole angle. */
  readonly axes: readonly AxisName<D>[];
  /** What pushes back beyond its ends. By default they are hard. */
  readonly spring?: SpringRates;
}

/** Each of the ways in which `b` can move on `a` is locked, free, limited or driven. */
export interface GenericDefinition<D extends Dimension> extends Anchored<D>, Wound {
  readonly type: 'generic';
  /** The direction in the world of its frame's x. By default its frame is the world's. */
  readonly axis?: D['vector'];
  /** What each axis of its frame may do. */
  readonly axes?: Axes<D> | null;
  /** Limits over several axes, and soft ones. */
  readonly ranges?: readonly Range<D>[] | null;
}

const MOST_RANGES = 32;

const freedom = either<unknown>(oneOf(['locked', 'free']), isRecord, record({}, driveChecks));

function rangeOf(names: readonly string[]): Check<unknown> {
  const fields = record({ axes: listOf(oneOf(names), 1, 3) }, { min: anything, max: anything, spring: springRates });
  return taking(fields.takes, (value, path) => {
    const { min, max, ...rest } = fields(value, path);
    const { axes } = rest;
    if (new Set(axes).size < axes.length || new Set(axes.map((name) => name.startsWith('about'))).size > 1)
      throw new RangeError(
        `${path}.axes must be different axes that all slide or all turn, but got ${axes.join(', ')}.`,
      );
    return Object.freeze({ ...rest, ...limitsOf(axes.length > 1 ? nonNegative : finite)({ min, max }, path) });
  });
}

const fieldsOf = (names: readonly string[], { vector, axis }: VectorChecks): JointChecks => ({
  placing: { anchor: vector, axis },
  settings: {
    axes: record({}, Object.fromEntries(names.map((name) => [name, freedom]))),
    ranges: listOf(rangeOf(names), 0, MOST_RANGES),
  },
});

/** @internal */
export const planarGeneric: JointType = {
  flags: WINDS | INTRICATE,
  fields: (checks) => fieldsOf(['x', 'y', 'about'], checks),
  parts: planPlanar,
};

/** @internal */
export const spatialGeneric: JointType = {
  flags: WINDS | INTRICATE,
  fields: (checks) => fieldsOf(['x', 'y', 'z', 'aboutX', 'aboutY', 'aboutZ'], checks),
  turn: toTwistAxis,
  parts: planSpatial,
};
