/** Steps a world, and records what the page shows of it. It runs in the page or in the worker. */
import type { Stats } from '../src/2d.ts';
import type { AnyWorld } from '../src/scene/index.ts';

export interface Sample {
  readonly time: number;
  readonly kinetic: number;
  readonly potential: number;
  /** Of the step that ended at `time`. The first sample has none. */
  readonly milliseconds: number | null;
}

export interface Report {
  readonly time: number;
  readonly solver: 'fast' | 'exact';
  readonly stats: Stats;
  /** How many bodies are not static. */
  readonly movable: number;
  /** Since the last report. */
  readonly samples: readonly Sample[];
  /** Figures of the scene's own, by their names. */
  readonly figures?: Readonly<Record<string, string>>;
}

/** In milliseconds: how long the steps of one frame may take before the simulation is let fall behind the clock. */
const FRAME_BUDGET = 25;

export const countMovable = (bodies: AnyWorld['bodies']): number =>
  bodies.filter(({ type }) => type !== 'static').length;

export class Meter {
  readonly #world: AnyWorld;
  readonly #samples: Sample[] = [];
  #counted: { readonly bodies: AnyWorld['bodies']; readonly movable: number } | undefined;

  constructor(world: AnyWorld) {
    this.#world = world;
    let start = 0;
    const sample = (milliseconds: number | null): void => {
      const [{ kinetic, potential }, joule] = [world.energy(), world.options.unitsPerMeter ** 2];
      this.#samples.push({ milliseconds, time: world.time, kinetic: kinetic / joule, potential: potential / joule });
    };
    const events: { on(name: 'beforeStep' | 'afterStep', handler: () => void): void } = world;
    events.on('beforeStep', () => {
      start = performance.now();
    });
    events.on('afterStep', () => sample(performance.now() - start));
    sample(null);
  }

  /** Goes in slices, so that steps which suddenly turn heavy do not hold up a frame for long. */
  advance(seconds: number): void {
    const deadline = performance.now() + FRAME_BUDGET;
    const { timeStep } = this.#world;
    for (let left = seconds; left > 0 && performance.now() < deadline; left -= timeStep) {
      this.#world.advance(Math.min(left, timeStep));
    }
  }

  report(): Report {
    const { time, stats, options, bodies } = this.#world;
    if (this.#counted?.bodies !== bodies) this.#counted = { bodies, movable: countMovable(bodies) };
    return { time, stats, movable: this.#counted.movable, solver: options.solver, samples: this.#samples.splice(0) };
  }
}
