/** Loose pieces that hold each other up by their weight and friction alone. */
import { add, compose, rotate, sub, times, turn, v, Y, Z } from '../algebra.ts';
import { G } from '../draft.ts';
import { percent, worst } from '../watching.ts';

const bearingOf = (s) => turn(Y, s.deep(s.pick(0, s.within(Math.PI))));

/** A half circle of stones. One stands if its thickness is over 0.11 of its radius and friction over 0.4 (Heyman, 1969). */
export function arches(s) {
  const [radius, count, bearing] = [2 * s.size(), s.count(5, 17), bearingOf(s)];
  const [thickness, friction] = [radius * s.range(0.2, 0.45), s.range(0.6, 1)];
  const at = (i, side) => rotate(turn(Z, (Math.PI * i) / count), v(radius + (side * thickness) / 2));
  times(count, (i) => {
    const middle = at(i + 0.5, 0);
    const outline = [at(i, -1), at(i, 1), at(i + 1, 1), at(i + 1, -1)].map((point) => sub(point, middle));
    const shape = s.prism(outline, 0.6 * radius);
    return s.body({ shape, position: rotate(bearing, middle), rotation: bearing, mass: 1, friction });
  });
  s.ground({ friction });
  return { stands: true };
}

/** Planks reach out over a table's edge, each by a share of what would just balance: the harmonic series. */
export function overhangs(s) {
  const [length, count, share] = [s.size(), s.count(2, 8), s.range(0.4, 0.8)];
  const thickness = length * s.range(0.05, 0.25);
  let x = -length / 2;
  s.fixed(s.box(4 * length, length, 4 * length), v(-2 * length, length / 2));
  for (let i = 0; i < count; i++) {
    x += (share * length) / (2 * (count - i));
    s.body({ shape: s.box(length, thickness, length / 2), position: v(x, length + (i + 0.5) * thickness), mass: 1 });
  }
  return { stands: true };
}

/** Bricks in a running bond, one brick thick, with a load on the top course. */
export function walls(s) {
  const [length, columns, courses, ratio] = [s.size(), s.whole(2, 5), s.count(2, 8), s.ratio()];
  const [height, joint, bearing] = [length * s.range(0.25, 0.5), s.pick(0, 0.02 * length), bearingOf(s)];
  const lay = (x, y, shape, mass) => s.body({ shape, position: rotate(bearing, v(x, y)), rotation: bearing, mass });
  for (let course = 0; course < courses; course++) {
    const bricks = columns + 1 - (course % 2);
    const half = course % 2 ? 1 : 0;
    const y = (course + 0.5) * height;
    for (let i = 0; i < bricks; i++)
      lay((i - (bricks - 1) / 2) * (length + joint), y, s.box(length, height, 0.6 * length), 1);
    for (const side of half ? [-1, 1] : [])
      lay((side * (bricks + 0.5) * (length + joint)) / 2, y, s.box((length - joint) / 2, height, 0.6 * length), 0.5);
  }
  lay(s.within(length / 2), courses * height + length / 4, s.box(length, length / 2, 0.6 * length), ratio);
  s.ground();
  return { stands: true };
}

/** Layers of three blocks, laid crosswise, from which the middle one or both the outer ones may be gone. */
export function cribs(s) {
  const [length, layers, bearing] = [s.size(), s.count(3, 12), bearingOf(s)];
  const [width, height] = [0.32 * length, 0.2 * length];
  for (let layer = 0; layer < layers; layer++) {
    const rotation = compose(bearing, turn(Y, s.deep(((layer % 2) * Math.PI) / 2)));
    const y = (layer + 0.5) * height;
    const across = s.flat && layer % 2;
    for (const i of across ? [0] : s.pick([-1, 0, 1], [-1, 0, 1], [-1, 1], [0])) {
      const shape = s.box(across ? length : width, height, length);
      s.body({ shape, position: rotate(rotation, v((i * length) / 3, y)), rotation, mass: across ? 3 : 1 });
    }
  }
  s.ground();
  return { stands: true };
}

/** A house of cards. Each pair leans at under 20°, for which friction of 0.2 would do under no load, and 0.4 under any. */
export function cards(s) {
  const [length, storeys, lean] = [s.size(), s.count(1, 3), s.range(0.2, 0.34)];
  const [thickness, friction] = [length * s.spread(0.005, 0.04), s.range(0.6, 1)];
  const [sin, cos] = [Math.sin(lean), Math.cos(lean)];
  const [spread, height] = [length * sin + thickness * cos, length * cos + thickness * sin];
  const pitch = 2.1 * spread;
  const card = (shape, position, angle) => s.body({ shape, position, rotation: turn(Z, angle), mass: 1, friction });
  for (let storey = 0; storey < storeys; storey++) {
    const [tents, level] = [storeys - storey, storey * (height + thickness)];
    for (let i = 0; i < tents; i++) {
      for (const side of [-1, 1]) {
        const position = v((i - (tents - 1) / 2) * pitch + (side * spread) / 2, level + height / 2);
        card(s.box(thickness, length, 0.7 * length), position, side * lean);
      }
    }
    if (tents > 1) card(s.box(tents * pitch, thickness, 0.7 * length), v(0, level + height + thickness / 2), 0);
  }
  s.ground({ friction });
  return { stands: true };
}

/** A pyramid or column of crates is dropped whole, or has a crate dropped on it. With no restitution, none rebounds. */
export function slams(s) {
  const [size, rows, ratio, whole] = [s.size(), s.count(2, 6), s.ratio(), s.chance()];
  const [height, wide, gap] = [Math.max(0.3, size * s.range(0.5, 6)), s.chance(0.7), s.pick(0, 0.02, 0.1)];
  for (let row = 0; row < rows; row++) {
    const count = wide ? rows - row : 1;
    const y = (row + 0.5) * size + (whole ? height : 0);
    times(count, (i) =>
      s.body({ shape: s.box(size), position: v((i - (count - 1) / 2) * size * (1 + gap), y), mass: 1 }),
    );
  }
  s.body({ shape: s.box(size), position: v(0, (rows + 0.5) * size + height), mass: whole ? 1 : ratio });
  const crates = [...s.bodies.keys()];
  s.ground();
  const speed = Math.sqrt(2 * G * height);
  const rises = (run) => (i, b) => run.frames[i][b].velocity.y / speed;
  const bounce = (run) => worst(run, crates, 0.05, rises(run), (share, b) => `crate ${b} rises at ${percent(share)}`);
  return { seconds: speed / G + 1, expects: { bounce } };
}

/** A pyramid of balls whose lowest layer is penned in, so that it needs no friction. */
export function cannonballs(s) {
  const [radius, rows, ratio, friction] = [s.size() / 2, s.count(2, s.flat ? 7 : 4), s.ratio(), s.pick(0, s.random())];
  const rise = radius * Math.sqrt(s.flat ? 3 : 2);
  for (let row = 0; row < rows; row++) {
    const side = rows - row;
    const at = (i) => (2 * i + 1 - side) * radius;
    times(s.flat ? side : side * side, (i) => {
      const position = add(v(at(i % side), radius + row * rise), v(0, 0, s.deep(at(Math.floor(i / side)))));
      return s.body({ shape: s.ball(radius), position, mass: side === 1 ? ratio : 1, friction });
    });
  }
  s.ground({ friction });
  s.pen(rows * radius, { friction });
  return { stands: true };
}
