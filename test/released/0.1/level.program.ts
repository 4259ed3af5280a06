// A small game: prefabs in code and JSON, a Tiled map, a pool, a collision rule, scopes, a save and a restart.
import * as Phaser from 'phaser';
import { ArcadeBody, Component, type Entity, Positioned, prefab } from 'phaser-entities';
import { attempt, type Stage } from './stage';

export function play({ scene, step, restart, say }: Stage): void {
  const { entities } = scene;

  class Health extends Component.define('Health', { props: { max: 3 }, state: { hp: 0 }, exports: ['damage'] }) {
    onBind() {
      this.hp = this.max;
      say('bind', this.entities.getPrefab(this.entity), this.entities.getId(this.entity), this.restored);
    }
    onUnbind() {
      say('unbind', this.entities.getId(this.entity), this.entities.has(this.entity), this.hp);
    }
    damage(amount: number) {
      this.hp -= amount;
      if (this.hp <= 0) this.entities.remove(this.entity);
      return this;
    }
  }
  class Armored extends Health.define('Armored', { props: { armor: 1 } }) {}
  class Runner extends Component.define('Runner', {
    on: [Phaser.GameObjects.Sprite, ArcadeBody],
    depends: ['Health'],
  }) {
    start() {
      this.entity.body.setVelocityX(600);
      this.scope.every(50, () => say('at', Math.round(this.entity.x)));
      this.scope.listen(this.scene.events, 'alarm', (level: number) => say('alarm', level));
      this.scope.add(() => say('runner ends'));
    }
  }
  class Guard extends Component.define('Guard', { on: Positioned, props: { post: null as Entity | null } }) {}

  const Foe = prefab('foe', {
    create: (scene) => scene.physics.add.sprite(0, 0, 'box', 0),
    components: [Armored.with({ max: 1 })],
    pool: 2,
    reset: (foe) => say('reset', foe.x),
  });
  entities.registry.add(Guard);
  entities.prefabs.add(Foe);
  entities.prefabs.addJSON('{ "boss": { "extends": "FOE", "components": { "health": { "max": "9", "armor": 4 } } } }');
  entities.query(Health).onAdd((entity, health) => say('onAdd', entities.getId(entity), health.hp));
  entities.query().onRemove((entity) => say('onRemove', entities.getId(entity)));

  const hero = entities.add(scene.physics.add.sprite(0, 0, 'box', 0).setName('hero'), [Runner, Health]);
  const { damage } = hero;
  const objects = [
    { id: 1, type: 'foe', x: 50, y: 0, properties: [{ name: 'Guard.post', type: 'object', value: 2 }] },
    { id: 2, type: 'boss', x: 90, y: 0, properties: [{ name: 'gold', type: 'int', value: 7 }] },
    { id: 3, type: 'tree', x: 0, y: 0 },
  ];
  const level = entities.spawnTiledObjects({ layers: [{ type: 'objectgroup', name: 'foes', objects }] });
  const [foe, boss] = level.entities;
  say(level.skipped.length, foe.getComponent(Guard)?.post === boss, boss.getData('gold'));
  entities.overlap(Runner, Armored, {
    enter: (_, armored) => say('enter', armored.damage(1).hp, armored.armor),
    exit: (_, armored) => say('exit', entities.getPrefab(armored.entity)),
  });

  step(2);
  const saved = JSON.stringify(entities.snapshot());
  step(9);
  scene.events.emit('alarm', 2);
  say(entities.getPrefab(foe), entities.has(foe), entities.spawn(Foe, 300, 300) === foe);
  damage(1);
  attempt(say, () => entities.restore(saved.slice(0, 40)));
  entities.restore(saved);
  damage(0);
  say(damage === hero.damage, hero.getComponent(Health).hp, Math.round(hero.x));
  say([...entities].map((entity) => [entities.getId(entity), entities.getComponents(entity).map((c) => c.getName())]));
  step(4);
  attempt(say, () => hero.removeComponent(Health));
  attempt(say, () => entities.spawn('bos'));
  restart();
  say(entities.size, entities.prefabs.names(), entities.registry.names());
}
