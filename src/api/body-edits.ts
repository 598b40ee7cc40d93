/** The assignments to a body that take more than a line. */
import { drawBlueprint } from '../edits/blueprint.ts';
import { countParts, reviseBody, teleport } from '../edits/bodies.ts';
import { ignoreBody } from '../edits/ignoring.ts';
import { disturb } from '../edits/motion.ts';
import { turnOf } from '../edits/turns.ts';
import { loadedQuat, type XYZW } from '../math/quat.ts';
import { toVec, Vec, type XYZ } from '../math/vec.ts';
import { KINEMATIC, originOf } from '../state/bodies.ts';
import type { BodySpec } from '../state/specs.ts';
import type { Dimension } from './dimension.ts';
import type { BodyLink } from './link.ts';

/** Keys that `null` cannot clear, because they have no value to fall back on. */
const REQUIRED: readonly (keyof BodySpec)[] = ['shape', 'type'];

export function assignSpec<D extends Dimension>(link: BodyLink<D>, key: keyof BodySpec, value: unknown): void {
  const { core } = link;
  const cleared = value === null && !REQUIRED.includes(key);
  const checked = cleared ? undefined : core.definitions.spec[key](value, `body.${key}`);
  const revised = (row: number): BodySpec => {
    const rival = cleared ? key : key === 'mass' ? 'density' : key === 'density' ? 'mass' : key;
    const { [rival]: _, ...rest } = core.state.bodies.spec[row];
    return { shape: checked, ...rest, ...(!cleared && { [key]: checked }) } as BodySpec;
  };
  link.edit((row) => {
    const { state } = core;
    if (state.bodies.spec[row][key] === checked) return;
    if (key === 'name') state.bodies.spec[row] = revised(row);
    else {
      const blueprint = drawBlueprint(state.space, revised(row), 'body');
      if (key === 'shape') core.bodies.checkRoomForParts(blueprint.parts.length - countParts(state, row));
      reviseBody(state, row, blueprint);
    }
    link.rename(state.bodies.spec[row].name);
  });
}

export function assignPose<D extends Dimension>(link: BodyLink<D>, position?: XYZ, rotation?: XYZW): void {
  link.edit((row) => {
    const { state } = link.core;
    teleport(
      state,
      row,
      position ?? originOf(new Vec(), state.bodies, row),
      rotation ?? loadedQuat(state.bodies.rotation, row),
    );
  });
}

export function moveTo<D extends Dimension>(link: BodyLink<D>, pose: unknown): void {
  const checked = link.core.definitions.pose(pose, 'pose');
  const position = checked.position && toVec(checked.position);
  const rotation = (checked.angle ?? checked.rotation) === undefined ? undefined : turnOf(checked);
  link.edit((row) => {
    const { state } = link.core;
    const { bodies } = state;
    bodies.givenAngle[row] = checked.angle ?? bodies.givenAngle[row];
    if (bodies.type[row] !== KINEMATIC) return assignPose(link, position, rotation);
    bodies.target[row] = {
      position: position ?? bodies.target[row]?.position ?? originOf(new Vec(), bodies, row),
      rotation: rotation ?? bodies.target[row]?.rotation ?? loadedQuat(bodies.rotation, row),
    };
    disturb(state, row);
  });
}

export function ignore<D extends Dimension>(link: BodyLink<D>, other: unknown): () => void {
  const { core } = link;
  const second = core.bodies.liveLink(other, 'other');
  if (second === link) throw new RangeError(`other must be another body, but got ${link.label} itself.`);
  const call = [link, second] as const;
  const change = (stands: boolean): void => {
    if (link.removed || second.removed || core.bodies.ignoreCalls.has(call) === stands) return;
    ignoreBody(core.state, link.row, second.row, stands ? 1 : -1);
    core.bodies.noteIgnoreCall(call, stands);
  };
  link.edit(() => change(true));
  return () => core.edit(() => change(false));
}
