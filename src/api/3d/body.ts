import { quaternion } from '../../checks/vectors.ts';
import { loadedQuat, toQuat } from '../../math/quat.ts';
import { BodyBase } from '../bodies/body.ts';
import { assignPose } from '../bodies/body-edits.ts';
import { renderPose } from '../bodies/render-poses.ts';
import type { Spatial } from './spatial.ts';
import type { Rotation } from './types.ts';

/** @internal */
export const frozenRotation = ({ x, y, z, w }: Rotation): Rotation =>
  Object.freeze({ x: x + 0, y: y + 0, z: z + 0, w: w + 0 });

/** A 3D rigid body, as `world.add` returns it. */
export class Body extends BodyBase<Spatial> {
  /** A unit quaternion, from the body's frame to the world's. Assigning turns it at once, about its origin. */
  get rotation(): Rotation {
    return frozenRotation(loadedQuat(this.link.core.state.bodies.rotation, this.link.liveRow));
  }
  set rotation(value: Rotation) {
    assignPose(this.link, undefined, toQuat(quaternion(value, 'body.rotation')));
  }

  /** Between the last two steps of `advance`; otherwise `rotation`. */
  get renderRotation(): Rotation {
    return frozenRotation(renderPose(this.link.core, this.link.liveRow).rotation);
  }
}
