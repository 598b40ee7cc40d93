// Where time goes and where garbage comes from, by V8's sampling profilers. The engine needs no timers of its own.
import type { HeapProfiler, Profiler } from 'node:inspector';
import { Session } from 'node:inspector/promises';

/** The main functions that the fast solver's step calls, in src/solvers/fast/step.ts. */
export const STAGES = [
  'findPairs',
  'lodge',
  'updateManifolds',
  'groupIslands',
  'solveAll',
  'loadConstraints',
  'runSubsteps',
  'storeResults',
  'sweepFastBodies',
  'updateExpiredBounds',
  'findPairsAfterMotion',
  'sleepQuietIslands',
];

const SAMPLE_MICROSECONDS = 200;
const SAMPLE_BYTES = 256;

/** Amounts by function name. */
export type Tally = Record<string, number>;

function addTo(tally: Tally, name: string, amount: number): void {
  tally[name] = (Object.hasOwn(tally, name) ? tally[name] : 0) + amount;
}

/** The bundler numbers functions whose names clash. */
function nameOf({ callFrame }: Pick<Profiler.ProfileNode, 'callFrame'>): string {
  return callFrame.functionName.replace(/\$\d+$/, '') || '(anonymous)';
}

/**
 * Counts samples by the stage that they fell under, or `other`, and by the function that they fell in.
 * Only those under the function `root`, and in the collector, are counted: the rest is the profiler's own work.
 */
export function tallySamples(nodes: Profiler.ProfileNode[], root: string): { stages: Tally; functions: Tally } {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const [stages, functions]: Tally[] = [{}, {}];
  const visit = (node: Profiler.ProfileNode | undefined, above?: string): void => {
    if (!node) return;
    const name = nameOf(node);
    let stage = above;
    if (name === root || name === '(garbage collector)') stage = 'other';
    else if (above === 'other' && STAGES.includes(name)) stage = name;
    if (stage && node.hitCount) {
      addTo(stages, stage, node.hitCount);
      addTo(functions, name, node.hitCount);
    }
    for (const child of node.children ?? []) visit(byId.get(child), stage);
  };
  visit(nodes[0]);
  return { stages, functions };
}

async function withSession<Result>(use: (session: Session) => Promise<Result>): Promise<Result> {
  const session = new Session();
  session.connect();
  return use(session).finally(() => session.disconnect());
}

export function sampleTime(work: () => void): Promise<Profiler.Profile> {
  return withSession(async (session) => {
    await session.post('Profiler.enable');
    await session.post('Profiler.setSamplingInterval', { interval: SAMPLE_MICROSECONDS });
    await session.post('Profiler.start');
    work();
    return (await session.post('Profiler.stop')).profile;
  });
}

/** Bytes allocated under `work`, which must be a named function, by the function that allocated them. */
export function sampleAllocations(work: () => void): Promise<Tally> {
  return withSession(async (session) => {
    const collectedToo = { includeObjectsCollectedByMinorGC: true, includeObjectsCollectedByMajorGC: true };
    await session.post('HeapProfiler.startSampling', { samplingInterval: SAMPLE_BYTES, ...collectedToo });
    work();
    const { profile } = await session.post('HeapProfiler.stopSampling');
    const sources: Tally = {};
    const visit = (node: HeapProfiler.SamplingHeapProfileNode, underWork: boolean): void => {
      const counts = underWork || nameOf(node) === work.name;
      if (counts && node.selfSize > 0) addTo(sources, nameOf(node), node.selfSize);
      for (const child of node.children) visit(child, counts);
    };
    visit(profile.head, false);
    return sources;
  });
}
