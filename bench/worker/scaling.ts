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

/** Must be the only work of its process, since WebAssembly memory never shrinks. */
export function costPerBody(
  create: CreateSimulation,
  dimensions: Dimensions,
  count: number,
): { microseconds: number; bytes: number; resident: number } {
  const scene = widePile(dimensions, count);
  // The compilers' own memory is no body's.
  timeEach(2 * SETTLING_STEPS, loadScene(create, widePile(dimensions, 300)).simulation.step);
  const before = bytesInUse();
  const { simulation } = loadScene(create, scene);
  timeEach(SETTLING_STEPS, simulation.step);
  const step = median(times(30, () => timeEach(1, simulation.step)));
  const after = bytesInUse();
  simulation.free?.();
  const bodies = scene.bodies.filter(isDynamic).length;
  return {
    microseconds: (1000 * step) / bodies,
    bytes: (after.allotted - before.allotted) / bodies,
    resident: (after.resident - before.resident) / bodies,
  };
}
