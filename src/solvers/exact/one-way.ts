/** One-way shapes. What has entered by an open side passes until it is out. */
import { isSolidAlong } from '../../collision/contacts/one-way.ts';
import { rotate } from '../../math/quat.ts';
import { Vec } from '../../math/vec.ts';
import { Placed } from '../../shapes/placed.ts';
import { ONE_WAY } from '../../state/pairs.ts';
import type { Mover } from './mover.ts';
import { placeOn } from './placement.ts';
import type { Run } from './run.ts';
import { HEALED_OVERLAP } from './tolerances.ts';

const placed = new Placed();
const normal = new Vec();

/** Whether the pair that the gauge has just measured meets on an open side. */
export function meetsOpenSide({ state, gauge }: Run, pair: number, a: Mover, b: Mover): boolean {
  const { shapes, pairs } = state;
  if (!(pairs.flags[pair] & ONE_WAY)) return false;
  rotate(normal, gauge.normal, (gauge.flipped ? b : a).rotation);
  const solid = (shape: number, mover: Mover, sense: number): boolean =>
    isSolidAlong(shapes.surface[shape], placeOn(placed, state, shape, mover), normal, gauge.flipped ? -sense : sense);
  return !solid(pairs.shape[2 * pair], a, 1) || !solid(pairs.shape[2 * pair + 1], b, -1);
}

/** Whether that pair is part way through. */
export function isPassing({ state, gauge }: Run, pair: number): boolean {
  const { flags, touching, size } = state.pairs;
  return (flags[pair] & ONE_WAY) !== 0 && touching[pair] === 0 && gauge.separation < -HEALED_OVERLAP * size[pair];
}
