import { kit, seeded } from '../../support/fixture.ts';

export const G = 9.80605;

/** A strict world, so that any fallback fails its test. Surfaces are smooth and elastic unless a test says otherwise. */
export function lab(dimensions, { gravity = G, friction = 0, restitution = 1, ...options } = {}) {
  const tools = kit(dimensions);
  const { World, v, ball } = tools;
  const defaults = { solver: 'exact', strict: true, sleep: false, timeStep: 1 / 240 };
  const world = new World({ ...defaults, gravity: v(0, -gravity), ...options });
  const surface = { friction, restitution };
  const impacts = [];
  world.on('impact', (impact) => impacts.push(impact));
  const add = (shape, more) => world.add({ shape, mass: 1, ...surface, ...more });
  const fix = (shape, more) => world.add({ type: 'static', shape, ...surface, ...more });
  return {
    ...tools,
    world,
    impacts,
    add,
    fix,
    addBall: (radius, position, more) => add(ball(radius), { position, ...more }),
    wall: (normal = v(0, 1), position = v(), more = {}) => fix({ type: 'plane', normal }, { position, ...more }),
    /** Steps to a time on the world's clock, with a shorter last step if need be. */
    runTo(time) {
      while (world.time < time - 1e-14) world.step(Math.min(world.timeStep, time - world.time));
    },
  };
}

/** Unequal balls in a box, each in a unit cell of its own. */
export function gas(dimensions, count, options) {
  const random = seeded(3);
  const { world, wall, fix, addBall, box, v } = lab(dimensions, { gravity: 0, timeStep: 1 / 60, ...options });
  const side = Math.ceil(count ** (1 / dimensions));
  for (const axis of [v(1), v(0, 1), v(0, 0, 1)].slice(0, dimensions)) {
    wall(axis);
    wall(v(-axis.x, -axis.y, -axis.z), v(side, side, side));
  }
  const at = (i) => (Math.floor(i) % side) + 0.5;
  const speed = () => 10 * random() - 5;
  const balls = Array.from({ length: count }, (_, i) =>
    addBall(0.15 + 0.2 * random(), v(at(i), at(i / side), at(i / side ** 2)), {
      velocity: v(speed(), speed(), speed()),
      mass: 1 + random(),
    }),
  );
  return { world, v, balls, side, addSensor: () => fix(box(1), { position: v(-5), sensor: true }) };
}

export const totalForce = (contacts) => contacts.reduce((sum, { force }) => sum + force, 0);
