// `src/math/furthest.ts`, for two points at a time and with no branch but the loop's.
@global function furthestOf(points: Float64Column, count: i32, direction: Vec, near: i32): i32 {
  const x = direction.x, y = direction.y, z = direction.z;
  const xy = f64x2(x, y), zx = f64x2(z, x), yz = f64x2(y, z);
  const start = runAt(points, 3 * near, 3);
  let most = f64x2.splat(load<f64>(start) * x + load<f64>(start, 8) * y + load<f64>(start, 16) * z);
  // Each lane has the first of the two points that were taken when it last rose, or -1.
  let best = i32x4.splat(-1);
  for (let i = 0; i < count; i += 2) {
    // Of an odd count, the last but one is taken twice.
    const first = min(i, count - 2);
    const at = runAt(points, 3 * first, 6);
    const a = f64x2.mul(v128.load(at), xy), b = f64x2.mul(v128.load(at, 16), zx), c = f64x2.mul(v128.load(at, 32), yz);
    const along = f64x2.add(f64x2.add(v128.shuffle<f64>(a, b, 0, 3), v128.shuffle<f64>(a, c, 1, 2)), v128.shuffle<f64>(b, c, 0, 3));
    best = v128.bitselect(i32x4.splat(first), best, f64x2.gt(along, most));
    most = f64x2.pmax(most, along);
  }
  const left = i32x4.extract_lane(best, 0), right = i32x4.extract_lane(best, 2);
  const leftMost = f64x2.extract_lane(most, 0), rightMost = f64x2.extract_lane(most, 1);
  const isRight = oneIf(rightMost > leftMost) | (oneIf(rightMost == leftMost) & oneIf(right < left));
  return select(right + 1, select(near, left, left < 0), isRight);
}
