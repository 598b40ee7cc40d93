// Plays one scene on several engines. Each has its own process, and they take turns of a few steps, so that
// whatever else slows the machine slows them all alike.
import { basicScenarios, type ScenarioName, scenarios } from '../../scenes/index.ts';
import { failure } from '../attempt.ts';
import { type EngineName, enginesFor, isPeer, usualEngines } from '../engines/index.ts';
import { EngineProcess } from '../processes.ts';
import { fastest, isComplete, type Rounds, ratio } from '../ranking.ts';
import { sum } from '../statistics.ts';
import type { Outcome } from '../worker/run.ts';
import type { Options, Racer } from './command.ts';

/** Past the time limit, an engine is cut once it has taken this many times as long as the leading peer. */
const HOPELESS = 1.5;
/** Builds of Kuula, the peer that leads, and the peer that usually wins even if it starts badly, may take this many time limits. */
const LONG_LEASH = 40;
/** Rounds after the first are for Kuula, and for the peers that came within this factor of the fastest. */
const CONTENDING = 1.2;
/** A turn is long enough that caches which went cold between turns do not count. */
const TURN_MS = 100;
/** Jolt is third among the peers elsewhere, and is then left out of a quick race. */
const JOLT_LEADS: ScenarioName[] = ['characters-3d', 'mesh-rays-3d', 'adding-3d'];
export const WARM_UP_MS = 600;
/** So many steps are timed in each fresh process, before its compilers have done their work. */
export const COLD_STEPS = 120;

export interface Entrant {
  engine: EngineName;
  rounds: Rounds;
  /** Milliseconds for each of the first steps of its process. A peer that fell behind another has none. */
  cold?: number[];
  /** At the end of the scene, if the engine got there. */
  outcome?: Outcome;
  /** Bytes a step, just after the end of the scene. Kuula only. */
  garbage?: number;
  /** Why the engine could not play the scene. */
  reason?: string;
}

export interface Race {
  scene: ScenarioName;
  steps: number;
  entrants: Entrant[];
}

interface Lane {
  entrant: Entrant;
  worker: Racer;
}

function chooseEngines(scene: ScenarioName, { engines, quick }: Options): EngineName[] {
  const chosen = enginesFor(scenarios[scene].dimensions, engines ?? usualEngines);
  if (engines || !quick) return chosen;
  const peers = chosen.filter(isPeer);
  return ['kuula', ...peers.slice(0, scene in basicScenarios ? 1 : JOLT_LEADS.includes(scene) ? 3 : 2)];
}

/** Kuula plays to the end, and so does its JavaScript back end when that stands for it. */
const isHeld = ({ engine }: Entrant, lanes: Lane[]): boolean =>
  engine === 'kuula-js' ? lanes[0].entrant.engine === engine : !isPeer(engine);

/** Gives each lane a turn. One that throws is out, and loses its times. */
async function inTurn(lanes: Lane[], turn: (lane: Lane) => Promise<void>): Promise<void> {
  for (const lane of lanes) {
    if (lane.entrant.reason) continue;
    await turn(lane).catch((error) =>
      Object.assign(lane.entrant, failure(error), { rounds: [], cold: undefined, outcome: undefined }),
    );
  }
}

function thisRound({ entrant }: Lane): number[] {
  return entrant.rounds.at(-1) ?? [];
}

/** The peers from the leader down, then Kuula. */
function runningOrder(lanes: Lane[]): Lane[] {
  const peers = lanes.filter(({ entrant }) => isPeer(entrant.engine));
  return [
    ...peers.sort((a, b) => sum(thisRound(a)) - sum(thisRound(b))),
    ...lanes.filter((lane) => !peers.includes(lane)),
  ];
}

async function playRound(lanes: Lane[], scene: ScenarioName, steps: number, limit: number): Promise<void> {
  await inTurn(lanes, async ({ entrant, worker }) => {
    await worker.call('begin', scene);
    entrant.rounds.push([]);
  });
  const favorite = lanes.find(({ entrant }) => isPeer(entrant.engine));
  for (let done = 0, turnSteps = 2; done < steps && lanes.some((lane) => thisRound(lane).length === done); ) {
    const goal = Math.min(steps, done + turnSteps);
    let leadingPeer = Infinity;
    let quickestTurn = Infinity;
    const running = lanes.filter((lane) => thisRound(lane).length === done);
    await inTurn(runningOrder(running), async (lane) => {
      const times = thisRound(lane);
      const isChasing = !isHeld(lane.entrant, lanes) && lane !== favorite && leadingPeer < Infinity;
      const allowed = isChasing ? Math.max(limit, HOPELESS * leadingPeer) : LONG_LEASH * limit;
      if (sum(times) >= allowed) return;
      const turn = await lane.worker.call('advance', goal - done, allowed - sum(times));
      times.push(...turn);
      if (times.length < goal) return;
      quickestTurn = Math.min(quickestTurn, sum(turn));
      if (isPeer(lane.entrant.engine)) leadingPeer = Math.min(leadingPeer, sum(times));
    });
    turnSteps = Math.max(1, Math.ceil(turnSteps * Math.min(4, TURN_MS / quickestTurn)));
    done = goal;
  }
}

/** Brief scenes are the noisiest, and the cheapest to play again. */
function roundsFor(milliseconds: number, quick: boolean): number {
  if (milliseconds < 150) return 5;
  if (quick) return 1;
  return milliseconds < 2000 ? 3 : 2;
}

function contenders(lanes: Lane[], steps: number): Lane[] {
  const peers = lanes.map(({ entrant }) => entrant).filter(({ engine }) => isPeer(engine));
  const best = fastest(peers, steps);
  return lanes.filter(
    ({ entrant }) => !best || !peers.includes(entrant) || ratio(entrant.rounds, best.rounds) < CONTENDING,
  );
}

/** Each engine plays its first steps without a pause, in which its compilers would work unseen, and then warms up. */
async function startCold(lanes: Lane[], scene: ScenarioName, steps: number, options: Options): Promise<void> {
  const { dimensions } = scenarios[scene];
  const leash = LONG_LEASH * 1000 * options.limit;
  let leadingPeer = leash;
  const peersFirst = lanes.toSorted((a, b) => Number(isPeer(b.entrant.engine)) - Number(isPeer(a.entrant.engine)));
  await inTurn(peersFirst, async ({ entrant, worker }) => {
    await worker.call('load', entrant.engine, { dimensions, builds: options.host.builds });
    await worker.call('begin', scene);
    const allowed = isHeld(entrant, lanes) ? leash : Math.max(WARM_UP_MS, leadingPeer);
    const times = await worker.call('advance', steps, allowed);
    if (times.length === steps) entrant.cold = times;
    if (entrant.cold && isPeer(entrant.engine)) leadingPeer = Math.min(leadingPeer, sum(times));
    await worker.call('warmUp', scene, WARM_UP_MS - sum(times));
  });
}

export async function race(scene: ScenarioName, options: Options): Promise<Race> {
  const { rays, arrivals, returns, watched, copies } = scenarios[scene];
  const steps = Math.min(options.steps, scenarios[scene].steps);
  const lanes: Lane[] = chooseEngines(scene, options).map((engine) => ({
    entrant: { engine, rounds: [] },
    worker: options.host.start(),
  }));
  const finishers = (): Lane[] => lanes.filter(({ entrant }) => isComplete(entrant.rounds, steps));
  try {
    await startCold(lanes, scene, Math.min(steps, COLD_STEPS), options);
    await playRound(lanes, scene, steps, 1000 * options.limit);
    await inTurn(finishers(), async ({ entrant, worker }) => {
      entrant.outcome = await worker.call('outcome');
    });
    const rematch = contenders(finishers(), steps);
    const rounds = options.rounds ?? roundsFor(Math.min(...rematch.map((lane) => sum(thisRound(lane)))), options.quick);
    for (let round = 1; round < rounds; round++) await playRound(rematch, scene, steps, Infinity);
    await inTurn(finishers(), async ({ entrant, worker }) => {
      const measurable = worker instanceof EngineProcess && !(rays || arrivals || returns || watched || copies);
      if (entrant.engine === 'kuula' && measurable) entrant.garbage = await worker.call('garbage', 5);
    });
  } finally {
    await Promise.all(lanes.map(({ worker }) => worker.stop()));
  }
  return { scene, steps, entrants: lanes.map(({ entrant }) => entrant) };
}
