import { frameScenarios, gameScenarios, type ScenarioName, scenarios } from '../../scenes/index.ts';
import { type EngineName, engineNames, engines, isPeer } from '../engines/index.ts';
import { fastest, isComplete, meanStep, ratio } from '../ranking.ts';
import { geometricMean, mean, median, spike, sum } from '../statistics.ts';
import { DASH, figure, paragraphs, reasons, table } from '../table.ts';
import type { Outcome } from '../worker/run.ts';
import { DIMENSIONS, type Options, progress, type Report, scenesAmong } from './command.ts';
import { COLD_STEPS, type Entrant, type Race, race } from './race.ts';

interface EngineResult extends Omit<Entrant, 'rounds' | 'cold'> {
  /** The mean of the first steps of a fresh process. */
  coldMilliseconds?: number;
  /** The median over the rounds of the mean step. For a run that was cut, an estimate. */
  milliseconds?: number;
  /** How many steps a run that was cut had made. */
  cutAfter?: number;
}

interface SceneResult {
  scene: Race['scene'];
  steps: number;
  fastestPeer?: EngineName;
  /** Kuula's time over the fastest peer's. */
  ratio?: number;
  /** Kuula's time over the other build's. */
  againstRatio?: number;
  /** The JavaScript back end's time over that of the JavaScript peer that comes closest to it. */
  jsRatio?: number;
  /** One of the two was cut, so the ratio is of a scene's first steps alone. */
  jsRatioIsPartial?: boolean;
  /** Over the first steps of a fresh process: the fastest peer, Kuula's time over that, and over its own when warm. */
  fastestColdPeer?: EngineName;
  coldRatio?: number;
  coldOverWarm?: number;
  spike?: number;
  engines: EngineResult[];
}

function summarize({ scene, steps, entrants }: Race): SceneResult {
  const ran = entrants.filter(({ reason }) => !reason);
  const [kuula, kuulaJs, against] = ['kuula', 'kuula-js', 'against'].map((name) =>
    ran.find(({ engine }) => engine === name),
  );
  const peers = ran.filter(({ engine }) => isPeer(engine));
  const best = fastest(peers, steps);
  const yardstick = best ?? fastest(ran, steps);
  const jsPeers = peers.filter(({ engine }) => engines[engine].language === 'js');
  const [jsRival] = kuulaJs
    ? jsPeers.sort((a, b) => ratio(kuulaJs.rounds, b.rounds) - ratio(kuulaJs.rounds, a.rounds))
    : [];
  // The rounds repeat the same steps, so a step's median leaves out what the system did meanwhile.
  const typical = kuula?.rounds[0].map((_, step) => median(kuula.rounds.flatMap((round) => round[step] ?? [])));
  const [bestCold] = peers.filter(({ cold }) => cold).sort((a, b) => sum(a.cold ?? []) - sum(b.cold ?? []));
  return {
    scene,
    steps,
    fastestPeer: best?.engine,
    ratio: kuula && best && ratio(kuula.rounds, best.rounds),
    againstRatio: kuula && against && ratio(kuula.rounds, against.rounds),
    jsRatio: kuulaJs && jsRival && ratio(kuulaJs.rounds, jsRival.rounds),
    jsRatioIsPartial: kuulaJs && jsRival && ![kuulaJs, jsRival].every(({ rounds }) => isComplete(rounds, steps)),
    fastestColdPeer: bestCold?.engine,
    coldRatio: kuula?.cold && bestCold?.cold && ratio([kuula.cold], [bestCold.cold]),
    coldOverWarm: kuula?.cold && typical && ratio([kuula.cold], [typical]),
    spike: typical && spike(typical),
    engines: entrants.map(({ rounds, cold, ...rest }) => {
      const entrant = { ...rest, coldMilliseconds: cold && mean(cold) };
      if (entrant.reason) return entrant;
      if (isComplete(rounds, steps)) return { ...entrant, milliseconds: meanStep(rounds) };
      const milliseconds = yardstick && ratio(rounds, yardstick.rounds) * meanStep(yardstick.rounds);
      return { ...entrant, milliseconds, cutAfter: rounds[0].length };
    }),
  };
}

function resultOf(row: SceneResult, name: EngineName | undefined): EngineResult | undefined {
  return row.engines.find(({ engine }) => engine === name);
}

function timeCell(result: EngineResult | undefined): string {
  return figure(result?.milliseconds) + (result?.cutAfter ? '*' : '');
}

const ratioCell = (value: number | undefined): string => value?.toFixed(2) ?? DASH;

function outcomeCell(outcome: Outcome | undefined): string {
  if (!outcome) return DASH;
  if ('hits' in outcome) return `${outcome.hits} hits, ${outcome.distance.toFixed(2)}`;
  return `${outcome.height.toFixed(3)}, ${outcome.speed.toFixed(3)}`;
}

function heightGap(row: SceneResult): string {
  const [own, peer] = [resultOf(row, 'kuula')?.outcome, resultOf(row, row.fastestPeer)?.outcome];
  if (!own || !peer || 'hits' in own || 'hits' in peer) return DASH;
  const percent = (100 * (own.height - peer.height)) / Math.abs(peer.height);
  return `${percent > 0 ? '+' : ''}${percent.toFixed(2)}%`;
}

/** What follows the engines' times. A column that would hold only dashes is left out. */
const COLUMNS: Record<string, (row: SceneResult) => string> = {
  Ratio: (row) => ratioCell(row.ratio),
  'Cold ratio': (row) => ratioCell(row.coldRatio),
  Against: (row) => ratioCell(row.againstRatio),
  'JS ratio': (row) => ratioCell(row.jsRatio) + (row.jsRatioIsPartial ? '*' : ''),
  Spike: (row) => ratioCell(row.spike),
  Garbage: (row) => resultOf(row, 'kuula')?.garbage?.toFixed(0) ?? DASH,
};

function tables(title: string, rows: SceneResult[]): string {
  if (rows.length === 0) return '';
  const names = engineNames.filter((name) => rows.some((row) => resultOf(row, name)));
  const titles = names.map((name) => engines[name].title);
  const columns = Object.entries(COLUMNS).filter(([, cell]) => rows.some((row) => cell(row) !== DASH));
  const times = rows.map((row) => [
    row.scene,
    ...names.map((name) => timeCell(resultOf(row, name))),
    ...columns.map(([, cell]) => cell(row)),
  ]);
  const outcomes = rows.map((row) => [
    row.scene,
    ...names.map((name) => outcomeCell(resultOf(row, name)?.outcome)),
    heightGap(row),
  ]);
  const coldTimes = rows.map((row) => [
    row.scene,
    ...names.map((name) => figure(resultOf(row, name)?.coldMilliseconds)),
    ratioCell(row.coldOverWarm),
  ]);
  return paragraphs(
    table([`${title}, ms a step`, ...titles, ...columns.map(([heading]) => heading)], times),
    table([`First ${COLD_STEPS} steps, ms a step`, ...titles, 'Cold over warm'], coldTimes),
    table(['Final height, speed', ...titles, 'Height gap'], outcomes),
  );
}

const LEGEND = `Ratio: Kuula over the fastest peer. Against: Kuula over the other build. JS ratio: Kuula JS over the fastest peer written in JavaScript.
Cold ratio: Kuula over the fastest peer in the first ${COLD_STEPS} steps of a fresh process, where a peer is stopped once it is behind another.
Cold over warm: Kuula's time for those steps over its time for the same steps later.
Spike: Kuula's worst step over its busiest 20 steps' mean, each step at its median over the rounds. Garbage: bytes that Kuula allocates in a step.
Height gap: Kuula against the fastest peer. Ray scenes give the hits and their mean distance.
\`*\` Cut short: estimated from its ratio to the fastest peer over the steps that both ran.
A JS ratio so marked is of a scene's first steps, in which V8 is still compiling. Raise --limit for the whole scene.`;

interface Average {
  of: string;
  scenes: number;
  geometricMean: number;
  worst: number;
  worstScene: SceneResult['scene'];
}

/** Nothing if no scene has the ratio. */
function average(of: string, rows: SceneResult[], pick: (row: SceneResult) => number | undefined): Average[] {
  const measured = rows.filter((row) => pick(row) !== undefined);
  if (measured.length === 0) return [];
  const ratios = measured.flatMap((row) => pick(row) ?? []);
  const worst = Math.max(...ratios);
  const worstScene = measured[ratios.indexOf(worst)].scene;
  return [{ of, scenes: ratios.length, geometricMean: geometricMean(ratios), worst, worstScene }];
}

function averageCells(each: Average): string[] {
  return [each.of, `${each.scenes}`, ratioCell(each.geometricMean), `${ratioCell(each.worst)} (${each.worstScene})`];
}

export async function speed(options: Options): Promise<Report> {
  const rows: SceneResult[] = [];
  for (const scene of options.scenes) {
    const row = summarize(await race(scene, options));
    progress(`${scene}: ${row.engines.map((result) => `${result.engine} ${timeCell(result)}`).join(', ')}`);
    rows.push(row);
  }
  const within = (group: object): SceneResult[] => rows.filter(({ scene }) => scene in group);
  const steps = rows.filter(({ scene }) => !(scene in frameScenarios));
  const averages = [
    ...average('Kuula over the fastest peer', steps, (row) => row.ratio),
    ...average('The same, on the game scenes', within(gameScenarios), (row) => row.ratio),
    ...average(`The same, in the first ${COLD_STEPS} steps`, steps, (row) => row.coldRatio),
    ...average('The same, around the step', within(frameScenarios), (row) => row.ratio),
    ...average('Kuula JS over the fastest peer in JavaScript', steps, (row) => row.jsRatio),
    ...average('Kuula over the other build', rows, (row) => row.againstRatio),
  ];
  const failures = rows.flatMap(({ scene, engines: results }) =>
    results.flatMap(({ engine, reason }) => (reason ? { engine: engines[engine].title, subject: scene, reason } : [])),
  );
  return {
    data: { averages, scenes: rows },
    text: paragraphs(
      ...DIMENSIONS.map((d) =>
        tables(
          `${d}D`,
          rows.filter(({ scene }) => scenarios[scene].dimensions === d),
        ),
      ),
      LEGEND,
      reasons(failures),
      averages.length > 0 ? table(['Ratio', 'Scenes', 'Geometric mean', 'Worst'], averages.map(averageCells)) : '',
    ),
  };
}

/** One of each kind, small enough for the engines in JavaScript. */
const BRIEF: ScenarioName[] = ['small-2d', 'stacks-2d', 'chains-2d', 'marbles-216', 'level-3d', 'chains-3d'];

/** The JavaScript back end beside the peers that are written in JavaScript. */
export const javascript = (options: Options): Promise<Report> =>
  speed({
    ...options,
    engines: options.quick
      ? ['kuula-js', 'matter', 'crashcat']
      : engineNames.filter((name) => engines[name].language === 'js'),
    scenes: scenesAmong(options, BRIEF),
  });
