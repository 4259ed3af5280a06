import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';

const ART = [
  'hero',
  'grunt',
  'dasher',
  'spitter',
  'brute',
  'boss',
  'bolt',
  'spit',
  'spark',
  'ring',
  'gate',
  'shield',
  'rapid',
  'flame',
  'heart',
];
const PAGES = ['arena', 'basics', 'swarm'];

/** Runs the scene that the address names. */
class Router extends Component.define('Router') {
  override onBind(): void {
    this.scope.listen(window, 'hashchange', this.route);
    this.route();
  }

  private route(): void {
    const page = PAGES.find((name) => location.hash === `#${name}`) ?? 'arena';
    for (const section of document.querySelectorAll('section')) section.hidden = section.dataset.page !== page;
    for (const link of document.querySelectorAll('a')) link.ariaCurrent = link.hash === `#${page}` ? 'page' : null;
    for (const key of [...PAGES, 'hud']) this.scene.scene.stop(key);
    this.scene.scene.launch(page, { menu: true });
  }
}

/** Loads the art that all pages share. */
export class Boot extends Phaser.Scene {
  constructor() {
    super('boot');
  }

  preload(): void {
    for (const key of ART) this.load.svg(key, `art/${key}.svg`);
  }

  create(): void {
    this.entities.add({ name: 'router' }, [Router]);
  }
}
