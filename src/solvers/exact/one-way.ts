/** One-way shapes. What has entered by an open side passes until it is out. */
import { isSolidPair } from '../../collision/contacts/one-way.ts';
import { type Crossings, gapBetween, isPassingBeside } from '../../collision/contacts/one-way-surfaces.ts';
import { selectChild } from '../../collision/placement.ts';
import { rotate } from '../../math/quat.ts';
import { scale, Vec } from '../../math/vec.ts';
import { Placed } from '../../shapes/placed.ts';
import { ONE_WAY, SENSING } from '../../state/pairs.ts';
import type { State } from '../../state/state.ts';
import { FLUSH } from '../../state/tolerances.ts';
import type { Mover } from './mover.ts';
import { placeOn } from './placement.ts';
import type { Run } from './run.ts';

const [first, second] = [new Placed(), new Placed()];
const normal = new Vec();

/** The pairs at a moment of a run. No side is kept: what overlaps without touching has come in by an open one. */
class CrossingsAt implements Crossings {
  private readonly run: Run;
  private readonly time: number;

  constructor(run: Run, time: number) {
    this.run = run;
    this.time = time;
  }

  place(out: Placed, state: State, end: number): Placed {
    const { shape, body, child } = state.pairs;
    placeOn(out, state, shape[end], this.run.moverAt(body[end], this.time));
    return end & 1 ? out : selectChild(out, child[end >> 1]);
  }

  isPassing(state: State, pair: number): boolean {
    const { flags, touching, size } = state.pairs;
    if (touching[pair] > 0 || flags[pair] & SENSING) return false;
    const gap = gapBetween(state, this.place(first, state, 2 * pair), this.place(second, state, 2 * pair + 1), 0);
    return gap < -FLUSH * size[pair];
  }
}

/** Whether the pair that the gauge has just measured, at this time, meets on an open side. */
export function meetsOpenSide(run: Run, pair: number, a: Mover, b: Mover, time: number): boolean {
  const { state, gauge } = run;
  const { flags, touching } = state.pairs;
  if (!(flags[pair] & ONE_WAY)) return false;
  scale(normal, rotate(normal, gauge.normal, (gauge.flipped ? b : a).rotation), gauge.flipped ? -1 : 1);
  const crossings = new CrossingsAt(run, time);
  crossings.place(first, state, 2 * pair);
  crossings.place(second, state, 2 * pair + 1);
  if (!isSolidPair(state, pair, first, second, normal)) return true;
  return touching[pair] === 0 && isPassingBeside(state, pair, crossings);
}

/** Whether that pair is part way through. */
export function isPassing({ state, gauge }: Run, pair: number): boolean {
  const { flags, touching, size } = state.pairs;
  return (flags[pair] & ONE_WAY) !== 0 && touching[pair] === 0 && gauge.separation < -FLUSH * size[pair];
}
