import Phaser from 'phaser';
import { MAP_URL, startGame, TILE, TILES_URL } from '../keep/game.js';
import { addFog } from './fog.js';

const game = await startGame();

class Keep extends Phaser.Scene {
  preload() {
    this.load.tilemapTiledJSON('keep', game.map);
    this.load.spritesheet('tiles', TILES_URL, { frameWidth: TILE });
  }

  async create() {
    const map = this.make.tilemap({ key: 'keep' });
    const tiles = map.addTilesetImage('tiles');
    for (const name of ['Floor', 'Walls']) map.createLayer(name, tiles);

    const sprites = new Map();
    for (const thing of game.things) {
      const sprite = this.add.image(thing.x, thing.y, 'tiles', thing.frame).setDepth(thing.goal ? 2 : 1);
      sprites.set(
        thing,
        sprite.setInteractive({ cursor: 'help' }).on('pointerover', () => game.describe(thing)),
      );
    }
    this.cameras.main.startFollow(sprites.get(game.hero), true);
    this.events.on('update', (_, milliseconds) => {
      game.update(milliseconds);
      for (const [{ x, y, frame }, sprite] of sprites) sprite.setPosition(x, y).setFrame(frame);
    });

    // Nothing is shown until the fog is over it.
    this.cameras.main.setVisible(false);
    await addFog(this, MAP_URL, game, sprites);
    this.cameras.main.setVisible(true);
  }
}

new Phaser.Game({
  scene: Keep,
  backgroundColor: '#0e1218',
  scale: { parent: 'stage', mode: Phaser.Scale.RESIZE },
  fps: { smoothStep: false },
  audio: { noAudio: true },
  banner: false,
});
