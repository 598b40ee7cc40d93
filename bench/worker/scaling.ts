import { bystanders, widePile } from '../../scenes/crowds.ts';
import { isDynamic, times } from '../../scenes/parts.ts';
import type { Dimensions } from '../../scenes/types.ts';
import type { CreateSimulation } from '../engines/engine.ts';
import { median } from '../statistics.ts';
import { bytesInUse } from './memory.ts';
import { loadScene, timeEach } from './run.ts';

/** Long enough for a poured pile to land, and for bodies at rest to fall asleep in any of the engines. */
export const SETTLING_STEPS = 150;

/** Milliseconds a step for the same 100 moving bodies, in a world of their own and beside a crowd. */
export function costOfBystanders(
  create: CreateSimulation,
  dimensions: Dimensions,
  kind: 'static' | 'sleeping',
  count: number,
): { alone: number; beside: number; awake?: number } {
  const worlds = [0, count].map((crowd) => loadScene(create, bystanders(dimensions, kind, crowd)).simulation);
  for (const world of worlds) timeEach(2 * SETTLING_STEPS, world.step);
  const turns = times(21, () => worlds.map((world) => timeEach(30, world.step)));
  const [alone, beside] = worlds.map((_, index) => median(turns.map((turn) => turn[index])));
  return { alone, beside, awake: worlds[1].awakeBodies?.() };
}

/** A settled pile. It must be the only work of its process, since WebAssembly memory never shrinks. */
export class Pile {
  /** In bytes a body. */
  readonly memory: { allotted: number; resident: number };
  readonly #step: () => void;
  readonly #bodies: number;

  constructor(create: CreateSimulation, dimensions: Dimensions, count: number) {
    const scene = widePile(dimensions, count);
    // The compilers' own memory is no body's.
    timeEach(2 * SETTLING_STEPS, loadScene(create, widePile(dimensions, 300)).simulation.step);
    const before = bytesInUse();
    this.#step = loadScene(create, scene).simulation.step;
    timeEach(SETTLING_STEPS, this.#step);
    const after = bytesInUse();
    this.#bodies = scene.bodies.filter(isDynamic).length;
    this.memory = {
      allotted: (after.allotted - before.allotted) / this.#bodies,
      resident: (after.resident - before.resident) / this.#bodies,
    };
  }

  /** Microseconds a body and step. A step that is not timed fills the caches first. */
  time(steps: number): number {
    this.#step();
    return (1000 * timeEach(steps, this.#step)) / this.#bodies;
  }
}
