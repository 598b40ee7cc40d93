import { expect, test } from 'vitest';
import { IntList } from '../../../src/math/int-list.ts';
import { addScaled, copy, loaded, normalize, ORIGIN, Vec, vec } from '../../../src/math/vec.ts';
import { Triangles } from '../../../src/shapes/3d/triangles.ts';
import { Facet } from '../../../src/shapes/facet.ts';
import { Ray } from '../../../src/shapes/ray.ts';
import { seeded } from '../../support/fixture.ts';

/** Each triangle in turn, with no tree. */
function unsorted(surface: Triangles) {
  const all = Array.from({ length: surface.indices.length / 3 }, (_, i) => i);
  const facet = new Facet();
  return {
    query(box: Float64Array, out: IntList) {
      for (const index of all) if (surface.overlaps(index, box)) out.push(index);
    },
    castRay(ray: Ray) {
      ray.child = -1;
      return all.filter((index) => surface.loadFacet(facet, index).castRay(ray)).length > 0;
    },
  };
}

test.for([
  [1, 1],
  [3, 1e-6],
  [40, 1e6],
  [2000, 1],
])('%i triangles, %f across, are found through the tree as one by one', ([count, size]) => {
  const random = seeded(count);
  const around = (reach) => reach * (2 * random() - 1);
  const vertices = new Float64Array(9 * count);
  for (let at = 0; at < vertices.length; at++) {
    // Every third one is level, so that its box is flat.
    const reach = at % 27 < 9 && at % 3 === 1 ? 0 : size / 5;
    vertices[at] = at % 9 < 3 ? around(size) : vertices[at - 3] + around(reach);
  }
  const indices = Int32Array.from({ length: 3 * count }, (_, i) => i);
  const triangles = new Triangles(vertices, indices, 3, ORIGIN);
  const both = [triangles, unsorted(triangles)];
  let hits = 0;
  for (let trial = 0; trial < 300; trial++) {
    // At a corner or beside one, along an axis or askew, from near or from far.
    const corner = loaded(vertices, Math.floor(3 * count * random()));
    const target = addScaled(new Vec(), corner, vec(around(1), around(1), around(1)), trial % 2 ? size / 20 : 0);
    const direction = trial % 3 ? vec(around(1), around(1), around(1)) : vec(0, -1, 0);
    const [packed, plain] = both.map((surface) => {
      const [ray, near] = [new Ray(), new IntList()];
      addScaled(
        ray.origin,
        target,
        copy(ray.direction, normalize(new Vec(), direction)),
        -size * (trial % 5 ? 0.3 : 1e3),
      );
      ray.distance = Number.POSITIVE_INFINITY;
      const { x, y, z } = target;
      surface.query(Float64Array.of(x, y, z, x + size / 3, y + size / 3, z + size / 3), near);
      return { hit: surface.castRay(ray) && ray, near: near.items.slice(0, near.count).sort() };
    });
    expect(packed).toEqual(plain);
    hits += +(plain.hit !== false);
  }
  expect(hits).toBeGreaterThan(100);
});

test('a box that is swept through the tree meets every triangle that it overlaps on its way', () => {
  const random = seeded(1);
  const around = (reach) => reach * (2 * random() - 1);
  const vertices = new Float64Array(9 * 500);
  for (let at = 0; at < vertices.length; at++) vertices[at] = at % 9 < 3 ? around(1) : vertices[at - 3] + around(0.1);
  const indices = Int32Array.from({ length: 3 * 500 }, (_, i) => i);
  const surface = new Triangles(vertices, indices, 3, ORIGIN);
  for (let trial = 0; trial < 100; trial++) {
    const [ray, half] = [new Ray(), vec(0.3 * random(), 0.3 * random(), 0.3 * random())];
    copy(ray.origin, vec(around(1), around(1), around(1)));
    normalize(ray.direction, trial % 3 ? vec(around(1), around(1), around(1)) : vec(0, -1, 0));
    ray.distance = trial % 5 ? random() : 0;
    const [met, overlapped] = [new Set(), new IntList()];
    surface.sweep(ray, half, (child) => met.add(child));
    for (let k = 0; k <= 20; k++) {
      const { x, y, z } = addScaled(new Vec(), ray.origin, ray.direction, (ray.distance * k) / 20);
      unsorted(surface).query(
        Float64Array.of(x - half.x, y - half.y, z - half.z, x + half.x, y + half.y, z + half.z),
        overlapped,
      );
    }
    expect(overlapped.items.slice(0, overlapped.count).filter((child) => !met.has(child))).toHaveLength(0);
    expect(met.size).toBeLessThan(200);
  }
});
