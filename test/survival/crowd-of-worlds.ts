import { kit } from '../support/fixture.ts';
import { SETUPS } from '../support/menagerie.ts';

/** Steps many small worlds in turn. Returns, for each setup, the different outcomes that its worlds have. */
export function outcomesOfWorlds(count) {
  const worlds = Array.from({ length: count }, (_, i) => {
    const { dimensions, solver } = SETUPS[i % SETUPS.length];
    const { grounded, ball, v } = kit(dimensions);
    const world = grounded({ solver });
    for (const y of [0.51, 1.52]) world.add({ shape: ball(0.5), position: v(0, y) });
    return world;
  });
  for (let step = 0; step < 8; step++) for (const world of worlds) world.step();
  const outcomes = SETUPS.map(() => new Set());
  for (const [i, world] of worlds.entries())
    outcomes[i % SETUPS.length].add(`${world.stats.backend} ${world.stats.contacts} ${world.hash()}`);
  return outcomes.map((set) => [...set]);
}
