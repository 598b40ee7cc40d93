/** A wheel that pokes into a wall finds nothing to stand on there, however the wall is cut up. */
import { expect, test } from 'vitest';
import { quat } from '../../src/3d.ts';
import { distance, kit, run, seeded } from '../support/fixture.ts';

const { grounded, v, box } = kit(3);
const range = (count) => Array.from({ length: count }, (_, i) => i);
const COURSE = 0.25;

/** Each has its face at x = 0, from z = −20 to 4, and is 2 m high. */
const WALLS = {
  solid: { ...box(1, 2, 24), offset: v(0.5, 1, -8) },
  bricks: range(8).flatMap((row) =>
    range(8).map((i) => ({ ...box(1, COURSE, 3), offset: v(0.5, (row + 0.5) * COURSE, 3 * i - 18.5 + (row % 2)) })),
  ),
  grid: {
    type: 'grid',
    size: COURSE,
    columns: 1,
    rows: 8,
    layers: 96,
    cells: Array(768).fill(1),
    offset: v(0, 0, -20),
  },
  mesh: {
    type: 'mesh',
    vertices: range(13).flatMap((i) => [0, 0, 2 * i - 20, 0, 2, 2 * i - 20]),
    indices: range(12).flatMap((i) => [0, 1, 2, 1, 3, 2].map((corner) => 2 * i + corner)),
  },
};

/** The wall leans over the road by the angle `overhang`. */
function scrape(wall, speed, heading, steer, overhang = 0) {
  const world = grounded({}, { friction: 1 });
  world.add({ type: 'static', shape: wall, friction: 0, rotation: quat.fromAxisAngle(v(0, 0, 1), overhang) });
  const chassis = world.add({
    shape: box(1.82, 0.5, 4),
    mass: 1000,
    friction: 0,
    position: v(-1.5, 0.54),
    rotation: quat.fromAxisAngle(v(0, 1), -heading),
    velocity: v(speed * Math.sin(heading), 0, -speed * Math.cos(heading)),
  });
  const wheels = [-1.3, 1.3].flatMap((z) =>
    [-0.8, 0.8].map((x) => ({ position: v(x, -0.3, z), radius: 0.35, steer: z < 0 ? steer : 0 })),
  );
  world.addVehicle({ chassis, wheels });
  let highest = 0;
  run(world, 1.2, () => {
    highest = Math.max(highest, chassis.position.y);
  });
  return { highest, position: chassis.position };
}

test.each(['bricks', 'grid', 'mesh'])('a car that steers into a wall of %s goes as along a solid one', (name) => {
  const random = seeded(5);
  for (let trial = 0; trial < 6; trial++) {
    const way = [5 + 6 * random(), 0.1 + 0.15 * random(), -0.15 - 0.2 * random()];
    const [solid, cut] = [WALLS.solid, WALLS[name]].map((wall) => scrape(wall, ...way));
    expect(cut.highest).toBeCloseTo(solid.highest, 2);
    expect(distance(cut.position, solid.position)).toBeLessThan(0.1);
  }
});

test('a car goes along a mesh that leans over it as along a solid wall', () => {
  const random = seeded(6);
  for (let trial = 0; trial < 6; trial++) {
    const way = [5 + 6 * random(), 0.1 + 0.15 * random(), -0.2 - 0.2 * random(), 0.12 + 0.15 * random()];
    const [solid, cut] = [WALLS.solid, WALLS.mesh].map((wall) => scrape(wall, ...way));
    expect(cut.highest).toBeCloseTo(solid.highest, 2);
  }
});
