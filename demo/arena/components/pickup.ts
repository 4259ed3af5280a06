import * as Phaser from 'phaser';
import { Component, field, timer } from 'phaser-entities';
import type { Pilot } from './pilot';
import { Sparks } from './sparks';
import { Timed } from './timed';

/** Heals, or adds the component that `gives` names. It fades after `lasts` ms. */
export class Pickup extends Component.define('Pickup', {
  on: Phaser.GameObjects.Sprite,
  props: {
    gives: field.oneOf('nothing', 'Shield', 'RapidFire', 'FireShots'),
    heals: field.number(0, { min: 0, step: 1 }),
    lasts: field.number(12_000, { min: 0, step: 100 }),
  },
  state: { life: timer() },
}) {
  override onBind(): void {
    this.scope.tween({ scale: { from: 0.92, to: 1.1 }, duration: 500, yoyo: true, repeat: -1, ease: 'Sine.InOut' });
    this.scope.tick(() => this.entity.setAlpha(this.life.remaining / 2000));
    this.scope.on(this.life, () => this.entities.remove(this.entity));
    this.life.start(this.lasts);
  }

  giveTo({ entity: hero }: Pilot): void {
    const given = this.gives !== 'nothing' && hero.addComponent(this.gives);
    if (given instanceof Timed) {
      given.enabled = true;
      given.renew();
    }
    hero.heal(this.heals);
    this.entities.find(Sparks)?.burst(this.entity, 0xffffff, 14);
    this.entities.remove(this.entity);
  }
}
