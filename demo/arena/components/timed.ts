import { Component, timer } from 'phaser-entities';

/** Removes itself after `lasts` ms. */
export class Timed extends Component.define('Timed', { props: { lasts: 9000, icon: '' }, state: { life: timer() } }) {
  override onBind(): void {
    this.scope.on(this.life, () => this.entity.removeComponent(this));
    this.renew();
  }

  renew(): void {
    this.life.start(this.lasts);
  }
}
