/** Things in water. */
import { times, v } from '../algebra.ts';

/** Lumps and bars, lighter and heavier than water, fall into a pool. */
export function flotsam(s) {
  const [size, count] = [s.size(), s.count(1, 6)];
  const depth = 4 * size;
  s.fixed(s.box(40 * size, depth, 40 * size), v(0, -depth / 2), { sensor: true, fluid: { density: 1000 } });
  s.ground({}, -depth);
  times(count, (i) =>
    s.body({
      shape: s.chance() ? s.lump(size) : s.bar(size, size * s.range(0.1, 0.4), s.pick('box', 'capsule', 'taper')),
      position: v(size * s.within(1), size * (1 + 1.2 * i), s.deep(size * s.within(1))),
      rotation: s.rotation(),
      density: s.spread(20, 4000),
    }),
  );
  return { seconds: 6, stores: true };
}
