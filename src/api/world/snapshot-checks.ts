/** What a snapshot's options and specs must pass: the checks of the calls that made them. */

import { type Check, record, wrongType } from '../../checks/checks.ts';
import type { SnapshotChecks } from '../../snapshot/read.ts';
import type { FrameSpec, JointSpec } from '../../state/joints.ts';
import type { VehicleSpec } from '../../state/specs.ts';
import type { Definitions } from '../bodies/definitions.ts';
import { checkJointSpec } from '../joints/joint-definitions.ts';

export function checksFor(
  { settings, joint, character, spec: { shape, ...rest } }: Definitions,
  vehicle?: Check<VehicleSpec>,
): SnapshotChecks {
  // The check would normalise a rotation, and so might change its last bit.
  const frame = (value: FrameSpec, path: string): FrameSpec => {
    if (!value?.position) return wrongType(path, 'a frame', value);
    for (const member of Object.values(value)) Object.freeze(member);
    return Object.freeze(value);
  };
  const jointSpec: Check<JointSpec> = (value, path) => {
    const { b: _, ...checked } = joint.spec(value, path);
    const { localFrameA, localFrameB } = value as JointSpec;
    return checkJointSpec({ ...checked, localFrameA: frame(localFrameA, path), localFrameB: frame(localFrameB, path) });
  };
  return {
    settings,
    joint: jointSpec,
    body: record({}, { ...rest, character, ...(vehicle && { vehicle }) }),
    shapes: shape,
  } as SnapshotChecks;
}
