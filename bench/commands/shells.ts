// Kuula under the JavaScript engines of Safari and Firefox, beside V8.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import type { ScenarioName } from '../../scenes/index.ts';
import { failure } from '../attempt.ts';
import { median } from '../statistics.ts';
import { DASH, figure, paragraphs, reasons, table } from '../table.ts';
import { type Options, progress, type Report, scenesAmong } from './command.ts';
import { COLD_STEPS, WARM_UP_MS } from './race.ts';

const SCENES: ScenarioName[] = ['small-2d', 'stacks-2d', 'chains-2d', 'marbles-216', 'rocks-3d', 'level-3d'];
const SHELLS = { V8: [process.execPath], JavaScriptCore: ['jsc', '-m'], SpiderMonkey: ['gjs', '-m'] };
const ROUNDS = 3;
/** gjs has no `performance`. */
const CLOCK = 'globalThis.performance ??= { now: () => imports.gi.GLib.get_monotonic_time() / 1000 };';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

function timeIn([shell, ...flags]: string[], scene: ScenarioName, { dist, host }: Options): number[] {
  // jsc imports by paths, and the others by URLs.
  const given = JSON.stringify([scene, shell === 'jsc' ? { kuula: dist } : host.builds, COLD_STEPS, WARM_UP_MS]);
  const report = `(globalThis.print ?? console.log)(JSON.stringify(await play(...${given})));`;
  const script = here('../dist/play.js');
  writeFileSync(script, `import { play } from './shell.js';\n${CLOCK}\n${report}`);
  return JSON.parse(execFileSync(shell, [...flags, script], { encoding: 'utf8' }));
}

export async function shells(options: Options): Promise<Report> {
  await build({ input: here('../worker/shell.ts'), platform: 'neutral', output: { dir: here('../dist') } });
  const failures: Parameters<typeof reasons>[0] = [];
  const rows = scenesAmong(options, SCENES).map((scene) => {
    progress(scene);
    const rounds = Array.from({ length: options.rounds ?? (options.quick ? 1 : ROUNDS) }, () =>
      Object.entries(SHELLS).map(([engine, command]) => {
        try {
          return timeIn(command, scene, options);
        } catch (error) {
          failures.push({ engine, subject: scene, ...failure(error) });
          return [NaN, NaN];
        }
      }),
    );
    const [cold, warm] = [0, 1].map((kind) => {
      const ratios = [1, 2].map((shell) => median(rounds.map((round) => round[shell][kind] / round[0][kind])));
      return { milliseconds: median(rounds.map(([v8]) => v8[kind])), ratios };
    });
    return { scene, warm, cold };
  });
  const lines = rows.map(({ scene, warm, cold }) => [
    scene,
    ...[warm, cold].flatMap(({ milliseconds, ratios }) => [
      figure(milliseconds),
      ...ratios.map((ratio) => (ratio ? ratio.toFixed(2) : DASH)),
    ]),
  ]);
  const others = Object.keys(SHELLS).slice(1);
  const header = ['Scene', 'V8, ms a step', ...others, `First ${COLD_STEPS}: V8, ms`, ...others];
  return { data: { rows, failures }, text: paragraphs(table(header, lines), reasons(failures)) };
}
