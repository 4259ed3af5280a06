import { Component } from 'phaser-entities';
import { element } from '../page';
import { Orbit } from './orbit';

/** Shows how long a frame takes, and how much of that is the scenes' update, ticks included. */
export class Stopwatch extends Component.define('Stopwatch') {
  private since = performance.now();
  private frames = 0;
  private updating = 0;

  override onBind(): void {
    const { events } = this.scene.game;
    this.scope.listen(events, 'step', () => {
      this.updating -= performance.now();
      this.frames++;
    });
    this.scope.listen(events, 'poststep', () => {
      // The first frame began before this component did.
      if (this.frames > 0) this.updating += performance.now();
      if (this.frames > 0 && performance.now() - this.since > 500) this.show();
    });
  }

  private show(): void {
    const perFrame = (ms: number): string => (ms / this.frames).toFixed(1);
    const count = this.entities.query(Orbit).size.toLocaleString('en');
    element('timing', HTMLOutputElement).value =
      `${count} entities\n${perFrame(performance.now() - this.since)} ms a frame, ${perFrame(this.updating)} ms of it to update`;
    this.since = performance.now();
    this.frames = this.updating = 0;
  }
}
