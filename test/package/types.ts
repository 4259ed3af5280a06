// Only compiled, never run: against the source, and against the installed package on each version of Phaser.
import * as Phaser from 'phaser';
import {
  ArcadeBody,
  Component,
  EntitiesPlugin,
  type Entity,
  EntityManager,
  type ErrorCode,
  GameObject,
  Positioned,
  prefab,
  trait,
} from 'phaser-entities';
import { Component as CoreComponent } from 'phaser-entities/core';
import { inspect } from 'phaser-entities/inspector';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function is<Wanted>(): <T>(value: T, ...mismatch: Same<T, Wanted> extends true ? [] : [never]) => void;

export class Health extends CoreComponent.define('Health', {
  props: { max: 100 },
  state: { hp: 0 },
  exports: ['damage', 'isDead'],
}) {
  damage(amount: number) {
    this.hp -= amount;
    this.scene.cameras.main.shake();
    return this;
  }
  isDead() {
    return this.hp <= 0;
  }
  revive() {
    return this.damage(-1);
  }
}
export class Armored extends Health.define('Armored', { props: { armor: 1 } }) {}
export class Mover extends Component.define('Mover', {
  on: [Phaser.GameObjects.Sprite, ArcadeBody],
  props: { speed: 1 },
}) {
  onBind() {
    this.entity.setTint(0).body.setMass(1).setCollideWorldBounds(true);
    this.scope.listen(this.scene.input, 'pointerdown', (pointer: Phaser.Input.Pointer) => pointer.x);
    this.scope.listen(this.scene.input, 'pointerup', (pointer) => pointer.x);
    this.scope.listen(window, 'resize', this.onBind);
    is<Phaser.Tweens.Tween>()(this.scope.tween({ x: 1, duration: 5, onComplete: () => this.entities.spawn('dust') }));
    // @ts-expect-error no emitter
    this.scope.listen({}, 'resize', () => {});
  }
}
export class Chase extends Component.define('Chase', { depends: [Mover, Health, 'Loot'] }) {
  update() {
    this.entity.damage(this.entity.getComponent(Mover).speed).setFlipX(true);
  }
}
export class Spin extends Component {
  declare readonly entity: Entity<Phaser.GameObjects.Image>;
  update() {
    this.entity.angle++;
  }
}
export class Unplaced extends Component.define('Unplaced') {
  update() {
    // @ts-expect-error without `on`, the entity is any object
    this.entity.x++;
  }
}
export const Dead = Component.define('Dead');
export const Fuelled = trait<{ fuel: number }>('fuel', (target) => target.fuel > 0);
export const Grunt = prefab('grunt', {
  create: (scene) => scene.physics.add.sprite(0, 0, 'a'),
  components: [Chase],
  reset: (grunt) => grunt.clearTint(),
});
export const Brute = Grunt.variant('brute', { components: [Armored.with({ max: 2, armor: 2 })] });
class Typo extends Component.define('Typo', { exports: ['damge'] }) {}

export class Ship extends Phaser.Physics.Arcade.Sprite {
  constructor(scene: Phaser.Scene) {
    super(scene, 0, 0, 'a');
    is<boolean>()(scene.entities.add(this, [Chase, Dead, 'Loot']).damage(1).isDead());
    is<number>()(new EntityManager().add(this, [Mover]).getComponent(Mover).speed);
    GameObject.extend(this).addComponent(Mover, { speed: 2 }).entity.launch();
    // @ts-expect-error misspelt export
    scene.entities.add(this, [Typo]);
  }
  launch() {
    return this;
  }
}
export class Boat extends Phaser.GameObjects.Sprite {
  readonly self: Entity<this, Health> = this.scene.entities.add(this, [Health]);
  crash = () => is<boolean>()(this.self.damage(1).isDead());
}
export function spawnAny(scene: Phaser.Scene, text: string): Entity<Phaser.GameObjects.Sprite, Health> {
  return scene.entities.spawn(JSON.parse(text), 1, 2);
}
export class Sign extends Phaser.GameObjects.Text {
  join() {
    this.scene.entities.add(this, [Health]).damage(1);
    // @ts-expect-error Chase needs Mover, which needs a Sprite
    this.scene.entities.add(this, [Health, Chase]);
    // @ts-expect-error the same, one at a time
    GameObject.extend(this).addComponent(Mover);
  }
}
export function arm<T extends Phaser.GameObjects.Sprite>(target: T): T {
  return target.scene.entities.add(target, [Chase]).damage(1);
}
export class Counting extends EntitiesPlugin {
  override get size() {
    return super.size + 1;
  }
  override has(entity: unknown) {
    return super.has(entity);
  }
}

export function use(
  scene: Phaser.Scene,
  walls: Phaser.Tilemaps.TilemapLayer,
  group: Phaser.Physics.Arcade.StaticGroup,
) {
  const { entities } = scene;
  const [sprite, text] = [scene.physics.add.sprite(0, 0, 'a'), scene.add.text(0, 0, '')];
  const hero = entities.add(sprite, [Chase, 'Loot', new Spin()]);
  is<boolean>()(hero.damage(1).setTint(0).isDead());
  is<Health>()(hero.getComponent(Health));
  is<Armored | undefined>()(hero.getComponent(Armored));
  is<Component | undefined>()(hero.getComponent('Loot'));
  is<Health | undefined>()(entities.find(Health));
  is<Health | undefined>()(entities.find<Health>('Health'));
  is<Component | undefined>()(entities.find('Loot'));
  is<number>()(
    new EntityManager().add({ x: 0, y: 0, gold: 1 }, [Component.define('Drift', { on: Positioned }), Health]).damage(1)
      .gold,
  );
  scene.physics.add.collider(hero, walls);

  const bare = GameObject.extend(sprite);
  bare.addComponent(Health, { max: 3 }).exportMethods(['revive']).revive().damage(1).setVelocity(0);
  if (bare.checkComponent(Chase)) bare.damage(1).setTint(0);
  if (!hero.checkComponent(Health)) hero.addComponent(Health);
  entities
    .query(Health, Mover)
    .without(Dead)
    .each((entity, health, mover) => is<Health>()(entity.damage(mover.speed) && health));
  is<number>()(entities.spawn(Brute, 0, 0).damage(1).setVelocity(0).getComponent(Armored).armor);
  entities.spawn('brute', 0, 0, [Health]).damage(1);
  entities.prefabs.add(Grunt, Brute);
  entities.overlap(Mover, Health, { enter: (mover, health) => health.damage(mover.speed) });
  entities.collide(entities.query(Health), walls, (entity, tile) => entity.damage(tile.pixelX));
  entities.collide(group, hero, (object, same) => same.damage(object.name.length));
  entities
    .spawnTiledObjects('level', { layers: ['foes'], prefab: ({ name }) => (name ? Grunt : undefined) })
    .entities[0].setName('a');
  entities.restore(entities.snapshot());
  scene.load.components(['Loot']).tiledObjects('level', 'level.tmj').image('a');
  scene.load
    .components({ key: 'Loot' }, ['Nova', { key: 'Dash' }])
    .tiledObjects('a', { layers: [] })
    .tiledObjects('a', 'a.tmj', { timeout: 500 })
    .tiledObjects([{ key: 'a', extension: 'tmj', xhrSettings: { responseType: 'text' } }]);
  entities.spawnTiledObjects('level', {
    components: ({ opacity = 1, text }) => text !== undefined && [Mover, 'Loot', Health.with({ max: opacity })],
    offset: hero,
    resize: false,
    asDrawn: true,
  });
  // @ts-expect-error a config needs a key
  scene.load.tiledObjects({ url: 'a.tmj' });
  // @ts-expect-error components returns a list
  entities.spawnTiledObjects('level', { components: () => Health });
  inspect(scene.game).destroy();

  // @ts-expect-error unknown prop
  Health.with({ mxa: 5 });
  // @ts-expect-error wrong type of prop
  Health.with({ max: '5' });
  // @ts-expect-error state is no prop
  bare.addComponent(Health, { hp: 5 });
  // @ts-expect-error a tag has no props
  Dead.with({ x: 1 });
  // @ts-expect-error unknown spec key
  Component.define('A', { prop: {} });
  // @ts-expect-error a prop named like a member
  Component.define('B', { props: { scope: 1 } });
  // @ts-expect-error not exported
  hero.revive();
  // @ts-expect-error wrong argument
  hero.damage('5');
  // @ts-expect-error no such method
  bare.addComponent(Health).exportMethods(['rveive']);
  // @ts-expect-error Chase needs Mover, which needs a Sprite
  entities.add(text, [Chase]);
  // @ts-expect-error the same, by prefab
  entities.spawn(prefab('label', { create: () => text, components: [Chase] }));
  // @ts-expect-error misspelt export
  entities.add(sprite, [Typo]);
  // @ts-expect-error arguments come in the order written
  entities.overlap(Mover, Health, (health: Health, mover: Mover) => [health, mover]);
  // @ts-expect-error the plugin has no frame calls
  entities.update(0, 0);
  // @ts-expect-error it lacks Health
  const narrow: Entity<object, Health> = bare;
  // @ts-expect-error no such code
  const code: ErrorCode = 'oops';
  return [hero, narrow, code];
}
