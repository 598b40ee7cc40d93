/** Random shapes of every type, and closed rooms made of each kind of wall. */
import { quat } from '../../src/3d.ts';
import { kit } from '../support/fixture.ts';

/** Half the width of a room, inside its walls. */
export const ROOM = 6;

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export function dice(dimensions, random) {
  const { v, box, ball } = kit(dimensions);
  const flat = dimensions === 2;
  const between = (low, high) => low + (high - low) * random();
  const pick = (items) => items[Math.floor(random() * items.length)];
  const maybe = (chance, make) => (random() < chance ? make() : {});
  const vector = (size) => v(between(-size, size), between(-size, size), between(-size, size));
  const inSpace = (fields) => (flat ? {} : fields);
  const turn = (most = 3) =>
    flat ? { angle: between(-most, most) } : { rotation: quat.fromAxisAngle(vector(1), between(-most, most)) };
  const spin = (most) => (flat ? between(-most, most) : vector(most));
  const ring = (count, radius) =>
    times(count, (i) => {
      const [angle, length] = [(2 * Math.PI * i) / count, radius(i)];
      return v(length * Math.cos(angle), length * Math.sin(angle));
    });

  function solid(size = between(0.2, 1)) {
    const [radius, height] = [size * between(0.15, 0.45), size];
    return pick([
      () => ball(size / 2),
      () => box(size),
      () => box(size, size * between(0.08, 1), size * between(0.2, 1)),
      () => ({ type: 'capsule', radius, height, ...maybe(0.3, () => ({ topRadius: radius / 2 })) }),
      ...(flat
        ? [
            () => ({ type: 'polygon', points: ring(pick([3, 5, 12]), () => size / 2) }),
            () => ({ type: 'polygon', points: ring(8, (i) => (i % 2 ? size / 4 : size / 2)) }),
          ]
        : [
            () => ({ type: 'cylinder', radius, height: height * pick([1, 0.2]) }),
            () => ({ type: 'cone', radius, height, ...maybe(0.3, () => ({ topRadius: radius / 2 })) }),
            () => ({ type: 'hull', points: times(pick([6, 12, 60]), () => vector(size / 2)) }),
          ]),
    ])();
  }

  function grid(size, count, isFull) {
    const cells = times(count ** dimensions, (i) =>
      Number(isFull(times(dimensions, (k) => Math.floor(i / count ** k) % count))),
    );
    const corner = (-size * count) / 2;
    const offset = v(corner, corner, corner);
    return { type: 'grid', size, columns: count, rows: count, ...inSpace({ layers: count }), cells, offset };
  }

  function terrain(width = between(2, 5)) {
    const [count, bump] = [pick([3, 6, 11]), pick([0, 0.1, 0.5])];
    const along = (i) => width * (i / (count - 1) - 0.5);
    const heights = times(count * count, () => between(0, bump));
    const cell = (i) => Math.floor(i / (count - 1)) * count + (i % (count - 1));
    return pick([
      () => grid(width / count, count, ([, row]) => row < count / 2 && random() < 0.8),
      ...(flat
        ? [
            () => ({ type: 'chain', points: times(count, (i) => v(along(i), heights[i])) }),
            () => ({ type: 'segment', from: v(-width / 2), to: v(width / 2, bump) }),
          ]
        : [
            () => ({ type: 'heightfield', heights, columns: count, rows: count, width, depth: width }),
            () => ({
              type: 'mesh',
              vertices: heights.flatMap((y, i) => [along(i % count), y, along(Math.floor(i / count))]),
              indices: times((count - 1) ** 2, cell).flatMap((i) =>
                [0, count, 1, 1, count, count + 1].map((k) => i + k),
              ),
            }),
          ]),
    ])();
  }

  function walls() {
    const sides = times(dimensions, (k) => [-1, 1].map((sign) => times(3, (i) => (i === k ? sign : 0)))).flat();
    const thickness = pick([0.1, 1]);
    const corners = times(2 ** dimensions, (i) => times(3, (k) => ((i >> k) & 1 ? ROOM : -ROOM)));
    const faces = [0, 1, 3, 2, 4, 6, 7, 5, 0, 4, 5, 1, 2, 3, 7, 6, 0, 2, 6, 4, 1, 5, 7, 3];
    const offset = (side, distance) => v(...side.map((sign) => sign * distance));
    return pick([
      () => sides.map((side) => ({ type: 'plane', normal: offset(side, -1), offset: offset(side, ROOM) })),
      () =>
        sides.map((side) => ({
          ...box(...side.map((sign) => (sign ? thickness : 2 * ROOM + 2))),
          offset: offset(side, ROOM + thickness / 2),
        })),
      () => grid(1, 2 * ROOM + 2, (cell) => cell.some((i) => i === 0 || i > 2 * ROOM)),
      () =>
        flat
          ? { type: 'chain', loop: true, points: [0, 1, 3, 2].map((i) => v(...corners[i])) }
          : {
              type: 'mesh',
              vertices: corners.flat(),
              indices: times(6, (face) => [0, 1, 2, 0, 2, 3].map((k) => faces[4 * face + k])).flat(),
            },
    ])();
  }

  return { random, between, pick, maybe, vector, inSpace, turn, spin, solid, terrain, walls };
}
