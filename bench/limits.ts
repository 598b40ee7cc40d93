// Shows that memory stays flat under churn, and that time and memory grow in proportion to a world's size:
//   node --expose-gc --import tsx bench/limits.ts [worlds] [bodies] [rollbacks] [growth] [2d] [exact]
import type { World } from '../src/3d.ts';
import { bytesInUse } from './worker/memory.ts';

const chosen = process.argv.slice(2);
const planar = chosen.includes('2d');
const solver = chosen.includes('exact') ? 'exact' : 'fast';
const engine = await import(planar ? '../src/2d.ts' : '../src/3d.ts');

const MEGABYTE = 2 ** 20;

if (!globalThis.gc) throw new Error('Run node with --expose-gc.');

/** Milliseconds of processor time, which other programs disturb less than the clock's. */
function timed(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const bestOfThree = (work: () => unknown): number => Math.min(timed(work), timed(work), timed(work));

const empty = (): World => new engine.World({ solver, sleep: false });

function grounded(): World {
  const world = empty();
  world.add({ type: 'static', shape: { type: 'plane', normal: { x: 0, y: 1, z: 0 } } });
  return world;
}

/** Balls stand in columns of two. */
function addBall(world: World, index: number): void {
  const position = { x: 2 * ((index >> 1) % 300), y: 0.5 + (index & 1), z: 2 * Math.floor(index / 600) };
  if (planar) Object.assign(position, { x: 2 * (index >> 1), z: 0 });
  world.add({ shape: { type: (planar ? 'circle' : 'sphere') as 'sphere', radius: 0.5 }, position });
}

function churn(title: string, rounds: number, round: () => void): void {
  const quarters = [1, 2, 3, 4].map(() => {
    for (let i = 0; i < rounds / 4; i++) round();
    return (bytesInUse().allotted / MEGABYTE).toFixed(1);
  });
  console.log(`${title}: ${quarters.join(', ')} MB in use after each quarter`);
}

function worlds(): void {
  churn('100,000 worlds', 100_000, () => {
    const world = grounded();
    addBall(world, 0);
    world.step();
  });
}

function bodies(): void {
  const world = grounded();
  world.on('contactEnd', () => {});
  world.snapshot();
  churn('1,000,000 bodies in one world', 10_000, () => {
    for (let i = 0; i < 100; i++) addBall(world, i);
    world.step();
    for (const body of world.bodies.slice(1)) world.remove(body);
  });
}

/** Each goes back over a body that came and one that went. */
function rollbacks(): void {
  const world = grounded();
  for (let i = 0; i < 4; i++) addBall(world, i);
  churn('20,000 rollbacks', 20_000, () => {
    const bytes = world.snapshot();
    addBall(world, 4);
    world.remove(world.bodies[1]);
    world.step();
    world.restore(bytes);
    world.step();
  });
}

/** Of a world that took `add` milliseconds to fill, when `before` bytes were in use. */
function costOf(world: World, add: number, before: number): Record<string, number> {
  const first = timed(() => world.step());
  // Lets the compiler finish.
  for (let i = 0; i < 10; i++) world.step();
  const step = bestOfThree(() => world.step());
  const megabytes = (bytesInUse().allotted - before) / MEGABYTE;
  const rollback = bestOfThree(() => world.restore(world.snapshot()));
  return { 'add, ms': add, 'first step, ms': first, 'step, ms': step, 'rollback, ms': rollback, MB: megabytes };
}

function costOfBodies(count: number): Record<string, number> {
  const [before, world] = [bytesInUse().allotted, grounded()];
  const add = timed(() => Array.from({ length: count }, (_, i) => addBall(world, i)));
  return costOf(world, add, before);
}

function costOfTriangles(count: number): Record<string, number> {
  const side = Math.round(Math.sqrt(count / 2)) + 1;
  const heights = Float32Array.from({ length: side * side }, (_, i) => 0.1 * Math.sin(i));
  const [before, world] = [bytesInUse().allotted, empty()];
  const shape = { type: 'heightfield', heights, columns: side, rows: side, width: side, depth: side } as const;
  const add = timed(() => world.add({ type: 'static', shape }));
  for (let i = 0; i < 100; i++) addBall(world, i);
  return costOf(world, add, before);
}

function growth(): void {
  const rounded = (costs: Record<string, number>): object =>
    Object.fromEntries(Object.entries(costs).map(([name, cost]) => [name, Number(cost.toPrecision(2))]));
  // Once for the compiler.
  costOfBodies(5000);
  if (!planar) costOfTriangles(20_000);
  console.table({
    '20,000 bodies': rounded(costOfBodies(20_000)),
    '200,000 bodies': rounded(costOfBodies(200_000)),
    ...(!planar && {
      '100,000 triangles': rounded(costOfTriangles(100_000)),
      '1,000,000 triangles': rounded(costOfTriangles(1_000_000)),
    }),
  });
}

const measures = Object.entries({ worlds, bodies, rollbacks, growth });
const named = measures.filter(([name]) => chosen.includes(name));
for (const [, measure] of named.length > 0 ? named : measures) measure();
