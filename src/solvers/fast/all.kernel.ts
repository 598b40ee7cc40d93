/** Every kernel set and leaf of the fast solver, for the build. */
import type { KernelSet } from '../../lanes/bundle.ts';
import type { Dimensions } from '../../math/layout.ts';
import { measureTwist } from '../joint-angles.kernel.ts';
import { bodyKernels, gyroscopeKernels } from './bodies/bodies.kernel.ts';
import { bodyLeaves } from './bodies/body-transfer.kernel.ts';
import { resistanceLeaves } from './contacts/contact-transfer.kernel.ts';
import { contactKernels, resistanceKernels } from './contacts/contacts.kernel.ts';
import { manifoldLeaves } from './contacts/manifolds.kernel.ts';
import { renewalLeaves } from './contacts/renewals.kernel.ts';
import { hitLeaves } from './impacts/hits.kernel.ts';
import { jointLeaves } from './joints/joint-transfer.kernel.ts';
import { alignKernels, pinKernels, rowPartKernels } from './joints/joints.kernel.ts';

const UNUSED: KernelSet = { fields: 0, kernels: {} };

export const kernelSets = (dimensions: Dimensions): Record<string, KernelSet> => ({
  body: bodyKernels(dimensions),
  gyroscope: gyroscopeKernels(dimensions),
  round: contactKernels(dimensions, 'round'),
  point: contactKernels(dimensions, 'point'),
  face: contactKernels(dimensions, 'face'),
  resistance: resistanceKernels(dimensions),
  twist: rowPartKernels(dimensions, 'twist'),
  bend: dimensions === 3 ? rowPartKernels(dimensions, 'bend') : UNUSED,
  align: dimensions === 3 ? alignKernels() : UNUSED,
  distance: rowPartKernels(dimensions, 'distance'),
  slide: rowPartKernels(dimensions, 'slide'),
  pin: pinKernels(dimensions),
});

export const leaves = {
  ...bodyLeaves,
  ...resistanceLeaves,
  ...jointLeaves,
  ...hitLeaves,
  measureTwist,
  ...manifoldLeaves,
  ...renewalLeaves,
};

/** The types that the leaves' parameters name, by the file that exports them, from `src`. */
export const leafTypes = {
  'solvers/fast/memory/work.ts': ['Work'],
  'state/state.ts': ['State'],
  'solvers/fast/impacts/hit.ts': ['Hit'],
  'solvers/joint-angles.ts': ['Twist'],
  'solvers/fast/contacts/narrow-phase-context.ts': ['NarrowPhaseContext'],
  'state/pairs.ts': ['Pairs'],
  'state/contacts.ts': ['Contacts'],
  'state/joints.ts': ['Joints'],
};
