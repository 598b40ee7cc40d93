/** The player, the ferry, the coins and the flag of the platformer level. */
import { FERRY, PLAYER_START } from '../../scenes/gallery/games.ts';
import { COLORS } from '../../scenes/gallery/pieces.ts';
import type { World } from '../../src/2d.ts';
import { named, type Script, steering } from './script.ts';

/** In m/s. */
const RUN_SPEED = 6.5;
const JUMP_SPEED = 11;
/** Per second: how quickly the player reaches the speed that is asked for. */
const AGILITY = 14;
/** In seconds: a jump still counts this long after running off an edge. */
const GRACE = 0.1;
/** Gravity is this much stronger on a rising player who has let go of the key, which makes short hops. */
const CUT_SHORT = 2.5;
/** A player who falls below this starts again. */
const PIT_DEPTH = -8;

function runFerry(world: World): void {
  const ferry = named(world, 'ferry');
  if (!ferry) return;
  const { x, y } = ferry.position;
  world.on('beforeStep', ({ dt }) => {
    const phase = (2 * Math.PI * (world.time + dt)) / FERRY.period;
    if (!ferry.removed) ferry.moveTo({ position: { x: x + FERRY.reach * Math.sin(phase), y } });
  });
}

export const platformer: Script = {
  pad: ['left', 'right', 'jump'],
  start(world, _, held) {
    const player = world.addCharacter({ radius: 0.35, height: 1.2, position: PLAYER_START, stepHeight: 0.3 });
    const { body } = player;
    body.userData = { color: COLORS.coral };
    const coins = world.bodies.filter(({ name }) => name === 'coin');
    const velocity = { x: 0, y: 0 };
    let airborne = 0;
    let finish: number | undefined;

    runFerry(world);
    world.on('beforeStep', ({ dt }) => {
      if (body.removed) return;
      airborne = player.grounded ? 0 : airborne + dt;
      if (player.grounded && velocity.y < 0) velocity.y = 0;
      if (held.has('jump') && airborne < GRACE && velocity.y <= 0) velocity.y = JUMP_SPEED;
      velocity.x += (steering(held) * RUN_SPEED - velocity.x) * AGILITY * dt;
      velocity.y += world.gravity.y * dt * (velocity.y > 0 && !held.has('jump') ? CUT_SHORT : 1);
      player.move({ x: velocity.x * dt, y: velocity.y * dt });
      if (player.position.y > PIT_DEPTH) return;
      player.position = PLAYER_START;
      velocity.y = 0;
    });
    body.on('sensorEnter', ({ sensor }) => {
      if (sensor.name === 'coin') world.remove(sensor);
      else finish ??= world.time;
    });
    return {
      follow: () =>
        body.removed ? undefined : { x: body.renderPosition.x + 1, y: Math.max(0, body.renderPosition.y) + 0.5 },
      figures: () => ({
        Coins: `${coins.filter(({ removed }) => removed).length} of ${coins.length}`,
        Flag: finish === undefined ? 'ahead' : `reached in ${finish.toFixed(1)} s!`,
      }),
    };
  },
};
