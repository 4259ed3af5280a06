import { Component, prefab } from '../../src';
import { startGame } from './game';

export const withBody = (scene, object) =>
  scene.matter ? scene.matter.add.gameObject(object) : scene.physics.add.existing(object);

export const isDrawn = (object) => object.willRender(object.scene.cameras.main);
export const round = (...values) => values.map((value) => Math.round(value * 1000) / 1000 + 0);
export const placeOf = ({ x, y }) => round(x, y);
export const names = (entities) => Array.from(entities, ({ name }) => name);

export const Health = Component.define('Health', { state: { hp: 5, friend: null } });
export const Weapon = Component.define('Weapon', { state: { wear: 0 } });

/** A game with a knight, who has a sword with a gem on it and a health bar that is never saved. */
export async function startCastle(config) {
  const game = await startGame(config);
  const { scene, entities } = game;
  const log = [];
  class Logged extends Component.define('Logged') {
    onBind() {
      log.push(`bind ${this.entity.name} of ${this.entities.getParent(this.entity)?.name}`);
    }
    onUnbind() {
      log.push(`unbind ${this.entity.name} of ${this.entities.getParent(this.entity)?.name}`);
    }
  }
  const image = (one) => one.add.sprite(0, 0, 'box', 0);
  const Gem = prefab('gem', { create: image, components: [Logged], pool: 4 });
  const Sword = prefab('sword', {
    create: (one) => withBody(one, image(one)),
    components: [Weapon, Logged],
    children: { gem: Gem.at(4, 0, { follow: 'all' }) },
    pool: 4,
  });
  const Bar = prefab('bar', { create: (one) => one.add.rectangle(0, 0, 16, 2), save: false });
  const Knight = prefab('knight', {
    create: (one) => withBody(one, image(one)).setName('knight'),
    components: [Health, Logged],
    children: { sword: Sword.at(18, 0, { follow: 'all' }), bar: Bar.at(0, -24) },
    pool: 4,
  });
  const register = () => entities.prefabs.add(Knight);
  register();
  const sprite = (name, x = 0, y = 0, options = undefined) =>
    entities.add(scene.add.sprite(x, y, 'box', 0).setName(name), [], options);
  return { ...game, log, Logged, Gem, Sword, Bar, Knight, register, sprite, image };
}
