import { expect, test } from 'vitest';
import { quat, World } from '../../../src/3d.ts';
import { coreOf } from '../../../src/api/world/world.ts';
import { Probe } from '../../../src/collision/queries/probe.ts';
import { Filter, Found } from '../../../src/collision/queries/search.ts';
import { forgetSurroundings, Surroundings } from '../../../src/collision/queries/surroundings.ts';
import { length, normalize, subtract, Vec, vec } from '../../../src/math/vec.ts';
import { capsuleGeometry } from '../../../src/shapes/capsule.ts';
import { seeded } from '../../support/fixture.ts';
import { SEEDS } from '../../support/seeds.ts';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const apart = (a, b) => length(subtract(new Vec(), a, b));

const MESHES = {
  soup: (around) => ({ type: 'mesh', vertices: times(9 * 6, () => around(2)) }),
  slivers: (around) => ({
    type: 'mesh',
    vertices: times(10, () => {
      const [tip, base] = times(2, () => times(3, () => around(2)));
      return [...tip, ...base, ...base.map((x) => x + around(1e-3))];
    }).flat(),
  }),
  hills: (around) => ({
    type: 'heightfield',
    heights: times(144, () => around(0.15)),
    columns: 12,
    rows: 12,
    width: 5,
    depth: 5,
  }),
  floor: () => ({ type: 'heightfield', heights: times(64, () => 0), columns: 8, rows: 8, width: 5, depth: 5 }),
  stairs: () => ({
    type: 'mesh',
    vertices: times(8, (i) => [-2, 2].flatMap((z) => [((i + 1) >> 1) - 2, 0.5 * (i >> 1) - 1, z])).flat(),
    indices: times(7, (i) => [0, 1, 2, 2, 1, 3].map((k) => 2 * i + k)).flat(),
  }),
};

test.for(Object.keys(MESHES))('on %s, the casts of a walk agree with the general ones', (kind) => {
  let hits = 0;
  // With the last, a capsule's side comes up to a sliver whose first estimate of the gap is far too small.
  for (const seed of [...SEEDS(6), 94]) {
    const random = seeded(seed * 7919 + 5);
    const around = (reach) => reach * (2 * random() - 1);
    const anywhere = (reach) => vec(around(reach), around(reach), around(reach));
    // In half of the worlds the capsule stands square to the mesh, and moves along its axes.
    const square = seed % 2 === 0;
    const turn = () => quat.fromAxisAngle(anywhere(1), square ? 0 : around(3));
    const world = new World();
    world.add({ type: 'static', shape: MESHES[kind](around), position: anywhere(0.2), rotation: turn() });
    const { state } = coreOf(world);
    const [probe, filter, surroundings] = [new Probe(), new Filter(), new Surroundings()];
    const capsule = capsuleGeometry(0.3, seed % 3 === 2 ? 0.6 : 1.5);
    probe.mayLeave = true;
    forgetSurroundings();
    for (let trial = 0; trial < 80; trial++) {
      const where = `seed ${seed}, trial ${trial}`;
      const way = square ? [vec(0, -1, 0), vec(1, 0, 0), vec(around(1), 0, around(1))][trial % 3] : anywhere(1);
      const direction = normalize(way, way);
      const [quick, general] = [new Found(), new Found()];
      probe.place(capsule, anywhere(1.5), turn());
      quick.distance = general.distance = 2 * random();
      surroundings.sweep(state, probe, direction, filter, quick, () => true);
      probe.sweep(state, direction, filter, general);
      expect(quick.shape, where).toBe(general.shape);
      expect(Math.abs(quick.distance - general.distance), where).toBeLessThan(1e-5);
      if (general.distance > 0) {
        expect(apart(quick.normal, general.normal), where).toBeLessThan(1e-4);
        expect(apart(quick.point, general.point), where).toBeLessThan(1e-2);
        hits += +(general.shape >= 0);
      }

      const [met, all] = [[], []];
      surroundings.meet(state, probe, filter, 0.1, (_, child) => met.push(child));
      probe.meet(state, filter, 0.1, (_, child) => all.push(child));
      expect(met.sort(), where).toEqual(all.sort());
    }
  }
  expect(hits).toBeGreaterThan(10);
});
