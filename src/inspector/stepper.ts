/** Holds a game's scenes still. Unlike `game.pause()` it goes on drawing, so that edits show, and it emits no event. */
export class Stepper {
  private stepsDue: number = 0;
  private resume: (() => void) | undefined = undefined;

  constructor(private readonly game: Phaser.Game) {}

  get paused(): boolean {
    return this.resume !== undefined;
  }

  set paused(paused: boolean) {
    if (paused === this.paused) return;
    this.resume?.();
    this.resume = undefined;
    this.stepsDue = 0;
    if (!paused) return;

    const scenes = this.game.scene;
    const own = Object.getOwnPropertyDescriptor(scenes, 'update');
    const update = scenes.update.bind(scenes);
    scenes.update = (time, delta): void => {
      if (this.stepsDue === 0) return;
      this.stepsDue--;
      update(time, delta);
    };
    this.resume = (): void =>
      void (own ? Object.defineProperty(scenes, 'update', own) : Reflect.deleteProperty(scenes, 'update'));
  }

  step(): void {
    this.paused = true;
    this.stepsDue++;
  }
}
