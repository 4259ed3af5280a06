// Players keep their saves. Every release must pass these tests with no file of this folder edited.
// The game that all the saves here were made in.
import * as Phaser from 'phaser';
import { EntitiesPlugin } from 'phaser-entities';
import { testScene } from '../../../src/testing';

const SHEET = { width: 16, height: 16, frames: 4 };

/** Each of its frames takes 10 ms. */
export async function startGame(engine = 'arcade') {
  const { game, scene, entities, step } = await testScene({
    physics: { default: engine, arcade: { fps: 100 }, matter: { gravity: { x: 0, y: 0 } } },
    plugins: { scene: [{ key: 'EntitiesPlugin', plugin: EntitiesPlugin, mapping: 'entities' }] },
    textures: { box: SHEET, other: SHEET },
  });
  for (const [key, image] of Object.entries({ walk: 'box', spin: 'other' })) {
    game.anims.create({ key, frames: [0, 1, 2, 3].map((frame) => ({ key: image, frame })), frameRate: 20 });
    const font = { image, width: 4, height: 4, chars: 'ab ', charsPerRow: 3 };
    scene.cache.bitmapFont.add(`${image} font`, Phaser.GameObjects.RetroFont.Parse(scene, font));
  }
  return { scene, entities, play: (ms) => step(ms / 10, 10) };
}

export const round = (value) => (typeof value === 'number' ? Math.round(value * 1e4) / 1e4 + 0 : value);
export const placeOf = ({ x, y }) => [round(x), round(y)];
export const namesOf = (objects) => Array.from(objects, ({ name }) => name);
