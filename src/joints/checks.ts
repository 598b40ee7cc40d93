/** The checks of the fields that several types of joint have. */
import {
  between,
  boolean,
  type Check,
  type Checks,
  either,
  finite,
  isRecord,
  nonNegative,
  numberWhere,
  record,
  taking,
  wrongType,
} from '../checks/checks.ts';
import type { LimitsSpec, SpringSpec } from '../state/joints.ts';

/** Beyond this either way, the slower side of a gear or pulley is lost in the rounding of the faster. */
const MOST_RATIO = 1e6;

/** An infinite end is the same as none. */
export function limitsOf(end: Check<number>): Check<LimitsSpec> {
  const ends = record({}, { min: end, max: end });
  return taking(ends.takes, (value, path) => {
    if (!isRecord(value)) return wrongType(path, 'an object { min, max }', value);
    const open = { ...(value.min === -Infinity && { min: null }), ...(value.max === Infinity && { max: null }) };
    const checked = ends({ ...value, ...open }, path);
    if ((checked.min ?? -Infinity) <= (checked.max ?? Infinity)) return checked;
    throw new RangeError(
      `${path}.min must be at most ${path}.max, but got ${checked.min} and ${checked.max}. Swap them.`,
    );
  });
}

/** With these fields beside its rates. */
export function springOf(others: Checks): Check<SpringSpec> {
  const optional = { ...others, maxForce: nonNegative };
  return either<SpringSpec>(
    record({ stiffness: nonNegative }, { damping: nonNegative, perMass: boolean, ...optional }),
    (value) => isRecord(value) && (value.frequency ?? value.dampingRatio) !== undefined,
    record({ frequency: nonNegative }, { dampingRatio: nonNegative, ...optional }),
  );
}

export const motorOf = (speed: Check<unknown>): Check<unknown> => record({ speed, maxForce: nonNegative }, {});

export const springRates = springOf({});
export const driveChecks = {
  limits: limitsOf(finite),
  motor: motorOf(finite),
  spring: springOf({ target: finite, speed: finite }),
};
export const driven = { ...driveChecks, friction: nonNegative };

export const gearRatio = taking(
  { least: -MOST_RATIO, most: MOST_RATIO },
  numberWhere(
    'a number of either sign, from 0.000001 to 1,000,000 in size',
    (ratio) => Math.abs(ratio) >= 1 / MOST_RATIO && Math.abs(ratio) <= MOST_RATIO,
  ),
);
export const ropeRatio = between(1 / MOST_RATIO, MOST_RATIO, 'a number from 0.000001 to 1,000,000');
