/** A kinematic body that was given a target for a frame of several steps goes there evenly, and not all in the first. */
import {
  conjugate,
  fromRotationVector,
  loadedQuat,
  multiply,
  normalizeQuat,
  Quat,
  toRotationVector,
} from '../math/quat.ts';
import { addScaled, scale, subtract, Vec } from '../math/vec.ts';
import { originOf, type Target } from '../state/bodies.ts';
import type { State } from '../state/state.ts';
import { disturb } from './motion.ts';

/** The steps that are left of a frame, and the targets that were given for its end, by body row. */
export interface Journeys {
  readonly steps: number;
  readonly goals: ReadonlyMap<number, Target>;
}

export function listGoals({ bodies, disturbed }: State): Map<number, Target> {
  const { items, count } = disturbed.list();
  const goals = new Map<number, Target>();
  for (const body of items.subarray(0, count)) {
    const target = bodies.target[body];
    if (target) goals.set(body, target);
  }
  return goals;
}

function partWay({ bodies }: State, body: number, goal: Target, share: number): Target {
  const [origin, rotation] = [originOf(new Vec(), bodies, body), loadedQuat(bodies.rotation, body)];
  const turn = toRotationVector(new Vec(), multiply(new Quat(), goal.rotation, conjugate(new Quat(), rotation)));
  multiply(rotation, fromRotationVector(new Quat(), scale(turn, turn, share)), rotation);
  return {
    position: addScaled(origin, origin, subtract(new Vec(), goal.position, origin), share),
    rotation: normalizeQuat(rotation, rotation),
  };
}

/** Aims each body that still has its goal at this step's share of the way. Returns what gives the goals back after the step. */
export function shareOutJourneys(state: State, { steps, goals }: Journeys): () => void {
  const { bodies } = state;
  const underWay = Array.from(goals)
    .filter(([body, goal]) => bodies.target[body] === goal)
    .map(([body, goal]) => ({ body, goal, id: bodies.id[body] }));
  for (const { body, goal } of underWay) bodies.target[body] = partWay(state, body, goal, 1 / steps);
  return () => {
    for (const { body, goal, id } of underWay) {
      // It may have overflowed and been removed.
      if (bodies.id[body] !== id) continue;
      bodies.target[body] = goal;
      disturb(state, body);
    }
  };
}
