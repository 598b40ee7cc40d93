// `src/math/overlap.ts`.
@global @inline function overlapOf(a: Float64Column, i: i32, b: Float64Column, j: i32, dimensions: i32): i32 {
  const p = runAt(a, i, 6), q = runAt(b, j, 6);
  let within = v128.and(f64x2.le(v128.load(p), v128.load(q, 24)), f64x2.le(v128.load(q), v128.load(p, 24)));
  if (dimensions == 3)
    within = v128.and(within, v128.and(f64x2.le(v128.load(p, 8), v128.load(q, 32)), f64x2.le(v128.load(q, 8), v128.load(p, 32))));
  return oneIf(i32x4.all_true(within));
}

@global @inline function encloseBoxes(boxes: Float64Column, to: i32, i: i32, j: i32): void {
  const out = runAt(boxes, to, 6), p = runAt(boxes, i, 6), q = runAt(boxes, j, 6);
  const lows = f64x2.pmin(v128.load(p), v128.load(q)), highs = f64x2.pmax(v128.load(p, 32), v128.load(q, 32));
  const a = v128.load(p, 16), b = v128.load(q, 16);
  v128.store(out, lows);
  v128.store(out, v128.shuffle<f64>(f64x2.pmin(a, b), f64x2.pmax(a, b), 0, 3), 16);
  v128.store(out, highs, 32);
}
