// Plays a scene in any JavaScript engine's shell.
import { type ScenarioName, scenarios } from '../../scenes/index.ts';
import type { Builds } from '../engines/engine.ts';
import { load } from '../engines/kuula.ts';
import { mean } from '../statistics.ts';
import { Run, warmUp } from './run.ts';

/** Milliseconds a step: of the first steps of the process, and of the whole scene once warm. */
export async function play(
  name: ScenarioName,
  builds: Builds,
  coldSteps: number,
  warmUpTime: number,
): Promise<number[]> {
  const scenario = scenarios[name];
  const create = await load({ dimensions: scenario.dimensions, builds }, 'kuula', 'wasm');
  const cold = mean(new Run(create, scenario).advance(coldSteps));
  warmUp(create, scenario, warmUpTime);
  return [cold, mean(new Run(create, scenario).advance(scenario.steps))];
}
