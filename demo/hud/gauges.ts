import * as Phaser from 'phaser';
import { Health } from '../arena/components/health';
import { Pilot } from '../arena/components/pilot';
import { Timed } from '../arena/components/timed';
import { Watcher } from './watcher';

const LEFT = 24;

/** Draws the hero's health, and what is left of each power-up. */
export class Gauges extends Watcher.define('Gauges', { on: Phaser.GameObjects.Graphics, state: { pips: 0 } }) {
  private icons: Phaser.GameObjects.Image[] = [];

  override onBind(): void {
    this.icons = [0, 1, 2].map((row) => this.scene.add.image(LEFT + 2, 112 + 34 * row, 'spark').setScale(0.75));
    for (const icon of this.icons) this.scope.add(icon);
  }

  override postUpdate(): void {
    const { entities } = this.arena;
    const hero = entities.find(Pilot)?.entity;
    const { hp, max } = hero?.getComponent(Health) ?? { hp: 0, max: this.pips };
    const pen = this.entity.clear();
    this.pips = max;
    pen
      .fillStyle(0x080d1a, 0.85)
      .fillRoundedRect(12, 12, 204, 76, 10)
      .lineStyle(1, 0x2b406e)
      .strokeRoundedRect(12, 12, 204, 76, 10);
    const pitch = 184 / max;
    for (let i = 0; i < max; i++)
      pen.fillStyle(i >= hp ? 0x24345c : hp > 2 ? 0x5dffa8 : 0xff5c8a).fillRect(LEFT + pitch * i, 24, pitch * 0.87, 12);

    const powers = (hero ? entities.getComponents(hero) : [])
      .filter((component) => component instanceof Timed)
      .filter(({ enabled }) => enabled);
    this.icons.forEach((icon, row) => {
      const power = powers.at(row);
      icon.setVisible(power !== undefined);
      if (!power) return;
      icon.setTexture(power.icon);
      pen
        .fillStyle(0x080d1a, 0.85)
        .fillRect(46, icon.y - 5, 94, 10)
        .fillStyle(0xdce8ff)
        .fillRect(48, icon.y - 3, 90 * (1 - power.life.progress), 6);
    });
  }
}
