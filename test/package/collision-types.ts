// Type tests of collision rules. They are compiled, and never run.
import * as Phaser from 'phaser';
import { type CollisionRule, Component, type ContactRule } from 'phaser-entities';

class Hurts extends Component.define('Hurts', { props: { amount: 1 } }) {}
class Health extends Component.define('Health', { state: { hp: 1 } }) {}

export function rules(scene: Phaser.Scene, hero: Phaser.GameObjects.Sprite, walls: Phaser.Tilemaps.TilemapLayer) {
  const { entities } = scene;
  const rule = entities.overlap(Hurts, Health, { exit: (hurts, health) => (health.hp -= hurts.amount), save: true });
  const either: (Hurts | Health)[] = rule.touching(hero);
  const amount: number = rule.touching<Hurts>(hero)[0].amount;
  // @ts-expect-error It may be of either side.
  const onlyHurts: Hurts[] = rule.touching(hero);
  // @ts-expect-error `save` is true or false.
  entities.overlap(Hurts, Health, { save: 'yes' });

  // One list holds rules of any sides, and the type that has only `destroy` still takes them.
  const all = [rule];
  all.push(entities.collide(hero, walls));
  const field: ContactRule = rule;
  const destroyable: CollisionRule[] = [rule, { destroy() {} }];

  entities.overlap(Health, scene.matter.add.rectangle(0, 0, 1, 1), (health, body) => health.hp + body.area);
  entities.overlap(scene.physics.add.body(0, 0), Health, (body) => body.velocity.x);
  entities.overlap(entities.add({ body: scene.physics.add.body(0, 0) }, [Hurts]), hero, (one) => one.body.velocity.x);
  // @ts-expect-error It has no body.
  entities.overlap({ x: 0 }, Health);
  return [either, amount, onlyHurts, field, destroyable];
}
