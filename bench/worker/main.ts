// The process that holds one engine. It does what processes.ts asks, one task at a time, and is idle in between.

import { type ScenarioName, scenarios } from '../../scenes/index.ts';
import { ball, body, ground, scene, vector } from '../../scenes/parts.ts';
import { cases } from '../accuracy/index.ts';
import { measure } from '../accuracy/lab.ts';
import { type Failure, failure } from '../attempt.ts';
import { mean } from '../statistics.ts';
import { garbagePerCall } from './memory.ts';
import { sampleAllocations, sampleTime, tallySamples } from './profile.ts';
import { current, racingTasks } from './racing.ts';
import { Rollback } from './rollback.ts';
import { loadScene } from './run.ts';
import { costOfBystanders, Pile } from './scaling.ts';
import { serialShare } from './serial.ts';
import { Trial } from './trial.ts';

let rollback: Rollback | undefined;
let pile: Pile;
let trial: Trial;

const tasks = {
  ...racingTasks,

  /** Milliseconds from the import to the end of the first step, in which a ball touches the ground. */
  firstStep(): number {
    const start = performance.now();
    const { dimensions } = current.options;
    const bodies = [ground(dimensions, 10), body(ball(dimensions, 0.5), vector(dimensions, 0, 0.5))];
    loadScene(current.create, scene(dimensions, bodies)).simulation.step();
    return current.loadingTime + performance.now() - start;
  },

  garbage: (stepsPerWindow: number) => garbagePerCall(stepsPerWindow, current.run.simulation.step),

  garbageSources: (steps: number) =>
    sampleAllocations(function steadySteps() {
      for (let i = 0; i < steps; i++) current.run.simulation.step();
    }),

  async profile(steps: number) {
    let milliseconds = 0;
    const { nodes } = await sampleTime(function profiledSteps() {
      milliseconds = mean(current.run.advance(steps));
    });
    return { milliseconds, ...tallySamples(nodes, 'profiledSteps') };
  },

  bystanders: (kind: 'static' | 'sleeping', count: number) =>
    costOfBystanders(current.create, current.options.dimensions, kind, count),

  settlePile(count: number) {
    pile = new Pile(current.create, current.options.dimensions, count);
    return pile.memory;
  },

  timePile: (steps: number) => pile.time(steps),

  serialShare: (bodies: number, threads: number) => serialShare(current.options, bodies, threads),

  rollBack(times: number, reuse: boolean) {
    rollback ??= new Rollback(current.create, current.options.dimensions);
    return rollback.play(times, reuse);
  },

  beginTrial(name: ScenarioName, refinement: number) {
    trial?.free();
    trial = new Trial(current.create, scenarios[name].build(), refinement);
  },

  advanceTrial: (steps: number) => trial.advance(steps),

  trialError: () => trial.error(),

  accuracy: (index: number) => measure(cases[index], current.create, current.options.dimensions),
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
