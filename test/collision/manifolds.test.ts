import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { quat, vec3 } from '../../src/3d.ts';
import { conversions as planar } from '../../src/api/2d/conversions.ts';
import { conversions as spatial } from '../../src/api/3d/conversions.ts';
import { collide } from '../../src/collision/narrow-phase/collide.ts';
import { lastSimplex } from '../../src/collision/narrow-phase/gjk.ts';
import { NO_SIMPLEX } from '../../src/collision/narrow-phase/simplex.ts';
import { selectChild } from '../../src/collision/placement.ts';
import { multiply, rotate } from '../../src/math/quat.ts';
import { add, copy, loaded } from '../../src/math/vec.ts';
import { Manifold } from '../../src/shapes/manifold.ts';
import { Placed } from '../../src/shapes/placed.ts';
import { solids } from '../shapes/catalogue.ts';
import {
  gapAlong,
  lift,
  oracle,
  randomShapes,
  randomTurn,
  randomVector,
  rotationOf,
  widestGap,
} from '../shapes/oracle.ts';
import { DIMENSIONS, kit, seeded } from '../support/fixture.ts';
import { expectNear } from '../support/near.ts';

const RUNS = Number(process.env.MANIFOLD_RUNS ?? 120);
const MARGIN = 0.05;
/** Keeps a simplex's corners below 16, so that some are there and some are not. */
const FEW_CORNERS = 0b10001111_10001111_0001111_0001111;

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { space } = dimensions === 2 ? planar : spatial;
  const { v, box, turned } = kit(dimensions);

  function place(definition) {
    const [{ geometry, position, rotation }] = space.shapeTypes[definition.shape.type].build(
      definition.shape,
      'shape',
    ).parts;
    const placed = Object.assign(new Placed(), { geometry, radius: geometry.radius });
    copy(placed.half, geometry.half);
    add(placed.position, lift(definition.position), rotate(placed.position, position, rotationOf(definition)));
    multiply(placed.rotation, rotationOf(definition), rotation);
    return selectChild(placed, 0);
  }

  /** With the two definitions in the order in which the collider took them. */
  function manifoldOf(first, second, simplex = NO_SIMPLEX) {
    const [a, b] = [first, second]
      .map((definition) => ({ definition, placed: place(definition) }))
      .sort((p, q) => q.placed.geometry.kind - p.placed.geometry.kind);
    const manifold = Object.assign(new Manifold(), { margin: MARGIN });
    collide(a.placed, b.placed, manifold, space, simplex);
    const points = Array.from({ length: manifold.count }, (_, i) => ({
      at: loaded(manifold.points, i),
      gap: manifold.gaps[i],
    }));
    return { ...manifold, points, a: oracle(a.definition), b: oracle(b.definition) };
  }

  const makers = (random) => {
    const { convex, others } = randomShapes(dimensions, random);
    const facet =
      dimensions === 2 ? { type: 'chain', points: [v(-1, 0.2), v(1, -0.1)] } : { ...others.mesh(), indices: [0, 1, 2] };
    return { ...convex, facet: () => facet, ...(dimensions === 2 && { segment: others.segment }) };
  };
  const convexNames = Object.keys(randomShapes(dimensions, seeded(1)).convex);
  const pairs = Object.keys(makers(seeded(1))).flatMap((a, i) => convexNames.slice(0, i + 1).map((b) => [a, b]));

  /** Poses at random, or square to each other and on a grid, where ties and exact touches abound. */
  const pose = (random, square) =>
    square
      ? {
          position: v(...[0, 1, 2].map(() => Math.floor(4 * random()) / 4)),
          ...turned((Math.floor(4 * random()) * Math.PI) / 2),
        }
      : { position: vec3.scale(randomVector(dimensions, random), 0.9), ...randomTurn(dimensions, random) };

  /** What the search starts from. */
  const start = fc.constantFrom('nothing', 'anything', 'nearby', 'its own end');

  test.each(pairs)('a %s and a %s agree with their support functions and signed distances', (nameA, nameB) => {
    const property = fc.property(fc.noShrink(fc.noBias(fc.nat())), fc.boolean(), start, (seed, square, from) => {
      const random = seeded(seed);
      const [first, second] = [nameA, nameB].map((name) => ({
        shape: (square && solids(dimensions)[name]) || makers(random)[name](),
        ...pose(random, square),
      }));
      manifoldOf(first, from === 'nearby' ? { ...second, position: vec3.scale(lift(second.position), 0.95) } : second);
      const simplex = { nothing: NO_SIMPLEX, anything: Math.floor(2 ** 30 * random()) & FEW_CORNERS }[from];
      const { a, b, normal, separation, points } = manifoldOf(first, second, simplex ?? lastSimplex());
      // Boxes prefer a side to a slightly better edge. Deep in a curved side, the search ends before its last digits.
      const boxes = [nameA, nameB].every((name) => name === 'box' || name === 'segment');
      const slack = boxes
        ? 0.007
        : [nameA, nameB].some((name) => /cylinder|cone|taper/.test(name)) && separation < -MARGIN
          ? 0.005
          : 1e-5;

      expectNear(vec3.length(normal), 1, 1e-9);
      expectNear(separation, gapAlong(a, b, normal), 1e-8);
      expect(points.length).toBeLessThanOrEqual(2 * dimensions - 2);
      const widest = widestGap(a, b, dimensions, random);
      if (widest > 0) expect(separation).toBeGreaterThan(boxes || separation > MARGIN ? -slack : widest - slack);
      else if (nameA !== 'facet' || widest < -MARGIN) expect(separation).toBeGreaterThan(widest - slack);
      if (separation > MARGIN) expect(points).toEqual([]);
      else if (!boxes && separation < MARGIN - 0.002)
        expectNear(Math.min(...points.map(({ gap }) => gap)), separation, 0.002);
      else if (separation < -slack) expect(points.length).toBeGreaterThan(0);

      for (const { at, gap } of points) {
        expect(gap).toBeGreaterThan(separation - slack);
        if (separation < -MARGIN) continue;
        // A rounded side that slants to the normal is stood in for by its core, moved along the normal.
        const rounded = [nameA, nameB].some((name) => /capsule|taper/.test(name));
        expectNear(b.distance(at), 0, rounded && gap > separation + 0.002 ? 0.3 : 0.02);
        // The gap between boxes is along one separating axis, which need not pass through their nearest points.
        if (boxes && separation > 0) continue;
        expectNear(a.distance(vec3.addScaled(at, normal, -gap)), 0, rounded && gap > separation + 0.002 ? 0.3 : 0.02);
      }
    });
    fc.assert(property, { seed: 4, numRuns: RUNS });
  });

  test.each(convexNames)('a plane and a %s are as far apart as its lowest point is high', (name) => {
    const property = fc.property(fc.nat(), (seed) => {
      const random = seeded(seed);
      const up = vec3.normalize(randomVector(dimensions, random));
      const plane = { shape: { type: 'plane', normal: up }, position: v() };
      const { a, b, separation, points } = manifoldOf(plane, { shape: makers(random)[name](), ...pose(random, false) });
      expectNear(separation, -b.reach(vec3.negate(up)), 1e-9);
      expect(points.length > 0).toBe(separation <= MARGIN);
      for (const { at, gap } of points) expectNear(a.distance(at), gap, 1e-9);
    });
    fc.assert(property, { seed: 5, numRuns: RUNS });
  });

  const flatBottomed = Object.entries(solids(dimensions)).filter(([name]) =>
    ['box', 'polygon', 'hull', 'cylinder'].includes(name),
  );
  test.each(flatBottomed.flatMap(([name, shape]) => flatBottomed.map(([under]) => ({ name, shape, under }))))(
    'a $name that stands on a $under has a full manifold',
    ({ shape, under }) => {
      const twist = dimensions === 3 && { rotation: quat.fromAxisAngle(v(0, 1), 0.3) };
      for (const gap of [-0.001, 0, 0.001]) {
        const base = { shape: solids(dimensions, 4)[under], position: v(0, -2) };
        const { points, normal } = manifoldOf(base, { shape, position: v(0.1, 0.5 + gap), ...twist });
        expect(points).toHaveLength(2 * dimensions - 2);
        expectNear(Math.abs(normal.y), 1, 1e-9);
        for (const point of points) expectNear(point.gap, gap, 1e-6);
      }
    },
  );

  test('hulls that barely overlap are as deep from their last features as from none', () => {
    const random = seeded(4);
    const { hull, polygon } = makers(random);
    for (let trial = 0; trial < RUNS; trial++) {
      const [a, b] = [0, 1].map(() => ({ shape: (hull ?? polygon)(), ...pose(random, false) }));
      for (let round = 0; round < 8; round++) {
        const { normal, separation } = manifoldOf(a, b);
        b.position = vec3.add(lift(b.position), vec3.scale(normal, -separation - 1e-3));
      }
      const cold = manifoldOf(a, b);
      expect(manifoldOf(a, b, lastSimplex()).separation).toBeCloseTo(cold.separation, 8);
    }
  });

  test('a capsule that lies on a box or on another capsule has two points', () => {
    const lying = { shape: { type: 'capsule', radius: 0.25, height: 2 }, ...turned(Math.PI / 2) };
    for (const base of [{ shape: box(4, 0.5) }, lying]) {
      const { points } = manifoldOf({ ...base, position: v() }, { ...lying, position: v(0.3, 0.5) });
      expect(points).toHaveLength(2);
    }
  });
});
