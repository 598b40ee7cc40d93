/** What defines a world, may change with every step, and is in no column of numbers. */
import { finite, fraction, integer, listOf, nonNegative, positive, record } from '../checks/checks.ts';
import { quaternion, vector3 } from '../checks/vectors.ts';
import { type IgnoredPair, ignoredPairs, resetIgnored } from '../edits/ignoring.ts';
import type { NumberArray } from '../math/int-list.ts';
import type { Target } from '../state/bodies.ts';
import type { State } from '../state/state.ts';

/** Where `advance` stands between two steps. */
export interface Pacing {
  readonly backlog: number;
  readonly blend: number;
}

interface SavedTarget extends Pick<Target, 'position' | 'rotation'> {
  readonly row: number;
}

/** Any other number of the state's own is a cache. */
export interface StepState extends Pacing, Pick<State, 'time' | 'dt' | 'nextId' | 'impacts' | 'fallbacks'> {
  readonly targets: readonly SavedTarget[];
  readonly ignored: readonly IgnoredPair[];
}

export const STEP_BLOCKS = ['clock', 'targets', 'ignored'];
const [TARGET_NUMBERS, IGNORED_NUMBERS] = [8, 3];

/** Between steps only a disturbed body has a target. */
export function targetsOf({ disturbed, bodies }: State): SavedTarget[] {
  const { items, count } = disturbed.list();
  const targets: SavedTarget[] = [];
  for (let i = 0; i < count; i++) {
    const target = bodies.target[items[i]];
    if (target) targets.push({ row: items[i], position: target.position, rotation: target.rotation });
  }
  return targets;
}

export function stepStateOf(state: State, { backlog, blend }: Pacing): StepState {
  const { time, dt, nextId, impacts, fallbacks } = state;
  return {
    time,
    dt,
    nextId,
    impacts,
    fallbacks,
    backlog,
    blend,
    targets: targetsOf(state),
    ignored: ignoredPairs(state),
  };
}

/** The state must have no targets. */
export function restoreStepState(
  state: State,
  { time, dt, nextId, impacts, fallbacks, targets, ignored }: StepState,
): void {
  state.time = time;
  state.dt = dt;
  state.nextId = nextId;
  state.impacts = impacts;
  state.fallbacks = fallbacks;
  for (const { row, ...target } of targets) state.bodies.target[row] = target;
  if (ignored.length + state.ignored.size > 0) resetIgnored(state, ignored);
}

/** The order of these numbers is part of the format. */
export function writeStepState(stepState: StepState): NumberArray[] {
  const { time, dt, nextId, impacts, fallbacks, backlog, blend, targets, ignored } = stepState;
  return [
    new Float64Array([time, dt, nextId, impacts, fallbacks, backlog, blend]),
    new Float64Array(targets.flatMap(({ row, position: p, rotation: q }) => [row, p.x, p.y, p.z, q.x, q.y, q.z, q.w])),
    new Int32Array(ignored.flat()),
  ];
}

const inGroupsOf = (size: number, numbers: NumberArray): number[][] =>
  Array.from({ length: Math.ceil(numbers.length / size) }, (_, i) => [...numbers.subarray(size * i, size * (i + 1))]);

/** It is yet to be checked. */
export function readStepState([clock, targets, ignored]: readonly NumberArray[]): unknown {
  const [time, dt, nextId, impacts, fallbacks, backlog, blend] = clock;
  const toTarget = ([row, x, y, z, ...q]: number[]): SavedTarget => ({
    row,
    position: { x, y, z },
    rotation: { x: q[0], y: q[1], z: q[2], w: q[3] },
  });
  return {
    ...{ time, dt, nextId, impacts, fallbacks, backlog, blend },
    targets: inGroupsOf(TARGET_NUMBERS, targets).map(toTarget),
    ignored: inGroupsOf(IGNORED_NUMBERS, ignored),
  };
}

const [whole, count] = [integer(0, 2 ** 31 - 1), integer(0, Number.MAX_SAFE_INTEGER)];
const stepStateCheck = record(
  {
    time: nonNegative,
    dt: positive,
    nextId: integer(1, 2 ** 31),
    impacts: count,
    fallbacks: count,
    backlog: finite,
    blend: fraction,
    targets: listOf(record({ row: whole, position: vector3, rotation: quaternion }, {})),
    ignored: listOf(listOf(whole, IGNORED_NUMBERS, IGNORED_NUMBERS)),
  },
  {},
);

/** Returns the value itself, since the check normalises rotations and so might change their last bits. */
export function checkStepState(value: unknown): StepState {
  stepStateCheck(value, 'snapshot');
  return value as StepState;
}
