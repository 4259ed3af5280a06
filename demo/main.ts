import * as Phaser from 'phaser';
import { EntitiesPlugin } from 'phaser-entities';
import { Arena } from './arena/arena';
import { Basics } from './basics/basics';
import { Boot } from './boot';
import { Hud } from './hud/hud';
import { element } from './page';
import { Swarm } from './swarm/swarm';

const game = new Phaser.Game({
  backgroundColor: '#080d1a',
  scale: { parent: 'game', mode: Phaser.Scale.RESIZE },
  physics: { default: 'arcade' },
  audio: { noAudio: true },
  plugins: { scene: [{ key: 'EntitiesPlugin', plugin: EntitiesPlugin, mapping: 'entities' }] },
  scene: [Boot, Arena, Hud, Basics, Swarm],
});

// For the browser's console.
Object.assign(window, { game });

// The inspector and Tweakpane are fetched only when asked for.
const toggle = element('inspect', HTMLButtonElement);
let inspector: { destroy(): void } | undefined;
toggle.onclick = async (): Promise<void> => {
  const { inspect } = await import('phaser-entities/inspector');
  inspector = inspector ? void inspector.destroy() : inspect(game, { container: element('inspector', HTMLElement) });
  toggle.ariaPressed = String(inspector !== undefined);
  toggle.blur();
};
