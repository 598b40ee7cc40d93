/** What strikes a level leaves it as Newton's law of impact says, whatever pieces are beside and under the one that it strikes. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run } from '../support/fixture.ts';
import { LONG } from '../support/long.ts';
import { times } from './algebra.ts';
import { Draft } from './draft.ts';

const SEEDS = LONG ? 2000 : 100;

describe('in 3D', { timeout: 3_600_000 }, () => {
  const { World, v, box } = kit(3);
  const quad = (a, b, c, d) => [a, b, c, a, c, d].flat();
  const tile = (x, z, side = 1) => quad([x, 0, z], [x, 0, z + side], [x + side, 0, z + side], [x + side, 0, z]);
  const wall = (x, z, toX, toZ) => quad([x, 0, z], [x, 1, z], [toX, 1, toZ], [toX, 0, toZ]);
  const walls = [wall(0, 0, 1, 0), wall(1, 0, 1, 1), wall(1, 1, 0, 1), wall(0, 1, 0, 0)].flat();
  const tiles = times(25, (i) => (i === 12 ? [] : tile((i % 5) - 2, Math.floor(i / 5) - 2))).flat();
  const slab = { ...box(9, 1, 9), offset: v(0, -0.5) };
  const cells = times(50, (i) => +(i % 10 < 5 || i === 27));

  /** Each is a floor at y = 0 with a unit block on it, which has a corner at the origin. */
  const LEVELS = {
    boxes: [slab, { ...box(1), offset: v(0.5, 0.5, 0.5) }],
    'a mesh that is joined to its floor': { type: 'mesh', vertices: [...tiles, ...walls] },
    'a mesh that stands on its floor': { type: 'mesh', vertices: [...tile(-4, -5, 9), ...walls] },
    'a mesh on a box': [slab, { type: 'mesh', vertices: walls }],
    'a grid': { type: 'grid', size: 1, columns: 5, rows: 2, layers: 5, cells, offset: v(-2, -1, -2) },
  };

  test.each(Object.keys(LEVELS))('a box whose side slides into a corner of %s leaves along its own normal', (name) => {
    const faults = times(SEEDS, (seed) => {
      const { range, spread, within, pick } = new Draft(3, `corner ${seed}`);
      const [length, speed, restitution, yaw] = [spread(0.2, 0.7), spread(1, 12), pick(0, 0.5), range(0.1, 1.47)];
      const [height, heading, aside] = [length * range(0.3, 1), yaw + within(0.7), within(0.3 * length)];
      // The side faces along (x, z), and its path takes a point that is `aside` from its middle to the corner.
      const [x, z, way] = [Math.cos(yaw), Math.sin(yaw), range(0.1, 0.4)];
      const velocity = v(speed * Math.cos(heading), 0, speed * Math.sin(heading));
      const world = new World();
      world.add({ type: 'static', shape: LEVELS[name], friction: 0, restitution });
      const body = world.add({
        shape: box(length, height, length),
        position: v(
          -way * Math.cos(heading) - (x * length) / 2 - z * aside,
          height / 2,
          -way * Math.sin(heading) - (z * length) / 2 + x * aside,
        ),
        rotation: { x: 0, y: -Math.sin(yaw / 2), z: 0, w: Math.cos(yaw / 2) },
        lockRotation: true,
        friction: 0,
        restitution,
      });
      run(world, 0.05);
      body.velocity = velocity;
      for (let i = 0; i < 60 && Math.hypot(body.velocity.x - velocity.x, body.velocity.z - velocity.z) < 0.2; i++)
        world.step();
      const kick = [body.velocity.x - velocity.x, body.velocity.y, body.velocity.z - velocity.z];
      const askew = Math.hypot(kick[0] * z - kick[2] * x, kick[1]) / speed;
      return askew < 0.02 && kick[0] * x + kick[2] * z < 0 ? [] : { seed, askew, yaw, heading, speed, restitution };
    });
    expect(faults.flat()).toEqual([]);
  });
});

describe.each(DIMENSIONS)('in %iD', { timeout: 3_600_000 }, (dimensions) => {
  const { World, v, box, ball } = kit(dimensions);
  const [columns, rows, layers] = [40, 3, dimensions === 3 ? 3 : 1];
  const cells = Array(columns * rows * layers).fill(1);

  /** A body that cannot turn comes down on a floor of cells in the first step. Returns its velocity before and after. */
  function land(draft, shape, slope, material) {
    const [world, speed] = [new World(), draft.spread(30, 250)];
    const size = Math.max(draft.spread(0.2, 1), speed / 250);
    const grid = { type: 'grid', size, columns, rows, cells, ...(dimensions === 3 && { layers }) };
    world.add({ type: 'static', shape: grid, position: v(0, -rows * size, -1.5 * size), ...material });
    const [velocity, time] = [v(speed * Math.cos(slope), -speed * Math.sin(slope)), draft.range(0.05, 0.95) / 60];
    const position = v(draft.range(2, 3) * size, 0.15 - velocity.y * time);
    const body = world.add({ shape, position, velocity, lockRotation: true, ...material });
    run(world, 3 / 60);
    return [velocity, body.velocity];
  }

  test('what lands very fast does not meet the cells under the floor', () => {
    const faults = times(SEEDS, (seed) => {
      const draft = new Draft(dimensions, `plunge ${seed}`);
      const [shape, restitution] = [draft.pick(ball(0.15), box(0.3)), draft.pick(0, 0.5)];
      const [before, after] = land(draft, shape, draft.range(0.4, 1.3), { friction: 0, restitution });
      const error = Math.hypot(after.x - before.x, after.y + restitution * before.y) / -before.y;
      return error < 0.05 ? [] : { seed, error };
    });
    expect(faults.flat()).toEqual([]);
  });

  test('a box that just clears a corner goes on, however slowly it closes on it', () => {
    const faults = times(SEEDS, (seed) => {
      const { range, spread } = new Draft(dimensions, `clearing ${seed}`);
      const [world, side, speed] = [new World({ gravity: v() }), spread(0.2, 0.7), spread(1, 4)];
      const [slope, clearance, way] = [range(0.2, 0.8), side * spread(0.003, 0.03), side * range(1.5, 2)];
      world.add({ type: 'static', shape: box(4, 1, 2), position: v(-2, -0.5) });
      // It comes down over the top, and its back passes over the corner at the origin.
      const [x, y] = [Math.cos(slope), -Math.sin(slope)];
      const position = v(side / 2 - way * x, side / 2 + clearance - way * y);
      const body = world.add({ shape: box(side), position, velocity: v(speed * x, speed * y) });
      run(world, (way + side) / speed);
      return Math.abs(body.velocity.y / speed - y) < 0.01 ? [] : { seed, clearance: clearance / side };
    });
    expect(faults.flat()).toEqual([]);
  });

  test('a ball that lands very fast loses to friction what Coulomb says', () => {
    const faults = times(SEEDS, (seed) => {
      const draft = new Draft(dimensions, `skid ${seed}`);
      const [before, after] = land(draft, ball(0.15), draft.range(0.4, 0.9), { friction: 0.5 });
      const share = (before.x - after.x) / (0.5 * (G / 20 - before.y));
      return Math.abs(share - 1) < 0.05 ? [] : { seed, share };
    });
    expect(faults.flat()).toEqual([]);
  });
});
