/** Steps a world for a given time. */
import type { AnyWorld } from '../scene/index.ts';
import { Failure } from './failure.ts';

/** Of a step. A run that is whole steps but for this much gets no sliver of a step at its end. */
const ROUNDING = 1e-6;
/** Digits of the time that are free of rounding, so that three steps of 0.1 read 0.3. */
const TIME_DIGITS = 15;
const MOST_STEPS = 1e12;

export interface Step {
  /** From 1. */
  readonly number: number;
  readonly count: number;
  /** At the step's end, in seconds. */
  readonly time: number;
  /** What the step took to compute. */
  readonly milliseconds: number;
}

/** Takes each step as it is asked for. The last is shortened if need be, so that the run ends at `seconds`. */
export function* steps(world: AnyWorld, seconds: number): Generator<Step> {
  const dt = world.timeStep;
  const count = Math.max(1, Math.ceil(seconds / dt - ROUNDING));
  if (count > MOST_STEPS)
    throw new Failure(`${seconds} s in steps of ${dt} s would never end. Lower --seconds or raise --dt.`);
  for (let number = 1; number <= count; number++) {
    const left = seconds - (number - 1) * dt;
    const start = performance.now();
    world.step(left < dt * (1 - ROUNDING) ? left : dt);
    const milliseconds = performance.now() - start;
    const time = number === count ? seconds : Number((number * dt).toPrecision(TIME_DIGITS));
    yield { number, count, time, milliseconds };
  }
}
