import { Component } from 'phaser-entities';

/** Removes itself after `lasts` ms. It counts in state, since a save holds no timers. */
export class Timed extends Component.define('Timed', { props: { lasts: 9000, icon: '' }, state: { age: 0 } }) {
  get shareLeft(): number {
    return 1 - this.age / this.lasts;
  }

  override update(_time: number, delta: number): void {
    this.age += delta;
    if (this.age >= this.lasts) this.entity.removeComponent(this);
  }

  renew(): void {
    this.age = 0;
  }
}
