import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Argument, InvalidArgumentError, program } from 'commander';
import {
  basicScenarios,
  frameScenarios,
  gameScenarios,
  type ScenarioName,
  scenarios,
  variedScenarios,
} from '../scenes/index.ts';
import { accuracy } from './commands/accuracy.ts';
import type { Options, Report } from './commands/command.ts';
import { garbage, stages } from './commands/profiles.ts';
import { scaling } from './commands/scaling.ts';
import { shells } from './commands/shells.ts';
import { sizes } from './commands/sizes.ts';
import { snapshot } from './commands/snapshot.ts';
import { javascript, speed } from './commands/speed.ts';
import { substeps } from './commands/substeps.ts';
import { serial, threads } from './commands/threads.ts';
import { type EngineName, usualEngines } from './engines/index.ts';
import { chromiumHost } from './pages.ts';
import { nodeHost } from './processes.ts';
import { paragraphs } from './table.ts';

async function summary(options: Options): Promise<Report> {
  const parts: Record<string, Report> = { speed: await speed(options) };
  if (!options.quick) Object.assign(parts, { sizes: await sizes(options), snapshot: await snapshot(options) });
  const data = Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, part.data]));
  return { data, text: paragraphs(...Object.values(parts).map(({ text }) => text)) };
}

const commands = {
  summary,
  speed,
  substeps,
  javascript,
  shells,
  stages,
  garbage,
  scaling,
  threads,
  serial,
  snapshot,
  sizes,
  accuracy,
};
const groups = { basic: basicScenarios, games: gameScenarios, varied: variedScenarios, around: frameScenarios };
const sceneNames = Object.keys(scenarios) as ScenarioName[];

const HELP = `
Commands:
  summary     speed, then sizes and snapshot unless --quick
  speed       time a step of each scene, beside the peers
  substeps    jointed scenes and uneven piles, with the peers given the substeps that they need to be right
  javascript  the JavaScript back end, beside the peers in JavaScript
  shells      Kuula under JavaScriptCore and SpiderMonkey, beside V8
  stages      Kuula's time in each stage of a step, from a CPU profile
  garbage     bytes allocated in a steady step, and by which functions
  scaling     the cost of static and sleeping bodies; time and memory from 5,000 to 50,000 bodies
  threads     the large scenes on one thread and on two, beside Box2D and Jolt on two; then serial unless --quick
  serial      the share of a step that threads cannot take, and the time that it predicts on 8 cores
  snapshot    save and restore a pile of 1,000 bodies, beside Rapier
  sizes       each entry minified and gzipped; the time from import to the end of the first step
  accuracy    cases with known answers, beside the peers

Engines: ${usualEngines.join(', ')}

${Object.entries(groups)
  .flatMap(([group, members]) => [
    `Scenes of the group "${group}":`,
    ...Object.entries(members).map(([name, { description }]) => `  ${name.padEnd(14)}${description}`),
  ])
  .join('\n')}

Examples:
  npm run bench -- --quick --scenes basic
  npm run bench -- speed --against ../kuula-release --scenes basic
  npm run bench -- stages --scenes pyramid,mixed-3d`;

function parseScenes(list: string): ScenarioName[] {
  const chosen = list.split(',').flatMap((word) => {
    if (Object.hasOwn(groups, word)) return Object.keys(groups[word as keyof typeof groups]);
    const matches = sceneNames.filter((name) => word && name.includes(word));
    if (matches.length === 0) throw new InvalidArgumentError(`No scene's name contains "${word}"; --help lists them.`);
    return matches;
  });
  return sceneNames.filter((name) => chosen.includes(name));
}

function parseEngines(list: string): EngineName[] {
  return list.split(',').map((word) => {
    const engine = usualEngines.find((name) => name === word);
    if (!engine) throw new InvalidArgumentError(`"${word}" is not one of ${usualEngines.join(', ')}.`);
    return engine;
  });
}

/** The folder of built entries in a checkout or an installed package. */
function parseBuild(root: string): string {
  const dist = resolve(process.env.INIT_CWD ?? '.', root, 'dist');
  if (!existsSync(resolve(dist, '3d.js')))
    throw new InvalidArgumentError(`${dist} holds no build; run npm run build there.`);
  return dist;
}

function parseSeconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('It must be a number above 0.');
  return Number(text);
}

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

program
  .name('npm run bench --')
  .description('Measures Kuula beside other physics engines. Tables go to standard output, progress to standard error.')
  .addArgument(new Argument('[command]').choices(Object.keys(commands)).default('summary'))
  .option('-s, --scenes <list>', 'groups, names or parts of names, separated by commas (default: all)', parseScenes)
  .option('-e, --engines <list>', 'engines, separated by commas', parseEngines)
  .option('-r, --rounds <count>', 'how often to play each scene (default: 2 to 5, by its length)', parseCount)
  .option('-q, --quick', 'only Kuula and the fastest few peers; one round of all but the briefest scenes')
  .option(
    '--limit <seconds>',
    'stepping time after which an engine far behind the leading peer is cut',
    parseSeconds,
    1,
  )
  .option('--steps <count>', 'play no more than this many steps of a scene', parseCount)
  .option('--dist <folder>', 'measure another build of Kuula')
  .option('--against <checkout>', 'run another build of Kuula too; peers run only if --engines names them', parseBuild)
  .option('--chromium', 'run `speed` or `threads` in Chromium instead of Node')
  .option('--json', 'print JSON instead of tables')
  .addHelpText('after', HELP)
  .parse();

const flags = program.opts<
  Partial<Options> & { limit: number; against?: string; json?: boolean; chromium?: boolean }
>();
const { quick = false, dist = fileURLToPath(new URL('../dist', import.meta.url)) } = flags;
if (flags.against) flags.engines = ['kuula', 'against', ...(flags.engines ?? [])];
const defaults = { scenes: sceneNames, chosen: 'scenes' in flags, steps: Infinity, quick };
const command = program.processedArgs[0] as keyof typeof commands;

if (flags.chromium && command !== 'speed' && command !== 'threads')
  program.error('--chromium goes with the commands speed and threads only.');
const host = await (flags.chromium ? chromiumHost : nodeHost)(resolve(dist), flags.against);
const { data, text } = await commands[command]({ ...defaults, ...flags, dist: resolve(dist), host }).finally(
  host.close,
);
const machine = `${host.name}, ${command === 'threads' ? `${cpus().length} cores` : 'one thread'} of ${cpus()[0]?.model.trim() ?? process.arch}`;
console.log(flags.json ? JSON.stringify({ machine, [command]: data }, null, 2) : paragraphs(text, `${machine}.`));
