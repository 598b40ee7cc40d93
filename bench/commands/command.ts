import type { ScenarioName } from '../../scenes/index.ts';
import type { Dimensions } from '../../scenes/types.ts';
import type { Builds } from '../engines/engine.ts';
import type { EngineName } from '../engines/index.ts';
import type { RacingTasks } from '../worker/racing.ts';

export const DIMENSIONS: Dimensions[] = [2, 3];

export interface Options {
  scenes: ScenarioName[];
  /** Whether the user chose them. */
  chosen: boolean;
  /** Without it, each command picks its own. */
  engines?: EngineName[];
  /** Without it, a scene is played the more often the briefer it is. */
  rounds?: number;
  /** Seconds of stepping after which a slow engine may be cut. */
  limit: number;
  /** The most steps of a scene to play. */
  steps: number;
  quick: boolean;
  dist: string;
  /** Where races are run. */
  host: Host;
}

/** An engine in a process or page of its own. */
export interface Racer {
  call<Name extends keyof RacingTasks>(
    task: Name,
    ...parameters: Parameters<RacingTasks[Name]>
  ): Promise<Awaited<ReturnType<RacingTasks[Name]>>>;
  stop(): Promise<void>;
}

export interface Host {
  name: string;
  builds: Builds;
  start(): Racer;
  close(): Promise<void>;
}

/** The same findings for `--json` and for people. */
export interface Report {
  data: object;
  text: string;
}

/** For a command that has scenes of its own. */
export const scenesAmong = ({ scenes, chosen }: Options, usual: ScenarioName[]): ScenarioName[] =>
  chosen ? scenes : usual;

export function progress(message: string): void {
  console.error(message);
}
