// Where a step's time goes, and what it allocates.
import { frameScenarios, type ScenarioName, scenarios } from '../../scenes/index.ts';
import type { EngineProcess } from '../processes.ts';
import { sum } from '../statistics.ts';
import { DASH, figure } from '../table.ts';
import { STAGES } from '../worker/profile.ts';
import type { Options, Report } from './command.ts';
import { WARM_UP_MS } from './race.ts';
import { largest, type Subject, survey } from './survey.ts';

function warmedUp<Result>(
  name: ScenarioName,
  options: Options,
  measure: (worker: EngineProcess, steps: number) => Promise<Result>,
): Subject<Result> {
  return {
    name,
    dimensions: scenarios[name].dimensions,
    async measure(worker) {
      await worker.call('warmUp', name, WARM_UP_MS);
      await worker.call('begin', name);
      return measure(worker, Math.min(options.steps, scenarios[name].steps));
    },
  };
}

export function stages(options: Options): Promise<Report> {
  const names = [...STAGES, 'other'];
  return survey(options, {
    title: 'ms a step',
    engines: ['kuula'],
    subjects: options.scenes.map((name) => warmedUp(name, options, (worker, steps) => worker.call('profile', steps))),
    columns: ['Total', ...names, 'Busiest functions'],
    cells({ result: { milliseconds, stages: samples, functions } }) {
      const perSample = milliseconds / sum(Object.values(samples));
      const times = names.map((name) => (name in samples ? figure(samples[name] * perSample) : DASH));
      return [figure(milliseconds), ...times, largest(functions, 5)];
    },
  });
}

export function garbage(options: Options): Promise<Report> {
  const steady = options.scenes.filter(
    (name) => !(scenarios[name].rays || scenarios[name].arrivals || name in frameScenarios),
  );
  return survey(options, {
    title: 'Garbage',
    engines: ['kuula'],
    subjects: steady.map((name) =>
      warmedUp(name, options, async (worker, steps) => {
        await worker.call('advance', steps, Infinity);
        const bytes = await worker.call('garbage', 20);
        return { bytes, sources: bytes > 0 ? await worker.call('garbageSources', 50) : {} };
      }),
    ),
    columns: ['Bytes a step', 'Allocated by'],
    cells: ({ result }) => [result.bytes.toFixed(0), largest(result.sources, 4)],
  });
}
