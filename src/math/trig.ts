/** Trigonometry from + − × ÷ and `sqrt` alone. `Math.sin` and its kin differ between JavaScript engines; these do not. */

/** π/2 in two parts. The first has 33 bits, so its product with a count of quarter turns is exact (Cody and Waite). */
const QUARTER_TURN_HIGH = 1.5707963267341256;
const QUARTER_TURN_LOW = 6.077100506506192e-11;

/** The Taylor series of cos x (`first` 1) or sin x / x (`first` 2), good to the last bit for |x| ≤ π/4. */
function series(x: number, first: number): number {
  let result = 1;
  for (let n = first + 16; n >= first; n -= 2) result = 1 - (result * x * x) / (n * (n + 1));
  return result;
}

function sineAfter(quarterTurnsAhead: number, angle: number): number {
  // Beyond a million radians the reduction below is no longer exact, and a remainder keeps it in range.
  const within = Math.abs(angle) > 1e6 ? angle % (2 * Math.PI) : angle;
  const turns = Math.round(within / (Math.PI / 2));
  const x = within - turns * QUARTER_TURN_HIGH - turns * QUARTER_TURN_LOW;
  const quadrant = (turns + quarterTurnsAhead) & 3;
  const value = quadrant & 1 ? series(x, 1) : x * series(x, 2);
  return quadrant & 2 ? 0 - value : value;
}

export const sin = (angle: number): number => sineAfter(0, angle);
export const cos = (angle: number): number => sineAfter(1, angle);

/** For 0 ≤ t ≤ 1: halves the angle twice, then sums Gregory's series. */
function atan(t: number): number {
  const half = t / (1 + Math.sqrt(1 + t * t));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  let result = 0;
  for (let n = 23; n >= 1; n -= 2) result = 1 / n - result * quarter * quarter;
  return 4 * quarter * result;
}

/** The angle of (x, y), in (−π, π]. */
export function atan2(y: number, x: number): number {
  const across = Math.abs(x);
  const up = Math.abs(y);
  const acute = up > across ? Math.PI / 2 - atan(across / up) : up === 0 ? 0 : atan(up / across);
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 && angle < Math.PI ? -angle : angle;
}
