import type * as Phaser from 'phaser';
import { EntitiesError } from 'phaser-entities';

/** What a program plays on: a running scene with Arcade physics and the texture `box`. */
export interface Stage {
  scene: Phaser.Scene;
  step(frames?: number): void;
  restart(): void;
  /** Writes a line of the program's transcript. */
  say(...words: unknown[]): void;
}

/** Runs `action`, and says the code of its refusal, if any. Messages are free to change. */
export function attempt(say: Stage['say'], action: () => unknown): void {
  try {
    action();
  } catch (error) {
    if (!(error instanceof EntitiesError)) throw error;
    say('refused', error.code);
  }
}
