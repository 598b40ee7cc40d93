// Two balls push at a pile of crates and drop marbles on it. All of the game's state is in the world.
import { World } from 'kuula/2d';

export const BUTTONS = ['idle', 'left', 'right', 'drop'];
export const IDLE = BUTTONS[0];
const MOST_MARBLES = 20;

export function createWorld() {
  const world = new World();
  for (const x of [-3, 3]) world.add({ name: 'player', shape: { type: 'circle', radius: 0.5 }, position: { x, y: 1 } });
  const points = [-8, 8].flatMap((x) => [0, 9].map((y) => ({ x, y: x < 0 ? 9 - y : y })));
  world.add({ type: 'static', shape: { type: 'chain', points } });
  for (let row = 0; row < 6; row++) {
    for (let column = row; column < 6; column++) {
      const position = { x: 0.55 * (column - row / 2) - 1.4, y: 0.25 + 0.5 * row };
      world.add({ shape: { type: 'box', width: 0.5, height: 0.5 }, position });
    }
  }
  return world;
}

export function playFrame(world, inputs) {
  inputs.forEach((input, index) => {
    const player = world.bodies[index];
    if (input === 'left' || input === 'right') player.applyForce({ x: input === 'left' ? -15 : 15, y: 0 });
    if (input !== 'drop') return;
    const marbles = world.bodies.filter((body) => body.name === 'marble');
    if (marbles.length >= MOST_MARBLES) world.remove(marbles[0]);
    const position = { x: player.position.x, y: 5 };
    world.add({ name: 'marble', shape: { type: 'circle', radius: 0.1 }, position, velocity: { x: 0, y: -15 } });
  });
  world.step();
}
