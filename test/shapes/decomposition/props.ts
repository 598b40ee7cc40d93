/** Concave meshes whose insides are known by formula, and the ways in which modelling programs spoil them. */
import { BoxGeometry, ExtrudeGeometry, LatheGeometry, Shape, TorusGeometry, Vector2 } from 'three';
import { seeded } from '../../support/fixture.ts';

const trianglesOf = (...geometries) =>
  geometries.flatMap((geometry) => {
    const corners = Array.from((geometry.index ? geometry.toNonIndexed() : geometry).attributes.position.array);
    return Array.from({ length: corners.length / 9 }, (_, i) => corners.slice(9 * i, 9 * i + 9));
  });

export const meshOf = (triangles) => ({ vertices: triangles.flat() });

/** 10 cm tall and 8 cm across, with walls and a floor of 5 mm. It stands on y = 0. */
export function mug(segments = 32) {
  const profile = [
    [0, 0],
    [0.04, 0],
    [0.04, 0.1],
    [0.035, 0.1],
    [0.035, 0.005],
    [0, 0.005],
  ];
  const handle = new TorusGeometry(0.03, 0.005, segments / 2, segments, Math.PI).rotateZ(-Math.PI / 2);
  const cup = new LatheGeometry(
    profile.map(([x, y]) => new Vector2(x, y)),
    segments,
  );
  return trianglesOf(cup, handle.translate(0.038, 0.05, 0));
}

/** About z. Its middle line has a radius of 1, and its tube one of 0.2. */
export const ring = (segments = 48) => trianglesOf(new TorusGeometry(1, 0.2, segments / 2, segments));

/** Boxes that run into each other. The seat's top is at 0.47, and the legs stand on y = 0 at ±0.2. */
export const chair = () =>
  trianglesOf(
    new BoxGeometry(0.45, 0.04, 0.45).translate(0, 0.45, 0),
    new BoxGeometry(0.45, 0.45, 0.04).translate(0, 0.68, -0.205),
    ...[-0.2, 0.2].flatMap((x) => [-0.2, 0.2].map((z) => new BoxGeometry(0.04, 0.45, 0.04).translate(x, 0.225, z))),
  );

/** Three bars of 1 × 1 × 3 that cross at the origin. */
export const jack = () => trianglesOf(new BoxGeometry(3, 1, 1), new BoxGeometry(1, 3, 1), new BoxGeometry(1, 1, 3));

const outline = (...xy) => xy.flatMap((x, i) => (i % 2 ? [] : new Vector2(x, xy[i + 1])));

/** Along y from 0 to 5, with a bore of radius 0.9. */
export const pipe = () => trianglesOf(new LatheGeometry(outline(0.9, 0, 1, 0, 1, 5, 0.9, 5, 0.9, 0), 32));

/** Four steps of 1 × 1, and 2 wide. */
export function stairs() {
  const side = new Shape(outline(0, 0, 4, 0, 4, 4, 3, 4, 3, 3, 2, 3, 2, 2, 1, 2, 1, 1, 0, 1));
  return trianglesOf(new ExtrudeGeometry(side, { depth: 2, bevelEnabled: false }));
}

/** Of a closed mesh whose triangles all face one way, by the divergence theorem. */
export const volumeOf = (triangles) =>
  Math.abs(
    triangles.reduce(
      (sum, [a, b, c, d, e, f, g, h, i]) => sum + a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g),
      0,
    ),
  ) / 6;

const flipped = (t) => [...t.slice(0, 3), ...t.slice(6), ...t.slice(3, 6)];

/** By name, what takes a list of triangles and gives another. */
export const SPOILERS = {
  clean: (triangles) => triangles,
  'inside out': (triangles) => triangles.map(flipped),
  'inside out in places': (triangles, random = seeded(1)) => triangles.map((t) => (random() < 0.3 ? flipped(t) : t)),
  doubled: (triangles, random = seeded(2)) => triangles.flatMap((t) => (random() < 0.5 ? [t, flipped(t)] : [t])),
  open: (triangles) => triangles.filter((_, i) => i % 37 !== 5),
};
