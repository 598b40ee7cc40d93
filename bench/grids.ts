// Races a grid against Rapier's voxels, turn about, on hills of 128 × 32 × 128 cells. After `npm run bench`:
//   npx tsx bench/grids.ts
import Rapier from '@dimforge/rapier3d-simd-compat';
import type * as Engine from '../src/3d.ts';
import { median } from './statistics.ts';
import { figure, table } from './table.ts';

const { World }: typeof Engine = await import(new URL('../dist/3d.js', import.meta.url).href);
await Rapier.init();

const [SIDE, ROWS, ROUNDS] = [128, 32, 5];
const topAt = (x: number, z: number): number => Math.round(16 + 6 * Math.sin(x / 11) * Math.cos(z / 9));
const cellOf = (i: number): number[] => [i % SIDE, Math.floor(i / SIDE) % ROWS, Math.floor(i / (SIDE * ROWS))];
const cells = Array.from({ length: SIDE * ROWS * SIDE }, (_, i) => +(cellOf(i)[1] < topAt(cellOf(i)[0], cellOf(i)[2])));
const voxels = Int32Array.from(cells.flatMap((cell, i) => (cell ? cellOf(i) : [])));

interface Level {
  add(at: Engine.Vector, round: boolean): void;
  step(): void;
  ray(origin: Engine.Vector, direction: Engine.Vector): unknown;
  dig(cell: Engine.Vector): void;
  free(): void;
}

function kuula(): Level {
  const world = new World({ sleep: false });
  const shape = { type: 'grid', size: 1, columns: SIDE, rows: ROWS, layers: SIDE, cells } as const;
  const hills = world.add({ type: 'static', shape });
  return {
    add: (position, round) =>
      world.add({
        position,
        shape: round ? { type: 'sphere', radius: 0.4 } : { type: 'box', width: 0.8, height: 0.8, depth: 0.8 },
      }),
    step: () => world.step(),
    ray: (origin, direction) => world.castRay({ origin, direction }),
    dig: (cell) => hills.setCell(cell, 0),
    free: () => undefined,
  };
}

function rapier(): Level {
  const { ColliderDesc, RigidBodyDesc } = Rapier;
  const world = new Rapier.World({ x: 0, y: -9.81, z: 0 });
  const hills = world.createCollider(ColliderDesc.voxels(voxels, { x: 1, y: 1, z: 1 }));
  return {
    add: ({ x, y, z }, round) =>
      world.createCollider(
        round ? ColliderDesc.ball(0.4) : ColliderDesc.cuboid(0.4, 0.4, 0.4),
        world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, y, z).setCanSleep(false)),
      ),
    step: () => world.step(),
    ray: (origin, direction) => world.castRayAndGetNormal(new Rapier.Ray(origin, direction), 1000, true),
    dig: ({ x, y, z }) => hills.setVoxel(x, y, z, false),
    free: () => world.free(),
  };
}

/** In milliseconds. */
function timed(count: number, work: (i: number) => unknown): number {
  const start = performance.now();
  for (let i = 0; i < count; i++) work(i);
  return performance.now() - start;
}

function play(make: () => Level): Record<string, number> {
  const start = performance.now();
  const level = make();
  level.step();
  const building = performance.now() - start;
  const spot = (i: number, height: number): Engine.Vector => {
    const [x, z] = [2 + 3.9 * (i % 32), 2 + 3.9 * ((i >> 5) % 32)];
    return { x, y: topAt(x, z) + height, z };
  };
  const rays = timed(10_000, (i) => level.ray(spot(i, 9), { x: 0.9 * Math.cos(i), y: -0.436, z: 0.9 * Math.sin(i) }));
  timed(1024, (i) => level.add(spot(i, 3), i % 2 === 0));
  const step = timed(120, level.step) / 120;
  const digging = timed(60, (i) => {
    level.dig({ x: 2 * i, y: topAt(2 * i, i) - 1, z: i });
    level.step();
  });
  level.free();
  return { building, '10,000 rays': rays, 'a step with 1,024 bodies': step, 'the same, digging a cell': digging / 60 };
}

const rounds = Array.from({ length: ROUNDS }, () => [kuula, rapier].map(play));
const rows = Object.keys(rounds[0][0]).map((job) => {
  const [own, peer] = [0, 1].map((engine) => median(rounds.map((round) => round[engine][job])));
  return [job, figure(own), figure(peer), (own / peer).toFixed(2)];
});
console.log(table(['Job', 'Kuula, ms', 'Rapier, ms', 'Ratio'], rows));
