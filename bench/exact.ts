/**
 * The exact solver's figures, on the built engine: `npm run build && npx tsx bench/exact.ts [drop] [box] [gas]`.
 * Each scene is first run to warm the compiler, and then measured.
 */
import type * as Engine from '../src/3d.ts';

const { World }: typeof Engine = await import(new URL('../dist/3d.js', import.meta.url).href);

const RADIUS = 0.01;
const AXES = [
  { x: 1, y: 0, z: 0 },
  { x: 0, y: 1, z: 0 },
  { x: 0, y: 0, z: 1 },
];

/** Numbers in [−1, 1). */
function noise(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 31 - 1;
  };
}

interface Surface {
  readonly friction: number;
  readonly restitution: number;
}

/** Two planes that face each other across the origin. */
function addWalls(world: Engine.World, { x, y, z }: Engine.Vector, half: number, surface: Surface): void {
  for (const sign of [-1, 1]) {
    const position = { x: -sign * half * x, y: -sign * half * y, z: -sign * half * z };
    const normal = { x: sign * x, y: sign * y, z: sign * z };
    world.add({ type: 'static', shape: { type: 'plane', normal }, position, ...surface });
  }
}

/** A jittered cube of marbles, 0.2 m above a floor. */
function marbleDrop(side: number, boxed: boolean, seed: number): Engine.World {
  const world = new World({ solver: 'exact', gravity: { x: 0, y: -9.80605, z: 0 }, timeStep: 1 / 30 });
  const surface = { friction: 0.3, restitution: 0.8 };
  const spacing = 2.2 * RADIUS;
  const random = noise(seed);
  const place = (index: number): number => index * spacing + 0.05 * RADIUS * random();
  world.add({ type: 'static', shape: { type: 'plane', normal: AXES[1] }, ...surface });
  for (const axis of boxed ? [AXES[0], AXES[2]] : []) addWalls(world, axis, 0.75 * side * spacing, surface);
  for (let i = 0; i < side ** 3; i++) {
    const x = place((i % side) - (side - 1) / 2);
    const y = RADIUS + 0.2 + place(Math.floor(i / side ** 2));
    const z = place((Math.floor(i / side) % side) - (side - 1) / 2);
    world.add({ shape: { type: 'sphere', radius: RADIUS }, position: { x, y, z }, mass: 0.01, ...surface });
  }
  return world;
}

/** Smooth elastic spheres that fill a tenth of a box, at about 1 m/s. */
function gas(count: number): Engine.World {
  const world = new World({ solver: 'exact', gravity: { x: 0, y: 0, z: 0 }, timeStep: 1 / 60, strict: true });
  const surface = { friction: 0, restitution: 1 };
  const width = RADIUS * Math.cbrt((count * (4 / 3) * Math.PI) / 0.1);
  const side = Math.ceil(Math.cbrt(count));
  const random = noise(1);
  const place = (index: number): number => (((Math.floor(index) % side) + 0.5) / side - 0.5) * width;
  for (const axis of AXES) addWalls(world, axis, width / 2, surface);
  for (let i = 0; i < count; i++) {
    const position = { x: place(i), y: place(i / side), z: place(i / side ** 2) };
    const velocity = { x: random(), y: random(), z: random() };
    world.add({ shape: { type: 'sphere', radius: RADIUS }, position, velocity, mass: 0.01, ...surface });
  }
  return world;
}

/** In milliseconds, over all threads. Unlike the clock's time, it leaves out what other programs take. */
function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Steps until `seconds` have been simulated, or all sleeps. */
function play(world: Engine.World, seconds: number): { times: number[]; total: number; exact: number } {
  const times: number[] = [];
  let exact = 0;
  while (world.time < seconds - 1e-9 && world.stats.awake > 0) {
    const [fallbacks, start] = [world.stats.fallbacks, processorTime()];
    world.step();
    times.push(processorTime() - start);
    if (world.stats.fallbacks === fallbacks) exact++;
  }
  return { times, total: times.reduce((sum, time) => sum + time, 0), exact };
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** The drops are chaotic, so each is run with several jitters. */
const SEEDS = [1, 2, 3];

function measureDrop(): void {
  for (const seed of [4, 5]) play(marbleDrop(6, false, seed), 5);
  for (const seed of SEEDS) {
    const world = marbleDrop(6, false, seed);
    const { times, total, exact } = play(world, 5);
    console.log(
      `216 marbles on a plane: mean ${(total / times.length).toFixed(2)} ms a step, worst ${Math.max(...times).toFixed(1)};`,
      `${percent(exact / times.length)} of steps with no fallback; ${world.stats.impacts} impacts`,
    );
  }
}

function measureBox(): void {
  play(marbleDrop(6, true, 4), 2);
  for (const seed of SEEDS) {
    const world = marbleDrop(10, true, seed);
    const { times, total, exact } = play(world, 30);
    const overlap = Math.max(...world.contacts().map(({ depth }) => depth));
    console.log(
      `1,000 marbles in a box: ${world.stats.awake} awake after ${world.time.toFixed(2)} s, which took ${(total / 1000).toFixed(2)} s;`,
      `worst step ${Math.max(...times).toFixed(0)} ms; overlap ${percent(overlap / RADIUS)} of the radius;`,
      `${percent(exact / times.length)} of steps with no fallback`,
    );
  }
}

/** The two gases take turns, so that a machine whose speed drifts slows both alike. Each first leaves its lattice, untimed. */
function measureGas(): void {
  const gases = [1000, 10_000].map((count) => {
    const world = gas(count);
    const energy = world.energy().kinetic;
    play(world, 2000 / count);
    return { count, world, energy, untimed: world.stats.impacts, time: 0 };
  });
  for (let turn = 0; turn < 10; turn++)
    for (const each of gases) each.time += play(each.world, each.world.time + 1000 / each.count).total;
  const [small, large] = gases.map(({ count, world, energy, untimed, time }) => {
    const { impacts } = world.stats;
    const cost = (1000 * time) / (impacts - untimed);
    console.log(
      `A gas of ${count}: ${Math.round(1e6 / cost)} impacts a second, ${cost.toFixed(2)} µs each;`,
      `energy changed by ${Math.abs(world.energy().kinetic / energy - 1).toExponential(1)} in ${impacts} impacts`,
    );
    return cost;
  });
  console.log(`An impact costs ${(large / small).toFixed(2)} times as much in the larger gas.`);
}

const FIGURES: Record<string, () => void> = { drop: measureDrop, box: measureBox, gas: measureGas };
const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(FIGURES)) {
  if (!Object.hasOwn(FIGURES, name)) throw new RangeError(`Unknown figure ${name}. Choose from drop, box and gas.`);
  FIGURES[name]();
}
