import * as Phaser from 'phaser';
import { Component, prefab } from 'phaser-entities';
import { element } from '../page';
import { Orbit } from './orbit';
import { Cold, Warm } from './teams';
import { Twinkle } from './twinkle';

const Mote = prefab('mote', {
  create: (scene) => scene.add.image(0, 0, 'spark').setBlendMode('ADD'),
  components: [Orbit, Twinkle],
  pool: 20_000,
});
const SolidMote = prefab('solid mote', {
  create: (scene) => scene.physics.add.image(0, 0, 'spark').setBodySize(8, 8),
  components: [Orbit],
});
const COLOURS = [0xfff1c9, 0xffb03a, 0xff5c8a, 0xb98aff, 0x5aa9ff, 0x6ff3ff];
const CHANGES_PER_FRAME = 1000;

/** Keeps as many motes as the slider says, in a galaxy of radius 500. */
export class Population extends Component.define('Population', { props: { hasBodies: false } }) {
  private readonly slider = element('count', HTMLInputElement);

  override update(): void {
    this.frame();
    const motes = this.entities.query(Orbit);
    for (let i = 0; i < CHANGES_PER_FRAME && motes.size !== this.slider.valueAsNumber; i++) {
      if (motes.size > this.slider.valueAsNumber) this.entities.remove(motes.first);
      else if (this.hasBodies) this.addSolidMote();
      else this.addMote();
    }
  }

  /** Fits the galaxy into the larger of the spaces that the card leaves: above it, or to its left. */
  private frame(): void {
    const { width, height } = this.scene.scale;
    const card = element('swarm-card', HTMLElement).getBoundingClientRect();
    const [left, above] = [card.left, height - card.height - 12];
    const [x, y] = Math.min(left, height) > Math.min(width, above) ? [left, height] : [width, above];
    const zoom = Math.max(Math.min(x, y), 100) / 1060;
    this.scene.cameras.main.setZoom(zoom).centerOn((width - x) / 2 / zoom, (height - y) / 2 / zoom);
  }

  /** The two teams fill a disc evenly, and circle in opposite ways. */
  private addSolidMote(): void {
    const { RND } = Phaser.Math;
    const [team, radius] = [RND.pick([Warm, Cold]), 20 + 480 * Math.sqrt(RND.frac())];
    const orbit = Orbit.with({ radius, speed: team === Warm ? 0.1 : -0.1 });
    const turn = RND.rotation();
    const mote = this.entities.spawn(SolidMote, radius * Math.cos(turn), radius * Math.sin(turn), [orbit, team]);
    mote.setScale(RND.realInRange(0.5, 1)).getComponent(Orbit).turn = turn;
  }

  private addMote(): void {
    const { RND } = Phaser.Math;
    const reach = RND.frac();
    const orbit = Orbit.with({ radius: 20 + 480 * reach, speed: 0.3 + RND.normal() * 0.004 });
    const mote = this.entities.spawn(Mote, 0, 0, [orbit, Twinkle.with({ phase: RND.rotation() })]);
    mote.setTint(COLOURS[Math.floor(reach * COLOURS.length)]).setScale(RND.realInRange(0.3, 0.9));
    // Three arms, which turn with the clock so that later motes join them.
    const arm = (RND.between(0, 2) * 2 * Math.PI) / 3 + (0.3 * this.scene.time.now) / 1000;
    mote.getComponent(Orbit).turn = arm - 4 * reach + RND.normal() * RND.frac() * 0.9;
  }
}
