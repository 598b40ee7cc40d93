/** How the last step moved a body's surface. */
import { loadQuat, Quat, rotate, unrotate } from '../../math/quat.ts';
import { load, subtract, Vec, type XYZ } from '../../math/vec.ts';
import type { State } from '../../state/state.ts';

const [arm, center] = [new Vec(), new Vec()];
const turn = new Quat();

/** The displacement that brought the body's point to where it is now. */
export function lastMotionAt(out: Vec, { bodies }: State, body: number, point: XYZ): Vec {
  unrotate(arm, subtract(arm, point, load(center, bodies.center, body)), loadQuat(turn, bodies.rotation, body));
  subtract(out, point, rotate(arm, arm, loadQuat(turn, bodies.previousRotation, body)));
  return subtract(out, out, load(center, bodies.previousCenter, body));
}
