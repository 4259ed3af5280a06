import * as Phaser from 'phaser';
import { Halo } from './components/halo';
import { Spin } from './components/spin';
import { Workbench } from './workbench';

const SPRITES = ['grunt', 'dasher', 'spitter'];
const SPACING = 140;

/** Three sprites, and a panel that adds and removes their components. */
export class Basics extends Phaser.Scene {
  constructor() {
    super('basics');
  }

  preload(): void {
    for (const name of SPRITES) this.load.svg(`large ${name}`, `art/${name}.svg`, { scale: 4 });
  }

  create(): void {
    const [grunt, dasher, spitter] = SPRITES.map((name, i) => {
      const sprite = this.add.sprite((i - 1) * SPACING, 0, `large ${name}`);
      return sprite.setName(name).setScale(0.45).setInteractive({ useHandCursor: true });
    });
    const sprites = [this.entities.add(grunt, [Spin]), this.entities.add(dasher), this.entities.add(spitter, [Halo])];
    this.entities.add({ name: 'workbench', sprites }, [Workbench]);

    this.entities.scope.listen(this.scale, 'resize', () => this.fit());
    this.fit();
  }

  private fit(): void {
    const { width, height } = this.scale;
    const zoom = Math.min(width / (3 * SPACING + 30), height / 175, 1.6);
    this.cameras.main.setZoom(zoom).centerOn(0, -13);
  }
}
