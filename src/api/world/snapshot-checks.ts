/** What a snapshot's options and specs must pass: the checks of the calls that made them. */

import { type Check, record } from '../../checks/checks.ts';
import type { SnapshotChecks } from '../../snapshot/read.ts';
import type { VehicleSpec } from '../../state/specs.ts';
import type { Definitions } from '../bodies/definitions.ts';

export function checksFor(
  { settings, joint, character, spec: { shape, ...rest } }: Definitions,
  vehicle?: Check<VehicleSpec>,
): SnapshotChecks {
  return {
    settings,
    joint: joint.spec,
    body: record({}, { ...rest, character, ...(vehicle && { vehicle }) }),
    shapes: shape,
  } as SnapshotChecks;
}
