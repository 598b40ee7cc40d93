/** The assignments to a body that take more than a line. */
import { integer, isList, outOfRange } from '../../checks/checks.ts';
import type { Dimension } from '../../checks/dimension.ts';
import { isSame } from '../../checks/same.ts';
import { drawBlueprint } from '../../edits/blueprint.ts';
import { countParts, reviseBody, teleport } from '../../edits/bodies.ts';
import { rowOfShape, setCell } from '../../edits/cells.ts';
import { ignoreBody } from '../../edits/ignoring.ts';
import { matchItems } from '../../edits/match.ts';
import { disturb } from '../../edits/motion.ts';
import { fingerprint } from '../../edits/recent.ts';
import { reshapeBody } from '../../edits/reshape.ts';
import { turnOf } from '../../edits/turns.ts';
import { loadedQuat, type XYZW } from '../../math/quat.ts';
import { toVec, Vec, type XYZ } from '../../math/vec.ts';
import { cellValue, type Grid } from '../../shapes/grid.ts';
import { KINEMATIC, originOf } from '../../state/bodies.ts';
import type { BodySpec, ShapeSpec } from '../../state/specs.ts';
import type { BodyLink } from '../link.ts';

/** Keys that `null` cannot clear, because they have no value to fall back on. */
const REQUIRED: readonly (keyof BodySpec)[] = ['shape', 'type'];

/** Each that is the same as one that the body has is that very one, and so needs no building. */
function checkShapes<D extends Dimension>({ core, row }: BodyLink<D>, value: unknown): readonly ShapeSpec[] {
  const given = isList(value) ? Array.from(value) : [value];
  const { spec } = core.state.bodies;
  if (given.length === 0 && 'character' in (spec[row] ?? {}))
    outOfRange('body.shape', 'at least one shape, for a character', given);
  const old = spec[row]?.shape ?? [];
  const own = matchItems<unknown>(old, given);
  const shapes = given.map((shape, i) =>
    own[i] < 0 ? core.definitions.shape(shape, isList(value) ? `body.shape[${i}]` : 'body.shape') : old[own[i]],
  );
  if (!own.includes(-1)) return Object.freeze(shapes);
  return Object.freeze(matchItems(old, shapes, isSame, fingerprint).map((at, i) => (at < 0 ? shapes[i] : old[at])));
}

export function assignSpec<D extends Dimension>(link: BodyLink<D>, key: keyof BodySpec, value: unknown): void {
  const { core } = link;
  const cleared = value === null && !REQUIRED.includes(key);
  const checked = cleared
    ? undefined
    : key === 'shape'
      ? checkShapes(link, value)
      : core.definitions.spec[key](value, `body.${key}`);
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
      const blueprint = drawBlueprint(
        state.space,
        revised(row),
        'body',
        key === 'shape' ? state.bodies.spec[row] : undefined,
      );
      if (key === 'shape') {
        core.bodies.checkRoomForParts(blueprint.parts.length - countParts(state, row));
        reshapeBody(state, row, blueprint, (indices) => core.announcer.renumber(state.events, link.id, indices));
      } else reviseBody(state, row, blueprint);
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

/** The row of the grid that a call names, and the index of the cell. */
export function locateCell<D extends Dimension>(link: BodyLink<D>, cell: unknown, shape: unknown): [number, number] {
  const { state, conversions } = link.core;
  const specs = state.bodies.spec[link.liveRow].shape;
  const index = integer(0, Math.max(specs.length - 1, 0))(shape, 'shape');
  if (specs[index]?.type !== 'grid')
    throw new RangeError(
      `shape must be the index of a grid in body.shapes, but ${link.label} has no grid at ${index}.`,
    );
  const row = rowOfShape(state, link.row, index);
  const [grid, given] = [state.shapes.geometry[row] as Grid, toVec(conversions.vector(cell, 'cell'))];
  const [x, y, z] = (['x', 'y', 'z'] as const).map((axis, k) =>
    integer(0, grid.counts[k] - 1)(given[axis], `cell.${axis}`),
  );
  return [row, grid.indexOf(x, y, z)];
}

export function assignCell<D extends Dimension>(
  link: BodyLink<D>,
  cell: unknown,
  value: unknown,
  shape: unknown,
): void {
  locateCell(link, cell, shape);
  const [place, checked] = [link.core.conversions.vector(cell, 'cell'), cellValue(value, 'value')];
  link.edit(() => setCell(link.core.state, ...locateCell(link, place, shape), checked));
}
