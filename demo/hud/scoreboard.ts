import { Foe } from '../arena/components/foe';
import { Score } from '../arena/components/score';
import { Waves } from '../arena/components/waves';
import { Watcher } from './watcher';

const FONT = { fontFamily: 'system-ui, sans-serif', color: '#dce8ff', resolution: 2 };

export class Scoreboard extends Watcher.define('Scoreboard') {
  private texts?: Record<'points' | 'wave' | 'banner', Phaser.GameObjects.Text>;

  override onBind(): void {
    const { add } = this.scene;
    this.texts = {
      points: add.text(24, 62, '', { ...FONT, fontSize: 24, fontStyle: 'bold' }).setOrigin(0, 0.5),
      wave: add.text(204, 62, '', { ...FONT, fontSize: 13, color: '#93a5cc', align: 'right' }).setOrigin(1, 0.5),
      banner: add
        .text(0, 0, '', {
          ...FONT,
          fontSize: 44,
          fontStyle: 'bold',
          color: '#6ff3ff',
          stroke: '#080d1a',
          strokeThickness: 8,
        })
        .setOrigin(0.5),
    };
    for (const text of Object.values(this.texts)) this.scope.add(text);
  }

  override update(): void {
    const { entities } = this.arena;
    const waves = entities.find(Waves);
    if (!waves || !this.texts) return;
    const { width, height } = this.scene.scale;
    this.texts.points.setText(String(entities.find(Score)?.points ?? 0));
    this.texts.wave.setText(`Wave ${Math.max(1, waves.wave)}\n${waves.queue.length + entities.query(Foe).size} left`);
    this.texts.banner.setText(`WAVE ${waves.wave}`).setPosition(width / 2, height * 0.3);
    this.texts.banner.setAlpha(waves.isResting && this.arena.sys.isActive() ? 1 : 0);
  }
}
