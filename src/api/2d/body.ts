import { finite } from '../../checks/checks.ts';
import { fromAngle, loadedQuat, toAngle } from '../../math/quat.ts';
import { BodyBase } from '../bodies/body.ts';
import { assignPose } from '../bodies/body-edits.ts';
import { renderPose } from '../bodies/render-poses.ts';
import type { Planar } from './planar.ts';

/** In radians: what an angle can lose on its way to a quaternion and back. */
const ROUND_TRIP = 2e-15;

/** A 2D rigid body, as `world.add` returns it. */
export class Body extends BodyBase<Planar> {
  /** In radians, read in (−π, π]. A positive angle turns +x towards +y. */
  get angle(): number {
    const { bodies } = this.link.core.state;
    const row = this.link.liveRow;
    const [angle, given] = [toAngle(loadedQuat(bodies.rotation, row)), bodies.givenAngle[row]];
    return Math.abs(angle - given) < ROUND_TRIP && given > -Math.PI && given <= Math.PI ? given : angle;
  }
  set angle(value: number) {
    const angle = finite(value, 'body.angle');
    assignPose(this.link, undefined, fromAngle(angle));
    this.link.edit((row) => {
      this.link.core.state.bodies.givenAngle[row] = angle;
    });
  }

  /** @internal */
  protected override get turned(): object {
    return { angle: this.angle };
  }

  /** In radians, between the last two steps of `advance`; otherwise `angle`. */
  get renderAngle(): number {
    const { core, liveRow } = this.link;
    return core.blend === 1 ? this.angle : toAngle(renderPose(core, liveRow).rotation);
  }
}
