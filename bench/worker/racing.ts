// The tasks that a race needs of an engine. They run in Node and in a browser alike.
import { type ScenarioName, scenarios } from '../../scenes/index.ts';
import type { CreateSimulation, LoadOptions } from '../engines/engine.ts';
import { type EngineName, engines } from '../engines/index.ts';
import { Run, warmUp } from './run.ts';

/** What `load` and `begin` have made. */
export const current = {} as { create: CreateSimulation; options: LoadOptions; loadingTime: number; run: Run };

/** Jolt's memory may not hold two worlds. */
function endRun(): void {
  current.run?.simulation.free?.();
  Reflect.deleteProperty(current, 'run');
}

export const racingTasks = {
  async load(engine: EngineName, options: LoadOptions): Promise<void> {
    const start = performance.now();
    current.create = await engines[engine].load(options);
    current.loadingTime = performance.now() - start;
    current.options = options;
  },

  warmUp(name: ScenarioName, budget: number): void {
    endRun();
    warmUp(current.create, scenarios[name], budget);
  },

  begin(name: ScenarioName): void {
    endRun();
    current.run = new Run(current.create, scenarios[name]);
    globalThis.gc?.();
  },

  ready: () => current.run.simulation.ready?.(),

  advance: (steps: number, budget: number) => current.run.advance(steps, budget),

  outcome: () => current.run.outcome(),
};

export type RacingTasks = typeof racingTasks;
