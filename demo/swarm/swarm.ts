import * as Phaser from 'phaser';
import { Population } from './population';
import { Stopwatch } from './stopwatch';

/** Thousands of entities with two ticking components each. */
export class Swarm extends Phaser.Scene {
  constructor() {
    super('swarm');
  }

  create(): void {
    this.entities.add({ name: 'swarm' }, [Population, Stopwatch]);
  }
}
