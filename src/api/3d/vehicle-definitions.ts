/** The checks of a vehicle's fields. */
import {
  anything,
  type Check,
  finite,
  integer,
  listOf,
  nonNegative,
  numberWhere,
  positive,
  record,
} from '../../checks/checks.ts';
import { direction, vector3 } from '../../checks/vectors.ts';
import { GREATEST_ID } from '../../edits/limits.ts';
import type { XYZ } from '../../math/vec.ts';
import type { VehicleSpec } from '../../state/specs.ts';
import { LARGEST } from '../../state/tolerances.ts';

const MOST_WHEELS = 64;

const bounded = (check: Check<number>): Check<number> => {
  const size = numberWhere(`a number under ${LARGEST} in size`, (value) => Math.abs(value) < LARGEST);
  return (value, path) => size(check(value, path), path);
};

const place = { position: vector3, radius: bounded(positive) };
const WHEEL_SETTINGS = {
  width: bounded(positive),
  travel: bounded(nonNegative),
  frequency: bounded(positive),
  dampingRatio: bounded(nonNegative),
  grip: bounded(nonNegative),
  sideGrip: bounded(nonNegative),
};
export const WHEEL_CONTROLS = {
  steer: bounded(finite),
  torque: bounded(finite),
  brake: bounded(nonNegative),
  spin: bounded(finite),
};

const forward: Check<XYZ> = (value, path) => {
  const checked = direction(vector3)(value, path);
  if (checked.x * checked.x + checked.z * checked.z > 0) return checked;
  throw new RangeError(`${path} must not lie along y, which is up, but got ${JSON.stringify(checked)}.`);
};

export const wheelSpec = record({ ...place, ...WHEEL_SETTINGS }, {});

export const vehicleDefinition = record(
  { chassis: anything, wheels: listOf(record(place, { ...WHEEL_SETTINGS, ...WHEEL_CONTROLS }), 1, MOST_WHEELS) },
  { forward },
);

/** The check of what a chassis keeps in its spec. */
export const vehicleSpec: Check<VehicleSpec> = record(
  { id: integer(1, GREATEST_ID), forward, wheels: listOf(wheelSpec, 1, MOST_WHEELS) },
  {},
);
