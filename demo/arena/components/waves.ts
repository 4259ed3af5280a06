import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';
import { Foe } from './foe';
import { Gate } from './gate';
import { Pilot } from './pilot';

/** The prefab keys of a wave. Each of the first five brings a new kind. */
function lineUp(wave: number): string[] {
  const counts = {
    grunt: 4 + 2 * wave,
    dasher: wave > 1 ? wave : 0,
    spitter: wave > 2 ? wave - 1 : 0,
    brute: (wave - 2) / 2,
    boss: wave % 5 === 0 ? wave / 5 : 0,
  };
  const keys = Object.entries(counts).flatMap(([key, count]) => Array.from({ length: count }, () => key));
  return Phaser.Math.RND.shuffle(keys);
}

/** Sends in wave after wave. Its entity, the director, is a plain object. */
export class Waves extends Component.define('Waves', {
  props: { rest: 2200 },
  state: { wave: 0, wait: 0, queue: new Array<string>() },
}) {
  /** Whether the wave's first foe is yet to come. */
  get isResting(): boolean {
    return this.wait > 800;
  }

  override update(_time: number, delta: number): void {
    const hero = this.entities.find(Pilot)?.entity;
    this.wait -= delta;
    if (!hero || this.wait > 0) return;

    const key = this.queue.pop();
    if (key) {
      const gates = [...this.entities.query(Gate)].filter(
        (gate) => Phaser.Math.Distance.BetweenPoints(gate, hero) > 250,
      );
      Phaser.Math.RND.pick(gates)?.admit(key);
      this.wait = Math.max(250, 800 - 50 * this.wave);
    } else if (this.entities.query(Foe).size === 0) {
      this.queue = lineUp(++this.wave);
      this.wait = this.rest;
    }
  }
}
