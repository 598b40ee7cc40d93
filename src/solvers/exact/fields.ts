import { copy, scale, type Vec } from '../../math/vec.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import type { Stage } from '../../state/fields.ts';
import { COST } from './budget.ts';
import type { Island } from './island.ts';
import type { Mover } from './mover.ts';
import type { Run } from './run.ts';

/** Sets the fields' acceleration of each body of an island. User code runs here, and may step other worlds. */
export function askFields(run: Run, { movers }: Island, time: number): void {
  const { state } = run;
  const { fields } = state;
  if (!fields) return;
  let asking = 0;
  const look = (body: number): Mover => {
    if (body !== asking && state.bodies.type[body] === DYNAMIC) run.coupled = true;
    return run.moverAt(body, time);
  };
  const stage: Stage = {
    time: state.time + time,
    center: (out: Vec, body: number) => copy(out, look(body).center),
    velocity: (out: Vec, body: number) => copy(out, look(body).velocity),
  };
  for (const mover of movers) {
    asking = mover.body;
    scale(mover.field, fields.force(mover.field, asking, stage), mover.inverseMass);
  }
  run.work += COST.field * movers.length;
}
