// Races Kuula at its defaults against each peer with as many substeps as that needs to be right.
import { type ScenarioName, scenarios } from '../../scenes/index.ts';
import { failed } from '../attempt.ts';
import { type EngineName, engines, enginesFor, isPeer } from '../engines/index.ts';
import { type EngineProcess, inProcess } from '../processes.ts';
import { figure, paragraphs, reasons, table } from '../table.ts';
import { type Options, progress, type Report, scenesAmong } from './command.ts';

const SCENES: ScenarioName[] = ['chains-2d', 'chains-3d', 'ragdolls-2d', 'ragdolls-3d', 'uneven-2d', 'uneven-3d'];
const PEERS: EngineName[] = ['box2d', 'havok', 'rapier', 'jolt'];
/** Times the peer's default substeps. */
const REFINEMENTS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
/** Of a link's length or a ball's width. Where Kuula's own error is greater, a peer is allowed that. */
const TOLERANCE = 0.01;
/** In steps. The error is measured after each turn. */
const TURN = 10;
/** A peer that is still wrong when it takes this many times Kuula's time is given no more. */
const BEATEN = 2;

interface Result {
  time: number;
  error: number;
}

interface Row {
  scene: ScenarioName;
  engine: EngineName;
  refinement: number;
  /** If not, it was stopped at its first error, and the ratio is of the steps until then. */
  isRight: boolean;
  defaultError: number;
  error: number;
  ownError: number;
  ratio: number;
}

/** They take turns, until the last is wrong. Joints are judged throughout, and a pile once it has come to rest. */
async function play(
  workers: EngineProcess[],
  scene: ScenarioName,
  refinement: number,
  allowed: number,
): Promise<Result[]> {
  const { steps, build } = scenarios[scene];
  const isPile = build().joints.length === 0;
  const results = workers.map(() => ({ time: 0, error: 0 }));
  for (const [i, worker] of workers.entries()) await worker.call('beginTrial', scene, i > 0 ? refinement : 1);
  for (let done = 0; done < steps && results[workers.length - 1].error <= allowed; done += TURN) {
    for (const [i, worker] of workers.entries()) {
      results[i].time += await worker.call('advanceTrial', TURN);
      if (!isPile || done + TURN >= steps)
        results[i].error = Math.max(results[i].error, await worker.call('trialError'));
    }
  }
  return results;
}

async function search(
  kuula: EngineProcess,
  peer: EngineProcess,
  scene: ScenarioName,
  ownError: number,
): Promise<Omit<Row, 'engine'>> {
  const allowed = Math.max(TOLERANCE, ownError);
  const [{ error: defaultError }] = await play([peer], scene, 1, Infinity);
  for (let i = +(defaultError > allowed); ; i++) {
    const [own, { time, error }] = await play([kuula, peer], scene, REFINEMENTS[i], allowed);
    const [isRight, ratio] = [error <= allowed, own.time / time];
    if (isRight || ratio < 1 / BEATEN || i === REFINEMENTS.length - 1)
      return { scene, refinement: REFINEMENTS[i], isRight, defaultError, error, ownError, ratio };
  }
}

const percent = (share: number): string => `${figure(100 * share)}%`;

export async function substeps(options: Options): Promise<Report> {
  const rows: Row[] = [];
  const failures: Parameters<typeof reasons>[0] = [];
  const { builds } = options.host;
  for (const scene of scenesAmong(options, SCENES)) {
    const { dimensions } = scenarios[scene];
    const peers = enginesFor(dimensions, options.engines ?? PEERS).filter(isPeer);
    const outcome = await inProcess('kuula', dimensions, builds, async (kuula) => {
      const [{ error }] = await play([kuula], scene, 1, Infinity);
      for (const engine of options.quick && !options.engines ? peers.slice(0, 1) : peers) {
        progress(`${scene}: ${engine}`);
        const row = await inProcess(engine, dimensions, builds, (peer) => search(kuula, peer, scene, error));
        if (failed(row)) failures.push({ engine: engines[engine].title, subject: scene, ...row });
        else rows.push({ ...row, engine });
      }
      return {};
    });
    if (failed(outcome)) failures.push({ engine: 'Kuula', subject: scene, ...outcome });
  }
  const lines = rows.map((row) => [
    row.scene,
    engines[row.engine].title,
    percent(row.defaultError),
    `${row.isRight ? '' : 'over '}${row.refinement}`,
    `${row.isRight ? '' : 'over '}${percent(row.error)}`,
    percent(row.ownError),
    `${row.isRight ? '' : 'under '}${row.ratio.toFixed(2)}`,
  ]);
  const header = ['Scene', 'Peer', 'Its error', 'Times its substeps', 'Its error then', "Kuula's error", 'Ratio'];
  return { data: { rows, failures }, text: paragraphs(table(header, lines), reasons(failures)) };
}
