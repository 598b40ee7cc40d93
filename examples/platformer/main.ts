// A Phaser game on a Tiled map. Phaser draws the map, and Kuula makes its bodies from the same file.
import type { Body } from 'kuula/2d';
import { loadTiled } from 'kuula/tiled';
import Phaser from 'phaser';

const MAP = new URL('./level.tmj', import.meta.url).href;
const TILES = new URL('./tiles.svg?no-inline', import.meta.url).href;
/** In pixels a second. */
const [RUN, JUMP] = [200, 560];

const status = document.querySelector('output') as HTMLOutputElement;
const { world, bodies } = await loadTiled(await (await fetch(MAP)).arrayBuffer());
const { position: start } = bodies.find(({ name }) => name === 'player') as Body;
const player = world.addCharacter({ radius: 10, height: 30, position: start, maxSlope: 0.9, stepHeight: 6, mass: 40 });
const coins = bodies.filter(({ name }) => name === 'coin');
for (const coin of coins) coin.on('sensorEnter', ({ body }) => body === player.body && world.remove(coin));

class Level extends Phaser.Scene {
  readonly sprites = new Map<Body, Phaser.GameObjects.Image>();

  preload() {
    this.load.tilemapTiledJSON('map', MAP);
    this.load.spritesheet('tiles', TILES, { frameWidth: 32 });
  }

  create() {
    const map = this.make.tilemap({ key: 'map' });
    map.createLayer('Solid', map.addTilesetImage('tiles') as Phaser.Tilemaps.Tileset);
    for (const body of bodies) {
      const { tile } = body.userData as { tile?: number };
      if (tile) this.sprites.set(body, this.add.image(0, 0, 'tiles', tile - 1));
    }
    const figure = this.add.image(0, 0, 'tiles', 6);
    this.sprites.set(player.body, figure);

    const keys = this.input.keyboard?.createCursorKeys() as Phaser.Types.Input.Keyboard.CursorKeys;
    const pressed = (third: number) =>
      this.input.manager.pointers.some(({ isDown, x }) => isDown && Math.floor((3 * x) / this.scale.width) === third);
    let fall = 0;
    world.on('beforeStep', ({ dt }) => {
      const way = +(keys.right.isDown || pressed(2)) - +(keys.left.isDown || pressed(0));
      if (player.grounded) fall = keys.up.isDown || keys.space.isDown || pressed(1) ? -JUMP : 0;
      else if (fall < 0 && player.velocity.y >= 0) fall = 0;
      fall += world.gravity.y * dt;
      player.move({ x: way * RUN * dt, y: fall * dt });
      if (way) figure.flipX = way < 0;
      if (player.position.y > 2 * map.heightInPixels) player.position = start;
    });
  }

  override update(_time: number, milliseconds: number) {
    world.advance(milliseconds / 1000);
    for (const [body, sprite] of this.sprites) {
      sprite.visible = !body.removed;
      if (sprite.visible)
        sprite
          .setPosition(body.renderPosition.x, body.renderPosition.y)
          .setRotation(body === player.body ? 0 : body.renderAngle);
    }
    const left = coins.filter(({ removed }) => !removed).length;
    status.textContent = left > 0 ? `Coins left: ${left}` : 'You win!';
  }
}

new Phaser.Game({
  parent: document.querySelector('main'),
  scene: Level,
  transparent: true,
  banner: false,
  audio: { noAudio: true },
  input: { activePointers: 2 },
  fps: { smoothStep: false },
  scale: { width: 960, height: 448, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
});
