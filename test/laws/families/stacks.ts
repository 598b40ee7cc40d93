/** Things that stand, and things that settle. */
import { compose, rotate, times, turn, v, Y, Z } from '../algebra.ts';

const floor = (s, size) => (s.chance() ? s.ground() : s.fixed(s.box(40 * size, size, 40 * size), v(0, -size / 2)));

/** A load is set at rest on a pyramid of crates. Each crate lies on two, so all is in compression. */
export function pyramids(s) {
  const [size, rows, ratio, gap] = [s.size(), s.count(2, 6), s.ratio(), s.pick(0, 0.02, 0.1)];
  floor(s, size);
  for (let row = 0; row < rows; row++) {
    for (let i = 0; i < rows - row; i++) {
      s.body({
        shape: s.box(size),
        position: v((i - (rows - row - 1) / 2) * size * (1 + gap), (row + 0.5) * size),
        mass: 1,
      });
    }
  }
  const side = size * s.range(0.8, 2);
  s.body({ shape: s.box(side), position: v(s.within(0.1 * size), rows * size + side / 2), mass: ratio });
  return { stands: true };
}

/** A column of flat-ended shapes of any masses. Each centre is within a tenth of the narrowest width from the axis. */
export function towers(s) {
  const [size, count, ratio, order] = [s.size(), s.count(2, 10), s.ratio(), s.pick('load', 'rising', 'any')];
  const [mixed, stray] = [s.chance(), s.pick(0, 0.07 * size)];
  floor(s, size);
  let level = 0;
  for (let i = 0; i < count; i++) {
    const [width, height] = mixed ? [size * s.range(1, 1.5), size * s.range(0.2, 1.2)] : [size, size];
    const [x, y] = [width / 2, height / 2];
    const can = s.flat ? s.box(width, height) : { type: 'cylinder', radius: x, height };
    const shape = mixed
      ? s.pick(s.box(width, height), can, s.prism([v(-x, -y), v(x, -y), v(0.8 * x, y), v(-0.8 * x, y)], width))
      : s.box(size);
    const mass = { load: i === count - 1 ? ratio : 1, rising: ratio ** (i / (count - 1)), any: s.spread(1, ratio) }[
      order
    ];
    const position = v(s.within(stray), level + y, s.deep(s.within(stray)));
    s.body({ shape, position, rotation: turn(Y, s.deep(mixed ? s.within(Math.PI) : 0)), mass });
    level += height;
  }
  return { stands: true };
}

/** Storeys of loose legs under slabs, with a load between the legs. */
export function tables(s) {
  const [size, storeys, ratio] = [s.size(), s.count(1, 3), s.ratio()];
  const [leg, tall, slab] = [size * s.range(0.2, 0.4), size * s.range(0.5, 1), size * s.range(0.05, 0.2)];
  floor(s, size);
  for (let storey = 0; storey < storeys; storey++) {
    const level = storey * (tall + slab);
    for (const x of [-size, size]) {
      for (const z of s.flat ? [0] : [-size, size])
        s.body({ shape: s.box(leg, tall), position: v(x, level + tall / 2, z), mass: 1 });
    }
    s.body({ shape: s.box(2.6 * size, slab), position: v(0, level + tall + slab / 2), mass: Math.min(ratio, 4) });
  }
  const position = v(s.within(0.6 * size), storeys * (tall + slab) + size / 4, s.deep(s.within(0.6 * size)));
  s.body({ shape: s.box(size / 2), position, mass: ratio });
  return { stands: true };
}

/** A column on a slope, at any bearing, at no more than 80% of what would make it slide or tip. */
export function slopes(s) {
  const [size, count, ratio, friction] = [s.size(), s.count(1, 3), s.ratio(), s.range(0.3, 1.2)];
  const height = size * s.range(0.3, 2);
  // Were all the weight in the top body, it would still be over the base.
  const angle = Math.atan(s.range(0.3, 0.8) * Math.min(friction, size / 2 / ((count - 0.5) * height)));
  const tilt = turn(v(s.deep(s.within(1)), 0, s.flat ? 1 : s.within(1)), angle);
  s.fixed(s.box(20 * size, size, 20 * size), rotate(tilt, v(0, -size / 2)), { rotation: tilt, friction });
  times(count, (i) => {
    const shape = s.flat || s.chance() ? s.box(size, height) : { type: 'cylinder', radius: size / 2, height };
    const rotation = compose(tilt, turn(Y, s.deep(s.within(Math.PI))));
    return s.body({
      shape,
      position: rotate(tilt, v(0, (i + 0.5) * height)),
      rotation,
      mass: s.spread(1, ratio),
      friction,
    });
  });
  return { stands: true };
}

/** A ladder leans on a wall. The floor has a third more friction than would hold it if the wall had none. */
export function ladders(s) {
  const [length, lean] = [s.size(), s.range(0.15, 0.7)];
  const [thickness, rotation] = [length * s.range(0.02, 0.1), turn(Z, -lean)];
  const [sin, cos] = [Math.sin(lean), Math.cos(lean)];
  const friction = (4 / 3) * Math.tan(lean) * 0.5;
  const position = v(-(length * sin + thickness * cos) / 2, (length * cos + thickness * sin) / 2);
  s.body({ shape: s.box(thickness, length, 0.3 * length), position, rotation, mass: 1, friction });
  s.ground({ friction });
  s.fixed(s.box(length, 4 * length), v(length / 2), { friction: s.pick(0, friction) });
  return { stands: true };
}

/** Any shapes fall into a pen. Rolling and spinning are resisted, or a loose ball would never stop. */
export function piles(s) {
  const [size, count, ratio, across] = [s.size(), s.count(4, 24), s.ratio(), s.whole(2, 3)];
  const [kind, restitution] = [s.chance() ? s.lumpKind() : undefined, s.pick(0, 0, s.range(0, 0.6))];
  const surface = {
    friction: s.range(0.3, 0.9),
    restitution,
    rollingResistance: 0.05,
    ...(!s.flat && { spinResistance: 0.05 }),
  };
  s.ground();
  s.pen(0.6 * across * size);
  const layer = s.flat ? across : across * across;
  const place = (i) => ((i % across) - (across - 1) / 2) * 1.1 * size + s.within(0.04 * size);
  times(count, (i) => {
    const position = v(place(i), (0.6 + 1.1 * Math.floor(i / layer)) * size, s.deep(place(Math.floor(i / across))));
    return s.body({
      shape: s.lump(size * s.range(0.6, 1), kind),
      position,
      rotation: s.rotation(),
      mass: s.spread(1, ratio),
      ...surface,
    });
  });
  return { seconds: 20 * Math.max(1, Math.sqrt(size)), rests: true };
}

/** Cones, tapered capsules and other lumps fall on steps of tiles or voxels. */
export function rubble(s) {
  const size = s.size();
  const [columns, rows, layers] = [4, 3, s.flat ? 1 : 3];
  const levels = times(columns * layers, () => s.whole(1, rows));
  const cells = times(columns * rows * layers, (i) => {
    const [x, y, z] = [i % columns, Math.floor(i / columns) % rows, Math.floor(i / (columns * rows))];
    return +(y < levels[z * columns + x]);
  });
  s.ground();
  s.fixed(
    { type: 'grid', size, columns, rows, ...(!s.flat && { layers }), cells },
    v(-2 * size, 0, s.flat ? 0 : -1.5 * size),
  );
  for (let i = s.whole(1, 4); i > 0; i--) {
    const [radius, height] = [size * s.range(0.15, 0.3), size * s.range(0.6, 0.8)];
    const tapers = [{ type: 'capsule', radius, topRadius: radius * s.range(0.3, 0.9), height }];
    if (!s.flat) tapers.push({ type: 'cone', radius, topRadius: radius * s.pick(0, 0.5), height });
    s.body({
      shape: s.pick(...tapers, ...tapers, s.lump(size)),
      position: v(size * s.within(1.5), size * (rows + 1.1 * i), s.flat ? 0 : size * s.within(1)),
      rotation: s.rotation(),
      staticFriction: s.pick(undefined, 0.9),
    });
  }
  return { seconds: 8 * Math.sqrt(size) };
}
