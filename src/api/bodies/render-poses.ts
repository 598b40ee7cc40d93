/** Poses between the last two steps of `advance`, for drawing. */
import { outOfRange, wrongType } from '../../checks/checks.ts';
import type { Dimension } from '../../checks/dimension.ts';
import { loadQuat, normalizeQuat, Quat, rotate } from '../../math/quat.ts';
import { load, subtract, Vec } from '../../math/vec.ts';
import type { Host } from '../link.ts';

/** The origin and rotation of the body last given to `renderPose`. */
const rendered = { position: new Vec(), rotation: new Quat() };
const [center, previous] = [new Vec(), new Quat()];

/** Sets `rendered` to a body's pose between the last two steps of `advance`. */
export function renderPose<D extends Dimension>(core: Host<D>, body: number): typeof rendered {
  const { bodies } = core.state;
  const { position, rotation } = rendered;
  const behind = 1 - core.blend;
  load(position, bodies.center, body);
  loadQuat(rotation, bodies.rotation, body);
  if (behind > 0) {
    load(center, bodies.previousCenter, body);
    loadQuat(previous, bodies.previousRotation, body);
    const sense =
      previous.x * rotation.x + previous.y * rotation.y + previous.z * rotation.z + previous.w * rotation.w < 0
        ? -1
        : 1;
    position.x += behind * (center.x - position.x);
    position.y += behind * (center.y - position.y);
    position.z += behind * (center.z - position.z);
    rotation.x += behind * (sense * previous.x - rotation.x);
    rotation.y += behind * (sense * previous.y - rotation.y);
    rotation.z += behind * (sense * previous.z - rotation.z);
    rotation.w += behind * (sense * previous.w - rotation.w);
    normalizeQuat(rotation, rotation);
  }
  subtract(position, position, rotate(center, load(center, bodies.localCenter, body), rotation));
  return rendered;
}

export function readTransforms<D extends Dimension>(
  core: Host<D>,
  out: Float32Array | Float64Array,
  bodies: readonly D['body'][],
): void {
  const { transformSize, writeTransform } = core.conversions;
  if (!(out instanceof Float32Array || out instanceof Float64Array))
    wrongType('out', 'a Float32Array or Float64Array', out);
  if (!Array.isArray(bodies)) wrongType('bodies', 'an array of bodies', bodies);
  const needed = transformSize * bodies.length;
  if (out.length < needed) outOfRange('out', `an array of at least ${needed}, ${transformSize} for each body`, out);
  for (let i = 0; i < bodies.length; i++) core.bodies.liveLink(bodies[i], 'Each of bodies');
  for (let i = 0; i < bodies.length; i++) {
    const { position, rotation } = renderPose(core, core.bodies.ownLink(bodies[i], 'Each of bodies').liveRow);
    writeTransform(out, transformSize * i, position, rotation);
  }
}
