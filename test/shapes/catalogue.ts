/** One of every shape, for the tests that take each in turn. */
import { kit } from '../support/fixture.ts';

export const xy = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

export const cubeCorners = (half) =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((i) => ({ x: i & 1 ? half : -half, y: i & 2 ? half : -half, z: i & 4 ? half : -half }));

/** A mesh of square cells about the origin, `cells` to a side. */
export function grid(cells, cell, heightAt = () => 0) {
  const [vertices, indices] = [[], []];
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const [x, z] = [(column - cells / 2) * cell, (row - cells / 2) * cell];
      const [here, next] = [row * (cells + 1) + column, (row + 1) * (cells + 1) + column];
      vertices.push(x, heightAt(x, z), z);
      if (row < cells && column < cells) indices.push(here, next, here + 1, here + 1, next, next + 1);
    }
  }
  return { type: 'mesh', vertices, indices };
}

/** Shapes that can move. Each reaches from y = −0.5 to 0.5, times `scale`, and can stand as it is. */
export function solids(dimensions, scale = 1) {
  const { ball, box } = kit(dimensions);
  const scaled = (...pairs) => xy(...pairs.map(([x, y]) => [scale * x, scale * y]));
  const shared = {
    ball: ball(scale / 2),
    box: box(scale),
    capsule: { type: 'capsule', radius: 0.3 * scale, height: scale },
  };
  if (dimensions === 3) {
    const points = cubeCorners(scale / 2).map(({ x, y, z }) => (y > 0 ? { x: 0.7 * x, y, z: 0.6 * z } : { x, y, z }));
    return {
      ...shared,
      cylinder: { type: 'cylinder', radius: scale / 2, height: scale },
      hull: { type: 'hull', points },
    };
  }
  return {
    ...shared,
    polygon: { type: 'polygon', points: scaled([-0.5, -0.5], [0.5, -0.5], [0.6, 0], [0.3, 0.5], [-0.3, 0.5]) },
    arch: {
      type: 'polygon',
      points: scaled([-0.5, -0.5], [-0.2, -0.5], [0, 0.1], [0.2, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]),
    },
  };
}

/** Like `solids`, but narrower at the top. */
export const tapers = (dimensions, scale = 1) => ({
  taper: { type: 'capsule', radius: 0.35 * scale, topRadius: 0.2 * scale, height: scale },
  ...(dimensions === 3 && {
    cone: { type: 'cone', radius: scale / 2, height: scale },
    bucket: { type: 'cone', radius: scale / 2, topRadius: 0.3 * scale, height: scale },
  }),
});

/** A grid that is solid throughout, with its top at y = 0 and its middle under the origin. */
export function slab(dimensions, size, across, deep = 2) {
  const corner = kit(dimensions).v((-across * size) / 2, -deep * size, (-across * size) / 2);
  const cells = new Array(deep * across ** (dimensions - 1)).fill(1);
  return {
    type: 'grid',
    size,
    columns: across,
    rows: deep,
    ...(dimensions === 3 && { layers: across }),
    cells,
    offset: corner,
  };
}

/** Shapes that cannot move. Each is level at y = 0, out to 20 on every side. */
export function grounds(dimensions) {
  const { v } = kit(dimensions);
  const plane = { type: 'plane', normal: v(0, 1) };
  if (dimensions === 3) {
    const heightfield = {
      type: 'heightfield',
      heights: new Float32Array(41 * 41),
      columns: 41,
      rows: 41,
      width: 40,
      depth: 40,
    };
    return { plane, mesh: grid(64, 0.625), heightfield };
  }
  return {
    plane,
    segment: { type: 'segment', from: v(-20), to: v(20) },
    chain: { type: 'chain', points: Array.from({ length: 101 }, (_, i) => v(0.4 * i - 20)) },
  };
}
