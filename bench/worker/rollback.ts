import { widePile } from '../../scenes/crowds.ts';
import type { Dimensions } from '../../scenes/types.ts';
import { type CreateSimulation, type Simulation, unsupported } from '../engines/engine.ts';
import { loadScene, timeEach } from './run.ts';
import { SETTLING_STEPS } from './scaling.ts';

/** How many snapshots are kept, and how many steps each rollback goes back. */
const [KEPT, DEPTH] = [8, 3];

/** The milliseconds of each call, and the size of a snapshot. */
export interface RollbackTimes {
  snapshots: number[];
  restores: number[];
  bytes: number;
}

/** A pile of about 1,000 bodies, run as a networked game would: saved before each step, and often rolled back. */
export class Rollback {
  readonly #simulation: Simulation;
  /** The latest first. */
  readonly #kept: Uint8Array[] = [];

  constructor(create: CreateSimulation, dimensions: Dimensions) {
    this.#simulation = loadScene(create, widePile(dimensions, 1000)).simulation;
    timeEach(SETTLING_STEPS, this.#simulation.step);
  }

  /** Each rollback leaves the world one step further on than the last did. With `reuse`, old buffers are offered for new snapshots. */
  play(rollbacks: number, reuse: boolean): RollbackTimes {
    const { step, snapshot = unsupported('snapshots'), restore = unsupported('snapshots') } = this.#simulation;
    const kept = this.#kept;
    const [snapshots, restores]: number[][] = [[], []];
    while (restores.length < rollbacks) {
      for (let i = 0; i <= DEPTH; i++) {
        const [oldest] = kept.splice(KEPT - 1);
        snapshots.push(timeEach(1, () => kept.unshift(snapshot(reuse ? oldest?.buffer : undefined))));
        step();
      }
      restores.push(timeEach(1, () => restore(kept[DEPTH - 1])));
    }
    return { snapshots, restores, bytes: kept[0].length };
  }
}
