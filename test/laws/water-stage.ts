/** A seeded sea with things to put in it, and its hydrostatics. What is submerged is found by counting points. */
import { G, kit, size, totalEnergy } from '../support/fixture.ts';
import { add, rotate, rotationOf, spatial, sum, times, turn, v as xyz } from './algebra.ts';
import { dice } from './edits-scenes.ts';

export const WATER = 1000;

function contains({ type, width, height, depth = 1, radius }, { x, y, z }) {
  const off = Math.hypot(x, z);
  if (type === 'box') return Math.abs(x) < width / 2 && Math.abs(y) < height / 2 && Math.abs(z) < depth / 2;
  if (type === 'capsule') return Math.hypot(off, Math.max(0, Math.abs(y) - height / 2 + radius)) < radius;
  if (type === 'cylinder') return off < radius;
  if (type === 'cone') return off < radius * (0.5 - y / height);
  return Math.hypot(off, y) < radius;
}

/** The digits of a whole number, mirrored about the point. */
function mirrored(index, base) {
  let value = 0;
  for (let rest = index, unit = 1 / base; rest > 0; rest = Math.floor(rest / base), unit /= base)
    value += unit * (rest % base);
  return value;
}

/** Points that fill a shape evenly, from Halton's sequence. */
function pointsOf(shape, dimensions, count) {
  const { radius, width = 2 * radius, height = width, depth = width, offset = xyz() } = shape;
  const along = (side, i, base) => side * (mirrored(i + 1, base) - 0.5);
  return times(count, (i) => xyz(along(width, i, 2), along(height, i, 3), dimensions === 3 ? along(depth, i, 5) : 0))
    .filter((point) => contains(shape, point))
    .map((point) => add(point, spatial(offset)));
}

export function stage(dimensions, seed, options = {}) {
  const { World, v, box, ball } = kit(dimensions);
  const chance = dice(seed);
  const { between, spread, pick } = chance;
  const length = spread(0.05, 5);
  const world = new World(options);
  const sea = (fluid) =>
    world.add({
      type: 'static',
      ...pick([{ shape: { type: 'plane', normal: v(0, 1) } }, { shape: box(2000), position: v(0, -1000) }]),
      sensor: true,
      fluid: { density: WATER, ...fluid },
    });
  const side = () => length * spread(0.1, 1);
  const shape = () =>
    pick([
      ball(length / 2),
      box(length),
      box(length, side(), side()),
      { type: 'capsule', radius: 0.45 * side(), height: length },
      ...(dimensions === 3 ? ['cylinder', 'cone'].map((type) => ({ type, radius: side() / 2, height: side() })) : []),
    ]);
  const pose = () =>
    dimensions === 2
      ? { angle: between(-3, 3) }
      : { rotation: turn(xyz(between(-1, 1), between(-1, 1), between(-1, 1)), between(0, 3)) };
  /** The mean over a body's volume of a function of depth, times the mass of as much water. */
  function integral(body, of, count) {
    const points = body.shapes.flatMap((each) => pointsOf(each, dimensions, count));
    const [rotation, { y }] = [rotationOf(body), body.position];
    return (WATER * body.volume * sum(points, (point) => of(-y - rotate(rotation, point).y))) / points.length;
  }
  const floats = () => world.bodies.filter(({ type }) => type === 'dynamic');
  const mass = () => sum(floats(), (body) => body.mass);
  /** The less of them is under water, the more points it takes to measure. */
  function displaced() {
    const share = mass() / (WATER * sum(floats(), (body) => body.volume));
    return sum(floats(), (body) => integral(body, (depth) => Number(depth > 0), Math.ceil(3000 / share)));
  }
  /** With the work done against the water's pressure, which is all that it may give back. */
  function energy() {
    const { kinetic, potential } = world.energy();
    return kinetic + potential + G * sum(floats(), (body) => integral(body, (depth) => Math.max(depth, 0), 600));
  }
  /** Runs until all is asleep. A fault if energy rises by a tenth of what lifts it all by its length, or the draught is wrong. */
  function settle(seconds = 60) {
    const start = energy();
    let [most, step] = [start, 0];
    for (; step < 60 * seconds && floats().some(({ sleeping }) => !sleeping); step++) {
      world.step();
      most = Math.max(most, totalEnergy(world));
    }
    const gain = (most - start) / (mass() * G * length + Math.abs(start));
    if (gain > 0.1) return `gains ${gain.toFixed(2)} of its energy`;
    const speed = Math.max(...floats().map((body) => size(body.velocity)));
    const spin = Math.max(...floats().map((body) => size(spatial(body.angularVelocity))));
    if (step === 60 * seconds) return `never rests: ${speed.toPrecision(2)} m/s, ${spin.toPrecision(2)} rad/s`;
    const error = displaced() / mass() - 1;
    return Math.abs(error) > 0.03 ? `displaces ${(100 * error).toFixed(1)}% too much` : null;
  }
  return { ...chance, world, length, sea, shape, pose, energy, mass, settle };
}
