import { kit } from '../support/fixture.ts';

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

export const totalForce = (contacts) => contacts.reduce((sum, { force }) => sum + force, 0);
