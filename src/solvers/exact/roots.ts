/** Finds the moment at which something happens. */

export const NEVER = Number.POSITIVE_INFINITY;
/** Halvings that reach the last bit of a time. */
export const FULL_PRECISION = 52;

/** When gap + rate·t + curve·t²/2 first falls through zero, for a gap that is not negative. */
export function firstRoot(gap: number, rate: number, curve: number): number {
  const discriminant = rate * rate - 2 * curve * gap;
  if (rate < 0) return discriminant < 0 ? NEVER : (2 * gap) / (Math.sqrt(discriminant) - rate);
  return curve < 0 ? (rate + Math.sqrt(discriminant)) / -curve : NEVER;
}

/** The earliest time at which something has happened that has not at `from` but has by `to`, by halving. */
export function firstMoment(from: number, to: number, halvings: number, happened: (time: number) => boolean): number {
  let [before, after] = [from, to];
  for (let i = 0; i < halvings; i++) {
    const middle = (before + after) / 2;
    if (happened(middle)) after = middle;
    else before = middle;
  }
  return after;
}

/**
 * A time at which a smooth value has just fallen through zero, by no more than `tolerance`. It is negative at `to`, and
 * not at `from`. The method is false position, with a halving in every third round to keep it sure.
 */
export function justPastZero(from: number, to: number, tolerance: number, valueAt: (time: number) => number): number {
  let [before, after, above, below] = [from, to, Math.max(valueAt(from), 0), valueAt(to)];
  for (let round = 1; round < 2 * FULL_PRECISION && below < -tolerance; round++) {
    const time = before + (after - before) * (round % 3 === 0 ? 1 / 2 : (above + tolerance / 2) / (above - below));
    const value = valueAt(time);
    if (value < 0) [after, below] = [time, value];
    else [before, above] = [time, value];
  }
  return after;
}
