// The process that holds one engine. It does what processes.ts asks, one task at a time, and is idle in between.
import { type ScenarioName, scenarios } from '../../scenes/index.ts';
import { ball, body, ground, scene, vector } from '../../scenes/parts.ts';
import type { Dimensions } from '../../scenes/types.ts';
import { cases } from '../accuracy/index.ts';
import { measure } from '../accuracy/lab.ts';
import { type Failure, failure } from '../attempt.ts';
import type { CreateSimulation, LoadOptions } from '../engines/engine.ts';
import { type EngineName, engines } from '../engines/index.ts';
import { mean } from '../statistics.ts';
import { collectGarbage, garbagePerCall } from './memory.ts';
import { sampleAllocations, sampleTime, tallySamples } from './profile.ts';
import { Rollback } from './rollback.ts';
import { loadScene, Run, warmUp } from './run.ts';
import { costOfBystanders, costPerBody } from './scaling.ts';

const WARM_UP_MS = 600;

let create: CreateSimulation;
let dimensions: Dimensions;
let loadingTime: number;
let run: Run;
let rollback: Rollback | undefined;

const tasks = {
  async load(engine: EngineName, options: LoadOptions): Promise<void> {
    const start = performance.now();
    create = await engines[engine].load(options);
    loadingTime = performance.now() - start;
    dimensions = options.dimensions;
  },

  /** Milliseconds from the import to the end of the first step, in which a ball touches the ground. */
  firstStep(): number {
    const start = performance.now();
    const bodies = [ground(dimensions, 10), body(ball(dimensions, 0.5), vector(dimensions, 0, 0.5))];
    loadScene(create, scene(dimensions, bodies)).simulation.step();
    return loadingTime + performance.now() - start;
  },

  warmUp: (name: ScenarioName) => warmUp(create, scenarios[name], WARM_UP_MS),

  begin(name: ScenarioName): void {
    run?.simulation.free?.();
    run = new Run(create, scenarios[name]);
    collectGarbage();
  },

  advance: (steps: number, budget: number) => run.advance(steps, budget),

  outcome: () => run.outcome(),

  garbage: (stepsPerWindow: number) => garbagePerCall(stepsPerWindow, run.simulation.step),

  garbageSources: (steps: number) =>
    sampleAllocations(function steadySteps() {
      for (let i = 0; i < steps; i++) run.simulation.step();
    }),

  async profile(steps: number) {
    let milliseconds = 0;
    const { nodes } = await sampleTime(function profiledSteps() {
      milliseconds = mean(run.advance(steps));
    });
    return { milliseconds, ...tallySamples(nodes, 'profiledSteps') };
  },

  bystanders: (kind: 'static' | 'sleeping', count: number) => costOfBystanders(create, dimensions, kind, count),

  perBody: (count: number) => costPerBody(create, dimensions, count),

  rollBack(times: number, reuse: boolean) {
    rollback ??= new Rollback(create, dimensions);
    return rollback.play(times, reuse);
  },

  accuracy: (index: number) => measure(cases[index], create, dimensions),
};

export type Tasks = typeof tasks;
export type Reply = { result: unknown } | Failure;

process.on('message', async ({ task, parameters }: { task: keyof Tasks; parameters: unknown[] }) => {
  try {
    process.send?.({ result: await Reflect.apply(tasks[task], undefined, parameters) });
  } catch (error) {
    console.error(error);
    process.send?.(failure(error));
  }
});
process.on('disconnect', () => process.exit());
