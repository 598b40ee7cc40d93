/** Every leaf of vehicles, for the build. */
import { wheelFrameLeaves } from '../../collision/wheels/wheel-frame.kernel.ts';
import { wheelLeaves } from './wheels.kernel.ts';

export const leaves = { ...wheelFrameLeaves, ...wheelLeaves };

export const spatialOnly = true;

export const leafTypes = {
  'collision/wheels/wheel-cast.ts': ['WheelCast'],
  'collision/wheels/wheel-frame.ts': ['WheelFrame', 'WheelRoom', 'WheelSize'],
  'collision/wheels/ground-face.ts': ['GroundFace'],
  'edits/vehicles/footing.ts': ['Footing'],
  'edits/vehicles/mount-cache.ts': ['MountCache'],
  'edits/vehicles/suspension.ts': ['Mount'],
  'edits/vehicles/tyre.ts': ['Tyre'],
  'edits/vehicles/wheel-rows.ts': ['Chassis', 'WheelRows'],
};
