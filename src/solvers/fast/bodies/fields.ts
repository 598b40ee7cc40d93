/** Asks the fields for their forces at the start of a substep. */
import { addScaled, isZero, load, subtract, Vec } from '../../../math/vec.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { type Fields, present, type Stage } from '../../../state/fields.ts';
import type { State } from '../../../state/state.ts';
import { DIRECT } from '../islands/effort.ts';
import { laneAt, solverBodyAt } from '../memory/slots.ts';
import type { Workspace } from '../memory/workspace.ts';
import type { StepContext } from '../step-context.ts';

const gained = new Vec();

/** An island's effort follows the forces of the last step. A body that has just been set down has had none, and would sink. */
export function foreseeFields(state: State, { members }: Workspace, fields: Fields): void {
  const { type, planned, colours, fieldForce } = state.bodies;
  const { items, count } = members.bodies.list();
  const [force, stage] = [new Vec(), present(state)];
  for (let i = 0; i < count; i++) {
    const body = items[i];
    const isFresh = type[body] === DYNAMIC && planned[body] === 0 && colours[body] !== 0;
    if (isFresh && isZero(load(force, fieldForce, body))) fields.force(force, body, stage);
  }
}

/**
 * Takes a body's velocity on to the middle of the substep, at its mean acceleration in this step so far, or else in the last.
 * A force that only turns it, as a magnet's does, would otherwise lag behind its heading and speed it up.
 */
function lookAhead(velocity: Vec, { bodies, dt }: State, { substeps, substepsDone }: StepContext, body: number): Vec {
  if (substepsDone === 0)
    return addScaled(velocity, velocity, load(gained, bodies.lastAcceleration, body), (0.5 * dt) / substeps);
  return addScaled(
    velocity,
    velocity,
    subtract(gained, velocity, load(gained, bodies.velocity, body)),
    0.5 / substepsDone,
  );
}

export function applyFields(state: State, workspace: Workspace, fields: Fields): void {
  const { bodies, awakeBodies } = state;
  const { leaves } = state.space;
  const { floats, stepContext, work, direct } = workspace;
  const { slotOf, awakeBodies: members } = work;
  const [force, unused] = [new Vec(), new Vec()];
  const read = (center: Vec, velocity: Vec, body: number): void => {
    if (awakeBodies.has(body) && bodies.effort[body] === DIRECT) direct.read(center, velocity, body);
    else if (awakeBodies.has(body))
      leaves.readSolverBody(center, velocity, floats, solverBodyAt(workspace, slotOf[body]), bodies, body);
    else {
      load(center, bodies.center, body);
      load(velocity, bodies.velocity, body);
    }
  };
  const stage: Stage = {
    time: state.time + stepContext.elapsed,
    center(out, body) {
      read(out, unused, body);
      return out;
    },
    velocity(out, body) {
      read(unused, out, body);
      return awakeBodies.has(body) && bodies.type[body] === DYNAMIC ? lookAhead(out, state, stepContext, body) : out;
    },
  };
  direct.applyFields(state, fields, stage);
  for (let i = 1; i <= members[0]; i++) {
    const body = members[i];
    const slot = slotOf[body];
    if (slot === 0 || bodies.type[body] !== DYNAMIC) continue;
    leaves.loadFieldForce(work, floats, laneAt(workspace, slot), bodies, body, fields.force(force, body, stage));
  }
}
