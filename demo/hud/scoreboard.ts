import { Foe } from '../arena/components/foe';
import { Score } from '../arena/components/score';
import { Waves } from '../arena/components/waves';

const FONT = { fontFamily: 'system-ui, sans-serif', color: '#dce8ff', resolution: 2 };
const BOLD = { ...FONT, fontStyle: 'bold' };

/** Shows the score, the wave, and the banner that announces it. */
export function addScoreboard({ add, entities: { scope }, scale }: Phaser.Scene, arena: Phaser.Scene): void {
  const { entities } = arena;
  const waves = (): Waves | undefined => entities.find(Waves);
  const left = (): number => (waves()?.queue.length ?? 0) + entities.query(Foe).size;
  const show = (label: Phaser.GameObjects.Text, get: () => string): void =>
    void scope.watch(get, (text) => label.setText(text));

  const points = add.text(24, 62, '', { ...BOLD, fontSize: 24 }).setOrigin(0, 0.5);
  const wave = add.text(204, 62, '', { ...FONT, fontSize: 13, color: '#93a5cc', align: 'right' }).setOrigin(1, 0.5);
  const banner = add
    .text(0, 0, '', { ...BOLD, fontSize: 44, color: '#6ff3ff' })
    .setStroke('#080d1a', 8)
    .setOrigin(0.5);
  show(points, () => `${entities.find(Score)?.points ?? 0}`);
  show(wave, () => `Wave ${waves()?.wave || 1}\n${left()} left`);
  show(banner, () => (waves()?.is('announce') && arena.sys.isActive() ? `WAVE ${waves()?.wave || 1}` : ''));
  scope.tick(() => banner.setPosition(scale.width / 2, Math.max(120, scale.height * 0.3)));
}
