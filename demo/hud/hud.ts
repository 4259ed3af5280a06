import * as Phaser from 'phaser';
import { Gauges } from './gauges';
import { Menu } from './menu';
import { addScoreboard } from './scoreboard';
import { Stick } from './stick';

/** Runs over the arena, also while that is paused, and reads its entities. */
export class Hud extends Phaser.Scene {
  constructor() {
    super('hud');
  }

  create({ menu }: { menu: boolean }): void {
    this.entities.add(this.add.graphics().setName('gauges'), [Gauges]);
    this.entities.add(this.add.graphics().setName('stick'), [Stick]);
    addScoreboard(this, this.scene.get('arena'));
    this.entities.add({ name: 'menu' }, [Menu.with({ showsTitle: menu })]);
  }
}
