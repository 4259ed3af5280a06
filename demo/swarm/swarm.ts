import * as Phaser from 'phaser';
import { element } from '../page';
import { Contest } from './contest';
import { Population } from './population';
import { Stopwatch } from './stopwatch';

/** Thousands of entities with two ticking components each, and with bodies if the box is ticked. */
export class Swarm extends Phaser.Scene {
  constructor() {
    super('swarm');
  }

  create(): void {
    const box = element('collide', HTMLInputElement);
    const hasBodies = box.checked;
    // With many more bodies, Phaser's colliders would bring the page to a halt.
    element('count', HTMLInputElement).max = hasBodies ? '5000' : '20000';
    element('contest', HTMLElement).hidden = !hasBodies;
    this.entities.scope.listen(box, 'change', () => this.scene.restart());

    const swarm = this.entities.add({ name: 'swarm' }, [Population.with({ hasBodies }), Stopwatch]);
    if (hasBodies) swarm.addComponent(Contest);
  }
}
