import { describe, expect, test } from 'vitest';
import { coreOf } from '../../../src/api/world/world.ts';
import { IntList } from '../../../src/math/int-list.ts';
import { addScaled, copy, loaded, normalize, ORIGIN, Vec, vec } from '../../../src/math/vec.ts';
import { Facet } from '../../../src/shapes/facet.ts';
import { Facets } from '../../../src/shapes/facets.ts';
import { Ray } from '../../../src/shapes/ray.ts';
import { kit, seeded } from '../../support/fixture.ts';

/** Each triangle in turn, with no tree. */
function unsorted(surface: Facets) {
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
  const triangles = new Facets(vertices, indices, 3, ORIGIN);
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
  const surface = new Facets(vertices, indices, 3, ORIGIN);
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

describe.each([2, 3] as const)('in %iD', (dimensions) => {
  const { World, v, box, turned } = kit(dimensions);
  const heights = Array.from({ length: 400 }, (_, i) => Math.sin(i * i));
  const shape =
    dimensions === 3
      ? { type: 'heightfield', heights, columns: 20, rows: 20, width: 19, depth: 19 }
      : { type: 'chain', points: heights.slice(0, 20).map((y, x) => v(x - 9.5, y)) };

  /** Straight down on corners and edges, and askew from near and from very far. */
  function hitsOf(world) {
    const random = seeded(4);
    return Array.from({ length: 300 }, (_, i) => {
      const [x, z] = [random(), random()].map((share) => Math.round(36 * share) / 2 - 9);
      const [dx, dz, away] = i % 3 ? [random() - 0.5, random() - 0.5, i % 2 ? 5 : 1e7] : [0, 0, 5];
      const hit = world.castRay({ origin: v(x - away * dx, away, z - away * dz), direction: v(dx, -1, dz) });
      return hit && { ...hit, body: null };
    });
  }

  test('compiled code gives a ray the same hit, and is left out while it has no copy of the mesh', () => {
    const [wasm, js] = ['wasm', 'js'].map((backend) => new World({ backend }));
    const agree = (compiled: boolean): void => {
      expect(coreOf(wasm).state.mirror.caster !== undefined).toBe(compiled);
      expect(hitsOf(wasm)).toEqual(hitsOf(js));
    };
    for (const world of [js, wasm]) {
      world.add({ type: 'static', shape });
      for (let i = 0; i < 6; i++) world.step();
    }
    agree(true);
    expect(hitsOf(wasm).filter(Boolean).length).toBeGreaterThan(250);
    for (const world of [js, wasm]) world.add({ type: 'static', shape, position: v(0, 1), ...turned(0.1) });
    agree(false);
    for (const world of [js, wasm]) world.step();
    agree(true);
    const other = new World({ backend: 'wasm' });
    other.add({ shape: box(1) });
    other.step();
    agree(false);
  });
});
