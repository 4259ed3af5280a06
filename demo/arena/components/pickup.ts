import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';
import type { Pilot } from './pilot';
import { Sparks } from './sparks';
import { Timed } from './timed';

/** Heals, or adds the component that `gives` names. It fades after `lasts` ms. */
export class Pickup extends Component.define('Pickup', {
  on: Phaser.GameObjects.Sprite,
  props: { gives: '', heals: 0, lasts: 12_000 },
  state: { age: 0 },
}) {
  override onBind(): void {
    this.scope.tween({ scale: { from: 0.92, to: 1.1 }, duration: 500, yoyo: true, repeat: -1, ease: 'Sine.InOut' });
  }

  override update(_time: number, delta: number): void {
    this.age += delta;
    this.entity.alpha = Math.min(1, (this.lasts - this.age) / 2000);
    if (this.age >= this.lasts) this.entities.remove(this.entity);
  }

  giveTo({ entity: hero }: Pilot): void {
    const given = this.gives && hero.addComponent(this.gives);
    if (given instanceof Timed) given.renew();
    hero.heal(this.heals);
    this.entities.find(Sparks)?.burst(this.entity, 0xffffff, 14);
    this.entities.remove(this.entity);
  }
}
